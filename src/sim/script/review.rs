//! Settling what the referee cannot, by playing a run again with one thing changed.
//!
//! A real engine is never exact. On a seamless surface it loses a step to a hard landing, sinks in and pushes back out,
//! and takes speed through friction. Only what it does differently at a seam is the seam's fault.

use std::collections::BTreeMap;

use super::{Aftermath, Hold, Run, Runner};
use crate::collision::Geometry;
use crate::geometry::Rect;
use crate::referee::{Cause, Class, Fault, Kind};
use crate::sim::Physics;
use crate::solver::{Resolution, Simulator, StepReport};

/// Steps before a fault from which it is played again, so that the engine has its contacts by then.
const LEAD_IN: usize = 3;

/// The faults of `run` on `simulator` that stand, with their causes.
pub fn review(simulator: &Simulator, run: &Run, faults: Vec<Fault>) -> Vec<Fault> {
    review_played(simulator, run, faults, [].iter())
}

/// The same, given the run's first steps. It is played again only if they stop too soon.
pub fn review_played<'a>(
    simulator: &Simulator,
    run: &Run,
    faults: Vec<Fault>,
    played: impl Iterator<Item = &'a StepReport>,
) -> Vec<Fault> {
    // The referee has given an engine its time already where a platform had a part.
    if faults.iter().all(|fault| fault.platform.is_some()) || !simulator.solver().resolution.is_soft() {
        return faults;
    }
    let review = Review::new(simulator, run, &faults, played);
    let mut standing: Vec<Fault> = Vec::new();
    for fault in faults {
        if fault.platform.is_some() {
            standing.push(fault);
            continue;
        }
        let going_on = standing.last().filter(|last| last.kind == fault.kind && last.step + 1 == fault.step);
        standing.extend(going_on.map(|last| Fault { cause: last.cause, ..fault }).or_else(|| review.verdict(fault)));
    }
    standing
}

/// A body that is caught on a real corner stops. One that has sunk in a little merely slows as it rounds it.
fn stops_dead(fault: &Fault, step: &StepReport) -> bool {
    let along = fault.normal.perp();
    let got = step.to.velocity.dot(along).abs().min(step.actual().dot(along).abs() / step.dt);
    got < step.from.velocity.dot(along).abs() / 4.0
}

struct Review<'a> {
    simulator: &'a Simulator,
    run: &'a Run,
    /// Those around the faults, including some past the end of the run.
    steps: BTreeMap<usize, StepReport>,
}

