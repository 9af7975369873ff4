//! The brush, eraser, line, rectangle, ellipse and fill.

use glam::IVec2;

use super::ramp::Ramp;
use super::{Gesture, Pointer, Tool, Tools};
use crate::geometry::CellRect;
use crate::level::Level;
use crate::level::edit::{
    Carried, Cell, Editor, Fitter, LayerGrid, Placement, Region, Span, Stamp, Stroke, TerrainBrush, TerrainStroke,
    objects,
};

/// The cells that a tool would change. The preview and the edit both come from it, so they cannot differ.
#[derive(Clone, Debug)]
pub struct Plan {
    pub region: Region,
    /// Where the stamp's top left goes.
    pub anchor: IVec2,
    ramp: Option<Ramp>,
}

impl Plan {
    pub fn of(region: Region) -> Self {
        Self { region, anchor: IVec2::ZERO, ramp: None }
    }
}

/// The cells that the brush covers at `cell`.
fn footprint(tools: &Tools, level: &Level, cell: IVec2) -> CellRect {
    let ignores_stamp = tools.tool() == Tool::Eraser || tools.ink(level).is_some();
    let is_one_cell = ignores_stamp || tools.random || tools.stamp.size() == IVec2::ONE;
    let size = if is_one_cell { IVec2::splat(tools.size) } else { tools.stamp.size() };
    CellRect::new(cell - size / 2, size)
}

fn along(tools: &Tools, level: &Level, from: IVec2, to: IVec2) -> Region {
    let mut region = Region::default();
    Region::line(from, to).for_each(|cell| region.add(&Region::rect(footprint(tools, level, cell))));
    region
}

/// What the tool would change with the pointer here, within `grid`'s bounds and the selection.
pub fn plan(tools: &Tools, level: &Level, grid: LayerGrid, pointer: Pointer) -> Plan {
    let cell = pointer.cell(grid);
    let ramp = match tools.gesture {
        Gesture::Figure { from } if tools.tool() == Tool::Line && !tools.random => {
            Ramp::new(&tools.stamp, footprint(tools, level, from).min, cell.x - from.x)
        }
        _ => None,
    };
    let (region, anchor) = match (tools.tool(), &tools.gesture) {
        (_, &Gesture::Stroke { anchor, last }) => (along(tools, level, last, cell), anchor),
        (_, &Gesture::Pick { from }) => (Region::rect(CellRect::spanning(from, cell)), from),
        (Tool::Line, &Gesture::Figure { from }) => {
            let to = if pointer.shift { from + straightened(cell - from) } else { cell };
            (along(tools, level, from, to), footprint(tools, level, from).min)
        }
        (_, &Gesture::Figure { from }) => {
            let reach = cell - from;
            let square = (reach.signum() | 1) * reach.abs().max_element();
            let area = CellRect::spanning(from, from + if pointer.shift { square } else { reach });
            let figure = if tools.tool() == Tool::Ellipse { Region::ellipse } else { Region::rect };
            let mut region = figure(area);
            if pointer.alt {
                region.subtract(&figure(area.grown(-tools.size)));
            }
            (region, area.min)
        }
        (Tool::Fill, _) => (grid.flood(level, cell), IVec2::ZERO),
        (Tool::Rectangle | Tool::Ellipse, _) => (Region::rect(CellRect::spanning(cell, cell)), cell),
        _ => {
            let from = tools.last_painted.filter(|_| pointer.shift && tools.tool() != Tool::Line).unwrap_or(cell);
            (along(tools, level, from, cell), footprint(tools, level, from).min)
        }
    };
    let region: Region = ramp.map_or(region, Ramp::region).spans_in(grid.bounds).collect();
    let region = if tools.selected_cells.is_empty() { region } else { region.intersection(&tools.selected_cells) };
    Plan { region, anchor, ramp }
}

/// What a plan puts in one of its cells, if anything.
pub fn planned(tools: &Tools, level: &Level, plan: &Plan, at: IVec2) -> Option<Cell> {
    let cell = match tools.tool() {
        Tool::Eraser => return Some(Cell::Empty),
        _ if tools.random => tools.stamp.random(at, tools.seed),
        _ => plan.ramp.map_or_else(|| tools.stamp.get(at - plan.anchor), |ramp| ramp.cell(&tools.stamp, at)),
    };
    match cell {
        Cell::Empty => None,
        // Its tileset was removed, or its adding undone, since the stamp was picked.
        Cell::Tile(tile) if tile.tileset() >= level.tilesets.len() => None,
        cell => Some(cell),
    }
}

/// What a plan does if it paints or erases terrain straight on an art layer.
pub fn terrain_stroke(tools: &Tools, level: &Level, grid: LayerGrid, plan: &Plan) -> Option<TerrainStroke> {
    let stroke = if tools.tool() == Tool::Eraser { Stroke::Erase } else { Stroke::Paint };
    let mut stroke = TerrainStroke::new(level, grid, tools.ink(level)?, &plan.region, stroke)?;
    if !tools.selected_cells.is_empty() {
        stroke.region = stroke.region.intersection(&tools.selected_cells);
    }
    Some(stroke)
}

