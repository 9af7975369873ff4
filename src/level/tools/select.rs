//! Selecting cells, and what can be done with whatever is selected.

use glam::{DVec2, IVec2};

use super::kit::nearest_multiple;
use super::{Gesture, Pointer, Tool, Tools, moving, outline};
use crate::geometry::{CellRect, Rect};
use crate::level::edit::{Carried, Cell, Clipboard, Editor, LayerGrid, Placement, Region, Span, Stamp, Turn, objects};
use crate::level::{Block, Content, Level, Object};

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
    tools.floating = None;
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
        moving::shift(tools, editor, None, by);
    }
}

/// Flips or rotates the selected cells while a selection tool is in hand, and otherwise the stamp.
pub fn turn(tools: &mut Tools, editor: &mut Editor, turn: Turn) {
    if !tools.tool().selects_cells() || tools.selected_cells.is_empty() {
        tools.stamp = tools.stamp.turned(turn);
        tools.carried = tools.carried.as_ref().map(|carried| carried.turned(turn));
        return;
    }
    moving::shift(tools, editor, Some(turn), IVec2::ZERO);
}

/// Draws the selected collision, or else all of it, in the chosen terrain.
pub fn redraw_terrain(tools: &Tools, editor: &mut Editor) {
    let Some(Content::Collision(blocks)) = editor.level().layer(tools.layer()).map(|layer| layer.content.clone())
    else {
        return;
    };
    let region =
        if tools.selected_cells.is_empty() { Region::rect(blocks.extent()) } else { tools.selected_cells.clone() };
    let same = |_: &Level, at| Some(blocks.get(at)).filter(|block| *block != Block::Empty).map(Cell::Block);
    editor.paint("Redraw terrain", tools.layer(), &region, tools.terrain(), same);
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
        let selected = &tools.selected_cells;
        let across = tools.carried_by(editor.level(), selected).filter(|carried| carried.span == Span::AllLayers);
        let Some(carried) = &across.map(Carried::without_player) else {
            return editor.paint("Erase", grid.layer, selected, tools.terrain(), |_, _| Some(Cell::Empty));
        };
        let stamp = &Stamp::capture(editor.level(), grid.layer, selected);
        let corner = selected.bounds().min;
        let placement = Placement { label: "Erase", grid, stamp, carried, terrain: tools.terrain(), corner };
        placement.lift(editor, selected);
        placement.mend(editor, selected);
        let ids: Vec<u64> = carried.objects.iter().map(|(_, object)| object.id).collect();
        editor.edit(placement.label, |level| objects::remove(level, &ids));
    }
}

pub fn copy(tools: &Tools, level: &Level) -> Option<Clipboard> {
    if !tools.selected_objects.is_empty() {
        return Some(Clipboard::of_objects(level, &tools.selected_objects));
    }
    let selected = Some(&tools.selected_cells).filter(|selected| !selected.is_empty())?;
    let carried = tools.carried_by(level, selected).map(Carried::without_player);
    Some(Clipboard::of_cells(level, tools.layer(), selected, carried))
}

/// Cells become the stamp. Objects go down around `at`, or else just to the right of where they were.
pub fn paste(tools: &mut Tools, editor: &mut Editor, clipboard: &Clipboard, at: Option<DVec2>) {
    let tile = editor.level().tile();
    let layer = tools.layer();
    let (pasted, ids) = editor.edit("Paste", |level| {
        let pasted = clipboard.brought_into(level);
        let centre = Rect::around(pasted.objects.iter().map(|object| object.bounds().centre())).centre();
        let width = Rect::around(pasted.objects.iter().flat_map(|object| object.bounds().corners())).size().x;
        let beside = DVec2::X * (width / tile.x).ceil().max(1.0) * tile.x;
        let by = at.map_or(beside, |at| nearest_multiple(at - centre, tile));
        let moved =
            |object: &Object| (pasted.layer_for(level, object.id, layer), objects::moved(object.clone(), by, tile));
        let copies = pasted.objects.iter().map(moved).collect();
        let ids = objects::add_copies(level, copies);
        (pasted, ids)
    });
    tools.select_nothing();
    tools.choose_tool(editor.level(), if pasted.stamp.is_some() { Tool::Brush } else { Tool::Move });
    tools.selected_objects = ids;
    if let Some(stamp) = pasted.stamp {
        if let Some(carried) = pasted.carried.as_ref().filter(|carried| carried.span == Span::AllLayers) {
            tools.choose_layer(editor.level(), carried.home);
        }
        tools.random = false;
        tools.choose_stamp(editor.level(), stamp);
        tools.carried = pasted.carried;
    }
}
