//! Putting levels into words, and printing them all.

use std::io::BufWriter;

use super::checked::Checked;
use super::shown::{Shown, Words};
use super::{github, json, summary, text};
use crate::check::likely;
use crate::cli::output::{self, Failure, ReportFormat as Format};

pub(super) fn words(format: Format, level: &Checked) -> std::io::Result<Words> {
    let mut words = Words {
        failing: level.failing_count(),
        accepted: level.accepted_count(),
        warning: level.walled_off.clone(),
        ..Words::default()
    };
    match format {
        Format::Text => words.text = text::of(level)?,
        Format::Json => words.json = json::of(level)?,
        Format::Github => {
            words.annotations = github::of(level);
            words.summary = summary::of(level);
        }
    }
    Ok(words)
}

/// `warning` is about the run as a whole.
pub(super) fn all(
    format: Format,
    levels: &mut [Shown],
    failures: &[Failure],
    warning: Option<&str>,
) -> anyhow::Result<()> {
    // One level is enough to choose a preset by, and the one with most findings tells them apart best.
    let unnamed = levels.iter_mut().filter_map(|level| Some((level.checked.as_mut()?, &mut level.words)));
    let unnamed = unnamed.filter(|_| format != Format::Json);
    if let Some((level, said)) = unnamed.max_by_key(|(level, _)| level.report.findings().count()) {
        level.glances = output::busy("Trying presets", |progress| likely::glances(level.report.subject(), progress));
        *said = words(format, level)?;
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    let printed = match format {
        Format::Text => text::write(&mut out, levels, failures),
        Format::Github => github::annotations(&mut out, levels, failures, warning),
        Format::Json => json::write(&mut out, levels, failures),
    };
    output::finish_report(printed, &mut out)?;
    let summary = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| format == Format::Github && !path.is_empty());
    summary.map_or(Ok(()), |path| summary::append(path.as_ref(), levels, failures))
}
