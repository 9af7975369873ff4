//! From a level to the terrain that bodies collide with.

use super::{Content, Level};
use crate::collision::{Piece, Terrain};
use crate::geometry::{CellRect, cell_rect};

/// Painted collision, and whatever the solid rule selects from the other layers.
pub fn bake(level: &Level) -> Terrain {
    let mut terrain = Terrain::new(level.tile(), level.bounds);
    rebake(level, &mut terrain, level.bounds);
    terrain
}

/// Brings `terrain` up to date after a change to grid cells within `cells`, in the level's own tile size, and to
/// nothing else. It costs what it touches.
pub fn rebake(level: &Level, terrain: &mut Terrain, cells: CellRect) {
    terrain.clear(cells);
    for placed in level.placed_layers() {
        let Content::Collision(grid) = &placed.layer.content else { continue };
        for (cell, block) in grid.iter_in(cells) {
            let Some(material) = block.material() else { continue };
            if block.fills_cell() {
                terrain.fill(cell, material);
            } else {
                let corner = cell_rect(cell, placed.cell).min();
                let points: Vec<_> = block.outline(placed.cell).map(|point| corner + point).collect();
                terrain.add_to_cell(cell, Piece::convex(&points, material));
            }
        }
    }
}
