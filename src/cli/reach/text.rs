//! The search's result for people, and as annotations for GitHub Actions.

use std::io::{Result, Write};

use console::style;

use super::searched::Searched;
use crate::cli::annotation::{Annotation, MOST_SHOWN, in_turns};
use crate::cli::output::{self, Failure};
use crate::collision::ObjectRole;
use crate::plural::counted;
use crate::reach::Flaw;

/// Lines of one kind that a level gets.
const MOST_LISTED: usize = 20;

const TITLE: &str = "snagless reach";

fn totals(levels: &[Searched], failures: &[Failure]) -> String {
    let failing = levels.iter().filter(|level| level.failing_count() > 0).count();
    let finishable = levels.iter().filter(|level| level.reach.is_finishable()).count();
    let broken =
        if failures.is_empty() { String::new() } else { format!("; {} could not be searched", failures.len()) };
    let failing =
        if failing == 0 { String::new() } else { format!("; {failing} with a trap or something out of reach") };
    let with_goal = levels.iter().filter(|level| level.with_role(ObjectRole::Goal).next().is_some()).count();
    let finished = format!("{finishable} of {} can be finished", counted(with_goal, "level"));
    let verdict = match levels.len() - with_goal {
        0 => finished,
        all if with_goal == 0 => format!("{} searched, with no goal to reach", counted(all, "level")),
        others => format!("{finished}, leaving out {others} with no goal"),
    };
    format!("{verdict}{failing}{broken}.")
}

/// The targets that are reached only in a solver that stood in for the level's.
fn unproved(level: &Searched) -> impl Iterator<Item = String> {
    let doubtful = level.targets.iter().filter(|outcome| outcome.proof.as_ref().is_some_and(|proof| !proof.is_own));
    doubtful.filter_map(|outcome| level.success(outcome))
}

pub fn write(out: &mut impl Write, levels: &[Searched], failures: &[Failure]) -> Result<()> {
    for level in levels {
        writeln!(out, "{}", style(output::label(&level.entry)).bold())?;
        writeln!(out, "  {}", style(level.settings()).dim())?;
        level.notes.iter().try_for_each(|note| writeln!(out, "  {} {note}", style("note:").cyan()))?;
        let goals = level.with_role(ObjectRole::Goal);
        let proved = goals.filter(|goal| goal.proof.as_ref().is_some_and(|proof| proof.is_own));
        let flaws = level.flaws();
        let those = |is_minor: bool| flaws.iter().filter(move |it| it.0.is_minor() == is_minor).map(|it| it.1.clone());
        let lists: [(_, Vec<_>); 4] = [
            (style("ok").green(), proved.filter_map(|goal| level.success(goal)).collect()),
            (style("unproved").yellow(), unproved(level).collect()),
            (style("fails").red(), those(false).collect()),
            (style("minor").yellow(), those(true).collect()),
        ];
        for (word, lines) in lists {
            lines.iter().take(MOST_LISTED).try_for_each(|line| writeln!(out, "  {word} {line}"))?;
            if lines.len() > MOST_LISTED {
                writeln!(out, "  {word} And {} more, which --format json lists.", lines.len() - MOST_LISTED)?;
            }
        }
        let verdict = style(level.verdict());
        writeln!(out, "  {}", if level.failing_count() == 0 { verdict.green() } else { verdict })?;
    }
    if levels.len() + failures.len() > 1 {
        writeln!(out, "\n{}", style(totals(levels, failures)).bold())?;
    }
    let has_doubt =
        |level: &Searched| Flaw::all_in(&level.reach).next().is_some() || !level.reach.unreached().is_empty();
    levels.iter().any(has_doubt).then(Searched::caveat).iter().try_for_each(|it| writeln!(out, "{}", style(it).dim()))
}

pub fn annotations(out: &mut impl Write, levels: &[Searched], failures: &[Failure]) -> Result<()> {
    let of_flaws = |level, is_minor: bool| {
        let flaws = Searched::flaws(level).into_iter().filter(|(flaw, _)| flaw.is_minor() == is_minor);
        let title = |flaw| if matches!(flaw, Flaw::Trap(_)) { "trap" } else { "not reached" };
        flaws.map(|(flaw, text)| Annotation::about(&level.entry, title(flaw), &text)).collect::<Vec<_>>()
    };
    let broken = failures.iter().map(|failure| Annotation::of_failure(failure, "could not be searched")).collect();
    let errors = in_turns([broken].into_iter().chain(levels.iter().map(|level| of_flaws(level, false))));
    errors.iter().try_for_each(|error| error.write(out, "error"))?;
    let warnings = in_turns(levels.iter().map(|level| {
        unproved(level).map(|text| Annotation::about(&level.entry, TITLE, &text)).chain(of_flaws(level, true)).collect()
    }));
    warnings.iter().try_for_each(|warning| warning.write(out, "warning"))?;
    let summary = format!("{} {}", totals(levels, failures), Searched::caveat());
    Annotation { file: None, place: None, title: TITLE.into(), text: summary }.write(out, "notice")?;
    levels.iter().take(MOST_SHOWN - 1).try_for_each(|level| {
        let notes: String = level.notes.iter().map(|note| format!("\n{note}")).collect();
        let text = format!("{} Holds for {}.{notes}", level.verdict(), level.settings());
        Annotation::about(&level.entry, TITLE, &text).write(out, "notice")
    })
}
