//! What becomes of a body after a fault, for an engine that takes some steps to put things right.

use glam::DVec2;

use crate::collision::Terrain;
use crate::geometry::Hull;
use crate::referee::{Cause, Class, Fault, LEAST_HOP, depth_inside};
use crate::solver::StepReport;

/// Seconds that an engine is given to push a body back out of a surface.
pub const RECOVERY: f64 = 0.5;

/// Steps after sinking into a surface within which a body that is going through it will have done so.
const SINKING_STEPS: usize = 3;

/// Steps within which a body that is back on the surface has only had a hard landing, however deep it went.
pub const REBOUND_STEPS: usize = 6;

/// Steps for which a hop is followed. One that is still too small to see by then stays so.
const HOP_STEPS: usize = 8;

/// A fault and the steps from its own onwards.
pub struct Aftermath<'a> {
    pub terrain: &'a Terrain,
    pub hull: &'a Hull,
    /// Pixels that the engine lets a body sink in.
    pub depth: f64,
    pub fault: &'a Fault,
    pub steps: &'a [StepReport],
}

impl Aftermath<'_> {
    /// How many steps after a fault's own it takes to tell whether the fault stands.
    pub fn steps_needed(fault: &Fault, hz: f64) -> usize {
        match fault.class() {
            Class::Through => REBOUND_STEPS,
            Class::Inside => REBOUND_STEPS.max((RECOVERY * hz) as usize),
            Class::Thrown => HOP_STEPS,
            Class::Caught | Class::Misled | Class::Flaw => 0,
        }
    }

    /// Whether the engine put it right, or it came to nothing that can be seen.
    pub fn is_harmless(&self) -> bool {
        match self.fault.class() {
            Class::Through => !self.goes_behind() || self.rebounds(),
            Class::Inside => !self.stays_inside() || self.rebounds(),
            Class::Thrown => self.fault.cause != Some(Cause::NearMiss) && self.hop_size() < LEAST_HOP,
            Class::Caught | Class::Misled | Class::Flaw => false,
        }
    }

    /// Pixels by which a hop takes the body off its path: across it in its own step, or off the surface afterwards.
    pub fn hop_size(&self) -> f64 {
        let Some(first) = self.steps.first() else { return 0.0 };
        let normal = self.fault.normal;
        let intended = first.intended();
        let across = first.actual() - first.actual().clamp(intended.min(DVec2::ZERO), intended.max(DVec2::ZERO));
        // Whatever speed it has after that came from gravity or the keys.
        let speed = first.to.velocity.dot(normal);
        let is_rising = |step: &&StepReport| step.from.velocity.dot(normal) > 0.0;
        let rise = |step: &StepReport| step.actual().dot(normal).min(speed * step.dt).max(0.0);
        across.length() + self.steps[1..].iter().take_while(is_rising).map(rise).sum::<f64>()
    }

    fn centre(&self, step: &StepReport) -> DVec2 {
        step.to.position + self.hull.size() / 2.0
    }

    /// Whether its centre has passed the surface.
    pub fn is_behind(&self, step: &StepReport) -> bool {
        (self.centre(step) - self.fault.at).dot(self.fault.normal) < 0.0
    }

    pub fn is_inside(&self, step: &StepReport) -> bool {
        depth_inside(self.terrain, &self.hull.rotated(step.to.angle), step.to.position) > self.depth
    }

    fn goes_behind(&self) -> bool {
        self.steps.iter().take(1 + SINKING_STEPS).any(|step| self.is_behind(step))
    }

    fn stays_inside(&self) -> bool {
        self.steps.first().is_some_and(|step| self.terrain.solid_at(self.centre(step)))
            || self.steps.iter().all(|step| self.is_inside(step))
    }

    /// Whether it soon comes out on the side that it went in.
    pub fn rebounds(&self) -> bool {
        let mut soon = self.steps.iter().take(1 + REBOUND_STEPS).peekable();
        let went_in = soon.peek().is_some_and(|first| self.is_inside(first));
        let is_back = |step: &StepReport| self.fault.normal != DVec2::ZERO && !self.is_behind(step);
        went_in && soon.find(|step| !self.is_inside(step)).is_some_and(is_back)
    }
}
