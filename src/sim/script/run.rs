use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::holds::{Hold, Holds};
use super::presses::{Press, Presses};
use crate::character::MovingPlatform;
use crate::collision::map::Units;
use crate::collision::{Interval, Platform, Platforms, Terrain};
use crate::geometry::BodyShape;
use crate::sim::Physics;
use crate::solver::{BodySpec, BodyState, Drive, Flags, Intent, Pose, Setup, Simulator, StepReport};

/// One body and one script, to be played on a level. Lengths are in pixels and times in seconds, with y down.
///
/// To play it, start a body at [`position`](Self::position) and [`velocity`](Self::velocity). Before each of its
/// [`steps`](Self::steps), pass the body's velocity through [`velocity_for`](Self::velocity_for), then move the body for
/// [`dt`](Self::dt) seconds. An engine that has moving platforms puts in those of [`platforms`](Self::platforms).
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    #[doc(hidden)]
    pub setup: Arc<Setup>,
    #[doc(hidden)]
    pub hz: f64,
    pub(crate) gravity: f64,
    pub(crate) max_velocity: Option<DVec2>,
    #[doc(hidden)]
    pub spec: BodySpec,
    #[doc(hidden)]
    pub start: Pose,
    pub(crate) holds: Holds,
    pub(crate) steps: usize,
    #[doc(hidden)]
    pub spike: Option<Spike>,
    /// With these, the controller moves the body and there are no holds.
    pub(crate) presses: Option<Arc<Presses>>,
    /// In place of the level's.
    pub(crate) platforms: Option<Arc<Platforms>>,
    /// The steps that the platforms have made when it begins. `None` is 0, for a run that has no eye on them.
    #[doc(hidden)]
    pub first_step: Option<usize>,
}

/// One long frame, in a game that scales its step by the time that has passed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spike {
    pub step: usize,
    pub seconds: f64,
}

impl Run {
    /// The level's player, left to itself.
    #[doc(hidden)]
    pub fn new(physics: &Physics, start: Pose, holds: Vec<Hold>, steps: usize) -> Self {
        Self {
            setup: physics.setup().into(),
            hz: physics.hz,
            gravity: physics.gravity,
            max_velocity: None,
            spec: physics.spec(),
            start,
            holds: Holds::new(holds),
            steps,
            spike: None,
            presses: None,
            platforms: None,
            first_step: None,
        }
    }

    /// The same with the controller moving the body, as `physics` has it tuned.
    #[doc(hidden)]
    pub fn with_keys(self, presses: Vec<Press>, physics: &Physics) -> Self {
        Self { presses: Some(Arc::new(Presses::new(presses, physics.movement()))), ..self }
    }

    /// The same with these platforms in place of the level's.
    pub(crate) fn among(self, platforms: Vec<Platform>) -> Self {
        Self { platforms: Some(Arc::new(Platforms::new(platforms, self.spec.size))), ..self }
    }

    /// The same script for a game with other physics, which may have another body.
    #[doc(hidden)]
    pub fn for_game(self, physics: &Physics) -> Self {
        let presses = self.presses.map(|presses| Arc::new(Presses::new(presses.list.clone(), physics.movement())));
        Self {
            setup: physics.setup().into(),
            hz: physics.hz,
            gravity: physics.gravity,
            spec: physics.spec(),
            presses,
            ..self
        }
    }

    /// A level as this run has it.
    #[doc(hidden)]
    pub fn level(&self, terrain: &Terrain) -> Terrain {
        terrain.with_platforms(self.platforms.as_ref().unwrap_or(terrain.platforms()).clone())
    }

    #[doc(hidden)]
    pub fn simulator(&self, terrain: &Terrain) -> Simulator {
        Simulator::new(&self.level(terrain), *self.setup)
    }

    /// The same body and script with another solver and geometry.
    #[doc(hidden)]
    pub fn under(&self, physics: &Physics) -> Self {
        Self { setup: physics.setup().into(), ..self.clone() }
    }

    /// Some of its steps as a run of their own, at the rate of the first.
    pub(crate) fn part(&self, steps: std::ops::Range<usize>, start: Pose) -> Self {
        let shifted = |step: usize| step.saturating_sub(steps.start);
        let holds = self.holds.list.iter().map(|hold| Hold { from: shifted(hold.from), to: shifted(hold.to), ..*hold });
        let holds = Holds::new(holds.filter(|hold| hold.from < hold.to).collect());
        let hz = self.spike.filter(|spike| spike.step == steps.start).map_or(self.hz, |spike| 1.0 / spike.seconds);
        Self { hz, start, holds, steps: steps.len(), spike: None, ..self.clone() }
    }

    /// The same with one more hold, which wins over the others.
    pub(crate) fn holding(&self, hold: Hold) -> Self {
        Self { holds: Holds::new([&self.holds.list[..], &[hold]].concat()), steps: hold.to, ..self.clone() }
    }

