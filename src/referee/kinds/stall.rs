//! A `snag` that takes several steps to see: the body gets no further where its ground bends into a slope. Any one
//! such step could be the impact with the slope.

use super::caught::is_wall;
use crate::geometry::Face;
use crate::geometry::tolerance::PARALLEL;
use crate::referee::Cause;
use crate::referee::case::{Case, Sighting};

/// Steps without progress after which a body has stalled.
pub const STEPS_TO_STALL: u32 = 4;

/// The share of its push that an exact solver would turn into progress, below which a body is only leaning on a slope.
const LEAST_PROGRESS: f64 = 0.25;

/// The share of that progress below which a body is getting nowhere.
const CRAWL: f64 = 0.1;

/// Follows a body for as long as it gets nowhere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    steps: u32,
    /// Pixels that it should have gone meanwhile.
    owed: f64,
    is_told: bool,
}

impl Watch {
    /// Counts a step. It tells of each stall once.
    pub(in crate::referee) fn follow(&mut self, case: &Case) -> Option<Sighting> {
        let Some((due, sighting)) = held_back(case) else {
            *self = Self::default();
            return None;
        };
        self.steps = self.steps.saturating_add(1);
        self.owed += due;
        let has_stalled = !self.is_told && self.steps >= STEPS_TO_STALL && self.owed > 2.0 * case.tolerance.position;
        self.is_told |= has_stalled;
        has_stalled.then_some(sighting)
    }
}

/// The progress that the step should have made, and the bend that it made none at.
fn held_back(case: &Case) -> Option<(f64, Sighting)> {
    let step = case.step;
    let heading = step.intended().x.signum();
    let due = (case.exact.position - step.from.position).x * heading;
    // A controller stands still on a slope that an exact solver would slide down, so only a push counts.
    let due = if case.tolerance.gait.is_some() { due.min(step.intended().x.abs()) } else { due };
    let is_owed = due > (LEAST_PROGRESS * step.intended().x.abs()).max(case.tolerance.grid);
    if !case.tolerance.walks_slopes || case.tolerance.is_guessed || !is_owed || step.actual().x * heading > CRAWL * due
    {
        return None;
    }
    let is_too_steep = |normal| case.tolerance.gait.map_or(is_wall(normal), |gait| !gait.is_floor(normal));
    if case.impacts.iter().any(|impact| is_too_steep(impact.face.normal)) {
        return None;
    }
    let rise = case.impacts.iter().find(|impact| impact.face.normal.x * heading < -PARALLEL)?;
    let leads_to_rise = |face: &Face| {
        let is_gentler = (face.normal.x - rise.face.normal.x) * heading > PARALLEL;
        is_gentler && !is_wall(face.normal) && face.normal.y * rise.face.normal.y > 0.0
    };
    let ground = case.touching(step.from.position, leads_to_rise)?;
    Some((due, Sighting::new(Cause::Bend, Case::on_surface(&ground, rise.point(case.hull)), ground.normal)))
}
