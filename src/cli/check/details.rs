//! Odds and fixes, which are worked out only for the findings that are shown.

use rayon::prelude::*;

use super::{Args, Checked, Format};
use crate::check::fixes::{Change, Fix};
use crate::check::{Finding, Odds, Problem};
use crate::progress::Progress;

/// Findings per level whose odds and fixes are worked out, under our own solvers and under an embedded engine. Each
/// takes many times the probes that found it.
const DETAILED: [usize; 2] = [100, 12];

/// Stretches up to which a level is checked again for each fix, to say what the fix does to the whole of it.
const SMALL_LEVEL: [usize; 2] = [4000, 40];

pub(super) struct Details {
    pub odds: Option<Odds>,
    /// Each with the findings that the whole level has once it is made, if that was counted.
    pub fixes: Vec<(Fix, Option<usize>)>,
}

/// A problem, with details for its first findings.
pub(super) type Detailed<'a> = (Problem<'a>, Vec<Details>);

impl Checked {
    pub(super) fn problems(&self, args: &Args) -> Vec<Detailed<'_>> {
        let problems = self.report.problems(|finding| self.stands(finding));
        let costly = usize::from(self.report.subject().physics.solver.is_embedded());
        let wanted = args.details.unwrap_or(if args.format == Format::Json {
            DETAILED[costly].max(problems.len())
        } else {
            problems.len()
        });
        // The problems take turns, so that one with many findings cannot use up the allowance.
        let ranks = problems
            .iter()
            .enumerate()
            .flat_map(|(index, problem)| (0..problem.findings.len().min(wanted)).map(move |rank| (rank, index)));
        let mut chosen: Vec<_> = ranks.collect();
        chosen.sort_unstable();
        chosen.truncate(wanted);
        let work_out = |&(rank, index): &(usize, usize)| {
            let finding = problems[index].findings[rank];
            (self.report.odds(finding), self.report.fixes(finding))
        };
        let worked_out: Vec<_> = chosen.par_iter().map(work_out).collect();

        let mut counted: Vec<(Change, Option<usize>)> = Vec::new();
        let mut detailed: Vec<Detailed> = problems.into_iter().map(|problem| (problem, Vec::new())).collect();
        for (&(rank, index), (odds, fixes)) in chosen.iter().zip(worked_out) {
            let with_count = |fix: Fix| {
                let known = |counted: &[(Change, Option<usize>)]| {
                    counted.iter().find(|(change, _)| *change == fix.change).map(|entry| entry.1)
                };
                if fix.failure.is_none()
                    && rank == 0
                    && self.report.checked() <= SMALL_LEVEL[costly]
                    && known(&counted).is_none()
                {
                    let after = self.report.after(&fix.change, &Progress::default()).ok();
                    counted.push((
                        fix.change,
                        after.map(|report| report.findings().filter(|finding| self.stands(finding)).count()),
                    ));
                }
                let count = known(&counted).flatten();
                (fix, count)
            };
            detailed[index].1.push(Details { odds, fixes: fixes.into_iter().map(with_count).collect() });
        }
        detailed
    }
}

/// The finding's sentence, and its odds if they were worked out.
pub(super) fn message(finding: &Finding, details: Option<&Details>) -> String {
    details.and_then(|details| details.odds.as_ref()).map_or(finding.to_string(), |odds| format!("{finding} {odds}."))
}
