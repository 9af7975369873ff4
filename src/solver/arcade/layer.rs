//! A body against a tilemap layer.

use glam::{DVec2, IVec2};

use super::Body;
use crate::collision::{Material, Terrain};
use crate::geometry::{Rect, cell_at, cell_rect};

/// A one-way counts as a tile like any other, which is why it hides the face of a wall beside it.
const TILE: u8 = Material::Solid.flag() | Material::OneWay.flag();

impl Body<'_> {
    #[inline(always)]
    pub(super) fn collide_with_layer(&mut self, layer: &Terrain, bias: f64) {
        let (tile, cells) = (layer.tile(), layer.cells());
        let low = self.position - tile;
        let first = cell_at(low, tile).max(cells.min);
        let end = (-cell_at(-(low + (self.size + tile)), tile)).min(cells.max);
        for y in first.y..end.y {
            // A row that the body is clear of cannot move it, so it stays clear of the whole row.
            let top = f64::from(y) * tile.y;
            if self.position.y >= top + tile.y {
                continue;
            } else if self.position.y + self.size.y <= top {
                break;
            }
            let row = layer.row(y);
            for x in first.x..end.x {
                let (cell, flags) = (IVec2::new(x, y), row[(x - cells.min.x) as usize]);
                if flags & TILE != 0 && self.bounds().overlaps(&cell_rect(cell, tile)) {
                    self.collide_with_tile(layer, row, cell, flags & Material::Solid.flag() == 0, bias);
                    if self.position.y + self.size.y <= top {
                        return;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn collide_with_tile(&mut self, layer: &Terrain, row: &[u8], cell: IVec2, one_way: bool, bias: f64) {
        let tile = cell_rect(cell, layer.tile());
        let exposed = |side: IVec2| layer.flags(cell + side) & TILE == 0;
        let beside = |x: i32| row.get((x - layer.cells().min.x) as usize).is_none_or(|flags| flags & TILE == 0);
        let (left, right) = (beside(cell.x - 1), beside(cell.x + 1));
        let (top, bottom) = (exposed(IVec2::NEG_Y), exposed(IVec2::Y));
        let x_first = if (left || right) && (top || bottom) && self.moved.cmpne(DVec2::ZERO).all() {
            let depths = (self.position - tile.max()).abs().min((self.position + self.size - tile.min()).abs());
            depths.x < depths.y
        } else {
            self.moved.y.abs() <= self.moved.x.abs()
        };
        let stops = if one_way { [[false; 2], [top && self.one_ways, false]] } else { [[left, right], [top, bottom]] };
        // Spelling out the axes lets the body stay in registers.
        let first = if x_first {
            self.try_axis(0, tile, stops[0], one_way, bias)
        } else {
            self.try_axis(1, tile, stops[1], one_way, bias)
        };
        if first && !self.bounds().overlaps(&tile) {
            return;
        }
        let second = if x_first {
            self.try_axis(1, tile, stops[1], one_way, bias)
        } else {
            self.try_axis(0, tile, stops[0], one_way, bias)
        };
        if !second && !first && !one_way {
            self.note_ignored(tile);
        }
    }

    /// Whether the side that the body is moving towards pushed it out. `stops` is for the low side, then the high.
    #[inline(always)]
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
