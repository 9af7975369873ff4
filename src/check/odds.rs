//! How often a finding's fault happens, and for a tunnel from what speed. Worked out only for findings that are shown.

use super::approach::Approach;
use super::neighbourhood::FOLLOW_THROUGH;
use super::probe::Probe;
use super::rig::Rig;
use super::search::STALL_STEPS;
use super::site::Site;
use super::slides::Slide;
use super::{EngineError, Finding, Report, Stretch, Study};
use crate::referee::{Cause, Class, Fault};
use crate::sim::{Run, Runner};

/// Halvings of the speed range in the search for where a tunnel begins.
const HALVINGS: usize = 14;

/// Shuffles of its colliders under which a witness is played again.
pub const OTHER_ORDERS: usize = 16;

/// Of `tried` approaches like the witness's, evenly spread over the phases of a step, how many fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub faulty: usize,
    pub tried: usize,
    /// Such as "going left".
    pub approach: String,
    pub onset: Option<Onset>,
    /// For an engine whose order of colliders drifts: in how many of [`OTHER_ORDERS`] the witness faults too.
    pub in_other_orders: Option<usize>,
}

/// Where a tunnel begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Onset {
    /// The least speed that tunnels at the level's rate, in pixels a second.
    pub speed: f64,
    /// The highest rate at which the witness's speed tunnels.
    pub hz: f64,
}

/// "1 in 8 approaches going left", and for a tunnel where it begins.
impl std::fmt::Display for Odds {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let share = self.faulty as f64 / self.tried as f64;
        match self.faulty {
            0 => write!(f, "Fewer than 1 in {} approaches", self.tried),
            faulty if faulty == self.tried => write!(f, "Every approach"),
            _ if share > 0.3 => write!(f, "{:.0}% of approaches", (100.0 * share).min(99.0)),
            _ => write!(f, "1 in {:.0} approaches", 1.0 / share),
        }?;
        write!(f, " {}", self.approach)?;
        if let Some(faulty) = self.in_other_orders.filter(|&faulty| faulty < OTHER_ORDERS) {
            write!(f, "; it depends on the engine's order of shapes, which drifts from frame to frame, ")?;
            write!(f, "and this run faults in {faulty} of {OTHER_ORDERS} other orders")?;
        }
        self.onset.map_or(Ok(()), |Onset { speed, hz }| {
            write!(f, "; it begins at {speed:.0} px/s, or for this speed at {hz:.0} Hz and below")
        })
    }
}

impl Report {
    /// With its own solver.
    pub fn odds(&self, finding: &Finding) -> Option<Odds> {
        Study::new(self, None).odds(finding)
    }
}

impl Study<'_> {
    /// `None` for a fault of the level itself, or if somebody else's engine fails.
    pub fn odds(&self, finding: &Finding) -> Option<Odds> {
        let approach = finding.approach()?;
        if let Some(ride) = &finding.ride {
            return Some(Odds { faulty: ride.faulty, tried: ride.tried, approach, onset: None, in_other_orders: None });
        }
        let measure = |rig: Rig| {
            let Some(phases) = Phases::of(rig, finding) else { return Ok(None) };
            let runs =
                phases.runs(phases.probe.approach, if rig.is_erratic() { 256 } else { rig.cost().choose(256, 32) });
            let mut faulty = 0;
            for run in &runs {
                faulty += usize::from(phases.faults(run)?);
            }
            // A face that is switched off lets a body in at any speed.
            let has_onset = finding.class() == Class::Through && finding.cause != Some(Cause::HiddenFace);
            let onset = has_onset.then(|| phases.onset(rig.cost().choose(32, 8))).transpose()?;
            Ok(Some(Odds {
                faulty,
                tried: runs.len().max(1),
                approach,
                onset,
                in_other_orders: in_other_orders(rig, finding),
            }))
        };
        self.on(None, measure).ok()?
    }
}

fn in_other_orders(rig: Rig, finding: &Finding) -> Option<usize> {
    let witness = finding.witness().filter(|_| rig.outside.is_none())?;
    let faults_in = |order: usize| {
        let simulator = rig.prober.simulator.shuffled(order)?;
        let faults = Runner::new(&simulator, witness).ok()?.finish();
        Some(usize::from(faults.iter().any(|fault| fault.kind == finding.kind && finding.area.contains(fault.at))))
    };
    (1..=OTHER_ORDERS).map(faults_in).sum()
}

