//! What a new level begins with.

use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2};

use crate::level::edit::objects;
use crate::level::{Content, Grid, Layer, Level, Object, Tileset};

/// The bundled tileset, scaled to tiles of any size.
pub fn starter_tileset(tile_size: UVec2) -> Tileset {
    let tileset = crate::draw::starter_tileset();
    Tileset { fit_to_grid: tileset.tile_size != tile_size, ..tileset }
}

/// An empty level that is ready to paint terrain in and play.
pub fn new_level(name: &str, tile_size: UVec2, size: IVec2) -> Level {
    let mut level = Level::new(name, tile_size, size);
    level.tilesets = vec![Arc::new(starter_tileset(tile_size))];
    level.layers = vec![
        Layer::new(1, "Background", Content::Tiles(Grid::default())),
        Layer::new(2, "Collision", Content::Collision(Grid::default())),
        Layer::new(3, "Terrain", Content::Tiles(Grid::default())),
        Layer::new(4, "Objects", Content::Objects(Vec::new())),
    ];
    let [player, ..] = objects::new_sprites(&level);
    let cell = IVec2::new(2.min(size.x - 1), size.y / 2).as_dvec2();
    let position = (cell + DVec2::new(0.5, 1.0)) * level.tile() - player.size * DVec2::new(0.5, 1.0);
    objects::add(&mut level, 4, Object { position, ..player });
    level.guessed_start = true;
    level
}
