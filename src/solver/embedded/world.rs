//! What Snagless asks of an engine. Here lengths are in metres with y up, as in the games that use these engines.
//! That matters: Rapier's character controller treats a wall on the left differently from one on the right.

use glam::Vec2;

use super::options::{CCD, FRICTION, LOCK_ROTATION};
use super::scale::Scale;
use super::scenery::Part;
use crate::geometry::{BodyShape, Hull};
use crate::solver::interface::{BodySpec, Flags, Options};

/// Metres a second. Neither engine lets a dynamic body go faster by default.
const TOP_SPEED: f64 = 400.0;

/// A world with one moving body and no gravity, since the run has already added that to the velocity.
pub(super) trait World: Send + Sync + 'static {
    /// The solver's name, for errors.
    const NAME: &str;

    /// The values of the solver's options.
    type Settings: Copy + Send + Sync;

    fn settings(options: &dyn Options) -> Self::Settings;

    fn new(figure: &Figure, start: Moved, scale: Scale, settings: Self::Settings) -> Self;

    /// The most pixels that a step of `dt` seconds can move a body that is asked for `speed`.
    fn travel(&self, speed: f64, dt: f64, scale: Scale) -> f64 {
        speed.min(scale.pixels(TOP_SPEED)) * dt
    }

    /// Numbers start at 1 and are never used twice.
    fn add(&mut self, number: u64, part: &Part);

    fn remove(&mut self, number: u64);

    /// Makes or steers the kinematic body with this number, for the next step.
    fn drive(&mut self, number: u64, platform: Driven);

    fn step(&mut self, velocity: Vec2, dt: f32) -> Moved;

    /// Visits the contacts that acted on the body in the latest step.
    fn touches(&self, visit: &mut dyn FnMut(Touch));

    /// What the engine told its game of the latest step, if it tells anything.
    fn flags(&self) -> Option<Flags> {
        None
    }
}

/// The values of the options of a dynamic body.
#[derive(Clone, Copy, Debug)]
pub(super) struct DynamicSettings {
    pub friction: f32,
    pub ccd: bool,
    pub lock_rotation: bool,
}

impl DynamicSettings {
    pub fn new(options: &dyn Options) -> Self {
        let friction = options.number(&FRICTION) as f32;
        Self { friction, ccd: options.is_on(&CCD), lock_rotation: options.is_on(&LOCK_ROTATION) }
    }
}

/// A moving platform as a step begins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Driven {
    pub half: Vec2,
    pub centre: Vec2,
    pub velocity: Vec2,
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

    pub fn new(spec: BodySpec, scale: Scale) -> Self {
        let half = scale.vector(spec.size / 2.0).abs();
        let radius = half.min_element();
        match (spec.shape, spec.hull()) {
            (BodyShape::Capsule, _) if half.max_element() - radius > Self::SHORTEST_CAPSULE => {
                Self::Capsule { end: half - radius, radius }
            }
            (BodyShape::Capsule | BodyShape::Circle, _) => Self::Circle { radius },
            (_, Hull::Polygon { points, size }) => Self::Bevelled { points: scale.outline(&points, size / 2.0) },
            _ => Self::Box { half },
        }
    }
}
