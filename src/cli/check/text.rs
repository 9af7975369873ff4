//! The check's result for people.

use std::io::{Result, Write};

use console::style;

use super::checked::{Checked, Naming};
use super::details::{Details, blame, message};
use super::shown::Shown;
use crate::check::likely::Glance;
use crate::check::{Finding, Problem, Severity};
use crate::cli::output::{self, Failure};
use crate::plural::counted;

/// Places listed under a problem in the summary.
const PLACES: usize = 5;

/// The solid tile behind the point where the finding was seen.
pub(super) fn tile(level: &Checked, finding: &Finding) -> String {
    level.atlas.tile(finding.at() - finding.face().normal * 0.5)
}

fn total<'a>(problems: impl IntoIterator<Item = &'a (Problem<'a>, &'a [Details])>) -> usize {
    problems.into_iter().map(|(problem, _)| problem.findings.len()).sum()
}

/// The kinds in some problems, each once.
fn kinds(problems: &[(Problem, &[Details])]) -> String {
    let kinds: std::collections::BTreeSet<_> = problems.iter().map(|(problem, _)| problem.kind).collect();
    kinds.into_iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")
}

pub(super) fn verdict(level: &Checked) -> String {
    let (failing, folded): (Vec<_>, Vec<_>) =
        level.problems().into_iter().partition(|(one, _)| level.fails(one.severity));
    let found = match (total(&failing), level.naming) {
        (0, _) if !folded.is_empty() => "No faults".into(),
        (0, _) => "No findings".into(),
        (total, Naming::Nothing) => format!("{} under the guess ({})", counted(total, "finding"), kinds(&failing)),
        (total, _) => format!("{} in {}", counted(total, "finding"), counted(failing.len(), "problem")),
    };
    let minor = (!folded.is_empty())
        .then(|| format!(", {} minor ({}; --fail-on minor lists them)", total(&folded), kinds(&folded)));
    let accepted =
        Some(level.accepted_count()).filter(|&accepted| accepted > 0).map(|accepted| format!(", {accepted} accepted"));
    format!(
        "{found}{}{}. {} of surface checked; {} left out as outside or walled off.",
        minor.unwrap_or_default(),
        accepted.unwrap_or_default(),
        counted(level.report.checked(), "stretch"),
        level.report.left_out().count(),
    )
}

/// What a preset finds.
pub(super) fn found_by(Glance { faults, kinds, one_in, .. }: &Glance) -> String {
    let kinds: Vec<_> = kinds.iter().map(|kind| kind.name()).collect();
    let found =
        if *faults == 0 { "no faults".into() } else { format!("{} ({})", counted(*faults, "fault"), kinds.join(", ")) };
    if *one_in > 1 { format!("{found}, trying 1 stretch in {one_in}") } else { found }
}

pub(super) fn of(level: &Checked) -> Result<String> {
    let mut text = Vec::new();
    summary(&mut text, level)?;
    Ok(String::from_utf8_lossy(&text).into())
}

pub(super) fn write(out: &mut impl Write, levels: &[Shown], failures: &[Failure]) -> Result<()> {
    levels.iter().try_for_each(|level| out.write_all(level.words.text.as_bytes()))?;
    if levels.len() + failures.len() > 1 {
        writeln!(out, "\n{}", style(totals(levels, failures)).bold())
    } else {
        Ok(())
    }
}

