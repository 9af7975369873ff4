use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::Rect;

/// Far beyond any level, and far enough from `i32::MAX` that arithmetic on cells cannot overflow.
const FARTHEST_CELL: f64 = 1.0e9;

/// The cell that holds a point, for cells of size `tile`.
#[inline]
pub fn cell_at(point: DVec2, tile: DVec2) -> IVec2 {
    // Adding this rounds to a whole number and leaves it in the low bits. On plain x86-64 that is several times faster
    // than `floor`, which is a library call, and than `as i32`, which has to saturate.
    const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
    let floor = |value: f64| {
        let value = if value > -FARTHEST_CELL { value } else { -FARTHEST_CELL };
        let value = if value < FARTHEST_CELL { value } else { FARTHEST_CELL };
        let rounded = value + ROUNDER;
        rounded.to_bits() as i32 - i32::from(rounded - ROUNDER > value)
    };
    IVec2::new(floor(point.x / tile.x), floor(point.y / tile.y))
}

/// The pixels that a cell covers.
#[inline]
pub fn cell_rect(cell: IVec2, tile: DVec2) -> Rect {
    Rect::new(cell.as_dvec2() * tile, tile)
}

/// A block of cells, from `min` up to but excluding `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CellRect {
    pub min: IVec2,
    pub max: IVec2,
}

impl CellRect {
    #[inline]
    pub fn new(min: IVec2, size: IVec2) -> Self {
        Self { min, max: min + size }
    }

    /// The block with these two cells at opposite corners.
    pub fn spanning(a: IVec2, b: IVec2) -> Self {
        Self { min: a.min(b), max: a.max(b) + 1 }
    }

    /// Every cell that shares a point with `area`, except those that only touch its top or left edge.
    #[inline]
    pub fn covering(area: Rect, tile: DVec2) -> Self {
        Self { min: cell_at(area.min(), tile), max: cell_at(area.max(), tile) + 1 }
    }

    #[inline]
    pub fn size(&self) -> IVec2 {
        (self.max - self.min).max(IVec2::ZERO)
    }

    pub fn count(&self) -> u64 {
        self.size().as_u64vec2().element_product()
    }

    pub fn is_empty(&self) -> bool {
        self.max.cmple(self.min).any()
    }

    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        self.min.cmple(cell).all() && cell.cmplt(self.max).all()
    }

    pub fn grown(&self, cells: i32) -> Self {
        Self { min: self.min - cells, max: self.max + cells }
    }

    #[inline]
    pub fn intersection(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// An empty block adds nothing, wherever it is.
    pub fn union(&self, other: &Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => *other,
            (_, true) => *self,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    pub fn pixels(&self, tile: DVec2) -> Rect {
        Rect::new(self.min.as_dvec2() * tile, self.size().as_dvec2() * tile)
    }

    /// In reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y).flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }
}

/// The neighbour across each side of a cell, in the order of [`Rect::corners`].
pub const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
