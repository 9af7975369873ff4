//! Odds and fixes, which are worked out only for the findings that are shown.

use rayon::prelude::*;

use super::checked::Checked;
use crate::check::fixes::{Change, Fix};
use crate::check::{Finding, Odds, Problem};
use crate::progress::Progress;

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

/// A problem, with details for its first findings.
pub(super) type Detailed<'a> = (Problem<'a>, Vec<Details>);

pub(super) fn of(level: &Checked, wanted: Wanted) -> Vec<Detailed<'_>> {
    let report = &level.report;
    let problems = report.problems(|finding| level.stands(finding));
    let wanted = match wanted {
        Wanted::OnePerProblem => problems.len(),
        Wanted::Many => report.subject().physics.solver.cost.choose(100, 12).max(problems.len()),
        Wanted::Count(count) => count,
    };
    // The problems take turns, so that one with many findings cannot use up the allowance.
    let ranks =
        |(index, problem): (usize, &Problem)| (0..problem.findings.len().min(wanted)).map(move |rank| (rank, index));
    let mut chosen: Vec<_> = problems.iter().enumerate().flat_map(ranks).collect();
    chosen.sort_unstable();
    chosen.truncate(wanted);
    let work_out = |&(rank, index): &(usize, usize)| {
        let finding = problems[index].findings[rank];
        (report.odds(finding), report.fixes(finding))
    };
    let worked_out: Vec<_> = chosen.par_iter().map(work_out).collect();

    // Only a small level is checked again for each fix, to say what the fix does to the whole of it.
    let is_small = report.checked() <= report.cost().choose(4000, 40);
    let mut counted: Vec<(Change, Option<usize>)> = Vec::new();
    let mut detailed: Vec<Detailed> = problems.into_iter().map(|problem| (problem, Vec::new())).collect();
    for (&(rank, index), (odds, fixes)) in chosen.iter().zip(worked_out) {
        let with_count = |fix: Fix| {
            if let Some(&(_, count)) = counted.iter().find(|(change, _)| *change == fix.change) {
                return (fix, count);
            }
            if fix.failure.is_some() || rank > 0 || !is_small {
                return (fix, None);
            }
            let after = report.after(&fix.change, &Progress::default()).ok();
            let count = after.map(|after| after.findings().filter(|finding| level.stands(finding)).count());
            counted.push((fix.change.clone(), count));
            (fix, count)
        };
        detailed[index].1.push(Details { odds, fixes: fixes.into_iter().map(with_count).collect() });
    }
    detailed
}

/// The finding's sentence, and its odds if they were worked out.
pub(super) fn message(finding: &Finding, details: Option<&Details>) -> String {
    details.and_then(|details| details.odds.as_ref()).map_or(finding.to_string(), |odds| format!("{finding} {odds}."))
}