/// How a plan puts down a stamp that carries something.
pub fn placement<'a>(tools: &'a Tools, grid: LayerGrid, plan: &Plan) -> Option<Placement<'a>> {
    let carried = tools.carried.as_ref().filter(|_| tools.tool().paints() && !tools.random && plan.ramp.is_none())?;
    Some(Placement {
        label: label(tools),
        grid,
        stamp: &tools.stamp,
        carried,
        terrain: tools.terrain(),
        corner: plan.anchor,
    })
}

fn label(tools: &Tools) -> &'static str {
    match tools.tool() {
        Tool::Eraser => "Erase",
        Tool::Line => "Draw a line",
        Tool::Rectangle => "Draw a rectangle",
        Tool::Ellipse => "Draw an ellipse",
        Tool::Fill => "Fill",
        _ => "Paint",
    }
}

pub(super) fn press_to_paint(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    let Some(grid) = tools.grid(editor.level()) else { return };
    let cell = pointer.cell(grid);
    if matches!(tools.tool(), Tool::Line | Tool::Rectangle | Tool::Ellipse) {
        tools.gesture = Gesture::Figure { from: cell };
        return;
    }
    let anchor = footprint(tools, editor.level(), tools.last_painted.filter(|_| pointer.shift).unwrap_or(cell)).min;
    paint(tools, editor, pointer);
    tools.gesture = Gesture::Stroke { anchor, last: cell };
}

pub(super) fn continue_stroke(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    let Some(grid) = tools.grid(editor.level()) else { return };
    let Gesture::Stroke { anchor, last } = tools.gesture else { return };
    if tools.tool() != Tool::Fill && pointer.cell(grid) != last {
        paint(tools, editor, pointer);
        tools.gesture = Gesture::Stroke { anchor, last: pointer.cell(grid) };
    }
}

pub(super) fn paint(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    let Some(grid) = tools.grid(editor.level()) else { return };
    let plan = plan(tools, editor.level(), grid, pointer);
    if let Some(stroke) = terrain_stroke(tools, editor.level(), grid, &plan) {
        editor.paint(label(tools), grid.layer, &stroke.region, None, |_, at| stroke.cell(at));
    } else if let Some(placement) = placement(tools, grid, &plan) {
        placement.put(editor, &plan.region);
        // One copy of its objects for each click, however far the brush is then dragged.
        if tools.tool() == Tool::Brush
            && tools.is_idle()
            && !placement.carried.objects.is_empty()
            && !plan.region.is_empty()
        {
            editor.edit(placement.label, |level| objects::add_copies(level, placement.objects(level)));
        }
    } else {
        editor.paint(label(tools), grid.layer, &plan.region, tools.terrain(), |level, at| {
            planned(tools, level, &plan, at)
        });
    }
    tools.last_painted = Some(pointer.cell(grid));
}

/// Takes a rectangle of the layer as the stamp. Picking nothing takes up the eraser.
pub(super) fn pick(tools: &mut Tools, level: &Level, from: IVec2, pointer: Pointer) {
    let Some(grid) = tools.grid(level) else { return };
    let area = CellRect::spanning(from, pointer.cell(grid)).intersection(&grid.bounds);
    let stamp = Stamp::capture(level, grid.layer, &Region::rect(area));
    let carried = tools.carried_by(level, &Region::rect(area)).map(Carried::without_player);
    let carries =
        |carried: &Carried| carried.span == Span::AllLayers && carried.parts.len() + carried.objects.len() > 0;
    if stamp.filled().next().is_some() || carried.as_ref().is_some_and(carries) {
        tools.choose_stamp(level, stamp);
        match (carried, tools.terrain()) {
            // One block is a brush like those of the palette, so its terrain is taken up with it.
            (Some(carried), Some(brush)) if area.count() == 1 && carried.span == Span::Layer => {
                let Cell::Tile(tile) = carried.parts[0].stamp.get(IVec2::ZERO) else { return };
                let owner = Fitter::new(level).owner(tile, Some(brush.terrain));
                tools.choose_terrain(
                    level,
                    Some(TerrainBrush { terrain: owner.map_or(brush.terrain, |it| it.0), ..brush }),
                );
            }
            (carried, _) => tools.carried = carried,
        }
    } else if tools.tool().paints() {
        tools.choose_tool(level, Tool::Eraser);
    }
}

/// The nearest of the eight level, upright and diagonal directions.
fn straightened(reach: IVec2) -> IVec2 {
    let longest = reach.abs().max_element();
    IVec2::select((reach.abs() * 2).cmpgt(IVec2::splat(longest)), reach.signum() * longest, IVec2::ZERO)
}
