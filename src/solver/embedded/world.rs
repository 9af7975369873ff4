//! What Snagless asks of an engine. Here lengths are in metres with y up, as in the games that use these engines.
//! That matters: Rapier's character controller treats a wall on the left differently from one on the right.

use glam::{DVec2, Vec2};

use super::scenery::Part;
use crate::geometry::{BodyShape, Hull};
use crate::solver::{Form, Pose, Solver, Stage};

const FLIP: DVec2 = DVec2::new(1.0, -1.0);

/// A world with one moving body and no gravity, since the run has already added that to the velocity.
pub(super) trait World: Send + Sync {
    /// Numbers start at 1 and are never used twice.
    fn add(&mut self, number: u64, part: &Part);

    fn remove(&mut self, number: u64);

    fn step(&mut self, velocity: Vec2, dt: f32) -> Moved;

    /// Visits the contacts that acted on the body in the latest step.
    fn touches(&self, visit: &mut dyn FnMut(Touch));
}

/// `None` for a solver that is not an engine of this build.
pub(super) fn new(stage: &Stage, form: Form, pose: Pose) -> Option<Box<dyn World>> {
    let (scale, options) = (stage.scenery().scale, stage.options());
    let figure = Figure::new(form, scale);
    let start =
        Moved { centre: scale.point(pose.position + form.size / 2.0), velocity: Vec2::ZERO, angle: -pose.angle as f32 };
    match stage.solver() {
        #[cfg(feature = "box2d")]
        Solver::Box2d => Some(Box::new(super::box2d::Box2d::new(&figure, start, scale, options))),
        #[cfg(feature = "rapier")]
        Solver::Rapier => Some(Box::new(super::rapier::Dynamic::new(&figure, start, scale, options))),
        #[cfg(feature = "rapier")]
        Solver::RapierController => Some(Box::new(super::character::Character::new(&figure, start, scale, options))),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Moved {
    pub centre: Vec2,
    pub velocity: Vec2,
    pub angle: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    /// The number of what was touched, or 0 where the engine holds many parts as one.
    pub part: u64,
    pub point: Vec2,
    /// Towards the body.
    pub normal: Vec2,
    /// Negative for a contact made ahead of time.
    pub depth: f32,
}

/// A body's shape about its centre.
#[derive(Clone, Debug)]
pub(super) enum Figure {
    Box {
        half: Vec2,
    },
    Circle {
        radius: f32,
    },
    /// Its round ends are centred at `end` and `-end`.
    Capsule {
        end: Vec2,
        radius: f32,
    },
    Bevelled {
        points: Vec<Vec2>,
    },
}

impl Figure {
    /// Metres. A capsule with a shorter straight part is a circle to Box2D.
    const SHORTEST_CAPSULE: f32 = 0.003;

    fn new(form: Form, scale: Scale) -> Self {
        let half = scale.vector(form.size / 2.0).abs();
        let radius = half.min_element();
        match (form.shape, form.hull()) {
            (BodyShape::Capsule, _) if half.max_element() - radius > Self::SHORTEST_CAPSULE => {
                Self::Capsule { end: half - radius, radius }
            }
            (BodyShape::Capsule | BodyShape::Circle, _) => Self::Circle { radius },
            (_, Hull::Polygon { points, size }) => Self::Bevelled { points: scale.outline(&points, size / 2.0) },
            _ => Self::Box { half },
        }
    }
}

/// Between pixels and metres. Scaling coordinates leaves Box2D's length unit alone, which is global to the process.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub pixels_per_metre: f64,
    /// The level's top-left corner, so that single precision is spent on the level wherever it lies.
    pub origin: DVec2,
}

impl Scale {
    pub fn point(&self, position: DVec2) -> Vec2 {
        self.vector(position - self.origin)
    }

    pub fn vector(&self, motion: DVec2) -> Vec2 {
        (motion * FLIP / self.pixels_per_metre).as_vec2()
    }

    /// Points that run clockwise on screen, as seen from `centre` and counter-clockwise, which both engines want.
    pub fn outline(&self, points: &[DVec2], centre: DVec2) -> Vec<Vec2> {
        points.iter().rev().map(|&point| self.vector(point - centre)).collect()
    }

    pub fn position(&self, point: Vec2) -> DVec2 {
        self.origin + self.motion(point)
    }

    pub fn motion(&self, vector: Vec2) -> DVec2 {
        vector.as_dvec2() * FLIP * self.pixels_per_metre + 0.0
    }

    pub fn pixels(&self, metres: f64) -> f64 {
        metres * self.pixels_per_metre
    }
}
