//! `snagless check`: every level named, searched for faults.

mod json;
mod text;

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::flags::LevelFlags;
use super::{Outcome, output};
use crate::check::fixes::{Change, Fix};
use crate::check::process::ProcessEngine;
use crate::check::{Finding, Odds, Problem, Progress, Report, Subject};
use crate::collision::map::CollisionMap;
use crate::format::{self, Entry};
use crate::level::bake::bake_something;
use crate::level::{Accepted, ExportTarget};

/// Findings per level whose odds and fixes are worked out, under our own solvers and under an embedded engine. Each
/// takes many times the probes that found it.
const DETAILED: [usize; 2] = [100, 12];

/// Stretches up to which a level is checked again for each fix, to say what the fix does to the whole of it.
const SMALL_LEVEL: [usize; 2] = [4000, 40];

#[derive(clap::Args)]
pub struct Args {
    /// Levels, LDtk projects, scenarios or folders
    #[arg(value_name = "LEVEL", required = true)]
    paths: Vec<PathBuf>,
    /// Probe your own physics: a program that answers runs with traces in JSON Lines
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// `github` prints annotations for GitHub Actions
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// How many findings of each level get their odds and fixes worked out [default: the likeliest of each problem, and
    /// in JSON 100, or 12 with an embedded engine]
    #[arg(long, value_name = "N")]
    details: Option<usize>,
    #[command(flatten)]
    flags: LevelFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Github,
}

/// One level's result.
struct Checked {
    entry: Entry,
    report: Report,
    accepted: Vec<Accepted>,
    /// The solver or engine, body and speeds that the verdict holds for.
    settings: String,
}

/// What is worked out only for the findings that are shown.
struct Details {
    odds: Option<Odds>,
    /// Each with the findings that the whole level has once it is made, if that was counted.
    fixes: Vec<(Fix, Option<usize>)>,
}

/// A problem, with details for its first findings.
type Detailed<'a> = (Problem<'a>, Vec<Details>);

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut failures = Vec::new();
    let entries: Vec<_> = args
        .paths
        .iter()
        .filter_map(|path| args.flags.entries(path).map_err(|error| failures.push(error)).ok())
        .flatten()
        .collect();
    let levels: Vec<_> = entries
        .into_iter()
        .filter_map(|entry| check(&args, entry).map_err(|error| failures.push(error)).ok())
        .collect();
    if levels.is_empty() && failures.len() == 1 {
        return Err(failures.remove(0));
    }
    let results: Vec<_> =
        levels.iter().map(|level| (level, output::busy("Trying fixes", || level.problems(&args)))).collect();
    let mut out = BufWriter::new(std::io::stdout().lock());
    let printed = match args.format {
        Format::Text => results.iter().try_for_each(|(level, problems)| text::summary(&mut out, level, problems)),
        Format::Github => results.iter().try_for_each(|(level, problems)| text::annotations(&mut out, level, problems)),
        Format::Json => json::write(&mut out, &results),
    };
    // A build that pipes this into `head` still needs the verdict.
    if let Err(error) = printed.and_then(|()| out.flush())
        && error.kind() != std::io::ErrorKind::BrokenPipe
    {
        return Err(error.into());
    }
    if !failures.is_empty() {
        failures.iter().for_each(output::error);
        bail!("{} of {} could not be checked", failures.len(), failures.len() + levels.len());
    }
    Ok(if results.iter().all(|(_, problems)| problems.is_empty()) { Outcome::Done } else { Outcome::FoundSomething })
}

