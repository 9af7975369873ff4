//! Tiles that lie over each other, or off the grid, sorted into layers that have one to a cell.

use std::collections::HashMap;

use glam::{DVec2, IVec2};

use crate::geometry::{CellRect, Rect, cell_at};
use crate::level::{Grid, Tile};

/// Tiles that lie the same way off the grid and are equally opaque.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub offset: DVec2,
    pub opacity: f64,
    pub grid: Grid<Tile>,
}

pub struct Stack {
    /// Bottom first.
    pub sheets: Vec<Sheet>,
    cell: DVec2,
    /// Added to every tile's place.
    shift: DVec2,
    heights: HashMap<IVec2, usize>,
}

impl Stack {
    pub fn new(sheets: Vec<Sheet>, cell: DVec2, shift: DVec2) -> Self {
        Self { sheets, cell, shift, heights: HashMap::new() }
    }

    /// The cell that holds a tile whose top left is here.
    pub fn cell_of(&self, pixel: DVec2) -> IVec2 {
        cell_at(pixel + self.cell / 2.0, self.cell)
    }

    /// Puts a tile above every earlier one that it lies over, on a new sheet if need be.
    pub fn push(&mut self, pixel: DVec2, tile: Tile, opacity: f64) {
        let at = self.cell_of(pixel);
        let offset = pixel - at.as_dvec2() * self.cell + self.shift;
        let covered = CellRect::covering(Rect::new(pixel, self.cell).grown(-0.25), self.cell);
        let lowest = covered.cells().filter_map(|cell| self.heights.get(&cell)).max().map_or(0, |top| top + 1);
        let fits = |&place: &usize| self.sheets[place].offset == offset && self.sheets[place].opacity == opacity;
        let place = (lowest..self.sheets.len()).find(fits).unwrap_or(self.sheets.len());
        if place == self.sheets.len() {
            self.sheets.push(Sheet { offset, opacity, grid: Grid::default() });
        }
        self.sheets[place].grid.set(at, tile);
        self.heights.extend(covered.cells().map(|cell| (cell, place)));
    }
}
