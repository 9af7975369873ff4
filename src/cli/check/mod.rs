//! `snagless check`: every level named, searched for faults.

mod checked;
mod details;
mod diff;
mod github;
mod json;
mod mend;
mod summary;
mod text;
pub(super) mod versions;

use std::cell::RefCell;
use std::io::BufWriter;
use std::path::PathBuf;

use self::checked::{Checked, Naming};
use self::details::Wanted;
use self::mend::{Made, Mender};
use super::accepting::{self, Found, Scope};
use super::flags::{LevelFlags, PhysicsFlags};
use super::opener::Opener;
use super::output::{self, Failure, Outcome, ReportFormat as Format};
use super::places::{Listed, WorldFlag};
use super::probing::{ProbeFlags, played_by};
use crate::check::{Baseline, Severity, SharedEngine, likely};
use crate::format::{self, Opened};
use crate::level::{Accepted, InProject};
use crate::plural::counted;
use crate::reach::ranking;

#[derive(clap::Args)]
pub struct Args {
    /// Levels, LDtk projects, Godot scenes, Tiled worlds, scenarios or folders [default: the levels of the project in or above this folder]
    #[arg(value_name = "LEVEL")]
    paths: Vec<PathBuf>,
    /// Record today's findings in the project, so that only new ones fail a build
    #[arg(long, value_name = "REASON", conflicts_with_all = ["format", "details", "fail_on"])]
    accept: Option<String>,
    /// Print, as a unified diff, the proved fixes that move the vertices of a level's own shapes; exits 1 if there are any
    #[arg(long, conflicts_with_all = ["accept", "fix", "format", "details", "fail_on", "world"])]
    diff: bool,
    /// Make those fixes in the files that define the shapes, and then report what is left
    #[arg(long, conflicts_with_all = ["accept", "world"])]
    fix: bool,
    #[command(flatten)]
    probing: ProbeFlags,
    /// The least that fails the build
    #[arg(long, value_name = "fault|minor", default_value = "fault")]
    fail_on: Severity,
    /// `github` prints annotations for GitHub Actions, and writes the job summary
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// How many findings of each level get their odds and fixes worked out [default: the likeliest of each problem, and
    /// in JSON 100, or 12 with an embedded engine]
    #[arg(long, value_name = "N")]
    details: Option<usize>,
    #[command(flatten)]
    world: WorldFlag,
    #[command(flatten)]
    flags: LevelFlags,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut failures = Vec::new();
    let mut places = args.world.all(&args.flags, &args.paths, &mut failures)?;
    if args.diff || args.fix {
        let outcome = mend(&args, &places, &mut failures)?;
        if args.diff {
            let mended = places.len().saturating_sub(failures.len());
            return output::require_all(failures, mended, "checked").map(|()| outcome);
        }
        // A listing keeps the files that it has parsed.
        failures.clear();
        places = args.world.all(&args.flags, &args.paths, &mut failures)?;
    }
    args.accept.iter().try_for_each(|reason| accepting::require_projects(reason, &places))?;
    let mut opener = Opener::new(&args.flags);
    let mut levels = Vec::new();
    for listed in places {
        match check(&args, &mut opener, &listed) {
            Ok(level) => levels.push(level),
            Err(error) => failures.push(Failure { path: listed.entry.path, error }),
        }
    }
    let is_whole_project = args.paths.is_empty() && args.flags.level.is_none() && failures.is_empty();
    let warning = if is_whole_project { opener.finish_project() } else { opener.finish() };
    let is_lone_failure = levels.is_empty() && failures.len() == 1;
    match &args.accept {
        Some(reason) => {
            let has_flags = args.flags.changes_verdicts() || args.probing.changes_verdicts() || args.world.world;
            let scope = if is_whole_project { Scope::Project } else { Scope::Levels };
            accept(&levels, reason.trim(), if has_flags { Scope::OtherSettings } else { scope })?;
        }
        None if is_lone_failure && args.format != Format::Github => {}
        None => print(&args, &mut levels, &failures, warning.as_deref())?,
    }
    output::require_all(failures, levels.len(), "checked")?;
    let fails = args.accept.is_none() && levels.iter().any(|level| level.failing_count() > 0);
    Ok(if fails { Outcome::FoundSomething } else { Outcome::Done })
}

