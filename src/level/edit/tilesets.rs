//! Adding and removing tilesets, and giving tiles collision shapes.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::UVec2;

use super::layers::unused_name;
use crate::level::{
    Content, ImageRef, Level, Object, Shape, TerrainArt, TerrainSet, Tile, TileInfo, Tileset, for_each_layer,
};

/// Outlines for a tile's collision, in shares of the tile and clockwise.
pub const SHAPE_PRESETS: [(&str, &[[f64; 2]]); 9] = [
    ("Whole tile", &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
    ("Bottom half", &[[0.0, 0.5], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]]),
    ("Top half", &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.5], [0.0, 0.5]]),
    ("Slope up", &[[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
    ("Slope down", &[[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
    ("Gentle slope up, low", &[[1.0, 0.5], [1.0, 1.0], [0.0, 1.0]]),
    ("Gentle slope up, high", &[[0.0, 0.5], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]),
    ("Gentle slope down, high", &[[0.0, 0.0], [1.0, 0.5], [1.0, 1.0], [0.0, 1.0]]),
    ("Gentle slope down, low", &[[0.0, 0.5], [1.0, 1.0], [0.0, 1.0]]),
];

/// An image that holds no tiles of a size, or too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "A {} × {} px image holds {count} tiles of {} × {} px, but a tileset needs from 1 to {}.",
    image.x, image.y, tile.x, tile.y, Tile::MOST_IDS
)]
pub struct TileCount {
    image: UVec2,
    tile: UVec2,
    count: u32,
}

/// A tileset cut from an image.
pub fn from_image(image: ImageRef, tile_size: UVec2, margin: u32, spacing: u32) -> Result<Tileset, TileCount> {
    let tiles = Tileset::tiles_in(image.size, tile_size, margin, spacing);
    let count = tiles.x.saturating_mul(tiles.y);
    if !(1..=Tile::MOST_IDS).contains(&count) {
        return Err(TileCount { image: image.size, tile: tile_size, count });
    }
    Ok(Tileset {
        name: image.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        image: Some(image),
        tile_size,
        margin,
        spacing,
        columns: tiles.x,
        count,
        ..Tileset::default()
    })
}

/// Takes in the rows that a tileset's image has gained. Its columns stay, so every tile keeps its id and its picture.
pub fn grow_to_image(tileset: &mut Tileset, size: UVec2) {
    let rows = Tileset::tiles_in(size, tileset.tile_size, tileset.margin, tileset.spacing).y;
    tileset.count = tileset.count.max(rows.saturating_mul(tileset.columns).min(Tile::MOST_IDS));
    if let Some(image) = &mut tileset.image {
        image.size = size;
    }
}

/// The index of this tileset in the level, where it is added, or else joins the one that is there. `None` if there is no room.
pub fn adopt(level: &mut Level, tileset: &Tileset) -> Option<usize> {
    fn cut(tileset: &Tileset) -> impl PartialEq {
        let sheet = tileset.image.as_ref().map(|image| &image.path).ok_or(&tileset.name);
        (sheet, tileset.tile_size, tileset.margin, tileset.spacing, tileset.columns)
    }
    if let Some(index) = level.tilesets.iter().position(|other| cut(other) == cut(tileset)) {
        let mut known = Tileset::clone(&level.tilesets[index]);
        learn_from(&mut known, tileset);
        if known != *level.tilesets[index] {
            level.tilesets[index] = Arc::new(known);
        }
        return Some(index);
    }
    let name = unused_name(&tileset.name, level.tilesets.iter().map(|other| other.name.as_str()));
    (level.tilesets.len() < Tile::MOST_TILESETS).then(|| {
        level.tilesets.push(Arc::new(Tileset { name, ..tileset.clone() }));
        level.tilesets.len() - 1
    })
}

/// Adds the tiles that another cut of the same sheet has beyond these, and its terrains' marks on tiles that have none.
fn learn_from(known: &mut Tileset, other: &Tileset) {
    let listed = |art: &TerrainArt| Vec::from_iter(art.blocks.values().chain(art.under.values()).flatten().copied());
    let ids_in =
        |set: &TerrainSet| Vec::from_iter(set.marks.keys().copied().chain(set.terrains.iter().flat_map(listed)));
    let marked: BTreeSet<u32> = known.terrain_sets.iter().flat_map(ids_in).collect();
    if other.count > known.count {
        known.tiles.extend(other.tiles.range(known.count..).map(|(&id, info)| (id, info.clone())));
        known.count = other.count;
        known.image.iter_mut().zip(&other.image).for_each(|(image, larger)| image.size = larger.size);
    }
    if known.terrain_sets.is_empty() {
        known.transformations = other.transformations;
    }
    for set in &other.terrain_sets {
        let new: BTreeSet<u32> = ids_in(set).into_iter().filter(|id| !marked.contains(id)).collect();
        for (&id, weight) in new.iter().filter_map(|id| Some((id, other.tiles.get(id)?.weight?))) {
            known.tiles.entry(id).or_default().weight.get_or_insert(weight);
        }
        let names = |set: &TerrainSet| Vec::from_iter(set.terrains.iter().map(|art| art.name.clone()));
        let Some(own) = known.terrain_sets.iter_mut().find(|own| own.name == set.name && names(own) == names(set))
        else {
            known.terrain_sets.extend((!new.is_empty()).then(|| set.clone()));
            continue;
        };
        own.marks.extend(set.marks.iter().filter(|(id, _)| new.contains(id)));
        for (own, art) in own.terrains.iter_mut().zip(&set.terrains) {
            for (own, tiles) in [(&mut own.blocks, &art.blocks), (&mut own.under, &art.under)] {
                for (&symbol, ids) in tiles {
                    ids.iter().filter(|id| new.contains(id)).for_each(|&id| own.entry(symbol).or_default().push(id));
                }
            }
        }
    }
}

/// Removes a tileset, and every tile of it that was placed.
pub fn remove(level: &mut Level, index: usize) {
    if index >= level.tilesets.len() {
        return;
    }
    level.tilesets.remove(index);
    let renumbered = |tile: Tile| match tile.tileset() {
        tileset if tileset < index => tile,
        tileset if tileset == index => Tile::EMPTY,
        tileset => Tile::new(tileset - 1, tile.id(), tile.flips()).unwrap_or_default(),
    };
    for_each_layer(&mut level.layers, &mut |layer| match &mut layer.content {
        Content::Tiles(grid) => {
            for (cell, tile) in grid.clone().iter() {
                grid.set(cell, renumbered(tile));
            }
        }
        Content::Objects(objects) => {
            for object in objects {
                if let Shape::Tile(tile) = object.shape {
                    let kept = Some(renumbered(tile)).filter(|tile| !tile.is_empty());
                    object.shape = kept.map_or(Shape::Rect, Shape::Tile);
                }
            }
        }
        _ => {}
    });
}

/// Changes a tile's collision shapes, wherever it is placed.
pub fn change_shapes(level: &mut Level, tile: Tile, change: impl FnOnce(&mut Vec<Object>)) {
    let Some(tileset) = level.tilesets.get_mut(tile.tileset()).map(Arc::make_mut) else { return };
    let info = tileset.tiles.entry(tile.id()).or_default();
    change(&mut info.shapes);
    if *info == TileInfo::default() {
        tileset.tiles.remove(&tile.id());
    }
}
