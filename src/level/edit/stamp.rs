use glam::IVec2;

use super::cells::read_row;
use super::{Cell, Region};
use crate::geometry::CellRect;
use crate::level::{Flips, LayerId, Level, Tile};

/// A way to flip or rotate a stamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    FlipAcross,
    FlipOver,
    Clockwise,
    Anticlockwise,
}

impl Turn {
    pub(super) fn flips(self) -> Flips {
        Flips {
            horizontal: matches!(self, Self::FlipAcross | Self::Clockwise),
            vertical: matches!(self, Self::FlipOver | Self::Anticlockwise),
            diagonal: matches!(self, Self::Clockwise | Self::Anticlockwise),
        }
    }

    /// The region turned within its bounds, whose top left stays.
    pub fn region(self, region: &Region) -> Region {
        let bounds = region.bounds();
        let turned = |cell: IVec2| {
            let to = bounds.min
                + self.flips().apply((cell - bounds.min).as_dvec2(), (bounds.size() - 1).as_dvec2()).as_ivec2();
            (to.y, to.x..to.x + 1)
        };
        region.cells_in(bounds).map(turned).collect()
    }

    pub(super) fn tile(self, tile: Tile) -> Tile {
        let turn = self.flips();
        let old = tile.flips();
        let (across, over) =
            if turn.diagonal { (old.vertical, old.horizontal) } else { (old.horizontal, old.vertical) };
        tile.with_flips(Flips {
            horizontal: across != turn.horizontal,
            vertical: over != turn.vertical,
            diagonal: old.diagonal != turn.diagonal,
        })
    }
}

/// A block of cells to paint with. Its empty cells leave the layer as it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    size: IVec2,
    /// In reading order, and never none.
    cells: Vec<Cell>,
}

impl Stamp {
    pub fn single(cell: Cell) -> Self {
        Self { size: IVec2::ONE, cells: vec![cell] }
    }

    /// With `cell_at` given positions from its top left.
    pub fn from_fn(size: IVec2, cell_at: impl FnMut(IVec2) -> Cell) -> Self {
        let size = size.max(IVec2::ONE);
        Self { size, cells: CellRect::new(IVec2::ZERO, size).cells().map(cell_at).collect() }
    }

    /// A copy of part of a layer, as large as the region's bounds.
    pub fn capture(level: &Level, layer: LayerId, region: &Region) -> Self {
        let bounds = region.bounds();
        let mut stamp = Self::from_fn(bounds.size(), |_| Cell::Empty);
        let Some(layer) = level.layer(layer) else { return stamp };
        for (y, span) in region.spans() {
            let start = stamp.index(IVec2::new(span.start, y) - bounds.min);
            stamp.cells[start..start + span.len()].copy_from_slice(&read_row(&layer.content, y, span));
        }
        stamp
    }

    fn index(&self, at: IVec2) -> usize {
        let at = at.rem_euclid(self.size);
        at.y as usize * self.size.x as usize + at.x as usize
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The cell at a position from its top left. It repeats in every direction.
    pub fn get(&self, at: IVec2) -> Cell {
        self.cells[self.index(at)]
    }

    /// Its cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells.iter().copied().filter(|cell| *cell != Cell::Empty)
    }

    /// One of its filled cells. The same `seed` gives the same cell at the same place, so a preview tells the truth.
    pub fn random(&self, at: IVec2, seed: u64) -> Cell {
        let place = (u64::from(at.x.cast_unsigned()) << 32) | u64::from(at.y.cast_unsigned());
        let mut dice = fastrand::Rng::with_seed(fastrand::Rng::with_seed(place).u64(..) ^ seed);
        let mut throws = (0..64).map(|_| self.cells[dice.usize(..self.cells.len())]);
        throws.find(|cell| *cell != Cell::Empty).or_else(|| self.filled().next()).unwrap_or_default()
    }

    pub fn turned(&self, turn: Turn) -> Self {
        let flips = turn.flips();
        let last = (self.size - 1).as_dvec2();
        let mut turned = Self { size: flips.size(self.size.as_dvec2()).as_ivec2(), cells: self.cells.clone() };
        for (at, cell) in CellRect::new(IVec2::ZERO, self.size).cells().zip(&self.cells) {
            let index = turned.index(flips.apply(at.as_dvec2(), last).as_ivec2());
            turned.cells[index] = match *cell {
                Cell::Tile(tile) => Cell::Tile(turn.tile(tile)),
                Cell::Block(block) => Cell::Block(flips.of_block(block)),
                other => other,
            };
        }
        turned
    }

    pub fn tiles_mut(&mut self) -> impl Iterator<Item = &mut Tile> {
        self.cells.iter_mut().filter_map(|cell| if let Cell::Tile(tile) = cell { Some(tile) } else { None })
    }
}
