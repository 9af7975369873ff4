//! Making a witness of a fault: a run that has it first, after a run-up that is clean and long enough to watch.

use std::cmp::Reverse;

use super::approach::Approach;
use super::bodies::is_free;
use super::finding::SHOWN_AFTER;
use super::moment::{Moment, OFF_BEAT, Way};
use super::outside::Take;
use super::probe::Probe;
use super::rig::Rig;
use super::site::Site;
use super::toll::{Harm, STUCK_STEPS, Severity, Toll};
use super::{EngineError, Finding, Stretch, take_off};
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Path, first_impact};
use crate::referee::{Cause, Class, Fault, Misreport, depth_inside};
use crate::sim::{Aftermath, Run};
use crate::solver::StepReport;

/// Seconds of run-up that are wanted.
const RUN_UP: f64 = 1.0 / 3.0;

/// The share of that which is long enough.
const ENOUGH: f64 = 0.5;

/// Steps of run-up at the least, however low the rate, and at the most, however high.
const STEPS: (f64, f64) = (8.0, 48.0);

/// In the order of how natural they look. Each pace crosses the earlier seams at other phases.
const WAYS: [Way; 5] =
    [Way::Along { pace: OFF_BEAT }, Way::Along { pace: 1.0 }, Way::Along { pace: 0.79 }, Way::ThroughAir, Way::Beside];

/// Steps before a fault from which it is played again when something else went wrong earlier.
const RESTARTS: [usize; 2] = [2, 0];

/// Steps that a run goes on for after the moment that it leads up to, since a fault may come a little late.
const PLAYED_AFTER: usize = 2 * SHOWN_AFTER;

/// A run with one of its faults, as that stands after review.
pub(super) struct Scene<'a> {
    pub run: &'a Run,
    pub take: &'a Take,
    pub fault: Fault,
    /// What the run is most like.
    pub probe: (Site, Probe),
}

/// A finding, and how good its witness is.
pub(super) struct Told {
    pub finding: Finding,
    /// Whether the body so much as cuts no corner before the fault.
    is_clean: bool,
    run_up: usize,
}

type Rank = (Severity, bool, bool, bool, Reverse<usize>);

impl Told {
    /// The lower, the better it stands for its stretch. An everyday fault of the player goes before a rare one.
    pub fn rank(&self) -> Rank {
        self.rank_with(self.run_up)
    }

    fn rank_with(&self, run_up: usize) -> Rank {
        let Self { finding, is_clean, .. } = self;
        (finding.severity(), finding.is_on_spike(), finding.is_bullet(), !is_clean, Reverse(run_up))
    }

    /// Whether it is a better witness than one from an earlier probe. A straight shot is worth more than a long one.
    pub fn replaces(&self, earlier: &Self) -> bool {
        let is_only_longer = self.finding.is_bullet() && self.is_clean == earlier.is_clean;
        let run_up = if is_only_longer { earlier.run_up } else { self.run_up };
        self.rank_with(run_up) < earlier.rank()
    }
}

pub(super) struct Teller<'a> {
    pub rig: Rig<'a>,
    pub stretch: &'a Stretch,
}