    /// `base` with this run's solver, rate, gravity and body.
    #[doc(hidden)]
    pub fn physics(&self, base: &Physics) -> Physics {
        let BodySpec { shape, size: body, bevel } = self.spec;
        let base = self.presses.as_ref().map_or(*base, |presses| base.with_movement(presses.movement));
        Physics { hz: self.hz, gravity: self.gravity, body, shape, bevel, ..base.with_setup(*self.setup) }
    }

    /// What the script asks of a body at a step.
    #[inline]
    pub(crate) fn intent(&self, index: usize, simulator: &Simulator, body: &BodyState) -> Intent<'_> {
        let dt = self.dt_of(index);
        let held = || {
            let held = self.holds.apply(index, body.pose().velocity);
            let held = if simulator.solver().is_single_precision { held.as_vec2().as_dvec2() } else { held };
            let velocity = self.after_falling(held, if simulator.is_resting(body) { 0.0 } else { dt });
            Drive::Velocity { velocity, one_ways: !self.holds.drops_through(index) }
        };
        let drive =
            self.presses.as_ref().map_or_else(held, |presses| Drive::Keys(presses.at(index), &presses.movement));
        Intent { index, dt, time: self.time_of(index), gravity: self.gravity, drive }
    }

    /// On the platforms' clock, to which a long frame is a step like any other.
    #[doc(hidden)]
    #[inline]
    pub fn time_of(&self, step: usize) -> Interval {
        Interval::of_step(self.first_step.unwrap_or(0) + step, self.hz)
    }

    /// The step that somebody else's engine made, if it followed the script from one pose to the other.
    #[inline]
    pub(crate) fn step_between(&self, index: usize, before: Pose, to: Pose) -> StepReport {
        let from = Pose { velocity: self.velocity_for(index, before.velocity.into()).into(), ..before };
        let one_ways = !self.holds.drops_through(index);
        let gravity = self.gravity;
        let substeps = self.setup.substeps;
        let time = self.time_of(index);
        StepReport { index, from, to, dt: self.dt_of(index), time, gravity, substeps, one_ways, flags: None }
    }

    /// Each step of somebody else's trace of this run.
    pub(crate) fn steps_of<'a>(&'a self, trace: &'a Trace) -> impl Iterator<Item = StepReport> + 'a {
        let befores = std::iter::once(self.start).chain(trace.poses());
        let step = |(index, (before, to))| StepReport {
            flags: trace.flags.get(index).copied(),
            ..self.step_between(index, before, to)
        };
        befores.zip(trace.poses()).enumerate().map(step)
    }

    /// The body's shape.
    pub fn shape(&self) -> BodyShape {
        self.spec.shape
    }

    /// The width and height of the body's bounding box.
    pub fn size(&self) -> [f64; 2] {
        self.spec.size.into()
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

    /// The moving platforms that take part, where they are after `steps` of its steps. Most runs have none, whatever
    /// the map has.
    pub fn platforms(&self, steps: usize) -> impl Iterator<Item = MovingPlatform> + '_ {
        let seconds = self.time_of(steps).from;
        self.platforms.iter().flat_map(move |all| MovingPlatform::each(all, seconds, Units::PIXELS))
    }

    /// The length of one step.
    #[inline]
    pub fn dt(&self) -> f64 {
        1.0 / self.hz
    }

    /// An [`Engine`](crate::Engine) is never given a spike: it gets that step as a run of its own, at a low rate.
    #[inline]
    fn dt_of(&self, step: usize) -> f64 {
        self.spike.filter(|spike| spike.step == step).map_or(self.dt(), |spike| spike.seconds)
    }

    /// The velocity to move at during `step`, given the body's velocity before it: the run's holds, gravity and speed
    /// limit applied in that order.
    #[inline]
    pub fn velocity_for(&self, step: usize, before: [f64; 2]) -> [f64; 2] {
        self.after_falling(self.holds.apply(step, before.into()), self.dt_of(step)).into()
    }

    #[inline]
    fn after_falling(&self, velocity: DVec2, seconds: f64) -> DVec2 {
        let velocity = velocity + DVec2::new(0.0, self.gravity * seconds);
        self.max_velocity.map_or(velocity, |limit| velocity.min(limit).max(-limit))
    }
}

/// Where a body was after each step of a [`Run`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    trace: Vec<[f64; 4]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    angles: Vec<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    flags: Vec<Flags>,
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

    /// Gives the latest row its flags. They count only if every row before it has some.
    #[doc(hidden)]
    pub fn flag(&mut self, flags: Option<Flags>) {
        self.flags.extend(flags.filter(|_| self.flags.len() + 1 == self.trace.len()));
    }

    #[doc(hidden)]
    pub fn flags(&self) -> &[Flags] {
        &self.flags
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
