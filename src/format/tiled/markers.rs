//! Tilesets of plain markers, through which Tiled and games see painted collision and numbers.

use std::path::Path;

use glam::{DVec2, UVec2};

use super::extras;
use crate::collision::Material;
use crate::format::error::InFile;
use crate::format::files::write_if_changed;
use crate::format::limits::MOST_IMAGE_PIXELS;
use crate::format::{Result, paths};
use crate::geometry::polygon;
use crate::level::{Block, Flips, ImageRef, Object, Properties, Shape, TileInfo, Tileset, Value};

const COLUMNS: u32 = 16;
/// A sheet of more markers gets no image: one large number in a grid would otherwise cost megabytes.
const MOST_DRAWN: u32 = 4096;

/// A marker's id is one less than its block's place in [`Block::all`], or than its number.
fn sheet(name: &str, tile: UVec2, count: u32, map: &Path, colour: impl Fn(u32, DVec2) -> [u8; 4]) -> Result<Tileset> {
    // Tiled counts the tiles in the image, so the last row must be full.
    let columns = (1..=COLUMNS).rfind(|&columns| count.is_multiple_of(columns)).unwrap_or(1);
    let size = UVec2::new(columns, count.div_ceil(columns)).saturating_mul(tile);
    let path = paths::resolve(format!("{name}-{}x{}.png", tile.x, tile.y), map);
    if count <= MOST_DRAWN && size.as_u64vec2().element_product() <= MOST_IMAGE_PIXELS {
        let pixel = |x, y| {
            let place = UVec2::new(x, y) / tile;
            let within = UVec2::new(x, y) % tile;
            image::Rgba(colour(place.y * columns + place.x, within.as_dvec2() + 0.5))
        };
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_fn(size.x, size.y, pixel).write_to(&mut png, image::ImageFormat::Png).in_file(&path)?;
        write_if_changed(&path, png.get_ref())?;
    }
    Ok(Tileset {
        name: name.into(),
        image: Some(ImageRef { path, size, key: None }),
        tile_size: tile,
        columns,
        count,
        properties: extras::with(&Properties::new(), Some(true)),
        ..Tileset::default()
    })
}

/// A tile for each block, with the property and the shape that a game would look for. Its image goes beside `map`.
pub fn collision(tile: UVec2, map: &Path) -> Result<Tileset> {
    let blocks =
        Block::all().filter_map(|it| Some((it, it.material()?, it.outline(tile.as_dvec2()).collect::<Vec<_>>())));
    let blocks: Vec<_> = blocks.collect();
    let mut tileset =
        sheet("snagless-collision", tile, blocks.len() as u32, map, |id, point| match &blocks[id as usize] {
            (.., outline) if !polygon::contains(outline, point) => [0; 4],
            (_, Material::Solid, _) => [90, 130, 200, 150],
            (_, Material::OneWay, _) => [90, 190, 130, 150],
            (_, Material::Ladder, _) => [210, 170, 80, 150],
            (_, Material::Hazard, _) => [220, 80, 80, 150],
        })?;
    for (id, (block, material, outline)) in (0..).zip(blocks) {
        let flag = if material == Material::Solid { "collides".into() } else { material.name().replace('-', "") };
        let shape =
            (!block.fills_cell()).then(|| Object { id: 1, shape: Shape::Polygon(outline), ..Object::default() });
        let properties = [(flag, Value::Bool(true))].into();
        tileset.tiles.insert(id, TileInfo { properties, shapes: Vec::from_iter(shape), ..TileInfo::default() });
    }
    Ok(tileset)
}

/// A coloured square for each number up to at least `greatest`.
pub fn values(greatest: u32, tile: UVec2, map: &Path) -> Result<Tileset> {
    let count = greatest.max(COLUMNS).next_power_of_two();
    let colour = |id: u32, _| [67, 151, 101].map(|step: u32| 80 + ((id + 1) * step % 150) as u8);
    sheet(&format!("snagless-values{count}"), tile, count, map, |id, point| {
        let [r, g, b] = colour(id, point);
        [r, g, b, 150]
    })
}

/// The block that a marker shows once it has been flipped in Tiled.
pub fn block(id: u32, flips: Flips) -> Block {
    flips.of_block(Block::all().nth(id as usize + 1).unwrap_or(Block::Solid))
}
