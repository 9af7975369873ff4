//! Taking out of a level whatever a cell of its terrain was baked from.

use glam::IVec2;

use super::stamp::{Stamp, block_stamp, cell_stamp, value_stamp};
use crate::collision::Material;
use crate::geometry::{cell_at, cell_rect};
use crate::level::{Content, Level, PlacedLayer};

/// Empties these cells of every layer in which they are of this material. Other layers keep their art.
pub fn erase(level: &mut Level, cells: &[IVec2], material: Material) {
    let mut found = Vec::new();
    for placed in level.placed_layers() {
        for &cell in cells {
            let own = cell_at(cell_rect(cell, level.tile()).centre() - placed.offset, placed.cell);
            let Stamp { flags, pieces } = stamp_at(level, &placed, own);
            if flags & material.flag() != 0 || pieces.iter().any(|piece| piece.material == material) {
                found.push((placed.layer.id, own));
            }
        }
    }
    for (id, cell) in found {
        match level.layer_mut(id).map(|layer| &mut layer.content) {
            Some(Content::Collision(grid)) => _ = grid.set(cell, Default::default()),
            Some(Content::Tiles(grid)) => _ = grid.set(cell, Default::default()),
            Some(Content::Values { grid, .. }) => _ = grid.set(cell, 0),
            _ => {}
        }
    }
}

fn stamp_at(level: &Level, placed: &PlacedLayer, cell: IVec2) -> Stamp {
    match &placed.layer.content {
        Content::Collision(grid) => block_stamp(grid.get(cell), placed.cell),
        Content::Tiles(grid) if grid.get(cell) != Default::default() => cell_stamp(level, placed, grid.get(cell)),
        Content::Values { grid, .. } if grid.get(cell) != 0 => value_stamp(level, placed, grid.get(cell)),
        _ => Stamp::default(),
    }
}
