//! Phaser 4.3's Arcade Physics, step for step. Exact ties decide what happens, so every expression keeps the order of
//! operations that Phaser's results imply, even where algebra would shorten it.

mod group;
mod layer;
mod level;
mod shortlist;
mod tree;

use glam::DVec2;

pub(super) use self::level::Level;
use super::{Contact, Contacts, Form, Pose, Response, SolverOptions};
use crate::collision::{Collider, Geometry, Terrain};
use crate::geometry::{BodyShape, Hull, Rect};
use crate::limits;

/// What lasts between frames is the sprite's position, from which the body's is worked out anew each time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sprite {
    position: DVec2,
    anchor: DVec2,
    size: DVec2,
    /// Of a circle.
    radius: Option<f64>,
}

impl Sprite {
    pub fn new(form: Form, start: DVec2, options: &SolverOptions) -> Self {
        let anchor = options.origin * form.size;
        let radius = (form.shape == BodyShape::Circle).then(|| (form.size.x / 2.0).floor());
        Self { position: start + anchor, anchor, size: form.size, radius }
    }

    /// The outline that decides whether it touches something.
    pub fn hull(&self, geometry: Geometry) -> Hull {
        match self.radius {
            Some(radius) if geometry != Geometry::Outline => {
                Hull::Circle { radius: radius.max(*limits::BODY_SIZE.start()) }
            }
            _ => Hull::Box { size: self.size },
        }
    }

    #[inline]
    pub fn advance(&mut self, level: &Level, pose: &mut Pose, dt: f64, one_ways: bool, contacts: &mut Contacts) {
        let before = self.position - self.anchor;
        let position = before + pose.velocity * dt;
        let Self { size, radius, .. } = *self;
        let (velocity, moved) = (pose.velocity, position - before);
        let mut body = Body { position, velocity, moved, size, radius, one_ways, contacts };
        if let Some(layer) = level.layer() {
            body.collide_with_layer(layer, level.options.tile_bias);
        }
        if let Some(group) = level.group() {
            body.collide_with_group(group, &level.options);
        }
        (pose.position, pose.velocity) = (body.position, body.velocity);
        self.position += body.position - before;
    }
}

/// What Arcade does differently from what the level and the body ask for.
pub(super) fn notes(terrain: &Terrain, geometry: Geometry, form: &Form) -> Vec<String> {
    let (mut shaped_tiles, mut free_shapes) = (false, false);
    terrain.pieces_in(terrain.bounds(), |piece| {
        shaped_tiles |= piece.material.collides() && piece.cell.is_some();
        free_shapes |= piece.material.collides() && piece.cell.is_none();
    });
    let (circle, layer) = (form.shape == BodyShape::Circle, geometry == Geometry::Outline);
    let notes = [
        (shaped_tiles, "arcade, like Phaser, treats each shaped tile as a full cell"),
        (free_shapes, "arcade treats each free shape as static bodies, one box around each of its convex parts"),
        (circle && layer, "arcade, like Phaser, treats a circle as its bounding square on a tile layer"),
        (circle && !layer && form.size.x % 2.0 != 0.0, "arcade, like Phaser, rounds a circle's radius down"),
    ];
    notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note.to_owned()).collect()
}

/// A body during one frame.
struct Body<'a> {
    position: DVec2,
    velocity: DVec2,
    /// The frame's jump. Every test of direction reads this, even after a contact has zeroed the velocity.
    moved: DVec2,
    size: DVec2,
    radius: Option<f64>,
    one_ways: bool,
    contacts: &'a mut Contacts,
}

impl Body<'_> {
    #[inline(always)]
    fn bounds(&self) -> Rect {
        Rect::new(self.position, self.size)
    }

    /// Puts the body at `to` on one axis and stops it there.
    #[inline(always)]
    fn stop_at(&mut self, axis: usize, to: f64, obstacle: Rect, one_way: bool) {
        let (body, push) = (self.bounds(), to - self.position[axis]);
        self.contacts.note(|| {
            let mut point = obstacle.nearest_to(body.centre());
            point[axis] = if push < 0.0 { obstacle.min()[axis] } else { obstacle.max()[axis] };
            let normal = DVec2::AXES[axis] * push.signum() + 0.0;
            let collider = Collider::rect(obstacle, one_way);
            Contact { body, collider, response: Response::Pushed, normal, depth: push.abs(), point }
        });
        (self.position[axis], self.velocity[axis]) = (to, 0.0);
    }

    #[inline(always)]
    fn note_ignored(&mut self, solid: Rect) {
        let body = self.bounds();
        self.contacts.note(|| Contact {
            body,
            collider: Collider::rect(solid, false),
            response: Response::Ignored,
            normal: DVec2::ZERO,
            depth: 0.0,
            point: solid.nearest_to(body.centre()),
        });
    }
}
