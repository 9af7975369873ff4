//! Checking a level, and making fixes to it.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::fixes::{Change, snap_level};
use super::{Report, Subject};
use crate::collision::{Material, Terrain};
use crate::geometry::CellRect;
use crate::level::bake::{cell_stamp, erase};
use crate::level::matching::{self, Thing};
use crate::level::{Block, Content, Grid, Layer, Level, Object, PlacedLayer};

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
            Self::Thicken { cells, .. } => thicken_in_source(level, cells).unwrap_or_else(|| {
                paint(level, |grid| cells.cells().for_each(|cell| _ = grid.set(cell, Block::Solid)))
            }),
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

/// Fills cells with the whole solid tile or value that is beside them in a map that takes edits, so that the game gets it.
fn thicken_in_source(level: &mut Level, cells: CellRect) -> Option<()> {
    level.link.as_ref().filter(|link| link.stated.is_none() && !link.file_values)?;
    let is_painted = |placed: &PlacedLayer| placed.parents.iter().chain([&placed.layer]).all(|it| it.rules.is_none());
    let mut layers = level.placed_layers().into_iter().filter(is_painted);
    let (id, model) = layers.find_map(|placed| {
        let is_solid = |&cell: &IVec2| match &placed.layer.content {
            Content::Tiles(grid) if !grid.get(cell).is_empty() => {
                cell_stamp(level, &placed, grid.get(cell)).flags == Material::Solid.flag()
            }
            Content::Values { grid, .. } if grid.get(cell) != 0 => {
                let verdict = level.solid.judge(&matching::Subject::new(level, &placed, Thing::Value(grid.get(cell))));
                verdict.flags == Material::Solid.flag() && verdict.form.outline(placed.cell).is_none()
            }
            _ => false,
        };
        let is_lined_up = placed.offset == DVec2::ZERO && placed.cell == level.tile();
        Some((placed.layer.id, cells.grown(1).cells().filter(|_| is_lined_up).find(is_solid)?))
    })?;
    fn fill<T: Copy + Default + Eq>(grid: &mut Grid<T>, cells: CellRect, model: IVec2) {
        cells.cells().for_each(|cell| _ = grid.set(cell, grid.get(model)));
    }
    // A map has no cells outside itself.
    let fits = level.bounds.intersection(&cells) == cells;
    match &mut level.layer_mut(id).filter(|_| fits)?.content {
        Content::Tiles(grid) => fill(grid, cells, model),
        Content::Values { grid, .. } => fill(grid, cells, model),
        _ => return None,
    }
    Some(())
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
