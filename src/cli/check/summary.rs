//! The whole result as Markdown tables, for the summary of a GitHub job.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

use super::checked::Checked;
use super::details::message;
use super::shown::{Rows, Shown};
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

pub(super) fn of(level: &Checked) -> Rows {
    let label = &output::label(&level.entry);
    let project = level.project_line().map(|line| format!(". Project: {line}")).unwrap_or_default();
    let warnings: Vec<_> = level.doubts.iter().cloned().chain(level.notes()).collect();
    let failing = level.problems().into_iter().filter(|(problem, _)| level.fails(problem.severity));
    let findings = failing.flat_map(|(problem, details)| {
        let name = problem.cause.map_or(problem.kind.to_string(), |cause| format!("{}, {cause}", problem.kind));
        let ranked = problem.findings.into_iter().enumerate();
        ranked.map(move |(rank, finding)| {
            row([label, &tile(level, finding), &name, &message(finding, details.get(rank))])
        })
    });
    let mut bytes = 0;
    let may_fit = |row: &String| {
        bytes += row.len();
        bytes - row.len() <= MOST_BYTES
    };
    Rows {
        verdict: row([label, &verdict(level), &format!("{}{project}", level.settings), &warnings.join(" ")]),
        findings: findings.take_while(may_fit).collect(),
    }
}

fn lines<'a>(levels: &'a [Shown], failures: &'a [Failure]) -> impl Iterator<Item = String> + 'a {
    let head = format!(
        "## Snagless\n\n{}\n\n| Level | Verdict | Holds for | Warnings |\n|---|---|---|---|\n",
        totals(levels, failures)
    );
    let broken = failures
        .iter()
        .map(|it| row([&it.path.to_string_lossy(), &format!("Could not be checked: {:#}", it.error), "", ""]));
    let verdicts = levels.iter().map(|level| level.words.summary.verdict.clone());
    let has_findings = levels.iter().any(|level| level.words.failing > 0);
    let second_head = has_findings.then(|| "\n| Level | Tile | Kind | Finding |\n|---|---|---|---|\n".into());
    let findings = levels.iter().flat_map(|level| level.words.summary.findings.iter().cloned());
    [head].into_iter().chain(broken).chain(verdicts).chain(second_head).chain(findings)
}

/// Adds to the file, which earlier commands of the step may have begun.
pub(super) fn append(path: &Path, levels: &[Shown], failures: &[Failure]) -> anyhow::Result<()> {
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
