//! The brush, eraser, line, rectangle, ellipse and fill.

use glam::IVec2;

use super::{Gesture, Pointer, Tool, Tools};
use crate::geometry::CellRect;
use crate::level::edit::{Cell, Editor, LayerGrid, Region, Stamp};
use crate::level::{Level, Tile};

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

impl Tools {
    /// The top-left tile of the stamp, if it is art.
    pub fn picked_tile(&self, level: &Level) -> Option<Tile> {
        let Cell::Tile(tile) = self.stamp.get(IVec2::ZERO) else { return None };
        (tile.tileset() < level.tilesets.len()).then_some(tile)
    }

    /// The cells that the brush covers at `cell`.
    fn footprint(&self, cell: IVec2) -> CellRect {
        let is_one_cell = self.tool == Tool::Eraser || self.random || self.stamp.size() == IVec2::ONE;
        let size = if is_one_cell { IVec2::splat(self.size) } else { self.stamp.size() };
        CellRect::new(cell - size / 2, size)
    }

    fn along(&self, from: IVec2, to: IVec2) -> Region {
        let mut region = Region::default();
        Region::line(from, to).for_each(|cell| region.add(&Region::rect(self.footprint(cell))));
        region
    }

    /// What the tool would change with the pointer here, within `grid`'s bounds and the selection.
    pub fn plan(&self, level: &Level, grid: LayerGrid, pointer: Pointer) -> Plan {
        let cell = pointer.cell(grid);
        let (region, anchor) = match (self.tool, &self.gesture) {
            (_, &Gesture::Stroke { anchor, last }) => (self.along(last, cell), anchor),
            (_, &Gesture::Pick { from }) => (Region::rect(CellRect::spanning(from, cell)), from),
            (Tool::Line, &Gesture::Figure { from }) => {
                let to = if pointer.shift { from + straightened(cell - from) } else { cell };
                (self.along(from, to), self.footprint(from).min)
            }
            (_, &Gesture::Figure { from }) => {
                let reach = cell - from;
                let square = (reach.signum() | 1) * reach.abs().max_element();
                let area = CellRect::spanning(from, from + if pointer.shift { square } else { reach });
                let figure = if self.tool == Tool::Ellipse { Region::ellipse } else { Region::rect };
                let mut region = figure(area);
                if pointer.alt {
                    region.subtract(&figure(area.grown(-self.size)));
                }
                (region, area.min)
            }
            (Tool::Fill, _) => (grid.flood(level, cell), IVec2::ZERO),
            (Tool::Rectangle | Tool::Ellipse, _) => (Region::rect(CellRect::spanning(cell, cell)), cell),
            _ => {
                let from = self.last_painted.filter(|_| pointer.shift && self.tool != Tool::Line).unwrap_or(cell);
                (self.along(from, cell), self.footprint(from).min)
            }
        };
        let region: Region = region.spans_in(grid.bounds).collect();
        let region = if self.selected_cells.is_empty() { region } else { region.intersection(&self.selected_cells) };
        Plan { region, anchor }
    }

    /// What a plan puts in one of its cells, if anything.
    pub fn planned(&self, level: &Level, plan: &Plan, at: IVec2) -> Option<Cell> {
        let cell = match self.tool {
            Tool::Eraser => return Some(Cell::Empty),
            _ if self.random => self.stamp.random(at, self.seed),
            _ => self.stamp.get(at - plan.anchor),
        };
        match cell {
            Cell::Empty => None,
            // Its tileset was removed, or its adding undone, since the stamp was picked.
            Cell::Tile(tile) if tile.tileset() >= level.tilesets.len() => None,
            cell => Some(cell),
        }
    }

    pub(super) fn press_to_paint(&mut self, editor: &mut Editor, pointer: Pointer) {
        let Some(grid) = self.grid(editor.level()) else { return };
        let cell = pointer.cell(grid);
        if matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Ellipse) {
            self.gesture = Gesture::Figure { from: cell };
            return;
        }
        let anchor = self.footprint(self.last_painted.filter(|_| pointer.shift).unwrap_or(cell)).min;
        self.paint(editor, pointer);
        self.gesture = Gesture::Stroke { anchor, last: cell };
    }

    pub(super) fn continue_stroke(&mut self, editor: &mut Editor, pointer: Pointer) {
        let (Some(grid), &Gesture::Stroke { anchor, last }) = (self.grid(editor.level()), &self.gesture) else {
            return;
        };
        if self.tool != Tool::Fill && pointer.cell(grid) != last {
            self.paint(editor, pointer);
            self.gesture = Gesture::Stroke { anchor, last: pointer.cell(grid) };
        }
    }

    pub(super) fn paint(&mut self, editor: &mut Editor, pointer: Pointer) {
        let Some(grid) = self.grid(editor.level()) else { return };
        let plan = self.plan(editor.level(), grid, pointer);
        let label = match self.tool {
            Tool::Eraser => "Erase",
            Tool::Line => "Draw a line",
            Tool::Rectangle => "Draw a rectangle",
            Tool::Ellipse => "Draw an ellipse",
            Tool::Fill => "Fill",
            _ => "Paint",
        };
        editor.paint(label, grid.layer, &plan.region, self.terrain, |level, at| self.planned(level, &plan, at));
        self.last_painted = Some(pointer.cell(grid));
    }

    /// Takes a rectangle of the layer as the stamp. Picking nothing takes up the eraser.
    pub(super) fn pick(&mut self, level: &Level, from: IVec2, pointer: Pointer) {
        let Some(grid) = self.grid(level) else { return };
        let area = CellRect::spanning(from, pointer.cell(grid)).intersection(&grid.bounds);
        let stamp = Stamp::capture(level, grid.layer, &Region::rect(area));
        if stamp.filled().next().is_some() {
            self.choose_stamp(level, stamp);
        } else if self.tool.paints() {
            self.choose_tool(level, Tool::Eraser);
        }
    }
}

/// The nearest of the eight level, upright and diagonal directions.
fn straightened(reach: IVec2) -> IVec2 {
    let longest = reach.abs().max_element();
    IVec2::select((reach.abs() * 2).cmpgt(IVec2::splat(longest)), reach.signum() * longest, IVec2::ZERO)
}
