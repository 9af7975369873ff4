//! The check's result for people, and for GitHub Actions.

use std::io::{Result, Write};

use console::style;

use super::checked::Checked;
use super::details::{Detailed, message};
use crate::check::Finding;
use crate::cli::output;
use crate::geometry::cell_at;
use crate::plural::counted;

/// Places listed under a problem in the summary.
const PLACES: usize = 5;

/// Annotations per problem. GitHub shows only a few dozen for a whole job.
const ANNOTATIONS: usize = 10;

/// The solid tile behind the point where the finding was seen.
fn tile(level: &Checked, finding: &Finding) -> String {
    let cell = cell_at(finding.at() - finding.face().normal * 0.5, level.report.subject().terrain.tile());
    format!("({}, {})", cell.x, cell.y)
}

fn total(problems: &[Detailed]) -> usize {
    problems.iter().map(|(problem, _)| problem.findings.len()).sum()
}

fn verdict(level: &Checked, problems: &[Detailed]) -> String {
    let found = match total(problems) {
        0 => "No findings".into(),
        total => format!("{} in {}", counted(total, "finding"), counted(problems.len(), "problem")),
    };
    let accepted =
        Some(level.accepted_count()).filter(|&accepted| accepted > 0).map(|accepted| format!(", {accepted} accepted"));
    let checked = counted(level.report.checked(), "stretch");
    let left_out = level.report.left_out().count();
    format!(
        "{found}{}. {checked} of surface checked; {left_out} left out as outside or walled off.",
        accepted.unwrap_or_default()
    )
}

pub(super) fn summary(out: &mut impl Write, level: &Checked, problems: &[Detailed]) -> Result<()> {
    writeln!(out, "{}", style(output::label(&level.entry)).bold())?;
    writeln!(out, "  {}", style(&level.settings).dim())?;
    level.report.notes().iter().try_for_each(|note| writeln!(out, "  {} {note}", style("note:").cyan()))?;
    for (problem, details) in problems {
        let name = problem.cause.map_or(problem.kind.to_string(), |cause| format!("{}, {cause}", problem.kind));
        let places = counted(problem.findings.len(), "place");
        writeln!(out, "\n  {} ({name}): {places}", style(problem.title()).red().bold())?;
        writeln!(out, "    {}", message(problem.findings[0], details.first()))?;
        let mut listed = Vec::new();
        // Two sides of one tile are two places.
        for tile in problem.findings.iter().take(PLACES).map(|finding| tile(level, finding)) {
            if !listed.contains(&tile) {
                listed.push(tile);
            }
        }
        let more = problem.findings.len().saturating_sub(PLACES);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        writeln!(out, "    At tile {}{more}", listed.join(" "))?;
        for (fix, after) in details.first().into_iter().flat_map(|details| &details.fixes) {
            let effect = after.map(|after| format!(" ({} to {after})", counted(total(problems), "finding")));
            match &fix.failure {
                None => writeln!(
                    out,
                    "    {}    {}{}. {}",
                    style("fix").green(),
                    fix.title,
                    effect.unwrap_or_default(),
                    fix.advice
                ),
                Some(why) => writeln!(out, "    {} {}. {why}", style("no fix").yellow(), fix.title),
            }?;
        }
    }
    let verdict = style(verdict(level, problems));
    if problems.is_empty() { writeln!(out, "  {}", verdict.green()) } else { writeln!(out, "\n  {verdict}") }
}

pub(super) fn annotations(out: &mut impl Write, level: &Checked, problems: &[Detailed]) -> Result<()> {
    // Names come from users, and must not be able to end the command or begin another.
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let file = property(&level.entry.path.to_string_lossy());
    let within = level.entry.level.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
    for (problem, details) in problems {
        let title = property(&format!("{}: {}", problem.kind, problem.title()));
        for (rank, finding) in problem.findings.iter().enumerate().take(ANNOTATIONS) {
            let details = details.get(rank);
            let cure = details.and_then(|details| details.fixes.first()).filter(|(fix, _)| fix.failure.is_none());
            let cure = cure.map(|(fix, _)| format!(" Fix: {}.", fix.title)).unwrap_or_default();
            let text = format!("{within}Tile {}: {}{cure}", tile(level, finding), message(finding, details));
            writeln!(out, "::error file={file},title={title}::{}", data(&text))?;
        }
    }
    let text = format!("{within}{} Holds for {}.", verdict(level, problems), level.settings);
    writeln!(out, "::notice file={file},title=snagless check::{}", data(&text))
}
