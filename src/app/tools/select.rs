//! Selecting cells, and what can be done with whatever is selected.

use glam::{DVec2, IVec2};

use super::{Gesture, Pointer, Tool, Tools};
use crate::geometry::{CellRect, Rect};
use crate::level::Level;
use crate::level::edit::{Cell, Clipboard, Editor, LayerGrid, Region, Stamp, Turn, objects};

impl Tools {
    pub(super) fn press_to_select(&mut self, level: &Level, pointer: Pointer) {
        let Some(grid) = self.grid(level) else { return };
        let from = pointer.cell(grid);
        if self.selected_cells.contains(from) && !pointer.shift && !pointer.command {
            self.gesture = Gesture::MoveCells { from };
        } else if self.tool == Tool::Select {
            self.gesture = Gesture::Marquee { from };
        } else {
            self.combine(self.would_select(level, grid, pointer), pointer);
        }
    }

    /// The cells that the tool would select with the pointer here, within `grid`'s bounds.
    pub fn would_select(&self, level: &Level, grid: LayerGrid, pointer: Pointer) -> Region {
        let cell = pointer.cell(grid);
        match (self.tool, &self.gesture) {
            (_, &Gesture::Marquee { from }) => Region::rect(CellRect::spanning(from, cell).intersection(&grid.bounds)),
            _ if !grid.bounds.contains(cell) => Region::default(),
            (Tool::Wand, _) => grid.flood(level, cell),
            (Tool::SameTile, _) => grid.matching(level, cell),
            _ => Region::rect(CellRect::spanning(cell, cell)),
        }
    }

    fn combine(&mut self, region: Region, pointer: Pointer) {
        match (pointer.shift, pointer.command) {
            (true, true) => self.selected_cells = self.selected_cells.intersection(&region),
            (true, false) => self.selected_cells.add(&region),
            (false, true) => self.selected_cells.subtract(&region),
            (false, false) => self.selected_cells = region,
        }
    }

    pub(super) fn end_marquee(&mut self, level: &Level, from: IVec2, pointer: Pointer) {
        let Some(grid) = self.grid(level) else { return };
        let is_click_away = from == pointer.cell(grid) && !pointer.shift && !pointer.command;
        if is_click_away && !self.selected_cells.is_empty() {
            self.select_nothing();
        } else {
            self.combine(self.would_select(level, grid, pointer), pointer);
        }
    }

    pub(super) fn drop_cells(&mut self, editor: &mut Editor, from: IVec2, pointer: Pointer) {
        if let Some(grid) = self.grid(editor.level()) {
            self.nudge(editor, pointer.cell(grid) - from);
        }
    }

    /// Moves the selected objects by pixels, or else the selected cells by cells.
    pub fn nudge(&mut self, editor: &mut Editor, by: IVec2) {
        if !self.selected_objects.is_empty() {
            return editor.edit("Move", |level| {
                for &id in &self.selected_objects {
                    objects::change(level, id, |object| object.position += by.as_dvec2());
                }
            });
        }
        if by != IVec2::ZERO {
            let stamp = Stamp::capture(editor.level(), self.layer, &self.selected_cells);
            self.replace_selected(editor, "Move cells", &stamp, self.selected_cells.moved(by));
        }
    }

    /// Lifts the selected cells and puts `stamp` down in `region`, which becomes the selection.
    fn replace_selected(&mut self, editor: &mut Editor, label: &str, stamp: &Stamp, region: Region) {
        let Some(grid) = self.grid(editor.level()) else { return };
        let corner = region.bounds().min;
        editor.paint(label, grid.layer, &self.selected_cells, self.terrain, |_, _| Some(Cell::Empty));
        let value = |_: &Level, at| Some(stamp.get(at - corner)).filter(|cell| *cell != Cell::Empty);
        editor.paint(label, grid.layer, &region, self.terrain, value);
        self.selected_cells = region.spans_in(grid.bounds).collect();
    }

    /// Flips or rotates the selected cells while a selection tool is in hand, and otherwise the stamp.
    pub fn turn(&mut self, editor: &mut Editor, turn: Turn) {
        if !self.tool.selects_cells() || self.selected_cells.is_empty() {
            self.stamp = self.stamp.turned(turn);
            return;
        }
        let stamp = Stamp::capture(editor.level(), self.layer, &self.selected_cells).turned(turn);
        self.replace_selected(editor, "Turn cells", &stamp, turn.region(&self.selected_cells));
    }

    pub fn has_selection(&self) -> bool {
        !self.selected_cells.is_empty() || !self.selected_objects.is_empty() || self.outline.is_some()
    }

    pub fn select_nothing(&mut self) {
        (self.selected_cells, self.selected_objects, self.outline) = Default::default();
    }

    pub fn select_all(&mut self, level: &Level) {
        match self.grid(level).filter(|_| self.tool.uses_cells()) {
            Some(grid) => self.selected_cells = Region::rect(grid.bounds),
            None => {
                self.choose_tool(level, Tool::Move);
                self.selected_objects = objects::editable(level).map(|(_, object)| object.id).collect();
            }
        }
    }

    pub fn delete(&mut self, editor: &mut Editor) {
        if self.outline.is_some() {
            self.delete_vertex(editor);
        } else if !self.selected_objects.is_empty() {
            editor.edit("Delete", |level| objects::remove(level, &std::mem::take(&mut self.selected_objects)));
        } else if let Some(grid) = self.grid(editor.level()) {
            editor.paint("Erase", grid.layer, &self.selected_cells, self.terrain, |_, _| Some(Cell::Empty));
        }
    }

    pub fn copy(&self, level: &Level) -> Option<Clipboard> {
        if !self.selected_objects.is_empty() {
            return Some(Clipboard::of_objects(level, &self.selected_objects));
        }
        (!self.selected_cells.is_empty()).then(|| Clipboard::of_cells(level, self.layer, &self.selected_cells))
    }

    /// Cells become the stamp. Objects go down around `at`, or a tile away from where they were.
    pub fn paste(&mut self, editor: &mut Editor, clipboard: &Clipboard, at: Option<DVec2>) {
        let (tile, layer) = (editor.level().tile(), self.layer);
        let (stamp, ids) = editor.edit("Paste", |level| {
            let pasted = clipboard.brought_into(level);
            let centre = Rect::around(pasted.objects.iter().map(|object| object.bounds().centre())).centre();
            let by = at.map_or(tile, |at| super::nearest_multiple(at - centre, tile));
            let add = |mut object: crate::level::Object| {
                object.position += by;
                objects::add(level, layer, object)
            };
            (pasted.stamp, pasted.objects.into_iter().map(add).collect())
        });
        self.select_nothing();
        self.choose_tool(editor.level(), if stamp.is_some() { Tool::Brush } else { Tool::Move });
        self.selected_objects = ids;
        if let Some(stamp) = stamp {
            self.random = false;
            self.choose_stamp(editor.level(), stamp);
        }
    }
}
