//! `snagless check`: every level named, searched for faults.

mod checked;
mod details;
mod json;
mod text;

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail};

use self::checked::Checked;
use self::details::Wanted;
use super::flags::LevelFlags;
use super::output::{self, Outcome};
use crate::check::process::ProcessEngine;
use crate::check::{Report, Subject};
use crate::collision::map::CollisionMap;
use crate::format::{self, Entry};
use crate::level::ExportTarget;
use crate::level::bake::bake_something;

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
    let wanted = match (args.details, args.format) {
        (Some(count), _) => Wanted::Count(count),
        (None, Format::Json) => Wanted::Many,
        (None, _) => Wanted::OnePerProblem,
    };
    let results: Vec<_> =
        levels.iter().map(|level| (level, output::busy("Trying fixes", |_| details::of(level, wanted)))).collect();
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
    let level = args.flags.open_entry(&entry)?.level;
    let label = output::label(&entry);
    let subject = Subject::of(&level, bake_something(&level).map_err(|cause| anyhow!("{label}: {cause}"))?);
    let physics = subject.physics;
    let (report, solver) = match &args.engine {
        Some(command) => {
            let target = ExportTarget { geometry: Some(physics.geometry), ..ExportTarget::default() };
            let map = CollisionMap::try_from(format::export::collision_map(&level, &subject.terrain, &target)?)?;
            let report = output::busy(&label, |progress| {
                Report::with_engine(subject, &map, &mut ProcessEngine::new(command), progress)
            });
            (report, format!("your engine on {} at {} Hz", physics.geometry, physics.hz))
        }
        None => (output::busy(&label, |progress| Report::new(subject, progress)), physics.to_string()),
    };
    let settings = format!("{solver}; {}", physics.describe_player());
    Ok(Checked { report: report.context(label)?, entry, accepted: level.accepted, settings })
}
