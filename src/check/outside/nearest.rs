//! Which preset moves most as an engine does, so that its owner can play with that in the editor.

use std::fmt;

use rayon::prelude::*;

use crate::check::Subject;
use crate::sim::preset::Preset;
use crate::sim::{Run, Runner, Trace};

/// Of all the probes, between half this many and this many are kept, evenly spread.
const MOST_SAMPLES: usize = 128;

/// Probes with a fault that are kept besides, since they are what tells most presets apart.
const MOST_FAULTY: usize = 48;

/// The share of a tile within which two runs agree at every step.
const AGREEING: f64 = 1.0 / 32.0;

/// Pixels. Presets are ranked by how many times over they miss this, so that a few wild runs do not outweigh the rest.
const EXACT: f64 = 0.01;

/// Runs that an engine has played on the level, with its traces.
#[derive(Clone, Debug, Default)]
pub(in crate::check) struct Samples {
    spread: Vec<(Run, Trace)>,
    faulty: Vec<(Run, Trace)>,
    offered: usize,
    /// One in two to this power is kept.
    thinned: u32,
    /// Pixels to which a landing left a body in a floor until it was steered, at the most.
    sunk: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    pub preset: &'static Preset,
    /// Of `runs`, those that stay within `margin` pixels of the engine's.
    pub agreeing: usize,
    pub runs: usize,
    pub margin: f64,
}

impl Samples {
    pub(super) fn offer(&mut self, run: &Run, trace: &Trace, faults: usize) {
        if faults > 0 && self.faulty.len() < MOST_FAULTY {
            return self.faulty.push((run.clone(), trace.clone()));
        }
        self.offered += 1;
        if self.offered.trailing_zeros() >= self.thinned {
            self.spread.push((run.clone(), trace.clone()));
        }
        if self.spread.len() == MOST_SAMPLES {
            self.spread = self.spread.drain(..).skip(1).step_by(2).collect();
            self.thinned += 1;
        }
    }

    pub(super) fn left_standing(&mut self, sunk: f64) {
        self.sunk = self.sunk.max(sunk);
    }

    /// Of what was seen and is no finding.
    pub fn note(&self) -> Option<String> {
        (self.sunk > 0.0).then(|| {
            format!(
                "A hard landing can leave the body standing {:.0} px deep in a floor. It comes up as soon as it is steered.",
                self.sunk
            )
        })
    }

    pub fn nearest(&self, subject: &Subject) -> Option<Nearest> {
        let margin = AGREEING * subject.terrain.tile().min_element();
        let measure = |preset: &'static Preset| {
            let mut physics = subject.physics;
            preset.apply(&mut physics);
            let simulator = physics.simulator(&subject.terrain);
            let furthest = |(run, trace): &(Run, Trace)| {
                let steps = Runner::new(&simulator, run).ok()?.zip(trace.poses());
                steps.map(|(ours, theirs)| ours.to.position.distance(theirs.position)).reduce(f64::max)
            };
            let errors: Vec<f64> = self.spread.iter().chain(&self.faulty).map(furthest).collect::<Option<_>>()?;
            let agreeing = errors.iter().filter(|&&error| error <= margin).count();
            let distance = errors.iter().map(|error| (error / EXACT).max(1.0).ln()).sum::<f64>();
            (!errors.is_empty()).then_some((distance, Nearest { preset, agreeing, runs: errors.len(), margin }))
        };
        let measured: Vec<_> = Preset::all().collect::<Vec<_>>().into_par_iter().filter_map(measure).collect();
        // Where several agree alike, the plainest is the likeliest.
        let rank = |(distance, Nearest { preset, .. }): &(f64, Nearest)| {
            (
                (distance / EXACT).round() as u64,
                !preset.solver.hand_written,
                preset.geometry != subject.physics.geometry,
            )
        };
        measured.into_iter().min_by_key(rank).map(|(_, nearest)| nearest)
    }
}

impl fmt::Display for Nearest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { preset, agreeing, runs, margin } = self;
        write!(f, "{}, which stays within {margin} px of it in {agreeing} of {runs} probes", preset.id)
    }
}
