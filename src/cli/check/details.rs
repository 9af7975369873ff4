//! Odds and fixes, which are worked out only for the findings that are shown.

use rayon::prelude::*;

use crate::check::fixes::{Change, Fix, Tally};
use crate::check::{Blame, Blamer, Finding, Odds, Problem, Report, SharedEngine, Study};
use crate::progress::Progress;

/// Stretches in the largest level that is checked again for each fix, with a light and a heavy solver.
const MOST_CHECKED_AGAIN: (usize, usize) = (4000, 40);

/// How many of a level's findings get their details. Each takes many times the probes that found it.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    OnePerProblem,
    /// As many as the solver's cost allows, and at least one per problem.
    Many,
    Count(usize),
}

pub(super) struct Details {
    pub odds: Option<Odds>,
    /// Each with the findings that the whole level has once it is made, if that was counted.
    pub fixes: Vec<(Fix, Option<usize>)>,
}

/// For each of these problems, the details of its first findings. Only findings that `stand` are counted.
pub(super) fn of(
    report: &Report,
    engine: Option<&dyn SharedEngine>,
    problems: &[Problem],
    wanted: Wanted,
    stands: impl Fn(&Finding) -> bool,
) -> Vec<Vec<Details>> {
    let wanted = match wanted {
        Wanted::OnePerProblem => problems.len(),
        Wanted::Many => report.cost().choose(100, 12).max(problems.len()),
        Wanted::Count(count) => count,
    };
    // The problems take turns, so that one with many findings cannot use up the allowance.
    let ranks =
        |(index, problem): (usize, &Problem)| (0..problem.findings.len().min(wanted)).map(move |rank| (rank, index));
    let mut chosen: Vec<_> = problems.iter().enumerate().flat_map(ranks).collect();
    chosen.sort_unstable();
    chosen.truncate(wanted);
    let work_out = |study: Study, &(rank, index): &(usize, usize)| {
        let finding = problems[index].findings[rank];
        (study.odds(finding), study.fixes(finding))
    };
    let study = Study::new(report, engine);
    let worked_out: Vec<_> = match engine {
        Some(_) => chosen.iter().map(|which| work_out(study, which)).collect(),
        None => chosen.par_iter().map(|which| work_out(Study::new(report, None), which)).collect(),
    };

    let tally = |report: &Report| report.findings().filter(|finding| stands(finding)).collect::<Tally>();
    let before = tally(report);
    let is_small = report.checked() <= report.cost().choose(MOST_CHECKED_AGAIN.0, MOST_CHECKED_AGAIN.1);
    let mut counted: Vec<(Change, Option<Tally>)> = Vec::new();
    let mut details: Vec<Vec<Details>> = problems.iter().map(|_| Vec::new()).collect();
    for (&(rank, index), (odds, fixes)) in chosen.iter().zip(worked_out) {
        let weighed = |mut fix: Fix| {
            let is_known = counted.iter().any(|(change, _)| *change == fix.change);
            // Findings share few settings, but each has its own cells to change.
            if !is_known && fix.failure.is_none() && is_small && (rank == 0 || !fix.change.is_local()) {
                let after = study.after(&fix.change, &Progress::default()).ok();
                counted.push((fix.change.clone(), after.as_ref().map(tally)));
            }
            let after = counted.iter().find(|(change, _)| *change == fix.change).and_then(|&(_, after)| after);
            after.iter().for_each(|&after| fix.weigh(before, after));
            (fix, after.map(|after| after.all))
        };
        let mut fixes: Vec<_> = fixes.into_iter().map(weighed).collect();
        fixes.sort_by_key(|(fix, _)| fix.failure.is_some());
        details[index].push(Details { odds, fixes });
    }
    details
}

/// It is the vertex that the finding's proved fix moves, if that was worked out.
pub(super) fn blame(blamer: Option<&Blamer>, finding: &Finding, details: Option<&Details>) -> Option<Blame> {
    let snap = details.and_then(|details| details.fixes.iter().find_map(|(fix, _)| fix.proved_snap()));
    blamer.filter(|_| !finding.is_habit())?.blame(finding, snap)
}

/// The finding's sentence, and its odds if they were worked out.
pub(super) fn message(finding: &Finding, details: Option<&Details>) -> String {
    details.and_then(|details| details.odds.as_ref()).map_or(finding.to_string(), |odds| format!("{finding} {odds}."))
}
