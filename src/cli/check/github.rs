//! The check's result as annotations for GitHub Actions.

use std::collections::HashSet;
use std::io::{Result, Write};

use super::checked::{Checked, Naming};
use super::details::{Details, blame, message};
use super::shown::{Annotations, Shown};
use super::text::{found_by, tile, totals, verdict};
use crate::check::likely::Glance;
use crate::cli::annotation::{Annotation, MOST_SHOWN, in_turns};
use crate::cli::output::Failure;

const TITLE: &str = "snagless check";

fn about<'a>(level: &'a Shown, text: &str) -> Annotation<'a> {
    Annotation::about(&level.entry, TITLE, text)
}

/// `warning` is about the run as a whole.
pub(super) fn annotations(
    out: &mut impl Write,
    levels: &[Shown],
    failures: &[Failure],
    warning: Option<&str>,
) -> Result<()> {
    let mut failing: Vec<_> = levels.iter().filter(|level| level.words.failing > 0).collect();
    failing.sort_by_cached_key(|level| std::cmp::Reverse(level.words.failing));
    // Levels that could not be checked come first, but leave half for findings if there are that many.
    let room = (MOST_SHOWN - failing.len().min(MOST_SHOWN / 2)).min(failures.len());
    let broken = failures[..room].iter().map(|it| Annotation::of_failure(it, "could not be checked"));
    let errors: Vec<_> =
        broken.chain(in_turns(failing.iter().map(|level| titled_errors(level)))).take(MOST_SHOWN).collect();
    errors.iter().try_for_each(|error| error.write(out, "error"))?;

    let of_run = |text: String| Annotation { file: None, place: None, title: TITLE.into(), text };
    let mut said = HashSet::new();
    let of_levels = levels.iter().map(|level| warnings(level, &mut said));
    let warnings = in_turns([Vec::from_iter(warning.map(|text| of_run(text.into())))].into_iter().chain(of_levels));
    warnings.iter().try_for_each(|warning| warning.write(out, "warning"))?;

    let mut notices = Vec::from_iter((levels.len() + failures.len() > 1).then(|| of_run(totals(levels, failures))));
    let passing = levels.iter().filter(|level| level.words.failing == 0);
    let notice = |level| about(level, &level.words.annotations.notice);
    notices.extend(failing.into_iter().chain(passing).take(MOST_SHOWN - notices.len()).map(notice));
    notices.iter().try_for_each(|notice| notice.write(out, "notice"))
}

fn titled_errors(level: &Shown) -> Vec<Annotation<'_>> {
    let titled = |(title, text): &(String, String)| Annotation { title: title.clone(), ..about(level, text) };
    level.words.annotations.errors.iter().map(titled).collect()
}

/// What would be the same for every level is said only for the first.
fn warnings<'a>(level: &'a Shown, said: &mut HashSet<String>) -> Vec<Annotation<'a>> {
    let Annotations { doubts, general, .. } = &level.words.annotations;
    let general = general.iter().filter(|text| said.insert(text.lines().next().unwrap_or_default().into()));
    doubts.iter().chain(general).map(|text| about(level, text)).collect()
}

pub(super) fn of(level: &Checked) -> Annotations {
    let general = guess(level).filter(|_| !level.hides_findings()).into_iter().chain(level.warning.clone()).collect();
    Annotations { errors: errors(level), doubts: level.doubts.clone(), general, notice: notice(level) }
}

fn guess(level: &Checked) -> Option<String> {
    let line = |glance: &Glance| format!("\n--preset {}: {}", glance.preset.id, found_by(glance));
    let found = if level.hides_findings() { format!(" {}", verdict(level)) } else { String::new() };
    Some(format!("{}{found}{}", level.guess()?, level.glances.iter().map(line).collect::<String>()))
}

/// A level's problems take turns, so that each is seen.
fn errors(level: &Checked) -> Vec<(String, String)> {
    if level.naming == Naming::Nothing {
        return Vec::from_iter(guess(level).map(|text| (TITLE.into(), text)));
    }
    let problems = level.problems();
    let blamer = level.blamer();
    in_turns(problems.iter().filter(|(problem, _)| level.fails(problem.severity)).map(|(problem, details)| {
        let title = format!("{}: {}", problem.kind, problem.title());
        let of_finding = |(rank, finding)| {
            let details: Option<&Details> = details.get(rank);
            let cure = details.and_then(|details| details.fixes.first()).filter(|(fix, _)| fix.failure.is_none());
            let cure = cure.map(|(fix, _)| format!(" Fix: {}.", fix.title)).unwrap_or_default();
            let shape = blame(blamer.as_ref(), finding, details).filter(|blame| blame.id.is_some());
            let shape = shape.map(|blame| format!(" In {blame}.")).unwrap_or_default();
            let text = format!("Tile {}: {}{shape}{cure}", tile(level, finding), message(finding, details));
            (title.clone(), text)
        };
        problem.findings.iter().copied().enumerate().take(MOST_SHOWN).map(of_finding).collect()
    }))
}

fn notice(level: &Checked) -> String {
    let habits = level.report.habits().map(|habits| format!(" Its habits: {habits}.")).unwrap_or_default();
    let project = level.project_line().map(|line| format!(" Project: {line}.")).unwrap_or_default();
    let notes: String = level.report.notes().iter().map(|note| format!("\n{note}")).collect();
    format!("{} Holds for {}.{project}{habits}{notes}", verdict(level), level.settings)
}
