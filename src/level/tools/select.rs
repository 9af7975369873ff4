//! Selecting cells, and what can be done with whatever is selected.

use glam::{DVec2, IVec2};

use super::kit::nearest_multiple;
use super::{Gesture, Pointer, Tool, Tools, outline};
use crate::geometry::{CellRect, Rect};
use crate::level::Level;
use crate::level::edit::{Cell, Clipboard, Editor, LayerGrid, Region, Stamp, Turn, objects};

pub(super) fn press_to_select(tools: &mut Tools, level: &Level, pointer: Pointer) {
    let Some(grid) = tools.grid(level) else { return };
    let from = pointer.cell(grid);
    if tools.selected_cells.contains(from) && !pointer.shift && !pointer.command {
        tools.gesture = Gesture::MoveCells { from };
    } else if tools.tool() == Tool::Select {
        tools.gesture = Gesture::Marquee { from };
    } else {
        let region = would_select(tools, level, grid, pointer);
        combine(tools, region, pointer);
    }
}

/// The cells that the tool would select with the pointer here, within `grid`'s bounds.
pub fn would_select(tools: &Tools, level: &Level, grid: LayerGrid, pointer: Pointer) -> Region {
    let cell = pointer.cell(grid);
    match (tools.tool(), &tools.gesture) {
        (_, &Gesture::Marquee { from }) => Region::rect(CellRect::spanning(from, cell).intersection(&grid.bounds)),
        _ if !grid.bounds.contains(cell) => Region::default(),
        (Tool::Wand, _) => grid.flood(level, cell),
        (Tool::SameTile, _) => grid.matching(level, cell),
        _ => Region::rect(CellRect::spanning(cell, cell)),
    }
}

fn combine(tools: &mut Tools, region: Region, pointer: Pointer) {
    match (pointer.shift, pointer.command) {
        (true, true) => tools.selected_cells = tools.selected_cells.intersection(&region),
        (true, false) => tools.selected_cells.add(&region),
        (false, true) => tools.selected_cells.subtract(&region),
        (false, false) => tools.selected_cells = region,
    }
}

pub(super) fn end_marquee(tools: &mut Tools, level: &Level, from: IVec2, pointer: Pointer) {
    let Some(grid) = tools.grid(level) else { return };
    let is_click_away = from == pointer.cell(grid) && !pointer.shift && !pointer.command;
    if is_click_away && !tools.selected_cells.is_empty() {
        tools.select_nothing();
    } else {
        let region = would_select(tools, level, grid, pointer);
        combine(tools, region, pointer);
    }
}

pub(super) fn drop_cells(tools: &mut Tools, editor: &mut Editor, from: IVec2, pointer: Pointer) {
    if let Some(grid) = tools.grid(editor.level()) {
        nudge(tools, editor, pointer.cell(grid) - from);
    }
}

/// Moves the selected objects by pixels, or else the selected cells by cells.
pub fn nudge(tools: &mut Tools, editor: &mut Editor, by: IVec2) {
    if !tools.selected_objects.is_empty() {
        return editor.edit("Move", |level| {
            for &id in &tools.selected_objects {
                objects::change(level, id, |object| object.position += by.as_dvec2());
            }
        });
    }
    if by != IVec2::ZERO {
        let stamp = Stamp::capture(editor.level(), tools.layer(), &tools.selected_cells);
        let moved = tools.selected_cells.moved(by);
        replace_selected(tools, editor, "Move cells", &stamp, moved);
    }
}

/// Lifts the selected cells and puts `stamp` down in `region`, which becomes the selection.
fn replace_selected(tools: &mut Tools, editor: &mut Editor, label: &str, stamp: &Stamp, region: Region) {
    let Some(grid) = tools.grid(editor.level()) else { return };
    let corner = region.bounds().min;
    editor.paint(label, grid.layer, &tools.selected_cells, tools.terrain, |_, _| Some(Cell::Empty));
    let value = |_: &Level, at| Some(stamp.get(at - corner)).filter(|cell| *cell != Cell::Empty);
    editor.paint(label, grid.layer, &region, tools.terrain, value);
    tools.selected_cells = region.spans_in(grid.bounds).collect();
}

/// Flips or rotates the selected cells while a selection tool is in hand, and otherwise the stamp.
pub fn turn(tools: &mut Tools, editor: &mut Editor, turn: Turn) {
    if !tools.tool().selects_cells() || tools.selected_cells.is_empty() {
        tools.stamp = tools.stamp.turned(turn);
        return;
    }
    let stamp = Stamp::capture(editor.level(), tools.layer(), &tools.selected_cells).turned(turn);
    let turned = turn.region(&tools.selected_cells);
    replace_selected(tools, editor, "Turn cells", &stamp, turned);
}

pub fn select_all(tools: &mut Tools, level: &Level) {
    match tools.grid(level).filter(|_| tools.tool().uses_cells()) {
        Some(grid) => tools.selected_cells = Region::rect(grid.bounds),
        None => {
            tools.choose_tool(level, Tool::Move);
            tools.selected_objects = objects::editable(level).map(|(_, object)| object.id).collect();
        }
    }
}

pub fn delete(tools: &mut Tools, editor: &mut Editor) {
    if tools.outline.is_some() {
        outline::delete_vertex(tools, editor);
    } else if !tools.selected_objects.is_empty() {
        editor.edit("Delete", |level| objects::remove(level, &std::mem::take(&mut tools.selected_objects)));
    } else if let Some(grid) = tools.grid(editor.level()) {
        editor.paint("Erase", grid.layer, &tools.selected_cells, tools.terrain, |_, _| Some(Cell::Empty));
    }
}

pub fn copy(tools: &Tools, level: &Level) -> Option<Clipboard> {
    if !tools.selected_objects.is_empty() {
        return Some(Clipboard::of_objects(level, &tools.selected_objects));
    }
    (!tools.selected_cells.is_empty()).then(|| Clipboard::of_cells(level, tools.layer(), &tools.selected_cells))
}

/// Cells become the stamp. Objects go down around `at`, or a tile away from where they were.
pub fn paste(tools: &mut Tools, editor: &mut Editor, clipboard: &Clipboard, at: Option<DVec2>) {
    let tile = editor.level().tile();
    let layer = tools.layer();
    let (stamp, ids) = editor.edit("Paste", |level| {
        let pasted = clipboard.brought_into(level);
        let centre = Rect::around(pasted.objects.iter().map(|object| object.bounds().centre())).centre();
        let by = at.map_or(tile, |at| nearest_multiple(at - centre, tile));
        let add = |mut object: crate::level::Object| {
            object.position += by;
            objects::add(level, layer, object)
        };
        (pasted.stamp, pasted.objects.into_iter().map(add).collect())
    });
    tools.select_nothing();
    tools.choose_tool(editor.level(), if stamp.is_some() { Tool::Brush } else { Tool::Move });
    tools.selected_objects = ids;
    if let Some(stamp) = stamp {
        tools.random = false;
        tools.choose_stamp(editor.level(), stamp);
    }
}
