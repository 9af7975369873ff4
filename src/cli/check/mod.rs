//! `snagless check`: every level named, searched for faults.

mod checked;
mod details;
mod github;
mod json;
mod text;
mod versions;

use std::cell::RefCell;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{anyhow, bail};

use self::checked::{Checked, Naming};
use self::details::Wanted;
use super::flags::{LevelFlags, PhysicsFlags};
use super::output::{self, Outcome};
use super::probing::{ProbeFlags, played_by};
use crate::check::{Severity, SharedEngine, likely};
use crate::format::{Entry, Opened};
use crate::level::bake::bake_something;

#[derive(clap::Args)]
pub struct Args {
    /// Levels, LDtk projects, scenarios or folders
    #[arg(value_name = "LEVEL", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    probing: ProbeFlags,
    /// The least that fails the build
    #[arg(long, value_name = "fault|minor", default_value = "fault")]
    fail_on: Severity,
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
    let mut levels: Vec<_> = entries
        .into_iter()
        .filter_map(|entry| check(&args, entry).map_err(|error| failures.push(error)).ok())
        .collect();
    if levels.is_empty() && failures.len() == 1 {
        return Err(failures.remove(0));
    }
    // One level is enough to choose a preset by, and the one with most findings tells them apart best.
    let unnamed = levels.iter_mut().filter(|level| level.naming == Naming::Nothing && args.format != Format::Json);
    if let Some(level) = unnamed.max_by_key(|level| level.report.findings().count()) {
        level.glances = output::busy("Trying presets", |progress| likely::glances(level.report.subject(), progress));
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    let printed = match args.format {
        Format::Text => levels.iter().try_for_each(|level| text::summary(&mut out, level)),
        Format::Github => levels.iter().try_for_each(|level| github::annotations(&mut out, level)),
        Format::Json => json::write(&mut out, &levels),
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
    let fails = |level: &Checked| level.report.findings().any(|one| level.fails(one.severity()) && level.stands(one));
    Ok(if levels.iter().any(fails) { Outcome::FoundSomething } else { Outcome::Done })
}

fn check(args: &Args, entry: Entry) -> anyhow::Result<Checked> {
    let opened = args.flags.open_entry(&entry)?;
    let naming = naming(args, &opened);
    let level = opened.level;
    let label = output::label(&entry);
    let terrain = bake_something(&level).map_err(|cause| anyhow!("{label}: {cause}"))?;
    let (report, mut engine) = args.probing.check(&label, &level, terrain)?;
    let spike = args.probing.spike.map(|seconds| format!(", one frame of {seconds} s")).unwrap_or_default();
    let physics = report.subject().physics;
    let is_ours = !report.is_foreign();
    let mut checked = Checked {
        warning: is_ours.then(|| versions::warning(&physics, &entry.path)).flatten(),
        settings: format!("{}; {}{spike}", played_by(&report), physics.describe_player()),
        nearest: report.is_foreign().then(|| output::busy("Comparing presets", |_| report.nearest_preset())).flatten(),
        report,
        entry,
        accepted: level.accepted,
        fails_on: args.fail_on,
        naming,
        glances: Vec::new(),
        details: Vec::new(),
    };
    let wanted = match (args.details, args.format) {
        (Some(count), _) => Wanted::Count(count),
        (None, Format::Json) => Wanted::Many,
        (None, _) => Wanted::OnePerProblem,
    };
    let mut problems = checked.report.problems(|finding| checked.stands(finding));
    // What is not listed needs no details.
    problems.retain(|problem| {
        args.format == Format::Json || (checked.fails(problem.severity) && naming != Naming::Nothing)
    });
    let engine = engine.as_mut().map(RefCell::new);
    let engine = engine.as_ref().map(|engine| engine as &dyn SharedEngine);
    checked.details = output::busy("Trying fixes", |_| {
        details::of(&checked.report, engine, &problems, wanted, |one| checked.stands(one))
    });
    Ok(checked)
}

fn naming(args: &Args, opened: &Opened) -> Naming {
    let PhysicsFlags { preset, solver, geometry, ref set, substeps, .. } = args.flags.physics;
    match () {
        () if !opened.guessed_physics || preset.is_some() || solver.is_some() || args.probing.engine.is_some() => {
            Naming::Named
        }
        () if geometry.is_some() || substeps.is_some() || !set.is_empty() || args.details.is_some() => Naming::InPart,
        () => Naming::Nothing,
    }
}
