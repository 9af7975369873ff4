//! A body against a tilemap layer.

use glam::{DVec2, IVec2};

use super::body::{Body, Obstacle};
use crate::collision::{Material, Terrain};
use crate::geometry::{Rect, cell_at};

/// A one-way counts as a tile like any other, which is why it hides the face of a wall beside it.
const TILE: u8 = Material::Solid.flag() | Material::OneWay.flag();

/// Whether these cells of a row are known to hold no tile. Most are air, and eight can be read at once.
#[inline(always)]
fn is_bare(row: &[u8], column: usize, columns: usize) -> bool {
    let eight = row.get(column..).and_then(<[u8]>::first_chunk::<8>).filter(|_| columns <= 8);
    eight.is_some_and(|&cells| (u64::from_le_bytes(cells) & u64::from_le_bytes([TILE; 8])) << (64 - 8 * columns) == 0)
}

impl Body<'_> {
    /// Each is a layer of its own, which knows nothing of the tiles beside it.
    #[cold]
    pub(super) fn collide_with_rooms(&mut self, world: &Terrain, bias: f64) {
        let near = self.bounds().grown(world.tile().max_element());
        world.rooms_in(near).for_each(|room| self.collide_with_layer(room, bias));
    }

    #[inline(always)]
    pub(super) fn collide_with_layer(&mut self, layer: &Terrain, bias: f64) {
        let tile = layer.tile();
        let cells = layer.cells();
        let low = self.position - tile;
        let first = cell_at(low, tile).max(cells.min);
        let end = (-cell_at(-(low + (self.size + tile)), tile)).min(cells.max);
        if first.x >= end.x {
            return;
        }
        let column = (first.x - cells.min.x) as usize;
        let columns = (end.x - first.x) as usize;
        // The extra row on the low side comes first, before anything can have pushed the body into it.
        let top_row = first.y + i32::from(self.position.y >= f64::from(first.y) * tile.y + tile.y);
        for y in top_row..end.y {
            let row = layer.row(y);
            if is_bare(row, column, columns) {
                continue;
            }
            let top = f64::from(y) * tile.y;
            for (x, &flags) in (first.x..).zip(&row[column..column + columns]) {
                let rect = Rect::new(DVec2::new(f64::from(x) * tile.x, top), tile);
                if self.position.x < rect.max().x && flags & TILE != 0 && self.bounds().overlaps(&rect) {
                    let obstacle = Obstacle { bounds: rect, one_way: flags & Material::Solid.flag() == 0 };
                    self.collide_with_tile(layer, row, IVec2::new(x, y), obstacle, bias);
                    if self.position.y + self.size.y <= top {
                        return;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn collide_with_tile(&mut self, layer: &Terrain, row: &[u8], cell: IVec2, obstacle: Obstacle, bias: f64) {
        let Obstacle { bounds: tile, one_way } = obstacle;
        let column = (cell.x - layer.cells().min.x) as usize;
        let bare = |row: &[u8], column: usize| row.get(column).is_none_or(|flags| flags & TILE == 0);
        let left = bare(row, column.wrapping_sub(1));
        let right = bare(row, column + 1);
        let top = || bare(layer.row(cell.y - 1), column);
        let bottom = || bare(layer.row(cell.y + 1), column);
        let x_first = if (left || right) && self.moved.cmpne(DVec2::ZERO).all() && (top() || bottom()) {
            let depths = (self.position - tile.max()).abs().min((self.position + self.size - tile.min()).abs());
            depths.x < depths.y
        } else {
            self.moved.y.abs() <= self.moved.x.abs()
        };
        let stops_x = !one_way && if self.moved.x > 0.0 { left } else { right };
        let stops_y = if self.moved.y > 0.0 { (!one_way || self.one_ways) && top() } else { !one_way && bottom() };
        // Spelling out the axes lets the body stay in registers.
        let mut pushed = x_first && stops_x && self.try_axis(0, obstacle, bias);
        if stops_y && (!pushed || self.bounds().overlaps(&tile)) {
            pushed |= self.try_axis(1, obstacle, bias);
        }
        if !x_first && stops_x && (!pushed || self.bounds().overlaps(&tile)) {
            pushed |= self.try_axis(0, obstacle, bias);
        }
        if !pushed && !one_way {
            self.note_ignored(tile);
        }
    }

    /// Whether the side that the body is moving towards pushed it out.
    #[inline(always)]
    fn try_axis(&mut self, axis: usize, obstacle: Obstacle, bias: f64) -> bool {
        let tile = obstacle.bounds;
        let position = self.position[axis];
        let size = self.size[axis];
        let low = tile.min()[axis];
        let high = tile.max()[axis];
        let (depth, to) = match self.moved[axis] {
            moved if moved > 0.0 => ((position + size) - low, low - size),
            moved if moved < 0.0 => (high - position, high),
            _ => return false,
        };
        let counts = 0.0 < depth && depth <= bias;
        if counts {
            self.stop_at(axis, to, obstacle);
        }
        counts
    }
}
