//! The map and the bodies that every benchmark of motion uses.

use glam::DVec2;
use snagless::collision::Terrain;

pub const BODIES: usize = 1000;

pub const SIZE: DVec2 = DVec2::new(14.0, 24.0);

/// The scene of tests/phaser/bench.mjs.
pub fn terrain() -> Terrain {
    let solid = |row: usize, column: usize| {
        row == 0 || row == 63 || column == 0 || column == 255 || (row % 8 == 7 && (column + row) % 32 < 28)
    };
    let row = |row| (0..256).map(|column| if solid(row, column) { '#' } else { '.' }).collect::<String>();
    Terrain::from_rows(DVec2::splat(16.0), &(0..64).map(row).collect::<Vec<_>>())
}

pub fn start(body: usize) -> DVec2 {
    DVec2::new((32 + body % 125 * 32) as f64, (64 + body % BODIES / 125 * 128) as f64) - SIZE / 2.0
}
