//! The brush, eraser, line, rectangle, ellipse and fill.

use glam::IVec2;

use super::{Gesture, Pointer, Tool, Tools};
use crate::geometry::CellRect;
use crate::level::Level;
use crate::level::edit::{Cell, Editor, LayerGrid, Region, Stamp};

/// The cells that a tool would change. The preview and the edit both come from it, so they cannot differ.
#[derive(Clone, Debug)]
pub struct Plan {
    pub region: Region,
    /// Where the stamp's top left goes.
    anchor: IVec2,
}

impl Plan {
    pub fn of(region: Region) -> Self {
        Self { region, anchor: IVec2::ZERO }
    }
}

/// The cells that the brush covers at `cell`.
fn footprint(tools: &Tools, cell: IVec2) -> CellRect {
    let is_one_cell = tools.tool() == Tool::Eraser || tools.random || tools.stamp.size() == IVec2::ONE;
    let size = if is_one_cell { IVec2::splat(tools.size) } else { tools.stamp.size() };
    CellRect::new(cell - size / 2, size)
}

fn along(tools: &Tools, from: IVec2, to: IVec2) -> Region {
    let mut region = Region::default();
    Region::line(from, to).for_each(|cell| region.add(&Region::rect(footprint(tools, cell))));
    region
}

/// What the tool would change with the pointer here, within `grid`'s bounds and the selection.
pub fn plan(tools: &Tools, level: &Level, grid: LayerGrid, pointer: Pointer) -> Plan {
    let cell = pointer.cell(grid);
    let (region, anchor) = match (tools.tool(), &tools.gesture) {
        (_, &Gesture::Stroke { anchor, last }) => (along(tools, last, cell), anchor),
        (_, &Gesture::Pick { from }) => (Region::rect(CellRect::spanning(from, cell)), from),
        (Tool::Line, &Gesture::Figure { from }) => {
            let to = if pointer.shift { from + straightened(cell - from) } else { cell };
            (along(tools, from, to), footprint(tools, from).min)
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
            (along(tools, from, cell), footprint(tools, from).min)
        }
    };
    let region: Region = region.spans_in(grid.bounds).collect();
    let region = if tools.selected_cells.is_empty() { region } else { region.intersection(&tools.selected_cells) };
    Plan { region, anchor }
}

/// What a plan puts in one of its cells, if anything.
pub fn planned(tools: &Tools, level: &Level, plan: &Plan, at: IVec2) -> Option<Cell> {
    let cell = match tools.tool() {
        Tool::Eraser => return Some(Cell::Empty),
        _ if tools.random => tools.stamp.random(at, tools.seed),
        _ => tools.stamp.get(at - plan.anchor),
    };
    match cell {
        Cell::Empty => None,
        // Its tileset was removed, or its adding undone, since the stamp was picked.
        Cell::Tile(tile) if tile.tileset() >= level.tilesets.len() => None,
        cell => Some(cell),
    }
}

pub(super) fn press_to_paint(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    let Some(grid) = tools.grid(editor.level()) else { return };
    let cell = pointer.cell(grid);
    if matches!(tools.tool(), Tool::Line | Tool::Rectangle | Tool::Ellipse) {
        tools.gesture = Gesture::Figure { from: cell };
        return;
    }
    let anchor = footprint(tools, tools.last_painted.filter(|_| pointer.shift).unwrap_or(cell)).min;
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
    let label = match tools.tool() {
        Tool::Eraser => "Erase",
        Tool::Line => "Draw a line",
        Tool::Rectangle => "Draw a rectangle",
        Tool::Ellipse => "Draw an ellipse",
        Tool::Fill => "Fill",
        _ => "Paint",
    };
    editor.paint(label, grid.layer, &plan.region, tools.terrain, |level, at| planned(tools, level, &plan, at));
    tools.last_painted = Some(pointer.cell(grid));
}

/// Takes a rectangle of the layer as the stamp. Picking nothing takes up the eraser.
pub(super) fn pick(tools: &mut Tools, level: &Level, from: IVec2, pointer: Pointer) {
    let Some(grid) = tools.grid(level) else { return };
    let area = CellRect::spanning(from, pointer.cell(grid)).intersection(&grid.bounds);
    let stamp = Stamp::capture(level, grid.layer, &Region::rect(area));
    if stamp.filled().next().is_some() {
        tools.choose_stamp(level, stamp);
    } else if tools.tool().paints() {
        tools.choose_tool(level, Tool::Eraser);
    }
}

/// The nearest of the eight level, upright and diagonal directions.
fn straightened(reach: IVec2) -> IVec2 {
    let longest = reach.abs().max_element();
    IVec2::select((reach.abs() * 2).cmpgt(IVec2::splat(longest)), reach.signum() * longest, IVec2::ZERO)
}
