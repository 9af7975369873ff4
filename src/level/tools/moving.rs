//! Moving and turning selected cells.

use glam::{DVec2, IVec2};

use super::Tools;
use super::floating::{Floating, Stop};
use crate::collision::Terrain;
use crate::level::edit::{Cell, Editor, LayerGrid, Placement, Region, Stamp, Turn, objects};
use crate::level::{LayerId, Level, Object};

/// Takes the selection along when its move is undone or redone.
pub fn follow_history(tools: &mut Tools, editor: &Editor) {
    let stops = tools.floating.as_ref().map_or(&[][..], |floating| &floating.stops);
    let is_afloat = stops.iter().any(|stop| stop.selected == tools.selected_cells);
    if let Some(stop) = stops.iter().rfind(|stop| is_afloat && stop.state == editor.state()) {
        tools.selected_cells = stop.selected.clone();
    }
}

/// Turns the selected cells and moves them. They do not go where none of them would be in the level.
pub(super) fn shift(tools: &mut Tools, editor: &mut Editor, turn: Option<Turn>, by: IVec2) {
    let Some(grid) = tools.grid(editor.level()) else { return };
    let taking = (grid.layer, tools.span, tools.terrain());
    let selected = &tools.selected_cells;
    let here = Stop { state: editor.state(), selected: selected.clone(), whole: selected.clone(), turns: Vec::new() };
    let going_on = tools.floating.take().filter(|it| it.taking == taking).and_then(|mut floating| {
        let at = floating.stops.iter().rposition(|stop| stop.state == here.state && stop.selected == here.selected)?;
        floating.stops.truncate(at + 1);
        Some(floating)
    });
    let mut floating = going_on.unwrap_or_else(|| Floating {
        level: editor.level().clone(),
        terrain: editor.terrain().clone(),
        taking,
        stops: vec![here],
    });
    let Stop { whole, mut turns, .. } = floating.stops[floating.stops.len() - 1].clone();
    let whole = turn.map_or_else(|| whole.moved(by), |turn| turn.region(&whole).moved(by));
    turns.extend(turn);
    let mut next = Stop { state: 0, selected: whole.spans_in(grid.bounds).collect(), whole, turns };
    if !next.selected.is_empty() {
        let label = if turn.is_some() { "Turn cells" } else { "Move cells" };
        if floating.stops.len() > 1 {
            editor.replace(label, floating.level.clone(), Terrain::clone(&floating.terrain));
        }
        carry(tools, editor, label, grid, &floating.stops[0].selected, &next);
        next.state = editor.state();
        tools.selected_cells = next.selected.clone();
        floating.stops.push(next);
    }
    tools.floating = Some(floating);
}

/// Lifts the `selected` cells and puts them down at a stop.
fn carry(tools: &Tools, editor: &mut Editor, label: &str, grid: LayerGrid, selected: &Region, stop: &Stop) {
    let Stop { whole, turns, .. } = stop;
    let lifted = Stamp::capture(editor.level(), grid.layer, selected);
    let stamp = &turns.iter().fold(lifted.clone(), |stamp, &turn| stamp.turned(turn));
    let corner = whole.bounds().min;
    let Some(carried) = &tools.carried_by(editor.level(), selected) else {
        editor.paint(label, grid.layer, selected, None, |_, _| Some(Cell::Empty));
        let value = |_: &Level, at| Some(stamp.get(at - corner)).filter(|cell| *cell != Cell::Empty);
        return editor.paint(label, grid.layer, whole, None, value);
    };
    let terrain = tools.terrain();
    let from = Placement { label, grid, stamp: &lifted, carried, terrain, corner: selected.bounds().min };
    let carried = &turns.iter().fold(carried.clone(), |carried, &turn| carried.turned(turn));
    let to = Placement { stamp, carried, corner, ..from };
    from.lift(editor, selected);
    to.put(editor, whole);
    from.mend(editor, selected);
    if !carried.objects.is_empty() {
        editor.edit(label, |level| {
            to.objects(level).into_iter().for_each(|(layer, object)| put_back(level, layer, object));
        });
    }
}

/// Replaces an object with this one, which has its id and is given in world pixels.
fn put_back(level: &mut Level, layer: LayerId, object: Object) {
    let offset = level.placed_layer(layer).map_or(DVec2::ZERO, |placed| placed.offset);
    objects::change(level, object.id, |old| *old = Object { position: object.position - offset, ..object });
}
