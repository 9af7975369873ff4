use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::holds::Holds;
use super::{Physics, Scenario};
use crate::collision::{Geometry, Terrain};
use crate::geometry::BodyShape;
use crate::solver::{Form, Pose, Solver, SolverOptions, Stage};

/// Sets a velocity before each step from `from` up to but excluding `to`. A later hold wins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    pub from: usize,
    pub to: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vx: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vy: Option<f64>,
}

/// One body and one script, to be played on a level. Lengths are in pixels and times in seconds, with y down.
///
/// To play it, start a body at [`position`](Self::position) and [`velocity`](Self::velocity). Before each of its
/// [`steps`](Self::steps), pass the body's velocity through [`velocity_for`](Self::velocity_for), then move the body for
/// [`dt`](Self::dt) seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Scenario", try_from = "Scenario")]
pub struct Run {
    #[doc(hidden)]
    pub solver: Solver,
    #[doc(hidden)]
    pub geometry: Geometry,
    #[doc(hidden)]
    pub options: SolverOptions,
    #[doc(hidden)]
    pub hz: f64,
    pub(crate) substeps: u32,
    pub(crate) gravity: f64,
    pub(crate) max_velocity: Option<DVec2>,
    #[doc(hidden)]
    pub form: Form,
    #[doc(hidden)]
    pub start: Pose,
    pub(crate) holds: Holds,
    pub(crate) steps: usize,
}

impl Run {
    /// The level's player, left to itself.
    #[doc(hidden)]
    pub fn new(physics: &Physics, start: Pose, holds: Vec<Hold>, steps: usize) -> Self {
        let Physics { solver, geometry, options, hz, substeps, gravity, .. } = *physics;
        let (form, holds) = (physics.form(), Holds::new(holds));
        Self { solver, geometry, options, hz, substeps, gravity, max_velocity: None, form, start, holds, steps }
    }

    #[doc(hidden)]
    pub fn stage(&self, terrain: &Terrain) -> Stage {
        Stage::new(terrain, self.solver, self.geometry, self.options)
    }

    /// The same body and script with another solver and geometry.
    #[doc(hidden)]
    pub fn under(&self, physics: &Physics) -> Self {
        let Physics { solver, geometry, options, substeps, .. } = *physics;
        Self { solver, geometry, options, substeps, ..self.clone() }
    }

    /// `base` with this run's solver, rate, gravity and body.
    #[doc(hidden)]
    pub fn physics(&self, base: &Physics) -> Physics {
        let Self { solver, geometry, options, hz, substeps, gravity, form: Form { shape, size: body, bevel }, .. } =
            *self;
        Physics { solver, geometry, options, hz, substeps, gravity, body, shape, bevel, ..*base }
    }

    /// The body's shape.
    pub fn shape(&self) -> BodyShape {
        self.form.shape
    }

    /// The width and height of the body's bounding box.
    pub fn size(&self) -> [f64; 2] {
        self.form.size.into()
    }

    /// Where the top-left corner of the body's bounding box starts.
    pub fn position(&self) -> [f64; 2] {
        self.start.position.into()
    }

    /// The body's velocity before the first step.
    pub fn velocity(&self) -> [f64; 2] {
        self.start.velocity.into()
    }

    /// How many steps to play, and so how many rows the trace has.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The length of one step.
    #[inline]
    pub fn dt(&self) -> f64 {
        1.0 / self.hz
    }

    /// The velocity to move at during `step`, given the body's velocity before it: the run's holds, gravity and speed
    /// limit applied in that order.
    #[inline]
    pub fn velocity_for(&self, step: usize, before: [f64; 2]) -> [f64; 2] {
        let velocity = self.holds.apply(step, before.into()) + DVec2::new(0.0, self.gravity * self.dt());
        self.max_velocity.map_or(velocity, |limit| velocity.min(limit).max(-limit)).into()
    }
}

/// Where a body was after each step of a [`Run`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    trace: Vec<[f64; 4]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    angles: Vec<f64>,
}

impl Trace {
    /// A trace with no rows yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the row for the next step: the top-left corner of the body's bounding box, and its velocity.
    #[inline]
    pub fn push(&mut self, position: [f64; 2], velocity: [f64; 2]) {
        self.trace.push([position[0], position[1], velocity[0], velocity[1]]);
    }

    /// The same for a body that rotates: its centre less half its unrotated size, and radians clockwise on screen.
    pub fn push_rotated(&mut self, position: [f64; 2], velocity: [f64; 2], angle: f64) {
        self.angles.resize(self.trace.len(), 0.0);
        self.angles.push(angle);
        self.push(position, velocity);
    }

    /// `[x, y, vx, vy]` after each step.
    pub fn rows(&self) -> &[[f64; 4]] {
        &self.trace
    }

    #[doc(hidden)]
    pub fn poses(&self) -> impl Iterator<Item = Pose> + '_ {
        let angles = self.angles.iter().copied().chain(std::iter::repeat(0.0));
        let pose = |(&[x, y, vx, vy], angle): (&[f64; 4], f64)| Pose {
            position: DVec2::new(x, y),
            velocity: DVec2::new(vx, vy),
            angle,
        };
        self.trace.iter().zip(angles).map(pose)
    }
}