impl<'a> Review<'a> {
    fn new<'s>(
        simulator: &'a Simulator,
        run: &'a Run,
        faults: &[Fault],
        played: impl Iterator<Item = &'s StepReport>,
    ) -> Self {
        let last_needed = |fault: &Fault| fault.step + Aftermath::steps_needed(fault, run.hz);
        let mut needed: Vec<_> =
            faults.iter().flat_map(|fault| fault.step.saturating_sub(LEAD_IN)..=last_needed(fault)).collect();
        needed.sort_unstable();
        let longer = Run { steps: needed.last().map_or(0, |last| last + 1), ..run.clone() };
        let if_needed = |step: &StepReport| needed.binary_search(&step.index).is_ok().then_some((step.index, *step));
        let mut steps: BTreeMap<_, _> = played.filter_map(if_needed).collect();
        if needed.last() != steps.keys().next_back() {
            steps = Runner::new(simulator, &longer).into_iter().flatten().filter_map(|it| if_needed(&it)).collect();
        }
        Self { simulator, run, steps }
    }

    fn verdict(&self, fault: Fault) -> Option<Fault> {
        let following = fault.step..=fault.step + Aftermath::steps_needed(&fault, self.run.hz);
        let steps: Vec<_> = self.steps.range(following).map(|(_, step)| *step).collect();
        let aftermath = Aftermath {
            terrain: self.simulator.terrain(),
            hull: &self.run.spec.hull(),
            depth: self.simulator.tolerance().depth,
            fault: &fault,
            steps: &steps,
        };
        if aftermath.is_harmless() {
            return None;
        }
        if fault.class().is_by_depth() || matches!(fault.cause, Some(Cause::Bend | Cause::NearMiss)) {
            return Some(fault);
        }
        self.cause_on_surface(&fault).map(|cause| Fault { cause: Some(cause), ..fault })
    }

    /// `None` for what the engine does on any surface, and no player would call a fault.
    fn cause_on_surface(&self, fault: &Fault) -> Option<Cause> {
        let step = self.steps.get(&fault.step)?;
        let setup = *self.simulator.setup();
        let dynamic = setup.solver.resolution == Resolution::RigidBody;
        if dynamic && self.is_only_settling(fault, step) {
            return None;
        }
        // A controller stalls at random, so a second run that is clean proves nothing unless a face pushed it.
        let is_suspect = dynamic || fault.cause == Some(Cause::BuriedFace);
        let has_seams = setup.geometry != Geometry::Outline || self.simulator.terrain().has_rooms();
        let seams = is_suspect && has_seams && self.meets_a_join(fault, step);
        let seamless = if seams { self.simulator.seamless() } else { self.simulator.clone() };
        if seams && !self.recurs(fault, &seamless) {
            return Some(Cause::BuriedFace);
        }
        if seamless
            .setup()
            .without_friction()
            .is_some_and(|frictionless| !self.recurs(fault, &seamless.with(frictionless)))
        {
            // On a floor, friction is wanted.
            return (fault.kind == Kind::StickyWall).then_some(Cause::Friction);
        }
        match fault.cause {
            Some(Cause::Corner) if stops_dead(fault, step) => Some(Cause::Corner),
            _ => (!dynamic).then_some(Cause::Controller),
        }
    }

    /// Continuous collision detection ends a step at the impact and keeps the speed, and a body that has sunk in is
    /// pushed straight back out.
    fn is_only_settling(&self, fault: &Fault, step: &StepReport) -> bool {
        let change = step.to.velocity - step.from.velocity;
        change.dot(fault.normal.perp()).abs() <= self.simulator.tolerance().speed
            && (fault.class() != Class::Thrown || fault.cause == Some(Cause::Unknown))
    }

    /// Whether colliders meet on the surface under the body. Shapes can also meet at an angle, which is no seam.
    fn meets_a_join(&self, fault: &Fault, step: &StepReport) -> bool {
        let terrain = self.simulator.terrain();
        let body = Rect::new(step.from.position, self.run.spec.size);
        let area = body.union(&body.moved(step.intended())).grown(self.simulator.tolerance().depth);
        let mut near = Vec::new();
        terrain.colliders_in(area, self.simulator.geometry(), &mut near);
        near.retain(|collider| !collider.one_way);
        let is_shaped = || {
            let mut any = false;
            terrain.pieces_in(area, |_| any = true);
            any
        };
        let seams = || terrain.seams_in(area, self.simulator.geometry());
        near.len() > 1 && (is_shaped() || seams().iter().any(|seam| seam.normal.dot(fault.normal) > 0.0))
    }

    /// Whether the steps that led up to the fault end in one of its kind again, with the geometry or a setting changed.
    fn recurs(&self, fault: &Fault, simulator: &Simulator) -> bool {
        let lead = self.steps.range(fault.step.saturating_sub(LEAD_IN)..=fault.step).map(|(_, step)| step);
        let Some(first) = lead.clone().next() else { return true };
        let hold = |(index, step): (usize, &StepReport)| Hold {
            vx: Some(step.from.velocity.x),
            vy: Some(step.from.velocity.y),
            drop_through: !step.one_ways,
            ..Hold::during(index..index + 1)
        };
        let holds: Vec<_> = lead.enumerate().map(hold).collect();
        let steps = holds.len();
        let physics = Physics { gravity: 0.0, ..self.run.physics(&Physics::default()).with_setup(*simulator.setup()) };
        let first_step = Some(self.run.first_step.unwrap_or(0) + first.index);
        let again = Run { first_step, ..Run::new(&physics, first.from, holds, steps) };
        let Ok(runner) = Runner::new(simulator, &again) else { return true };
        runner.finish().iter().any(|found| found.kind == fault.kind && found.step + 1 == steps)
    }
}