fn summary(out: &mut impl Write, level: &Checked) -> Result<()> {
    writeln!(out, "{}", style(output::label(&level.entry)).bold())?;
    let guess = level.guess();
    guess.iter().try_for_each(|guess| writeln!(out, "  {}", style(guess).yellow()))?;
    writeln!(out, "  {}", style(&level.settings).dim())?;
    level.project_line().iter().try_for_each(|line| writeln!(out, "  {} {line}", style("project:").cyan()))?;
    level.report.habits().iter().try_for_each(|habits| writeln!(out, "  {} {habits}", style("habits:").cyan()))?;
    level.nearest.iter().try_for_each(|nearest| writeln!(out, "  {} {nearest}", style("nearest preset:").cyan()))?;
    for note in level.notes().iter().filter(|note| Some(*note) != guess.as_ref()) {
        writeln!(out, "  {} {note}", style("note:").cyan())?;
    }
    let problems = level.problems();
    let failing: Vec<_> = problems.iter().filter(|(problem, _)| level.fails(problem.severity)).collect();
    if level.naming == Naming::Nothing {
        presets(out, &level.glances)?;
    } else {
        failing.iter().try_for_each(|(one, details)| problem(out, level, one, details.first(), total(&problems)))?;
    }
    let verdict = style(verdict(level));
    match (failing.is_empty(), level.glances.is_empty()) {
        (true, true) => writeln!(out, "  {}", verdict.green()),
        _ => writeln!(out, "\n  {verdict}"),
    }
}

fn presets(out: &mut impl Write, glances: &[Glance]) -> Result<()> {
    let width = glances.iter().map(|glance| glance.preset.id.len()).max().unwrap_or(0);
    for (index, glance) in glances.iter().enumerate() {
        let gap = if index == 0 { "\n" } else { "" };
        writeln!(out, "{gap}  --preset {:width$}  {}", glance.preset.id, found_by(glance))?;
    }
    Ok(())
}

/// `findings` are those of the whole level.
fn problem(
    out: &mut impl Write,
    level: &Checked,
    problem: &Problem,
    details: Option<&Details>,
    findings: usize,
) -> Result<()> {
    let name = problem.cause.map_or(problem.kind.to_string(), |cause| format!("{}, {cause}", problem.kind));
    let first = problem.findings[0];
    let places =
        if first.is_habit() { "anywhere in the level".into() } else { counted(problem.findings.len(), "place") };
    match problem.severity {
        Severity::Minor => writeln!(out, "\n  {} ({name}, minor): {places}", style(problem.title()).yellow().bold()),
        _ => writeln!(out, "\n  {} ({name}): {places}", style(problem.title()).red().bold()),
    }?;
    writeln!(out, "    {}", message(first, details))?;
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
    let blamer = level.blamer();
    let of_first = blame(blamer.as_ref(), first, details);
    let others = problem.findings.iter().take(PLACES).skip(1).filter_map(|it| blame(blamer.as_ref(), it, None));
    let mut shapes = Vec::new();
    // The places name the cells already, so after the first only shapes are worth a line.
    for blame in of_first.into_iter().chain(others.filter(|blame| blame.id.is_some())) {
        if !shapes.contains(&blame.id) {
            shapes.push(blame.id);
            writeln!(out, "    In {blame}")?;
        }
    }
    for (fix, after) in details.into_iter().flat_map(|details| &details.fixes) {
        let effect = after.map(|after| format!(" ({} to {after})", counted(findings, "finding"))).unwrap_or_default();
        match &fix.failure {
            None => writeln!(out, "    {}    {}{effect}. {}", style("fix").green(), fix.title, fix.advice),
            Some(why) => writeln!(out, "    {} {}. {why}", style("no fix").yellow(), fix.title),
        }?;
    }
    Ok(())
}

/// One sentence for all the levels.
pub(super) fn totals(levels: &[Shown], failures: &[Failure]) -> String {
    let findings: usize = levels.iter().map(|level| level.words.failing).sum();
    let failing = levels.iter().filter(|level| level.words.failing > 0).count();
    let found = match findings {
        0 => format!("No faults in {}", counted(levels.len(), "level")),
        _ => format!("{} in {failing} of {}", counted(findings, "finding"), counted(levels.len(), "level")),
    };
    let accepted = Some(levels.iter().map(|level| level.words.accepted).sum::<usize>()).filter(|&count| count > 0);
    let accepted = accepted.map(|count| format!(", {count} accepted")).unwrap_or_default();
    let broken = if failures.is_empty() { String::new() } else { format!("; {} could not be checked", failures.len()) };
    format!("{found}{accepted}{broken}.")
}
