//! How often a finding's fault happens, and for a tunnel from what speed. Worked out only for findings that are shown.

use super::approach::Approach;
use super::probe::{Probe, footprint};
use super::search::Prober;
use super::site::Site;
use super::{Finding, Report, Stretch, slides};
use crate::referee::Class;
use crate::sim::{Run, review};
use crate::solver::Memory;

/// Halvings of the speed range in the search for where a tunnel begins.
const HALVINGS: usize = 14;

/// Of `tried` approaches like the witness's, evenly spread over the phases of a step, how many fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub faulty: usize,
    pub tried: usize,
    /// Such as "going left".
    pub approach: String,
    pub onset: Option<Onset>,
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
        self.onset.map_or(Ok(()), |Onset { speed, hz }| {
            write!(f, "; it begins at {speed:.0} px/s, or for this speed at {hz:.0} Hz and below")
        })
    }
}

impl Report {
    /// `None` for a fault of the level itself, or one found with somebody else's engine.
    pub fn odds(&self, finding: &Finding) -> Option<Odds> {
        let (site, probe) = finding.probe().filter(|_| !self.is_foreign())?;
        let trial = Trial { prober: Prober::new(self.subject(), &self.connected), finding, site, probe };
        let runs = trial.runs(probe.approach, self.cost().choose(256, 32));
        let faulty = runs.iter().filter(|run| trial.faults(run)).count();
        let onset = (finding.class() == Class::Through).then(|| trial.onset(self.cost().choose(32, 8)));
        Some(Odds { faulty, tried: runs.len().max(1), approach: finding.approach()?, onset })
    }
}

struct Trial<'a> {
    prober: Prober<'a>,
    finding: &'a Finding,
    site: Site,
    probe: Probe,
}

impl Trial<'_> {
    fn faults(&self, run: &Run) -> bool {
        let Finding { kind, cause, area, .. } = *self.finding;
        let mut faults = self.prober.play(run).unwrap_or_default();
        faults.retain(|fault| fault.kind == kind && area.contains(fault.at));
        faults.truncate(1);
        review(&self.prober.simulator, run, faults).iter().any(|fault| fault.cause == cause)
    }

    fn run(&self, probe: Probe) -> Option<Run> {
        // A soft engine takes a few steps to show whether it lets a body through.
        let is_soft = self.prober.simulator.solver().resolution.is_soft();
        let after = if self.finding.class() == Class::Inside || is_soft { 2 } else { 0 };
        probe.run(self.prober.simulator.terrain(), &self.prober.bodies, self.site, 0, after)
    }

    /// The approach at each of `phases` phases: of depth for a tunnel, else of the joint against the body's stride.
    fn runs(&self, approach: Approach, phases: usize) -> Vec<Run> {
        let bodies = &self.prober.bodies;
        let terrain = self.prober.simulator.terrain();
        let tangent = self.site.normal.perp();
        let stride = bodies.motion(&approach).dot(tangent);
        let by_depth = self.finding.class().is_by_depth() || stride == 0.0;
        if !by_depth && self.prober.simulator.solver().memory == Memory::Contacts {
            let stretch = Stretch { face: self.finding.face, joints: Vec::new() };
            return slides::slides(terrain, bodies, &stretch, approach, phases);
        }
        let (back, front) = footprint(bodies.hull(&approach), self.site.normal, tangent * stride.signum());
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

    fn onset(&self, phases: usize) -> Onset {
        let tunnels = |share: f64| {
            let approach = Approach { velocity: self.probe.approach.velocity * share, ..self.probe.approach };
            let deepest = self.run(Probe { approach, gap: 0.0, ..self.probe });
            deepest.into_iter().chain(self.runs(approach, phases)).any(|run| self.faults(&run))
        };
        let mut safe = 0.0;
        let mut risky = 1.0;
        for _ in 0..HALVINGS {
            let middle = (safe + risky) / 2.0;
            *(if tunnels(middle) { &mut risky } else { &mut safe }) = middle;
        }
        Onset { speed: self.probe.speed(self.site) * risky, hz: self.prober.bodies.player.hz / risky }
    }
}
