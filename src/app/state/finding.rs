//! The selected finding, and what is worked out about it in the background: its witness, its odds and its fixes.

use std::cell::RefCell;
use std::sync::Arc;

use egui::Context;

use super::checker::Checked;
use super::task::Task;
use crate::check::fixes::{Fix, Tally};
use crate::check::process::ProcessEngine;
use crate::check::{Baseline, EngineError, Finding, Odds, Report, SharedEngine, Study};
use crate::draw::findings::Mark;
use crate::level::Accepted;
use crate::progress::Progress;
use crate::sim::TimelineClip;
use crate::sim::live::session::Shown;

/// What is worked out about a finding, in the order in which it arrives.
enum News {
    /// As the user's own engine played it.
    Witness(Result<Box<TimelineClip>, EngineError>),
    Odds(Option<Odds>),
    Fixes(Vec<Fix>),
    /// The findings that the whole level has, and has left with this fix.
    After {
        fix: usize,
        before: Tally,
        after: Tally,
    },
}

/// Whether the user's own engine is to play the finding's run again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Witness {
    Wanted,
    AlreadyShown,
}

pub struct TriedFix {
    pub fix: Fix,
    /// The findings that the whole level has left with it, once that is known.
    pub left: Option<usize>,
}

pub struct SelectedFinding {
    pub mark: Mark,
    pub finding: Finding,
    /// The findings in the whole level, as it is.
    pub count: usize,
    /// How many of those are minor.
    pub minor_count: usize,
    pub odds: Option<Odds>,
    pub fixes: Option<Vec<TriedFix>>,
    task: Task<News>,
}

impl SelectedFinding {
    pub(super) fn new(
        ctx: &Context,
        checked: &Arc<Checked>,
        mark: Mark,
        accepted: Vec<Accepted>,
        witness: Witness,
    ) -> Option<Self> {
        let finding = checked.report.findings_on(mark.face).find(|&finding| Mark::of(finding).is_like(&mark))?.clone();
        let minor_count = checked.findings.minor_count();
        let count = checked.findings.count() + minor_count;
        let about = finding.clone();
        let checked = checked.clone();
        let task = Task::start(ctx, move |progress, send| study(&checked, &about, &accepted, witness, progress, send));
        Some(Self { mark, finding, count, minor_count, odds: None, fixes: None, task })
    }

    pub fn is_busy(&self) -> bool {
        !self.task.is_finished()
    }

    pub fn witness_title(&self) -> String {
        format!("Witness: {}", self.mark.kind.rule().title.to_lowercase())
    }

    /// Takes in what has been worked out. Returns the witness as the user's own engine played it, if that has come.
    pub fn collect(&mut self) -> Option<Result<Shown, EngineError>> {
        let mut witness = None;
        while let Some(news) = self.task.next() {
            match news {
                News::Witness(played) => witness = Some(played),
                News::Odds(odds) => self.odds = odds,
                News::Fixes(fixes) => {
                    self.fixes = Some(fixes.into_iter().map(|fix| TriedFix { fix, left: None }).collect())
                }
                News::After { fix, before, after } => {
                    if let Some(tried) = self.fixes.as_mut().and_then(|fixes| fixes.get_mut(fix)) {
                        tried.fix.weigh(before, after);
                        tried.left = Some(after.all);
                    }
                }
            }
        }
        let title = || self.witness_title() + " in your engine";
        Some(witness?.map(|replay| Shown { title: title(), notes: Vec::new(), replay: *replay, run: None }))
    }
}

fn study(
    checked: &Checked,
    finding: &Finding,
    accepted: &[Accepted],
    witness: Witness,
    progress: &Progress,
    send: &dyn Fn(News),
) {
    let report = &checked.report;
    let mut engine = checked.engine.as_ref().map(|(command, setup)| ProcessEngine::new(command).with_options_of(setup));
    let engine = engine.as_mut().map(RefCell::new);
    let study = Study::new(report, engine.as_ref().map(|engine| engine as &dyn SharedEngine));
    if let Some(run) = finding.witness().filter(|_| witness == Witness::Wanted && report.is_foreign()) {
        let clip = |(trace, faults)| Box::new(TimelineClip::of_trace(&report.subject().physics, run, &trace, faults));
        send(News::Witness(study.replay(run).map(clip)));
    }
    send(News::Odds(study.odds(finding)));
    let fixes = study.fixes(finding);
    send(News::Fixes(fixes.clone()));
    let baseline = Baseline::new(accepted, report);
    let tally = |report: &Report| report.findings().filter(|&one| !baseline.covers(one)).collect();
    for (index, fix) in fixes.iter().enumerate().filter(|(_, fix)| fix.failure.is_none()) {
        let Ok(after) = study.after(&fix.change, progress) else { return };
        send(News::After { fix: index, before: tally(report), after: tally(&after) });
    }
}
