//! A body against a tilemap layer.

use glam::{DVec2, IVec2};

use super::Body;
use crate::collision::{Material, Terrain};
use crate::geometry::{Rect, cell_at, cell_rect};

/// A one-way counts as a tile like any other, which is why it hides the face of a wall beside it.
const TILE: u8 = Material::Solid.flag() | Material::OneWay.flag();

impl Body<'_> {
    #[inline]
    pub(super) fn collide_with_layer(&mut self, layer: &Terrain, bias: f64) {
        let (tile, cells) = (layer.tile(), layer.cells());
        let low = self.position - tile;
        let first = cell_at(low, tile).max(cells.min);
        let end = (-cell_at(-(low + (self.size + tile)), tile)).min(cells.max);
        if first.x >= end.x {
            return;
        }
        let columns = (first.x - cells.min.x) as usize..(end.x - cells.min.x) as usize;
        for y in first.y..end.y {
            for (x, &flags) in (first.x..).zip(&layer.row(y)[columns.clone()]) {
                let cell = IVec2::new(x, y);
                if flags & TILE != 0 && self.bounds().overlaps(&cell_rect(cell, tile)) {
                    self.collide_with_tile(layer, cell, flags & Material::Solid.flag() == 0, bias);
                }
            }
        }
    }

    #[inline]
    fn collide_with_tile(&mut self, layer: &Terrain, cell: IVec2, one_way: bool, bias: f64) {
        let tile = cell_rect(cell, layer.tile());
        let exposed = |side: IVec2| layer.flags(cell + side) & TILE == 0;
        let (left, right) = (exposed(IVec2::NEG_X), exposed(IVec2::X));
        let (top, bottom) = (exposed(IVec2::NEG_Y), exposed(IVec2::Y));
        let x_first = if (left || right) && (top || bottom) && self.moved.cmpne(DVec2::ZERO).all() {
            let depths = (self.position - tile.max()).abs().min((self.position + self.size - tile.min()).abs());
            depths.x < depths.y
        } else {
            self.moved.y.abs() <= self.moved.x.abs()
        };
        let stops = if one_way { [[false; 2], [top && self.one_ways, false]] } else { [[left, right], [top, bottom]] };
        let try_axis = |body: &mut Self, axis: usize| body.try_axis(axis, tile, stops[axis], one_way, bias);
        let first = try_axis(self, usize::from(!x_first));
        if first && !self.bounds().overlaps(&tile) {
            return;
        }
        if !try_axis(self, usize::from(x_first)) && !first && !one_way {
            self.note_ignored(tile);
        }
    }

    /// Whether the side that the body is moving towards pushed it out. `stops` is for the low side, then the high.
    #[inline]
    fn try_axis(&mut self, axis: usize, tile: Rect, stops: [bool; 2], one_way: bool, bias: f64) -> bool {
        let (position, size, low, high) = (self.position[axis], self.size[axis], tile.min()[axis], tile.max()[axis]);
        let (depth, to) = match self.moved[axis] {
            moved if moved > 0.0 && stops[0] => ((position + size) - low, low - size),
            moved if moved < 0.0 && stops[1] => (high - position, high),
            _ => return false,
        };
        let counts = 0.0 < depth && depth <= bias;
        if counts {
            self.stop_at(axis, to, tile, one_way);
        }
        counts
    }
}
