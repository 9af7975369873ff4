//! Rapier's kinematic character controller.

use glam::Vec2;
use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{Pose, SharedShape};

use super::options::{AUTOSTEP, LEGACY, OFFSET, SNAP, SNAP_SHARE};
use super::rapier::{Fixtures, shape_of};
use super::scale::Scale;
use super::scenery::Part;
use super::world::{Driven, Figure, Moved, Touch, World};
use crate::solver::interface::{Flags, Options};

/// Metres. Before 0.35 the controller snapped only after a move downwards of more than this, and did nothing at all
/// for a shorter move.
const LEGACY_LEAST_MOVE: f32 = 1e-5;

pub(super) struct Character {
    fixtures: Fixtures,
    /// Whether colliders have come, gone or moved since Rapier last indexed them.
    changed: bool,
    controller: KinematicCharacterController,
    legacy: bool,
    /// Pixels that the controller can add to a move.
    reach: f64,
    shape: SharedShape,
    centre: Vec2,
    touches: Vec<Touch>,
    is_grounded: bool,
}

/// Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    offset: f64,
    autostep: f64,
    snap: f64,
    snap_share: f64,
    legacy: bool,
}

impl World for Character {
    const NAME: &str = "rapier-controller";

    type Settings = Settings;

    fn settings(options: &dyn Options) -> Settings {
        Settings {
            offset: options.number(&OFFSET),
            autostep: options.number(&AUTOSTEP),
            snap: options.number(&SNAP),
            snap_share: options.number(&SNAP_SHARE),
            legacy: options.is_on(&LEGACY),
        }
    }

    fn travel(&self, speed: f64, dt: f64, _: Scale) -> f64 {
        speed * dt + self.reach
    }

    fn new(figure: &Figure, start: Moved, scale: Scale, options: Settings) -> Self {
        let length = |pixels: f64| CharacterLength::Absolute((pixels / scale.pixels_per_metre) as f32);
        let shape = shape_of(figure);
        let height = scale.pixels(shape.compute_local_aabb().extents().y.into());
        let snap = if options.snap > 0.0 { options.snap } else { options.snap_share * height };
        let autostep = CharacterAutostep { max_height: length(options.autostep), ..CharacterAutostep::default() };
        let controller = KinematicCharacterController {
            offset: length(options.offset),
            autostep: (options.autostep > 0.0).then_some(autostep),
            snap_to_ground: (snap > 0.0).then(|| length(snap)),
            ..KinematicCharacterController::default()
        };
        let fixtures = Fixtures::new(scale, 0.0);
        let reach = options.offset + options.autostep + snap;
        Self {
            fixtures,
            changed: false,
            controller,
            legacy: options.legacy,
            reach,
            shape,
            centre: start.centre,
            touches: Vec::new(),
            is_grounded: false,
        }
    }

    fn add(&mut self, number: u64, part: &Part) {
        self.fixtures.add(number, part);
        self.changed = true;
    }

    fn remove(&mut self, number: u64) {
        self.fixtures.remove(number);
        self.changed = true;
    }

    /// The controller comes before the world's step, and looks ahead by a platform's velocity.
    fn drive(&mut self, number: u64, platform: Driven) {
        self.fixtures.drive(number, platform);
        self.changed = true;
    }

    /// The controller only moves a shape and leaves its velocity to the game. This one does what games do: it takes
    /// away whatever went into something that was hit.
    fn step(&mut self, mut velocity: Vec2, dt: f32) -> Moved {
        if std::mem::take(&mut self.changed) {
            self.fixtures.world.detect_collisions(&(), &());
        }
        self.touches.clear();
        let queries = self.fixtures.world.query_pipeline();
        let start = Pose::from_translation(self.centre);
        let mut controller = self.controller;
        if self.legacy {
            if (velocity * dt).length() <= LEGACY_LEAST_MOVE {
                return Moved { centre: self.centre, velocity, angle: 0.0 };
            }
            let unsnapped = KinematicCharacterController { snap_to_ground: None, ..controller };
            let movement = unsnapped.move_shape(dt, &queries, &*self.shape, &start, velocity * dt, |_| {});
            if movement.translation.y >= -LEGACY_LEAST_MOVE {
                controller = unsnapped;
            }
        }
        let movement = controller.move_shape(dt, &queries, &*self.shape, &start, velocity * dt, |collision| {
            let point = collision.hit.witness1;
            let normal = collision.hit.normal1;
            self.touches.push(Touch { part: self.fixtures.number_of(collision.handle), point, normal, depth: 0.0 });
        });
        for touch in &self.touches {
            velocity -= touch.normal * velocity.dot(touch.normal).min(0.0);
        }
        self.centre += movement.translation;
        self.is_grounded = movement.grounded;
        Moved { centre: self.centre, velocity, angle: 0.0 }
    }

    fn touches(&self, visit: &mut dyn FnMut(Touch)) {
        self.touches.iter().copied().for_each(visit);
    }

    fn flags(&self) -> Option<Flags> {
        Some(Flags { floor: self.is_grounded, ..Flags::default() })
    }
}
