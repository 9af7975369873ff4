//! The tileset that comes with the editor. `assets/make.py` draws it.

use glam::UVec2;

use crate::level::{Autotile, ImageRef, Marks, Template, TerrainSet, TileInfo, Tileset};

const TILE: u32 = 16;
const COLUMNS: u32 = 16;
const ROWS: u32 = 18;
/// Beside each template, row by row: the blocks other than solid.
const EXTRAS: [&str; 2] = ["/\\7F_~[]", "-H^"];
/// A row of each terrain's.
const TWO_TO_ONE: &str = "abcdABCDjklmJKLM";
/// Another row begins with the ground under these, and goes on with variants: each one's mask and weight.
const UNDER: &str = "/\\abcd";
const VARIANTS: [(u8, f64); 5] = [(u8::MAX, 0.1), (u8::MAX, 0.06), (u8::MAX, 0.02), (FLOOR, 0.4), (FLOOR, 0.2)];
const FLOOR: u8 = 0b0111_1100;
/// The first tile, how many there are, and milliseconds for each: a coin, a flag, a torch and water.
const ANIMATIONS: [(u32, u32, u32); 4] = [(256, 4, 140), (260, 2, 320), (262, 3, 150), (265, 4, 220)];

/// Grass and stone terrain with every kind of block, and scenery.
pub fn starter_tileset() -> Tileset {
    let mut tileset = Tileset {
        name: "Starter".into(),
        image: Some(ImageRef { path: "builtin:tiles.png".into(), size: UVec2::new(COLUMNS, ROWS) * TILE, key: None }),
        tile_size: UVec2::splat(TILE),
        columns: COLUMNS,
        count: COLUMNS * ROWS,
        ..Tileset::default()
    };
    for (index, name) in (0..).zip(["Grass", "Stone"]) {
        let mut set = terrain(name, index);
        let mut ids = (14 + index) * COLUMNS..;
        set.terrains[0].under = UNDER.chars().zip(&mut ids).map(|(symbol, id)| (symbol, vec![id])).collect();
        for ((mask, weight), id) in VARIANTS.into_iter().zip(ids) {
            set.marks.insert(id, Marks::of_mask(mask, 1));
            tileset.tiles.insert(id, TileInfo { weight: Some(weight), ..TileInfo::default() });
        }
        tileset.terrain_sets.push(set);
    }
    for (first, frames, milliseconds) in ANIMATIONS {
        let animation = (first..first + frames).map(|id| (id, milliseconds)).collect();
        tileset.tiles.insert(first, TileInfo { animation, ..TileInfo::default() });
    }
    tileset
}

fn terrain(name: &str, index: u32) -> TerrainSet {
    let first = 6 * index * COLUMNS;
    let beside = (0..).zip(EXTRAS).flat_map(|(below, symbols)| symbols.chars().zip(first + below * COLUMNS + 8..));
    let extras = beside.chain(TWO_TO_ONE.chars().zip((12 + index) * COLUMNS..)).collect();
    Autotile { name: name.into(), kind: Template::Blob47, first, extras }.to_set(COLUMNS, index as usize)
}