fn check(args: &Args, entry: Entry) -> anyhow::Result<Checked> {
    let (level, label) = (args.flags.open_entry(&entry)?.level, output::label(&entry));
    let subject = Subject::of(&level, bake_something(&level).map_err(|cause| anyhow!("{label}: {cause}"))?);
    let physics = subject.physics;
    let (report, solver) = match &args.engine {
        Some(command) => {
            let target = ExportTarget { geometry: Some(physics.geometry), ..ExportTarget::default() };
            let map = CollisionMap::try_from(format::export::collision_map(&level, &subject.terrain, &target)?)
                .map_err(anyhow::Error::msg)?;
            let report = with_bar(&label, |progress| {
                Report::with_engine(subject, &map, &mut ProcessEngine::new(command), progress)
            });
            (report, format!("your engine on {} at {} Hz", physics.geometry, physics.hz))
        }
        None => (with_bar(&label, |progress| Report::new(subject, progress)), physics.to_string()),
    };
    let settings = format!("{solver}; {}", physics.describe_player());
    Ok(Checked { report: report.context(label)?, entry, accepted: level.accepted, settings })
}

/// Does the work with a progress bar on standard error, if that is a terminal.
fn with_bar<T>(label: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let (progress, bar) = (Progress::default(), ProgressBar::new(1000).with_message(label.to_owned()));
    bar.set_style(
        ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar()),
    );
    let (working, finished) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let (progress, bar) = (&progress, &bar);
        scope.spawn(move || {
            while finished.recv_timeout(Duration::from_millis(100)) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                bar.set_position((progress.fraction() * 1000.0) as u64);
            }
            bar.finish_and_clear();
        });
        let result = work(progress);
        drop(working);
        result
    })
}

impl Checked {
    fn stands(&self, finding: &Finding) -> bool {
        !self.accepted.iter().any(|accepted| accepted.covers(finding))
    }

    fn accepted_count(&self) -> usize {
        self.report.findings().filter(|finding| !self.stands(finding)).count()
    }

    fn problems(&self, args: &Args) -> Vec<Detailed<'_>> {
        let problems = self.report.problems(|finding| self.stands(finding));
        let costly = usize::from(self.report.subject().physics.solver.is_embedded());
        let wanted = args.details.unwrap_or(if args.format == Format::Json {
            DETAILED[costly].max(problems.len())
        } else {
            problems.len()
        });
        // The problems take turns, so that one with many findings cannot use up the allowance.
        let ranks = problems
            .iter()
            .enumerate()
            .flat_map(|(index, problem)| (0..problem.findings.len().min(wanted)).map(move |rank| (rank, index)));
        let mut chosen: Vec<_> = ranks.collect();
        chosen.sort_unstable();
        chosen.truncate(wanted);
        let work_out = |&(rank, index): &(usize, usize)| {
            let finding = problems[index].findings[rank];
            (self.report.odds(finding), self.report.fixes(finding))
        };
        let worked_out: Vec<_> = chosen.par_iter().map(work_out).collect();

        let mut counted: Vec<(Change, Option<usize>)> = Vec::new();
        let mut detailed: Vec<Detailed> = problems.into_iter().map(|problem| (problem, Vec::new())).collect();
        for (&(rank, index), (odds, fixes)) in chosen.iter().zip(worked_out) {
            let with_count = |fix: Fix| {
                let known = |counted: &[(Change, Option<usize>)]| {
                    counted.iter().find(|(change, _)| *change == fix.change).map(|entry| entry.1)
                };
                if fix.failure.is_none()
                    && rank == 0
                    && self.report.checked() <= SMALL_LEVEL[costly]
                    && known(&counted).is_none()
                {
                    let after = self.report.after(&fix.change, &Progress::default()).ok();
                    counted.push((
                        fix.change,
                        after.map(|report| report.findings().filter(|finding| self.stands(finding)).count()),
                    ));
                }
                let count = known(&counted).flatten();
                (fix, count)
            };
            detailed[index].1.push(Details { odds, fixes: fixes.into_iter().map(with_count).collect() });
        }
        detailed
    }
}

/// The finding's sentence, and its odds if they were worked out.
fn message(finding: &Finding, details: Option<&Details>) -> String {
    details.and_then(|details| details.odds.as_ref()).map_or(finding.to_string(), |odds| format!("{finding} {odds}."))
}
