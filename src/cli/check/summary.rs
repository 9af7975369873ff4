//! The whole result as Markdown tables, for the summary of a GitHub job.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

use super::checked::Checked;
use super::details::message;
use super::text::{tile, totals, verdict};
use crate::cli::output::{self, Failure};

/// GitHub drops a step's whole summary if it passes 1 MiB.
const MOST_BYTES: usize = 1_000_000;

/// Names come from users, and must stay text in their own cell.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' | '$' | '@' | '#' => format!("\\{letter}"),
        _ if letter.is_control() => " ".into(),
        _ => letter.into(),
    };
    text.chars().map(escape).collect()
}

fn row<const N: usize>(cells: [&str; N]) -> String {
    format!("| {} |\n", cells.map(escaped).join(" | "))
}

fn lines<'a>(levels: &'a [Checked], failures: &'a [Failure]) -> impl Iterator<Item = String> + 'a {
    let head = format!(
        "## Snagless\n\n{}\n\n| Level | Verdict | Holds for | Warnings |\n|---|---|---|---|\n",
        totals(levels, failures)
    );
    let broken = failures
        .iter()
        .map(|it| row([&it.path.to_string_lossy(), &format!("Could not be checked: {:#}", it.error), "", ""]));
    let verdicts = levels.iter().map(|level| {
        let project = level.project_line().map(|line| format!(". Project: {line}")).unwrap_or_default();
        let warnings: Vec<_> = level.doubts.iter().cloned().chain(level.notes()).collect();
        row([
            &output::label(&level.entry),
            &verdict(level),
            &format!("{}{project}", level.settings),
            &warnings.join(" "),
        ])
    });
    let of_level = |level: &'a Checked| {
        let failing = level.problems().into_iter().filter(|(problem, _)| level.fails(problem.severity));
        failing.flat_map(move |(problem, details)| {
            let name = problem.cause.map_or(problem.kind.to_string(), |cause| format!("{}, {cause}", problem.kind));
            problem.findings.into_iter().enumerate().map(move |(rank, finding)| {
                row([&output::label(&level.entry), &tile(level, finding), &name, &message(finding, details.get(rank))])
            })
        })
    };
    let has_findings = levels.iter().any(|level| level.failing_count() > 0);
    let second_head = has_findings.then(|| "\n| Level | Tile | Kind | Finding |\n|---|---|---|---|\n".into());
    [head].into_iter().chain(broken).chain(verdicts).chain(second_head).chain(levels.iter().flat_map(of_level))
}

/// Adds to the file, which earlier commands of the step may have begun.
pub(super) fn append(path: &Path, levels: &[Checked], failures: &[Failure]) -> anyhow::Result<()> {
    let room = MOST_BYTES.saturating_sub(path.metadata().map_or(0, |about| about.len() as usize));
    let mut text = String::new();
    for line in lines(levels, failures) {
        if text.len() + line.len() > room {
            text += "\nGitHub has no room for the rest. `snagless check --format json` lists every finding.\n";
            break;
        }
        text += &line;
    }
    let file = std::fs::OpenOptions::new().create(true).append(true).open(path);
    file.and_then(|mut file| writeln!(file, "{text}"))
        .with_context(|| format!("{}: could not write the job summary", path.display()))
}
