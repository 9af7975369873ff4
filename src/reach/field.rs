//! How far each cell is from an aim, for the middle of a body that can fly.

use std::collections::VecDeque;

use glam::{DVec2, IVec2};

use crate::collision::{Material, Terrain};
use crate::geometry::{CellRect, Rect, SIDES, cell_at, cell_rect};

/// The least that any way from a cell takes. Each part may be of another way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Way {
    pub cells: u32,
    /// Of those, the ones that are sideways.
    pub columns: u32,
    /// The depth along gravity that the feet must rise to.
    pub highest: f32,
}

const NO_WAY: Way = Way { cells: u32::MAX, columns: u32::MAX, highest: f32::NEG_INFINITY };

#[derive(Debug)]
pub struct Field {
    cells: CellRect,
    tile: DVec2,
    ways: Vec<Way>,
}

/// Whether the middle of a body can be nowhere in a cell.
fn is_blocked(terrain: &Terrain, cell: IVec2) -> bool {
    let is_filled = || {
        let area = cell_rect(cell, terrain.tile());
        terrain.solid_at(area.centre())
            && area.grown(-0.01).corners().into_iter().all(|corner| terrain.solid_at(corner))
    };
    terrain.flags(cell) & (Material::Solid.flag() | Material::Hazard.flag()) != 0
        || (terrain.has_pieces() && is_filled())
}

impl Field {
    /// Within `area`, to wherever the middle of a body of this `size` is in one of `ends`.
    pub fn new(terrain: &Terrain, area: Rect, ends: &[Rect], size: DVec2, gravity: f64) -> Self {
        let tile = terrain.tile();
        let cells = CellRect::covering(area, tile);
        let mut field = Self { cells, tile, ways: vec![NO_WAY; cells.count() as usize] };
        let blocked: Vec<_> = cells.cells().map(|cell| is_blocked(terrain, cell)).collect();
        let down = if gravity < 0.0 { IVec2::NEG_Y } else { IVec2::Y };
        // Over a solid the feet must be in the cell too.
        let deepest = |cell: IVec2| {
            let floor = f64::from((cell.y + down.y.max(0)) * down.y) * tile.y;
            (floor + if terrain.is(cell + down, Material::Solid) { 0.0 } else { size.y / 2.0 }) as f32
        };
        let mut queue = VecDeque::new();
        for cell in ends.iter().flat_map(|&end| CellRect::covering(end, tile).intersection(&cells).cells()) {
            if let Some(index) = field.index(cell).filter(|&index| !blocked[index] && field.ways[index] == NO_WAY) {
                field.ways[index] = Way { cells: 0, columns: 0, highest: deepest(cell) };
                queue.push_back((cell, index));
            }
        }
        while let Some((cell, index)) = queue.pop_front() {
            let onward = field.ways[index];
            for side in SIDES {
                let Some(beside) = field.index(cell + side).filter(|&beside| !blocked[beside]) else { continue };
                let known = field.ways[beside];
                let way = Way {
                    cells: known.cells.min(onward.cells + 1),
                    columns: known.columns.min(onward.columns + side.x.unsigned_abs()),
                    highest: known.highest.max(onward.highest.min(deepest(cell + side))),
                };
                if way != known {
                    field.ways[beside] = way;
                    queue.push_back((cell + side, beside));
                }
            }
        }
        field
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let within = cell - self.cells.min;
        self.cells.contains(cell).then(|| within.y as usize * self.cells.size().x as usize + within.x as usize)
    }

    pub fn way_from(&self, point: DVec2) -> Option<Way> {
        self.index(cell_at(point, self.tile)).map(|index| self.ways[index]).filter(|way| *way != NO_WAY)
    }
}

/// The number of cells from each cell of a whole level to one place.
#[derive(Debug)]
pub struct Distances {
    cells: CellRect,
    tile: DVec2,
    counts: Vec<u32>,
}

impl Distances {
    pub fn new(terrain: &Terrain, end: Rect) -> Self {
        let tile = terrain.tile();
        let cells = terrain.cells().grown(1);
        let mut all = Self { cells, tile, counts: vec![u32::MAX; cells.count() as usize] };
        let [first, last] = [end.min(), end.max()].map(|corner| all.cell(corner));
        let mut queue: VecDeque<_> = CellRect::spanning(first, last).cells().map(|cell| (cell, 0)).collect();
        while let Some((cell, count)) = queue.pop_front() {
            if cells.contains(cell) && all.at(cell) == u32::MAX && !is_blocked(terrain, cell) {
                let index = all.index(cell);
                all.counts[index] = count;
                queue.extend(SIDES.map(|side| (cell + side, count + 1)));
            }
        }
        all
    }

    fn cell(&self, point: DVec2) -> IVec2 {
        cell_at(point, self.tile).clamp(self.cells.min, self.cells.max - 1)
    }

    fn index(&self, cell: IVec2) -> usize {
        let within = (cell - self.cells.min).as_usizevec2();
        within.y * self.cells.size().x as usize + within.x
    }

    fn at(&self, cell: IVec2) -> u32 {
        self.counts[self.index(cell)]
    }

    /// `None` if it is walled off.
    pub fn from(&self, point: DVec2) -> Option<u32> {
        Some(self.at(self.cell(point))).filter(|&count| count != u32::MAX)
    }
}
