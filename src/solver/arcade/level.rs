//! A terrain as a Phaser game would hold it, and a sprite's frame on it.

use std::sync::OnceLock;

use glam::DVec2;

use super::body::Body;
use super::group::{Group, Rules};
use super::options::{FORCE_X, ORIGIN, OVERLAP_BIAS, TILE_BIAS};
use crate::collision::{Collider, Geometry, Piece, Terrain};
use crate::geometry::{BodyShape, Hull, cell_rect};
use crate::limits;
use crate::solver::interface::{BodySpec, Config, Mechanics, Pose, SpawnError, Spawned, Substep};

/// `outline` is a tile layer, and the other geometries a static group. Free shapes are always static bodies.
#[derive(Debug)]
pub struct Level {
    source: Terrain,
    geometry: Geometry,
    tile_bias: f64,
    rules: Rules,
    origin: f64,
    squared: OnceLock<Terrain>,
    group: OnceLock<Option<Group>>,
}

/// What lasts between frames is the sprite's position, from which the body's is worked out anew each time. The two
/// differ only by rounding, so the solver counts as having no memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    position: DVec2,
    anchor: DVec2,
    size: DVec2,
    /// Of a circle.
    radius: Option<f64>,
}

impl Mechanics for Level {
    type Memory = Sprite;

    fn spawn(&self, _: &Terrain, spec: BodySpec, pose: Pose) -> Result<Spawned<Sprite>, SpawnError> {
        let anchor = self.origin * spec.size;
        let radius = (spec.shape == BodyShape::Circle).then(|| (spec.size.x / 2.0).floor());
        let hull = match radius {
            Some(radius) if !self.is_layer() => Hull::Circle { radius: radius.max(*limits::BODY_SIZE.start()) },
            _ => Hull::Box { size: spec.size },
        };
        Ok(Spawned { hull, pose, memory: Sprite { position: pose.position + anchor, anchor, size: spec.size, radius } })
    }

    #[inline]
    fn advance(&self, sprite: &mut Sprite, substep: Substep) {
        let Substep { pose, dt, one_ways, platforms, contacts, .. } = substep;
        let Sprite { size, radius, .. } = *sprite;
        let before = sprite.position - sprite.anchor;
        let position = before + pose.velocity * dt;
        let moved = position - before;
        let blocked = Default::default();
        let mut body = Body { position, velocity: pose.velocity, moved, size, radius, one_ways, blocked, contacts };
        match self.layer() {
            Some(world) if world.has_rooms() => body.collide_with_rooms(world, self.tile_bias),
            Some(layer) => body.collide_with_layer(layer, self.tile_bias),
            None => {}
        }
        if let Some(group) = self.group() {
            body.collide_with_group(group, self.rules);
        }
        if !platforms.is_empty() {
            body.collide_with_platforms(platforms, before, dt, self.rules);
        }
        pose.position = body.position;
        pose.velocity = body.velocity;
        sprite.position += body.position - before;
    }

    fn own_terrain(&self) -> Option<&Terrain> {
        Some(self.terrain())
    }

    fn notes(&self, spec: &BodySpec) -> Vec<String> {
        let mut shaped_tiles = false;
        let mut free_shapes = false;
        self.source.pieces_in(self.source.bounds(), |piece| {
            shaped_tiles |= piece.material.collides() && piece.cell.is_some();
            free_shapes |= piece.material.collides() && piece.cell.is_none();
        });
        let circle = spec.shape == BodyShape::Circle;
        let layer = self.is_layer();
        let notes = [
            (shaped_tiles, "arcade, like Phaser, treats each shaped tile as a full cell"),
            (free_shapes, "arcade treats each free shape as static bodies, one box around each of its convex parts"),
            (circle && layer, "arcade, like Phaser, treats a circle as its bounding square on a tile layer"),
            (circle && !layer && spec.size.x % 2.0 != 0.0, "arcade, like Phaser, rounds a circle's radius down"),
        ];
        notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
    }

    /// The order in which static bodies are visited comes from a tree of all of them.
    fn depends_on_whole_level(&self) -> bool {
        !self.is_layer()
    }
}

impl Level {
    pub fn new(Config { terrain, geometry, options }: Config) -> Self {
        Self {
            source: terrain.clone(),
            geometry,
            tile_bias: options.number(&TILE_BIAS),
            rules: Rules { overlap_bias: options.number(&OVERLAP_BIAS), force_x: options.is_on(&FORCE_X) },
            origin: options.number(&ORIGIN),
            squared: OnceLock::new(),
            group: OnceLock::new(),
        }
    }

    #[inline]
    fn is_layer(&self) -> bool {
        self.geometry == Geometry::Outline
    }

    /// With nothing in it but boxes.
    #[inline]
    fn terrain(&self) -> &Terrain {
        if self.source.has_pieces() { self.squared.get_or_init(|| squared(&self.source)) } else { &self.source }
    }

    #[inline]
    fn layer(&self) -> Option<&Terrain> {
        self.is_layer().then(|| self.terrain())
    }

    #[inline]
    fn group(&self) -> Option<&Group> {
        self.group.get_or_init(|| self.build_group()).as_ref()
    }

    fn build_group(&self) -> Option<Group> {
        let mut colliders = Vec::new();
        if let Some(layer) = self.layer() {
            let collider = |piece: &Piece| piece.material.collides().then(|| piece.collider.clone());
            layer.pieces_in(layer.bounds(), |piece| colliders.extend(collider(piece)));
            colliders.sort_by(Collider::reading_order);
        } else {
            colliders = self.terrain().colliders(self.geometry);
        }
        (!colliders.is_empty()).then(|| Group::new(&colliders, self.source.tile()))
    }
}

/// Each shaped tile as its whole cell, and each part of a free shape as the box around it.
fn squared(source: &Terrain) -> Terrain {
    let tile = source.tile();
    let mut terrain = source.without_pieces();
    source.pieces_in(source.bounds(), |piece| match piece.cell {
        _ if !piece.material.collides() => terrain.add(piece.clone()),
        Some(cell) => terrain.add_to_cell(cell, Piece::convex(&cell_rect(cell, tile).corners(), piece.material)),
        None if piece.bounds().area() == 0.0 => terrain.add(piece.clone()),
        None => terrain.add(Piece::convex(&piece.bounds().corners(), piece.material)),
    });
    terrain
}
