//! Checking a level, and making fixes to it.

use std::sync::Arc;

use glam::DVec2;

use super::fixes::{Change, snap_level};
use super::{Report, Subject};
use crate::collision::{Material, Terrain};
use crate::level::bake::erase;
use crate::level::{Block, Content, Grid, Layer, Level, Object};

impl Subject {
    /// `terrain` is the level, baked.
    pub fn of(level: &Level, terrain: Terrain) -> Self {
        let placed_player = level.player().filter(|_| !level.guessed_start);
        let sprites =
            level.sprites().into_iter().filter(|sprite| !level.guessed_start || Some(*sprite) != level.player());
        Self {
            start: placed_player.map(|player| player.bounds.centre()),
            sprites: sprites.collect(),
            // A world's level has no cells to bake again.
            level: (!terrain.has_rooms()).then(|| Arc::new(level.clone())),
            ..Self::new(terrain, level.player_physics())
        }
    }
}

impl Report {
    /// Names the level that its terrain is now baked from, after an [`update`](Self::update).
    pub fn follow(&mut self, level: &Level) {
        self.subject.level = Some(Arc::new(level.clone()));
    }
}

impl Change {
    pub fn make(&self, level: &mut Level) {
        self.change_physics(&mut level.physics);
        if let Some(player) = level.player().and_then(|player| level.object_mut(player.id)) {
            self.change_player(player);
        }
        match *self {
            Self::Thicken { cells, .. } => {
                paint(level, |grid| cells.cells().for_each(|cell| _ = grid.set(cell, Block::Solid)))
            }
            Self::Snap(ref snap) => snap_level::make(snap, level),
            Self::FreeCells(ref cells) => erase(level, cells, Material::OneWay),
            Self::PlatformSpeed { ref platform, speed } => {
                let route = level.object_mut(platform.object).and_then(|object| object.route.as_mut());
                route.into_iter().for_each(|route| route.speed = speed);
            }
            _ => {}
        }
    }

    /// The player's own settings would otherwise hide the level's.
    fn change_player(&self, player: &mut Object) {
        let Some(sprite) = &mut player.sprite else { return };
        match *self {
            Self::Geometry(_) => sprite.geometry = None,
            Self::Solver(_) => sprite.solver = None,
            Self::Bevel(bevel) => sprite.bevel = bevel,
            Self::Shape(shape) => sprite.shape = shape,
            Self::Body(size) => {
                player.position += (player.size - size) * DVec2::new(0.5, 1.0);
                player.size = size;
            }
            _ => {}
        }
    }
}

/// Paints on a collision layer that lines up with the level's cells, adding one if need be.
fn paint(level: &mut Level, stroke: impl FnOnce(&mut Grid<Block>)) {
    let fits = |layer: &Layer| {
        matches!(layer.content, Content::Collision(_)) && layer.offset == DVec2::ZERO && layer.grid_size.is_none()
    };
    if !level.layers.iter().any(fits) {
        level.layers.push(Layer::new(Object::random_id(), "Collision", Content::Collision(Grid::default())));
    }
    if let Some(Layer { content: Content::Collision(grid), .. }) = level.layers.iter_mut().find(|layer| fits(layer)) {
        stroke(grid);
    }
}
