//! Rapier's kinematic character controller.

use glam::Vec2;
use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{Pose, SharedShape};

use super::rapier::{Fixtures, shape_of};
use super::scenery::Part;
use super::world::{Figure, Moved, Scale, Touch, World};
use crate::solver::SolverOptions;

pub(super) struct Character {
    fixtures: Fixtures,
    /// Whether colliders have come or gone since Rapier last indexed them.
    changed: bool,
    controller: KinematicCharacterController,
    shape: SharedShape,
    centre: Vec2,
    touches: Vec<Touch>,
}

impl Character {
    pub fn new(figure: &Figure, start: Moved, scale: Scale, options: SolverOptions) -> Self {
        let length = |pixels: f64| CharacterLength::Absolute((pixels / scale.pixels_per_metre) as f32);
        let autostep = CharacterAutostep { max_height: length(options.autostep), ..CharacterAutostep::default() };
        let controller = KinematicCharacterController {
            offset: length(options.offset),
            autostep: (options.autostep > 0.0).then_some(autostep),
            snap_to_ground: (options.snap > 0.0).then(|| length(options.snap)),
            ..KinematicCharacterController::default()
        };
        let (fixtures, shape) = (Fixtures::new(scale, 0.0), shape_of(figure));
        Self { fixtures, changed: false, controller, shape, centre: start.centre, touches: Vec::new() }
    }
}

impl World for Character {
    fn add(&mut self, number: u64, part: &Part) {
        self.fixtures.add(number, part);
        self.changed = true;
    }

    fn remove(&mut self, number: u64) {
        self.fixtures.remove(number);
        self.changed = true;
    }

    /// The controller only moves a shape and leaves its velocity to the game. This one does what games do: it takes
    /// away whatever went into something that was hit.
    fn step(&mut self, mut velocity: Vec2, dt: f32) -> Moved {
        if std::mem::take(&mut self.changed) {
            self.fixtures.world.detect_collisions(&(), &());
        }
        self.touches.clear();
        let (queries, start) = (self.fixtures.world.query_pipeline(), Pose::from_translation(self.centre));
        let movement = self.controller.move_shape(dt, &queries, &*self.shape, &start, velocity * dt, |collision| {
            let (point, normal) = (collision.hit.witness1, collision.hit.normal1);
            self.touches.push(Touch { part: self.fixtures.number_of(collision.handle), point, normal, depth: 0.0 });
        });
        for touch in &self.touches {
            velocity -= touch.normal * velocity.dot(touch.normal).min(0.0);
        }
        self.centre += movement.translation;
        Moved { centre: self.centre, velocity, angle: 0.0 }
    }

    fn touches(&self, visit: &mut dyn FnMut(Touch)) {
        self.touches.iter().copied().for_each(visit);
    }
}
