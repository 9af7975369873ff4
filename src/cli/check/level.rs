//! Checking one level, as far as its odds and fixes.

use std::cell::RefCell;

use super::args::Args;
use super::checked::{Checked, Naming};
use super::details::{self, Wanted};
use super::versions;
use crate::check::{Baseline, SharedEngine};
use crate::cli::flags::PhysicsFlags;
use crate::cli::output::{self, ReportFormat as Format};
use crate::cli::places::Place;
use crate::cli::probing::played_by;
use crate::format::{Entry, Opened};
use crate::level::InProject;
use crate::reach::ranking;

pub(super) fn check(args: &Args, entry: Entry, place: Place) -> anyhow::Result<Checked> {
    let label = output::label(&entry);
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
    let walled_off = (walled_off > report.checked()).then(|| {
        format!(
            "{walled_off} stretches, which is most of it, are walled off from the player's start; --everywhere checks them too"
        )
    });
    doubts.extend(walled_off.clone());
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
        walled_off,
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
    let PhysicsFlags { geometry, ref set, substeps, .. } = args.flags.physics;
    match () {
        () if !opened.guessed_physics || args.flags.physics.names_solver() || args.probing.engine.is_some() => {
            Naming::Named
        }
        () if geometry.is_some() || substeps.is_some() || !set.is_empty() || args.details.is_some() => Naming::InPart,
        // A project is set up to be told its new findings.
        () if opened.project.is_some() => Naming::InPart,
        () => Naming::Nothing,
    }
}
