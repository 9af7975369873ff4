use std::path::PathBuf;

use super::details::Details;
use crate::check::likely::Glance;
use crate::check::{Baseline, Blamer, Finding, Nearest, Problem, Report, Severity};
use crate::format::{Entry, shown};
use crate::level::rule::SolidRule;
use crate::level::{Atlas, InProject};

/// One level's result.
pub(super) struct Checked {
    pub entry: Entry,
    /// Whether that is a level of ours, and not another editor's map.
    pub is_own_file: bool,
    pub atlas: Atlas,
    pub report: Report,
    pub baseline: Baseline,
    pub project: Option<InProject>,
    pub rule: SolidRule,
    /// Where the rule may be wrong for this level.
    pub doubts: Vec<String>,
    /// The last of those, if it is that most of the level was left out.
    pub walled_off: Option<String>,
    /// The solver or engine, body and speeds that the verdict holds for.
    pub settings: String,
    /// That the game has another release of the engine.
    pub warning: Option<String>,
    /// The least that fails the build.
    pub fails_on: Severity,
    pub naming: Naming,
    /// To the user's own engine.
    pub nearest: Option<Nearest>,
    /// What the likely presets find, if the solver is a guess and this is the level that they were tried on.
    pub glances: Vec<Glance>,
    /// For each of the problems, those of its first findings.
    pub details: Vec<Vec<Details>>,
}

/// How much the user or the level has said of the game's physics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    Named,
    /// Not the solver, but enough to show that its findings are wanted.
    InPart,
    Nothing,
}

impl Checked {
    pub fn stands(&self, finding: &Finding) -> bool {
        !self.baseline.covers(finding)
    }

    pub fn blamer(&self) -> Option<Blamer<'_>> {
        Blamer::of(self.report.subject(), self.is_own_file.then_some(&self.entry.path))
    }

    /// How many findings fail the build.
    pub fn failing_count(&self) -> usize {
        self.report.findings().filter(|finding| self.fails(finding.severity()) && self.stands(finding)).count()
    }

    /// Whether what the presets find is shown in place of its findings.
    pub fn hides_findings(&self) -> bool {
        self.naming == Naming::Nothing && self.failing_count() > 0
    }

    pub fn project_file(&self) -> Option<PathBuf> {
        self.project.as_ref().map(|project| shown(&project.path))
    }

    /// The project's file, and whether the level overrides it.
    pub fn project_line(&self) -> Option<String> {
        let own = if self.project.as_ref()?.gives_physics { "" } else { ", under the level's own physics" };
        Some(format!("{}{own}", self.project_file()?.display()))
    }

    pub fn accepted_count(&self) -> usize {
        self.report.findings().filter(|finding| !self.stands(finding)).count()
    }

    /// Each with the details that it has.
    pub fn problems(&self) -> Vec<(Problem<'_>, &[Details])> {
        let details = self.details.iter().map(Vec::as_slice).chain(std::iter::repeat(&[][..]));
        self.report.problems(|finding| self.stands(finding)).into_iter().zip(details).collect()
    }

    pub fn fails(&self, severity: Severity) -> bool {
        severity <= self.fails_on
    }

    /// That the solver is a guess, if it is.
    pub fn guess(&self) -> Option<String> {
        let presets: Vec<_> = crate::check::likely::presets().map(|preset| preset.id).collect();
        (self.naming != Naming::Named).then(|| {
            format!(
                "The solver is a guess: nothing names your game's, so {} was used. Name yours with --preset NAME, such as {}, \
                 or probe it with --engine COMMAND.",
                self.report.subject().physics.solver,
                presets.join(", ")
            )
        })
    }

    pub fn notes(&self) -> Vec<String> {
        self.guess().into_iter().chain(self.warning.clone()).chain(self.report.notes()).collect()
    }
}