impl Teller<'_> {
    fn wanted_steps(&self) -> usize {
        (RUN_UP * self.rig.prober.subject.physics.hz).clamp(STEPS.0, STEPS.1) as usize
    }

    pub fn is_good_enough(&self, told: &Told) -> bool {
        told.is_clean && told.run_up as f64 >= ENOUGH * self.wanted_steps() as f64
    }

    /// The finding with the scene's own run, or with the last of it if another fault comes earlier. `None` if the
    /// fault only ever follows from another.
    pub fn plainly(&self, scene: &Scene) -> Result<Option<Told>, EngineError> {
        if self.rig.first(scene.run, scene.take, |earlier| earlier.step < scene.fault.step)?.is_none()
            && scene
                .take
                .faults
                .iter()
                .find(|fault| fault.step == scene.fault.step)
                .is_some_and(|first| first.kind == scene.fault.kind)
        {
            return self.told(scene);
        }
        if let Some(told) = self.since_last_fault(scene)? {
            return Ok(Some(told));
        }
        let Some(moment) = self.moment(scene, scene.fault.step) else { return Ok(None) };
        let again = |before| self.retold(scene, self.run_to(&moment, Way::Along { pace: 1.0 }, before)?).transpose();
        RESTARTS.into_iter().find_map(again).transpose()
    }

    /// A fault that comes of rounding needs the very same bits, so the run is taken up as it stood after the fault before.
    fn since_last_fault(&self, scene: &Scene) -> Result<Option<Told>, EngineError> {
        let Scene { run, take, fault, .. } = *scene;
        let earlier = take.faults.iter().rev().find(|earlier| earlier.step < fault.step);
        let Some(earlier) = earlier.filter(|_| self.rig.is_erratic() && run.spike.is_none()) else { return Ok(None) };
        let start = take.steps[earlier.step].to;
        if !is_free(self.rig.prober.terrain(), &run.spec.hull(), start.position) {
            return Ok(None);
        }
        self.retold(scene, run.part(earlier.step + 1..run.steps, start))
    }

    /// The same with the best run-up that still leads to the fault.
    pub fn with_run_up(&self, scene: &Scene, mut best: Told) -> Result<Told, EngineError> {
        // Somebody else's engine is given a long frame as a run of one step.
        let is_one_step = self.rig.outside.is_some() && scene.run.spike.is_some();
        // What an engine does depends on the contacts that it has made, so failing that the whole run is led up to.
        let starts =
            [Some(scene.fault.step), (self.rig.remembers_contacts() && scene.fault.step < SHOWN_AFTER).then_some(0)];
        for moment in starts.into_iter().flatten().filter(|_| !is_one_step).filter_map(|step| self.moment(scene, step))
        {
            best = self.lead_up_to(scene, &moment, best)?;
        }
        Ok(best)
    }

    fn lead_up_to(&self, scene: &Scene, moment: &Moment, mut best: Told) -> Result<Told, EngineError> {
        let wanted = self.wanted_steps();
        let ways = if moment.can_slide(&self.rig.prober.bodies) { &WAYS[..] } else { &[Way::ThroughAir] };
        let long = ways.iter().map(|&way| (way, wanted));
        let short = [wanted / 3, 0].map(|before| (Way::Along { pace: 1.0 }, before));
        for (way, before) in long.chain(short) {
            if self.is_good_enough(&best) || (best.is_clean && best.run_up >= before) {
                break;
            }
            if let Some(run) = self.run_to(moment, way, before).filter(|run| self.may_improve(run, &best))
                && let Some(told) = self.retold(scene, run)?.filter(|told| told.rank() < best.rank())
            {
                best = told;
            }
        }
        let prober = self.rig.prober;
        if !self.is_good_enough(&best)
            && let Some(run) = moment.jump_from_floor(prober.terrain(), &prober.bodies, wanted / 2, SHOWN_AFTER)
            && let Some(told) = self.retold(scene, run)?.filter(|told| told.rank() < best.rank())
        {
            best = told;
        }
        Ok(best)
    }

    /// The last step up to `latest` that begins in free space, or near enough to be put there.
    fn moment(&self, scene: &Scene, latest: usize) -> Option<Moment> {
        let prober = self.rig.prober;
        let Scene { run, take, fault, probe: (site, probe) } = *scene;
        let hull = prober.bodies.hull(&probe.approach);
        let site = Site { joint: fault.at, normal: self.stretch.face.normal, ..site };
        let last = run.spike.map_or(latest, |spike| spike.step.min(latest));
        take.steps[..=last].iter().rev().find_map(|step| {
            let gap = (step.from.position - fault.at).dot(site.normal) + hull.span(site.normal).0 - prober.bodies.skin;
            let touches = gap.abs() <= prober.tolerance.position && probe.clearance == 0.0;
            let position = step.from.position - site.normal * if touches { gap } else { 0.0 };
            // A soft engine leaves a standing body a little speed.
            let mut velocity = step.from.velocity;
            let sink = run.gravity * step.dt;
            if touches
                && site.normal.x.abs() < PARALLEL
                && (velocity.y - sink).abs() <= prober.tolerance.speed.min(sink.abs() / 2.0)
            {
                velocity.y = sink;
            }
            let approach = Approach { velocity, spike: step.dt != run.dt(), ..probe.approach };
            is_free(prober.terrain(), hull, position).then_some(Moment { approach, site, position, touches })
        })
    }

    /// The moment after a run-up.
    fn run_to(&self, moment: &Moment, way: Way, before: usize) -> Option<Run> {
        let prober = self.rig.prober;
        let is_reachable =
            |run: &Run| prober.connected.holds(prober.terrain(), run.start.position + run.spec.size / 2.0);
        let run = moment.run(prober.terrain(), &prober.bodies, way, before, PLAYED_AFTER);
        run.filter(|run| before == 0 || is_reachable(run))
    }

    /// Where no contacts are remembered the fault comes at the moment itself, so only more room can beat a clean witness.
    fn may_improve(&self, run: &Run, best: &Told) -> bool {
        self.rig.remembers_contacts() || !best.is_clean || run.steps > best.run_up + 1 + PLAYED_AFTER
    }

    /// Tells of another run, if its first fault is the scene's.
    fn retold(&self, scene: &Scene, run: Run) -> Result<Option<Told>, EngineError> {
        let Some(run) = self.rig.admit(run) else { return Ok(None) };
        let is_same = |fault: &Fault| (fault.kind, fault.cause) == (scene.fault.kind, scene.fault.cause);
        let more = |fault: &Fault| if is_same(fault) { steps_to_weigh(fault, run.hz) } else { 0 };
        let take = self.rig.play_past_first_fault(&run, more)?;
        match self.rig.first(&run, &take, |_| true)?.filter(is_same) {
            Some(fault) => self.told(&Scene { run: &run, take: &take, fault, probe: scene.probe }),
            None => Ok(None),
        }
    }

    /// Of a scene whose fault is its first.
    fn told(&self, scene: &Scene) -> Result<Option<Told>, EngineError> {
        let prober = self.rig.prober;
        let terrain = prober.terrain();
        let Scene { run, take, fault, mut probe } = *scene;
        // A slide up a wall may fault only on its way down again.
        let velocity = take.steps[fault.step].from.velocity;
        if fault.class() == Class::Caught
            && velocity.perp_dot(fault.normal) * probe.1.approach.velocity.perp_dot(fault.normal) < 0.0
        {
            probe.1.approach.velocity = velocity;
        }
        let alone = run.spike.filter(|_| self.rig.outside.is_some()).map(|_| run.part(0..1, run.start));
        let witness = alone.as_ref().unwrap_or(run);
        let Some(finding) = Finding::witnessed(self.stretch, terrain.tile(), &fault, witness, probe) else {
            return Ok(None);
        };
        let steps = self.rig.following(run, take, fault.step, steps_to_weigh(&fault, run.hz))?;
        let hull = prober.bodies.hull(&probe.1.approach);
        let aftermath = Aftermath { terrain, hull, depth: prober.tolerance.depth, fault: &fault, steps: &steps };
        let toll = match take_off::in_place_of(terrain, &prober.bodies, &probe.1.approach, run.start) {
            Some(_) => Toll { severity: Severity::Minor, harm: Harm::NeedsSlowerJump },
            None => Toll::of(&aftermath, prober.bodies.physics(&probe.1.approach)),
        };

        // A fault can take a few steps to show. It begins with the step that leaves free space.
        let is_out = |step: &StepReport| depth_inside(terrain, hull, step.from.position) <= prober.tolerance.depth;
        let run_up = take.steps[..=fault.step].iter().rposition(is_out).unwrap_or(0);
        let slack = prober.tolerance.depth.min(prober.tolerance.position).max(NOTICEABLE);
        let is_clean = take.steps[..run_up].iter().all(|step| {
            let path = Path { slack, ..Path::exact(hull, step.from.position, step.actual()) };
            first_impact(terrain, &path).is_none()
                && depth_inside(terrain, hull, step.to.position) <= prober.tolerance.depth
        });
        // A catch that costs next to nothing still matters if the game is told of a wall.
        let is_on_nothing = matches!(fault.cause, Some(Cause::BuriedFace | Cause::Rounding | Cause::Segments));
        let counts = |wrong: &Misreport| fault.class() == Class::Misled || (is_on_nothing && *wrong == Misreport::Wall);
        let flags = take.steps[fault.step].flags;
        let misreport = flags.and_then(|flags| Misreport::of(flags, fault.normal, &prober.tolerance)).filter(counts);
        let is_everyday = toll.harm != Harm::NeedsSlowerJump;
        let toll = if misreport.is_some() && is_everyday { Toll { severity: Severity::Fault, ..toll } } else { toll };
        let remark = misreport.map(|misreport| misreport.sentence().into());
        Ok(Some(Told { finding: Finding { toll, remark, ..finding }, is_clean, run_up }))
    }
}

/// The steps after a fault that show what it costs.
fn steps_to_weigh(fault: &Fault, hz: f64) -> usize {
    match fault.class() {
        Class::Caught => STUCK_STEPS,
        Class::Thrown => Aftermath::steps_needed(fault, hz),
        Class::Inside => SHOWN_AFTER,
        _ => 0,
    }
}
