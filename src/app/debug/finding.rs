//! The selected finding: its witness, its odds, the fixes that were tried, and accepting it.

use std::sync::Arc;

use egui::{Button, Context, Frame, Label, RichText, TextEdit, Ui};

use super::checker::Checked;
use super::parts::{kind_heading, spread};
use super::session::Shown;
use super::task::Task;
use super::{Debugger, Request, Tab};
use crate::app::theme::colours;
use crate::app::widgets::{Icon, hint, icon_button, section, section_with};
use crate::check::fixes::Fix;
use crate::check::process::ProcessEngine;
use crate::check::{Engine, EngineError, Finding, Odds, judge_foreign};
use crate::draw::findings::Mark;
use crate::draw::wording;
use crate::level::Accepted;
use crate::plural::counted;
use crate::progress::Progress;
use crate::sim::Replay;

/// What is worked out about a finding, in the order in which it arrives.
enum News {
    /// As the user's own engine played it.
    Witness(Result<Box<Replay>, EngineError>),
    Odds(Option<Odds>),
    Fixes(Vec<Fix>),
    /// The findings that the whole level has left with this fix.
    After(usize, usize),
}

pub struct Selected {
    pub mark: Mark,
    finding: Finding,
    /// In the whole level, as it is.
    count: usize,
    odds: Option<Odds>,
    fixes: Option<Vec<(Fix, Option<usize>)>>,
    reason: String,
    task: Task<News>,
}

impl Selected {
    fn new(ctx: &Context, checked: &Arc<Checked>, mark: Mark, accepted: Vec<Accepted>, replay: bool) -> Option<Self> {
        let finding = checked.report.findings_on(mark.face).find(|&finding| Mark::of(finding).is_like(&mark))?.clone();
        let (count, about, checked) = (checked.findings.count(), finding.clone(), checked.clone());
        let task = Task::start(ctx, move |progress, send| study(&checked, &about, &accepted, replay, progress, send));
        Some(Self { mark, finding, count, odds: None, fixes: None, reason: String::new(), task })
    }

    pub fn is_busy(&self) -> bool {
        !self.task.is_finished()
    }
}

fn study(
    checked: &Checked,
    finding: &Finding,
    accepted: &[Accepted],
    replay: bool,
    progress: &Progress,
    send: &dyn Fn(News),
) {
    let (report, subject) = (&checked.report, checked.report.subject());
    if let (Some((command, map)), Some(run), true) = (&checked.engine, finding.witness(), replay) {
        let judged = |trace| {
            Box::new(Replay::of_trace(&subject.physics, run, &trace, judge_foreign(&subject.terrain, run, &trace)))
        };
        send(News::Witness(ProcessEngine::new(command).run(map, run).map(judged)));
    }
    send(News::Odds(report.odds(finding)));
    let fixes = report.fixes(finding);
    send(News::Fixes(fixes.clone()));
    for (index, fix) in fixes.iter().enumerate().filter(|(_, fix)| fix.failure.is_none()) {
        let Ok(after) = report.after(&fix.change, progress) else { return };
        send(News::After(index, after.findings().filter(|&left| !accepted.iter().any(|it| it.covers(left))).count()));
    }
}

impl Debugger {
    /// Goes to a finding and replays its witness.
    pub(super) fn select(&mut self, ctx: &Context, mark: Mark) {
        self.selected = self
            .checker
            .checked()
            .and_then(|checked| Selected::new(ctx, checked, mark, self.level.accepted.clone(), true));
        let Some(finding) = self.selected.as_ref().map(|selected| selected.finding.clone()) else { return };
        (self.tab, self.open_group) = (Tab::Findings, Some((mark.kind, mark.cause)));
        self.requests.push(Request::ShowPhysics);
        self.back_to_live();
        self.go_to =
            Some(crate::geometry::Rect::new(mark.at, glam::DVec2::ZERO).grown(self.level.tile().max_element()));
        if let Some(run) = finding.witness().filter(|_| self.checker.engine().is_none()) {
            match self.played(witness_title(mark), run.clone()) {
                Ok(shown) => self.show(shown, finding.faulty_step()),
                Err(why) => self.requests.push(Request::Error(why)),
            }
        }
    }

