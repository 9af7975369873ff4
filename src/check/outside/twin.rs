//! The control for one step: the same step again, on a surface with no seam. What happens there too is a habit.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use glam::DVec2;

use super::ground::Ground;
use crate::check::{EngineError, SharedEngine};
use crate::geometry::Rect;
use crate::geometry::tolerance::NOTICEABLE;
use crate::sim::{Hold, Physics, Run};
use crate::solver::{Pose, StepReport, Tolerance};

/// Steps that lead up to the one in question, for a habit that needs the body to be on the surface already.
const LEAD_IN: usize = 2;

/// The most steps of a twin that has to build up the same remainder as the real body.
const LONGEST: usize = 24;

/// The share by which a step may differ from its twin's, besides the engine's tolerance.
const ALIKE: f64 = 0.2;

/// Twins whose numbers agree to this many parts of a pixel, or of a pixel a second, are one.
const RESOLUTION: f64 = 64.0;

/// The twins played so far. An engine with a habit has it in nearly every step, and nearly all of those are alike.
#[derive(Debug, Default)]
pub(super) struct Twins(Mutex<HashMap<Vec<i64>, Vec<StepReport>>>);

/// A step on a straight surface, with those before it.
pub(in crate::check) struct Doubt<'a> {
    pub run: &'a Run,
    /// The one in question is the last.
    pub steps: &'a [StepReport],
    /// A point of the surface.
    pub at: DVec2,
    pub normal: DVec2,
}

/// How near a twin's step must come to explain the real one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    /// It loses at least as much along the surface.
    NoBetter,
    Same,
}

impl Doubt<'_> {
    fn gap(&self, position: DVec2) -> f64 {
        (position - self.at).dot(self.normal) + self.run.spec.hull().span(self.normal).0
    }

    /// How many of the last steps each twin plays, the shortest first.
    fn lengths(&self, tolerance: Tolerance) -> Vec<usize> {
        let in_front =
            |step: &&StepReport| self.gap(step.from.position) >= -tolerance.depth && step.dt == self.run.dt();
        let latest_first = || self.steps.iter().rev().take(LONGEST).take_while(in_front);
        let short = latest_first().take(1 + LEAD_IN).count();
        // On a grid a body meets a surface only once its remainder has built up, and a contact clears the remainder.
        let is_contact = |step: &&StepReport| {
            step.from.velocity.dot(self.normal) < -NOTICEABLE && step.to.velocity.dot(self.normal).abs() < NOTICEABLE
        };
        let since_contact = latest_first().skip(short).take_while(|step| !is_contact(step)).count();
        let long = (tolerance.grid > 0.0 && since_contact > 0).then_some(short + since_contact);
        (1..=short).chain(long).collect()
    }
}

impl Twins {
    pub fn explain(
        &self,
        engine: &dyn SharedEngine,
        ground: &Ground,
        doubt: &Doubt,
        tolerance: Tolerance,
        likeness: Likeness,
    ) -> Result<bool, EngineError> {
        for count in doubt.lengths(tolerance) {
            let steps = &doubt.steps[doubt.steps.len() - count..];
            let twin = self.of(engine, ground, &Doubt { steps, ..*doubt })?;
            let (Some((real, real_lead)), Some((twin, twin_lead))) = (steps.split_last(), twin.split_last()) else {
                continue;
            };
            // A habit that needs last step's contact spares the twin's first. One that loses more has met a seam.
            let keeps_up = |(real, twin)| is_like(twin, real, doubt.normal, tolerance, Likeness::NoBetter);
            if real_lead.iter().zip(twin_lead).all(keeps_up) && is_like(real, twin, doubt.normal, tolerance, likeness) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// It has no steps if the ground has no such surface, or too little of it.
    fn of(&self, engine: &dyn SharedEngine, ground: &Ground, doubt: &Doubt) -> Result<Vec<StepReport>, EngineError> {
        let Doubt { run, steps, normal, .. } = *doubt;
        let (Some(face), Some(first), Some(last)) = (ground.face(normal), steps.first(), steps.last()) else {
            return Ok(Vec::new());
        };
        let gap = doubt.gap(first.from.position);
        let spec = run.spec;
        let setting =
            [normal, spec.size, DVec2::new(gap, run.hz), DVec2::new(spec.bevel, f64::from(run.setup.substeps))];
        let numbers = setting.into_iter().chain(steps.iter().map(|step| step.from.velocity)).flat_map(<[f64; 2]>::from);
        let key: Vec<_> =
            numbers.map(|number| (number * RESOLUTION).round() as i64).chain([spec.shape as i64]).collect();
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(twin) = known().get(&key) {
            return Ok(twin.clone());
        }

        let along = face.normal.perp();
        let forward = along * last.intended().dot(along).signum();
        let led_in = along * (last.from.position - first.from.position).dot(along);
        let start = ground.place(&face, spec.size, gap + NOTICEABLE / 100.0, forward) - led_in;
        let body = Rect::new(start, spec.size);
        let swept = body.union(&body.moved(led_in + along * last.intended().dot(along)));
        let mut twin = Vec::new();
        if ground.is_clear(swept, Some(&face)) {
            let before_gravity = |step: &StepReport| step.from.velocity - DVec2::Y * (run.gravity * step.dt);
            let hold = |(index, step): (usize, &StepReport)| {
                let velocity = before_gravity(step);
                Hold { vx: Some(velocity.x), vy: Some(velocity.y), ..Hold::during(index..index + 1) }
            };
            let physics = Physics { geometry: ground.map.data().geometry, ..run.physics(&Physics::default()) };
            let holds = steps.iter().enumerate().map(hold).collect();
            let again = Run::new(&physics, Pose::new(start, before_gravity(first)), holds, steps.len());
            twin.extend(again.steps_of(&engine.ask(&ground.map, &again)?));
        }
        known().insert(key, twin.clone());
        Ok(twin)
    }
}

fn is_like(real: &StepReport, twin: &StepReport, normal: DVec2, tolerance: Tolerance, likeness: Likeness) -> bool {
    let forward = normal.perp() * real.intended().dot(normal.perp()).signum();
    let is_near = |real: DVec2, twin: DVec2, margin: f64| match likeness {
        Likeness::NoBetter => (twin - real).dot(forward) <= margin.max(ALIKE * twin.dot(forward)),
        Likeness::Same => twin.distance(real) <= margin.max(ALIKE * twin.length()),
    };
    is_near(real.actual(), twin.actual(), tolerance.position)
        && is_near(real.to.velocity, twin.to.velocity, tolerance.speed)
}