/// A finding's approach at evenly spread phases of a step.
pub(super) struct Phases<'a> {
    rig: Rig<'a>,
    finding: &'a Finding,
    site: Site,
    pub probe: Probe,
}

impl<'a> Phases<'a> {
    pub fn of(rig: Rig<'a>, finding: &'a Finding) -> Option<Self> {
        finding.probe().map(|(site, probe)| Self { rig, finding, site, probe })
    }

    fn faults(&self, run: &Run) -> Result<bool, EngineError> {
        let Finding { kind, cause, area, .. } = *self.finding;
        let is_here = |fault: &Fault| fault.kind == kind && area.contains(fault.at);
        Ok(self.rig.first(run, &self.rig.play(run)?, is_here)?.is_some_and(|fault| fault.cause == cause))
    }

    fn run(&self, probe: Probe) -> Option<Run> {
        let after = match () {
            () if self.finding.cause == Some(Cause::Bend) => STALL_STEPS,
            () if self.finding.cause == Some(Cause::HiddenFace) => FOLLOW_THROUGH,
            // A soft engine takes a few steps to show whether it lets a body through.
            () if self.finding.class() == Class::Inside || self.rig.is_soft() => 2,
            () => 0,
        };
        let prober = self.rig.prober;
        self.rig.admit(probe.run(prober.terrain(), &prober.bodies, self.site, 0, after)?)
    }

    /// Of depth for a tunnel, else of the joint against the body's stride.
    pub fn runs(&self, approach: Approach, phases: usize) -> Vec<Run> {
        let bodies = &self.rig.prober.bodies;
        let tangent = self.site.normal.perp();
        let stride = bodies.motion(&approach).dot(tangent);
        let by_depth = self.finding.class().is_by_depth() || stride == 0.0;
        if let Some(slides) = self.slides(approach, phases).filter(|_| !by_depth) {
            return slides;
        }
        let (back, front) = bodies.hull(&approach).footprint(self.site.normal, tangent * stride.signum());
        // The step that matters is the one in which the leading edge crosses the joint. A round body has no such edge.
        let crossed = self.probe.along * stride.signum() + front;
        let first = if front > back && (0.0..stride.abs()).contains(&crossed) {
            -front * stride.signum()
        } else {
            self.probe.along - stride / 2.0
        };
        let probe = |phase: usize| {
            let share = (phase as f64 + 0.5) / phases as f64;
            if by_depth {
                Probe { approach, gap: share, ..self.probe }
            } else {
                Probe { approach, along: first + share * stride, ..self.probe }
            }
        };
        (0..phases).filter_map(|phase| self.run(probe(phase))).collect()
    }

    /// Slides that cross the place of the finding, for an engine whose body must have settled by then.
    fn slides(&self, approach: Approach, phases: usize) -> Option<Vec<Run>> {
        let prober = self.rig.prober;
        let is_at_end = self.finding.cause == Some(Cause::Bend) || self.probe.clearance > 0.0 || self.probe.gap != 0.0;
        let stretch = Stretch { face: self.finding.face, joints: Vec::new() };
        let slide = Slide::new(prober.terrain(), &prober.bodies, &stretch, approach)?;
        let runs =
            || slide.runs_across(self.finding.at, phases).into_iter().filter_map(|run| self.rig.admit(run)).collect();
        (self.rig.remembers_contacts() && !is_at_end).then(runs).filter(|runs: &Vec<_>| !runs.is_empty())
    }

    fn onset(&self, phases: usize) -> Result<Onset, EngineError> {
        let tunnels = |share: f64| {
            let approach = Approach { velocity: self.probe.approach.velocity * share, ..self.probe.approach };
            let deepest = self.run(Probe { approach, gap: 0.0, ..self.probe });
            let mut outcomes = deepest.into_iter().chain(self.runs(approach, phases)).map(|run| self.faults(&run));
            outcomes.find(|outcome| *outcome != Ok(false)).unwrap_or(Ok(false))
        };
        let mut safe = 0.0;
        let mut risky = 1.0;
        for _ in 0..HALVINGS {
            let middle = (safe + risky) / 2.0;
            *(if tunnels(middle)? { &mut risky } else { &mut safe }) = middle;
        }
        let hz = 1.0 / self.rig.prober.bodies.dt(&self.probe.approach);
        Ok(Onset { speed: self.probe.speed(self.site) * risky, hz: hz / risky })
    }
}