/// Prints or writes the fixes, and names each on standard error.
fn mend(args: &Args, places: &[Listed], failures: &mut Vec<Failure>) -> anyhow::Result<Outcome> {
    let entries: Vec<_> = places.iter().map(|listed| listed.entry.clone()).collect();
    let mut mender = Mender::new(&args.flags, &args.probing, &entries);
    for (index, entry) in entries.iter().enumerate() {
        match mender.mend(index) {
            Err(error) if args.diff => failures.push(Failure { path: entry.path.clone(), error }),
            Err(error) => output::warn(format_args!("not fixed: {error:#}")),
            Ok(()) => {}
        }
    }
    if args.diff {
        let mut out = BufWriter::new(std::io::stdout().lock());
        output::finish_report(diff::write(&mut out, &mender.drafts), &mut out)?;
    } else {
        format::write_drafts(&mender.drafts)?;
    }
    let verb = if args.diff { "would fix" } else { "fixed" };
    mender.made.iter().for_each(|Made { kind, blame }| output::note(format_args!("{verb} a {kind} at {blame}")));
    let files = counted(mender.drafts.iter().count(), "file");
    output::note(format_args!("{verb} {} in {files}", counted(mender.made.len(), "shape")));
    Ok(if mender.made.is_empty() { Outcome::Done } else { Outcome::FoundSomething })
}

fn accept(levels: &[Checked], reason: &str, scope: Scope) -> anyhow::Result<()> {
    let found = levels.iter().flat_map(|Checked { report, baseline, atlas, .. }| {
        let entry = |finding| (baseline.covering(finding), Accepted::new(finding, &report.subject().terrain, reason));
        Found::in_rooms(atlas, scope, report.findings().map(entry))
    });
    accepting::record(found.collect(), scope, |old| !old.is_of_reach())?;
    levels.iter().find_map(Checked::guess).iter().for_each(output::warn);
    Ok(())
}

/// `warning` is about the run as a whole.
fn print(args: &Args, levels: &mut [Checked], failures: &[Failure], warning: Option<&str>) -> anyhow::Result<()> {
    // One level is enough to choose a preset by, and the one with most findings tells them apart best.
    let unnamed = levels.iter_mut().filter(|level| level.naming == Naming::Nothing && args.format != Format::Json);
    if let Some(level) = unnamed.max_by_key(|level| level.report.findings().count()) {
        level.glances = output::busy("Trying presets", |progress| likely::glances(level.report.subject(), progress));
    }
    let mut out = BufWriter::new(std::io::stdout().lock());
    let printed = match args.format {
        Format::Text => text::write(&mut out, levels, failures),
        Format::Github => github::annotations(&mut out, levels, failures, warning),
        Format::Json => json::write(&mut out, levels, failures),
    };
    output::finish_report(printed, &mut out)?;
    let summary =
        std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| args.format == Format::Github && !path.is_empty());
    summary.map_or(Ok(()), |path| summary::append(path.as_ref(), levels, failures))
}

fn check(args: &Args, opener: &mut Opener, listed: &Listed) -> anyhow::Result<Checked> {
    let entry = listed.entry.clone();
    let label = output::label(&entry);
    let place = listed.open(opener)?;
    let terrain = place.terrain(&label)?;
    let atlas = place.atlas();
    let opened = place.opened;
    let is_own_file = !opened.imported;
    let naming = naming(args, &opened);
    let mut doubts: Vec<_> = opened.doubts.iter().map(ToString::to_string).collect();
    let level = opened.level;
    let (mut report, mut engine) = args.probing.check(&label, &level, terrain)?;
    if args.accept.is_none() && (naming != Naming::Nothing || args.format == Format::Json) {
        output::busy(&label, |progress| ranking::search_and_rank(&mut report, progress));
    }
    let walled_off = report.walled_off();
    if walled_off > report.checked() {
        let doubt = format!(
            "{walled_off} stretches, which is most of it, are walled off from the player's start; --everywhere checks them too"
        );
        output::warn(format_args!("{label}: {doubt}"));
        doubts.push(doubt);
    }
    let spike = args.probing.spike.map(|seconds| format!(", one frame of {seconds} s")).unwrap_or_default();
    let physics = report.subject().physics;
    let is_ours = !report.is_foreign();
    let mut checked = Checked {
        warning: is_ours.then(|| versions::warning(&physics, &entry.path)).flatten(),
        settings: format!("{}; {}{spike}", played_by(&report), physics.describe_player()),
        nearest: report.is_foreign().then(|| output::busy("Comparing presets", |_| report.nearest_preset())).flatten(),
        baseline: Baseline::new(&level.accepted, &report),
        report,
        entry,
        is_own_file,
        atlas,
        project: level
            .project
            .map(|place| InProject { gives_physics: !opened.has_own_physics || place.gives_physics, ..place }),
        rule: level.solid,
        doubts,
        fails_on: args.fail_on,
        naming,
        glances: Vec::new(),
        details: Vec::new(),
    };
    let wanted = match (args.details, args.format) {
        _ if args.accept.is_some() => Wanted::Count(0),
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
        // A project is set up to be told its new findings.
        () if opened.project.is_some() => Naming::InPart,
        () => Naming::Nothing,
    }
}
