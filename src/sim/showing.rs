//! A run and its terrain as a scenario, which can be sent to somebody who has not got the level.

use super::{Run, Scenario};
use crate::collision::{Geometry, Material, Terrain};
use crate::geometry::cell_rect;

/// Cells in the largest level that is written into a scenario.
const MOST_CELLS: u64 = 1 << 20;

impl Scenario {
    /// The run with its level, or alone where rows cannot spell that level exactly.
    pub fn showing(run: &Run, terrain: &Terrain, name: &str) -> Self {
        let rows = rows_of(terrain);
        let (tile, name) = (rows.is_some().then(|| terrain.tile().into()), Some(name.into()));
        Self { format: Some(Self::FORMAT.into()), version: Some(Self::VERSION), name, tile, rows, ..run.clone().into() }
    }
}

fn rows_of(terrain: &Terrain) -> Option<Vec<String>> {
    let (tile, end) = (terrain.tile(), terrain.cells().max);
    let symbol = |cell| {
        let solid = |x| terrain.solid_at(cell_rect(cell, tile).min() + tile * glam::DVec2::new(x, 0.5));
        match Material::collider_in(terrain.flags(cell)) {
            Some(Material::Solid) => '#',
            Some(_) => '-',
            None if solid(0.9) => '/',
            None if solid(0.1) => '\\',
            None => '.',
        }
    };
    let small = end.min_element() > 0 && end.as_u64vec2().element_product() <= MOST_CELLS;
    let rows: Vec<String> =
        small.then(|| (0..end.y).map(|y| (0..end.x).map(|x| symbol(glam::IVec2::new(x, y))).collect()).collect())?;
    (Terrain::from_rows(tile, &rows).colliders(Geometry::Tiles) == terrain.colliders(Geometry::Tiles)).then_some(rows)
}