    /// Follows the selected finding into a new report, and collects what has been worked out about it.
    pub(super) fn tend_selected(&mut self, ctx: &Context, is_new_report: bool) {
        if let Some(old) = self.selected.take_if(|_| is_new_report) {
            let again = self
                .checker
                .checked()
                .and_then(|checked| Selected::new(ctx, checked, old.mark, self.level.accepted.clone(), false));
            self.selected = again.map(|selected| Selected { reason: old.reason, ..selected });
        }
        while let Some(selected) = &mut self.selected
            && let Some(news) = selected.task.next()
        {
            match news {
                News::Witness(Ok(replay)) => {
                    let (title, step) =
                        (witness_title(selected.mark) + " in your engine", selected.finding.faulty_step());
                    self.show(Shown { title, notes: Vec::new(), replay: *replay, run: None }, step);
                }
                News::Witness(Err(error)) => self.requests.push(Request::Error(error.to_string())),
                News::Odds(odds) => selected.odds = odds,
                News::Fixes(fixes) => selected.fixes = Some(fixes.into_iter().map(|fix| (fix, None)).collect()),
                News::After(index, left) => selected.fixes.iter_mut().for_each(|fixes| fixes[index].1 = Some(left)),
            }
        }
    }

    pub(super) fn finding_panel(&mut self, ui: &mut Ui) {
        let Some(mut selected) = self.selected.take() else { return };
        let (close, replay) = section_with(ui, "Finding", |ui| {
            let close = icon_button(ui, Icon::X, "Close the finding").clicked();
            (
                close,
                selected.finding.witness().is_some() && icon_button(ui, Icon::Repeat, "Replay the witness").clicked(),
            )
        });
        ui.horizontal(|ui| kind_heading(ui, selected.mark.kind, selected.mark.cause));
        ui.add(Label::new(selected.finding.to_string()).wrap());
        if let Some(odds) = &selected.odds {
            ui.add(Label::new(RichText::new(format!("{odds}.")).strong()).wrap());
        }
        self.fixes(ui, &selected);
        let accepted = self.accept(ui, &mut selected);
        ui.add_space(4.0);
        ui.separator();
        if replay {
            self.select(ui.ctx(), selected.mark);
        } else if close || accepted {
            self.back_to_live();
        } else {
            self.selected = Some(selected);
        }
    }

    fn fixes(&mut self, ui: &mut Ui, selected: &Selected) {
        let Some(fixes) = &selected.fixes else { return drop(hint(ui, "Trying fixes…")) };
        let (cures, failures): (Vec<_>, Vec<_>) = fixes.iter().partition(|(fix, _)| fix.failure.is_none());
        if self.checker.engine().is_some() {
            hint(ui, "Fixes cannot be tried in your own engine from here.");
        } else if !fixes.is_empty() {
            section(ui, if cures.is_empty() { "No fix cured it" } else { "Fixes that cure it" });
        }
        for (fix, left) in cures {
            Frame::new().fill(colours(ui.ctx()).raised).corner_radius(4).inner_margin(6).show(ui, |ui| {
                ui.add(Label::new(RichText::new(&fix.title).strong()).wrap());
                hint(ui, &fix.advice);
                let effect = left.map_or("Checking the level…".into(), |left| {
                    format!("{} to {left}", counted(selected.count, "finding"))
                });
                let colour = if left.is_some_and(|left| left < selected.count) {
                    colours(ui.ctx()).good
                } else {
                    colours(ui.ctx()).weak_text
                };
                ui.horizontal(|ui| {
                    spread(ui, RichText::new(effect).color(colour), |ui| {
                        let button = ui.button("Apply");
                        button.widget_info(|| {
                            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Apply: {}", fix.title))
                        });
                        if button.clicked() {
                            let mut level = self.level.clone();
                            fix.change.make(&mut level);
                            self.edit(fix.title.clone(), level);
                        }
                    });
                });
            });
        }
        if !failures.is_empty() {
            section(ui, "Tried, and no fix");
        }
        for (fix, _) in failures {
            ui.add(Label::new(&fix.title).wrap());
            hint(ui, fix.failure.clone().unwrap_or_default());
        }
    }

    /// Returns whether it was accepted.
    fn accept(&mut self, ui: &mut Ui, selected: &mut Selected) -> bool {
        section(ui, "Or live with it");
        let row = ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut selected.reason)
                .hint_text("Why it is fine")
                .desired_width(ui.available_width() - 76.0);
            ui.add(field).accessible_name("Reason");
            ui.add_enabled(!selected.reason.trim().is_empty(), Button::new("Accept"))
                .on_disabled_hover_text("Give a reason first")
                .clicked()
        });
        if row.inner {
            let mut level = self.level.clone();
            level.accepted.push(Accepted::new(&selected.finding, selected.reason.trim()));
            self.edit("Accept a finding".into(), level);
        }
        row.inner
    }
}

fn witness_title(mark: Mark) -> String {
    format!("Witness: {}", wording::title(mark.kind).to_lowercase())
}
