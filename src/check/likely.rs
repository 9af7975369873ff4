//! What the usual kinds of physics each find in a level, for somebody who has not said which their game has.

use std::collections::BTreeSet;

use super::search::Witnesses;
use super::{EngineError, Report, Severity, Stretch, Subject};
use crate::progress::Progress;
use crate::referee::Kind;
use crate::sim::preset::Preset;

/// Stretches that a light and a heavy solver are tried on. A larger level is sampled evenly.
const MOST_STRETCHES: (usize, usize) = (400, 16);

#[derive(Clone, Debug, PartialEq)]
pub struct Glance {
    pub preset: &'static Preset,
    /// The findings that are more than minor.
    pub faults: usize,
    pub kinds: BTreeSet<Kind>,
    /// One stretch in this many was tried.
    pub one_in: usize,
}

/// One for each way in which games commonly move, of those that this build has.
pub fn presets() -> impl Iterator<Item = &'static Preset> {
    Preset::all().filter(|preset| preset.solver.likely.contains(&preset.id))
}

/// A preset that cannot move the subject's player is left out.
pub fn glances(subject: &Subject, progress: &Progress) -> Vec<Glance> {
    presets().filter_map(|preset| glance(subject, preset, progress).ok()).collect()
}

fn glance(subject: &Subject, preset: &'static Preset, progress: &Progress) -> Result<Glance, EngineError> {
    let mut subject = subject.clone();
    preset.apply(&mut subject.physics);
    let (mut report, seen) = Report::unprobed(subject)?;
    let stretches = Stretch::all_in(&seen, seen.bounds());
    let one_in = stretches.len().div_ceil(preset.solver.cost.choose(MOST_STRETCHES.0, MOST_STRETCHES.1)).max(1);
    let sample: Vec<_> = stretches.into_iter().step_by(one_in).collect();
    report.probe_all([sample], None, Witnesses::Plain, progress)?;
    let faults: Vec<_> = report.findings().filter(|finding| finding.severity() == Severity::Fault).collect();
    Ok(Glance { preset, faults: faults.len(), kinds: faults.iter().map(|finding| finding.kind).collect(), one_in })
}
