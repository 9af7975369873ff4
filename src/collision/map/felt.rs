//! What a map needs besides its grid for a player to feel just what it does in the editor.

use glam::IVec2;

use super::data::FeltSurface;
use super::things::array;
use crate::collision::{Material, Terrain};
use crate::geometry::{CellRect, Face, SIDES, Surface, cell_at};

impl FeltSurface {
    pub fn of(terrain: &Terrain) -> Self {
        let [ladders, hazards] = [Material::Ladder, Material::Hazard].map(|material| zones(terrain, material));
        let mut surface = Self { ladders, hazards, ..Self::default() };
        if terrain.has_pieces() {
            surface.add_faces(terrain);
        }
        surface
    }

    fn add_faces(&mut self, terrain: &Terrain) {
        let cells = terrain.cells();
        let number = |cell: IVec2| (cell - cells.min).as_usizevec2().dot([1, cells.size().x as usize].into());
        let side_of = |face: &Face| SIDES.iter().position(|side| side.as_dvec2() == face.normal).unwrap_or(0);
        // A bit for each side of each cell that is exposed from end to end.
        let mut whole = vec![0_u8; cells.count() as usize];
        terrain.faces_in(terrain.bounds(), &mut |face| {
            let cell = cell_at(face.a.midpoint(face.b) - face.normal * terrain.tile() / 2.0, terrain.tile());
            let mut is_side = false;
            terrain.open_sides(cell, &mut |side| is_side |= side == face);
            let numbers = [face.a.x, face.a.y, face.b.x, face.b.y, face.normal.x, face.normal.y];
            match (is_side, face.one_way) {
                (true, _) => whole[number(cell)] |= 1 << side_of(&face),
                (false, false) => self.faces.push(numbers),
                (false, true) => self.one_way_faces.push(numbers),
            }
        });
        for cell in cells.cells() {
            terrain.open_sides(cell, &mut |face| {
                if whole[number(cell)] & 1 << side_of(&face) == 0 {
                    self.covered.push([cell.x, cell.y, side_of(&face) as i32]);
                }
            });
        }
    }
}

/// Each row's runs of cells, and the bounds of each piece.
fn zones(terrain: &Terrain, material: Material) -> Vec<[f64; 4]> {
    let cells = terrain.cells();
    let mut zones = Vec::new();
    for y in cells.min.y..cells.max.y {
        let mut x = cells.min.x;
        for run in terrain.row(y).chunk_by(|a, b| (a ^ b) & material.flag() == 0) {
            let span = CellRect::new(IVec2::new(x, y), IVec2::new(run.len() as i32, 1));
            zones.extend((run[0] & material.flag() != 0).then(|| array(&span.pixels(terrain.tile()))));
            x = span.max.x;
        }
    }
    terrain.pieces_in(terrain.bounds(), |piece| {
        zones.extend((piece.material == material).then(|| array(&piece.bounds())))
    });
    zones
}
