//! The check's result as annotations for GitHub Actions.

use std::io::{Result, Write};

use super::checked::{Checked, Naming};
use super::details::message;
use super::text::{found_by, tile, verdict};
use crate::check::likely::Glance;

/// Annotations per problem. GitHub shows only a few dozen for a whole job.
const ANNOTATIONS: usize = 10;

pub(super) fn annotations(out: &mut impl Write, level: &Checked) -> Result<()> {
    // Names come from users, and must not be able to end the command or begin another.
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let file = property(&level.entry.path.to_string_lossy());
    let within = level.entry.level.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    let mut problems = level.problems();
    problems.retain(|(problem, _)| level.fails(problem.severity));
    let hides_findings = level.naming == Naming::Nothing && !problems.is_empty();
    if let Some(guess) = level.guess() {
        let line = |glance: &Glance| format!("\n--preset {}: {}", glance.preset.id, found_by(glance));
        let found = if hides_findings { format!(" {}", verdict(level)) } else { String::new() };
        let text = format!("{within}{guess}{found}{}", level.glances.iter().map(line).collect::<String>());
        let command = if hides_findings { "error" } else { "warning" };
        writeln!(out, "::{command} file={file},title=snagless check::{}", data(&text))?;
    }
    if let Some(warning) = &level.warning {
        writeln!(out, "::warning file={file},title=snagless check::{}", data(&format!("{within}{warning}")))?;
    }
    for (problem, details) in problems.iter().filter(|_| !hides_findings) {
        let title = property(&format!("{}: {}", problem.kind, problem.title()));
        for (rank, finding) in problem.findings.iter().enumerate().take(ANNOTATIONS) {
            let details = details.get(rank);
            let cure = details.and_then(|details| details.fixes.first()).filter(|(fix, _)| fix.failure.is_none());
            let cure = cure.map(|(fix, _)| format!(" Fix: {}.", fix.title)).unwrap_or_default();
            let text = format!("{within}Tile {}: {}{cure}", tile(level, finding), message(finding, details));
            writeln!(out, "::error file={file},title={title}::{}", data(&text))?;
        }
    }
    let habits = level.report.habits().map(|habits| format!(" Its habits: {habits}.")).unwrap_or_default();
    let notes: String = level.report.notes().iter().map(|note| format!("\n{note}")).collect();
    let text = format!("{within}{} Holds for {}.{habits}{notes}", verdict(level), level.settings);
    writeln!(out, "::notice file={file},title=snagless check::{}", data(&text))
}
