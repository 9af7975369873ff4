//! The whole-level check as the user meets it: its findings, and the one that is being looked at.

use egui::Context;

use super::checker::Checker;
use super::finding::{SelectedFinding, Witness};
use crate::check::Severity;
use crate::draw::Findings;
use crate::draw::findings::{GroupKey, Mark};
use crate::level::Level;
use crate::level::edit::Editor;

#[derive(Default)]
pub struct Check {
    pub checker: Checker,
    pub selected: Option<SelectedFinding>,
    /// The group of findings that is unfolded in the list.
    pub open_group: Option<GroupKey>,
    /// Whether the minor findings are unfolded.
    pub shows_minor: bool,
    /// Whether the user has yet to say which physics an imported level's game uses.
    pub awaits_preset: bool,
}

impl Check {
    /// Of the latest check.
    pub fn findings(&self) -> Option<&Findings> {
        self.checker.checked().map(|checked| &checked.findings)
    }

    pub fn is_busy(&self) -> bool {
        self.checker.is_busy() || self.selected.as_ref().is_some_and(SelectedFinding::is_busy)
    }

    pub fn start_afresh(&mut self) {
        self.checker.start_afresh();
        self.selected = None;
    }

    pub fn use_engine(&mut self, command: Option<String>) {
        self.checker.use_engine(command);
        self.selected = None;
    }

    /// Starts to study the finding, if the latest check has it.
    pub fn select(&mut self, ctx: &Context, mark: Mark, level: &Level) -> Option<&SelectedFinding> {
        self.selected = self.study(ctx, mark, level, Witness::Wanted);
        let selected = self.selected.as_ref()?;
        self.open_group = Some(mark.group());
        self.shows_minor |= mark.severity == Severity::Minor;
        Some(selected)
    }

    /// Keeps the check going, and follows the selected finding into each new report.
    pub fn tend(&mut self, ctx: &Context, editor: &Editor) {
        let is_new_report = self.checker.tend(ctx, editor.level(), editor.terrain());
        if let Some(old) = self.selected.take_if(|_| is_new_report) {
            self.selected = self.study(ctx, old.mark, editor.level(), Witness::AlreadyShown);
        }
    }

    fn study(&self, ctx: &Context, mark: Mark, level: &Level, witness: Witness) -> Option<SelectedFinding> {
        SelectedFinding::new(ctx, self.checker.checked()?, mark, level.accepted.clone(), witness)
    }
}
