//! The tileset that comes with the editor. `assets/make.py` draws it.

use glam::UVec2;

use crate::level::{Autotile, AutotileKind, ImageRef, Tileset};

const TILE: u32 = 16;
const COLUMNS: u32 = 16;
const ROWS: u32 = 12;
/// Beside each template, row by row: the blocks other than solid.
const EXTRAS: [&str; 2] = ["/\\7F_~[]", "-H^"];

/// Grass and stone terrain with every kind of block, and scenery.
pub fn starter_tileset() -> Tileset {
    let terrain = |name: &str, row: u32| {
        let first = row * COLUMNS;
        let extras = (0..).zip(EXTRAS).flat_map(|(below, symbols)| symbols.chars().zip(first + below * COLUMNS + 8..));
        Autotile { name: name.into(), kind: AutotileKind::Blob47, first, extras: extras.collect() }
    };
    Tileset {
        name: "Starter".into(),
        image: Some(ImageRef { path: "builtin:tiles.png".into(), size: UVec2::new(COLUMNS, ROWS) * TILE, key: None }),
        tile_size: UVec2::splat(TILE),
        columns: COLUMNS,
        count: COLUMNS * ROWS,
        autotiles: vec![terrain("Grass", 0), terrain("Stone", 6)],
        ..Tileset::default()
    }
}
