//! `snagless reach`: whether every level named can be finished, and where a player gets stuck.

mod json;
mod searched;
mod targets;
mod text;

use std::collections::BTreeSet;
use std::io::BufWriter;
use std::path::PathBuf;

use anyhow::{Context, bail};

use self::searched::{Detail, Searched};
pub use self::targets::TargetFlags;
use super::accepting::{self, Found, Scope};
use super::flags::LevelFlags;
use super::opener::Opener;
use super::output::{self, Failure, Outcome, ReportFormat as Format};
use super::places::{Listed, WorldFlag};
use crate::level::{Accepted, roles};
use crate::reach::Flaw;

#[derive(clap::Args)]
pub struct Args {
    /// Levels, LDtk projects, Godot scenes, Tiled worlds, scenarios or folders [default: the levels of the project in or above this folder]
    #[arg(value_name = "LEVEL")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    targets: TargetFlags,
    /// Record today's traps and unreached secrets in the project, so that only new ones fail a build
    #[arg(long, value_name = "REASON", conflicts_with_all = ["format", "details"])]
    accept: Option<String>,
    /// `github` prints annotations for GitHub Actions
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// How many of a level's unreached targets get the change of speed that would reach them
    #[arg(long, value_name = "N", default_value_t = 8)]
    details: usize,
    #[command(flatten)]
    world: WorldFlag,
    #[command(flatten)]
    flags: LevelFlags,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut failures = Vec::new();
    let places = args.world.all(&args.flags, &args.paths, &mut failures)?;
    args.accept.iter().try_for_each(|reason| accepting::require_projects(reason, &places))?;
    let mut opener = Opener::new(&args.flags);
    let mut unmatched: BTreeSet<_> = args.targets.names().collect();
    let mut levels = Vec::new();
    for listed in places {
        match search(&args, &mut opener, &listed, &mut unmatched) {
            Ok(level) => levels.push(level),
            Err(error) => failures.push(Failure { path: listed.entry.path, error }),
        }
    }
    let is_whole_project = args.paths.is_empty() && args.flags.level.is_none() && failures.is_empty();
    _ = if is_whole_project { opener.finish_project() } else { opener.finish() };
    // A mistyped name would leave nothing to fail on.
    if let Some(name) = unmatched.first().filter(|_| failures.is_empty()) {
        bail!("no object has the class, name or identifier {name:?}");
    }
    match &args.accept {
        Some(reason) => {
            let scope = match () {
                () if args.flags.changes_verdicts() || args.targets.changes_verdicts() || args.world.world => {
                    Scope::OtherSettings
                }
                () if is_whole_project => Scope::Project,
                () => Scope::Levels,
            };
            accept(&levels, reason.trim(), scope)?;
        }
        None if levels.is_empty() && failures.len() == 1 && args.format != Format::Github => {}
        None => {
            let mut out = BufWriter::new(std::io::stdout().lock());
            let printed = match args.format {
                Format::Text => text::write(&mut out, &levels, &failures),
                Format::Json => json::write(&mut out, &levels, &failures),
                Format::Github => text::annotations(&mut out, &levels, &failures),
            };
            output::finish_report(printed, &mut out)?;
        }
    }
    output::require_all(failures, levels.len(), "searched")?;
    let fails = levels.iter().any(|Searched { reach, accepted, .. }| {
        Flaw::standing_in(reach, accepted).any(|flaw| args.accept.is_none() || !flaw.can_be_accepted(reach))
    });
    Ok(if fails { Outcome::FoundSomething } else { Outcome::Done })
}

fn search(
    args: &Args,
    opener: &mut Opener,
    listed: &Listed,
    unmatched: &mut BTreeSet<&String>,
) -> anyhow::Result<Searched> {
    let label = output::label(&listed.entry);
    let place = listed.open(opener)?;
    let mut terrain = place.terrain(&label)?;
    let atlas = place.atlas();
    let mut level = place.opened.level;
    unmatched.retain(|name| !level.objects().any(|(.., object)| roles::is_called(object, name)));
    args.targets.apply(&mut level, &mut terrain);
    let reach = args.targets.search(&label, &level, terrain)?;
    let detail = Detail {
        all_routes: args.format == Format::Json,
        remedies: if args.accept.is_some() { 0 } else { args.details },
    };
    let targets =
        output::busy(&label, |progress| searched::Outcome::all(&reach, &level, detail, progress)).context(label)?;
    let is_guess =
        place.opened.guessed_physics && args.flags.physics.jump_speed.is_none() && place.opened.project.is_none();
    let guess = is_guess.then(|| {
        "The player's size and speeds are guesses. Give yours with --body, --run-speed, --jump-speed and --gravity."
            .into()
    });
    let solver = (place.opened.guessed_physics && !args.flags.physics.names_solver()).then(|| {
        format!("The solver is a guess, so {} was used. Name your game's with --preset NAME.", level.physics.solver)
    });
    let notes =
        solver.into_iter().chain(guess).chain(args.targets.notes(&level, &reach)).chain(reach.notes()).collect();
    Ok(Searched {
        entry: listed.entry.clone(),
        reach,
        project: level.project,
        accepted: level.accepted,
        targets,
        notes,
        atlas,
    })
}

fn accept(levels: &[Searched], reason: &str, scope: Scope) -> anyhow::Result<()> {
    let found = levels.iter().flat_map(|Searched { reach, accepted, atlas, .. }| {
        let flaws = Flaw::all_in(reach).filter(|flaw| flaw.can_be_accepted(reach));
        Found::in_rooms(atlas, scope, flaws.map(|flaw| (flaw.accepted_by(reach, accepted), flaw.accepted(reason))))
    });
    accepting::record(found.collect(), scope, Accepted::is_of_reach)?;
    for level in levels.iter().filter(|level| Flaw::all_in(&level.reach).any(|it| !it.can_be_accepted(&level.reach))) {
        output::warn(format_args!(
            "{}: no way to finish it was found, which cannot be accepted",
            output::label(&level.entry)
        ));
    }
    Ok(())
}
