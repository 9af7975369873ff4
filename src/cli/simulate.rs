//! `snagless simulate`: one scenario, played and judged.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail};
use console::style;

use super::flags::LevelFlags;
use super::opener::Opener;
use super::output::{self, Outcome};
use super::places::WorldFlag;
use crate::collision::Terrain;
use crate::format;
use crate::limits;
use crate::plural::counted;
use crate::referee::Fault;
use crate::sim::{self, Event, Keep, Physics, Played, Run, Trace};

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or a run, in JSON or RON
    #[arg(value_name = "SCENARIO")]
    path: PathBuf,
    /// The level to play it on, which a run needs
    #[arg(long, value_name = "LEVEL")]
    on: Option<PathBuf>,
    /// Print only the faults and the events
    #[arg(long)]
    no_trace: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    world: WorldFlag,
    #[command(flatten)]
    flags: LevelFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    trace: Option<&'a Trace>,
    faults: &'a [Fault],
    events: &'a [Event],
    settings: String,
    notes: &'a [String],
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let (terrain, run, physics) = prepare(&args)?;
    let keep = if args.no_trace { Keep::Faults } else { Keep::Trace };
    let played = output::busy("Playing", |_| sim::simulate(&terrain, &run, keep));
    let played = played.map_err(|cause| anyhow!("{}: {cause}", args.path.display()))?;
    let mut out = BufWriter::new(std::io::stdout().lock());
    match args.format {
        Format::Text => print(&mut out, &played, &physics, run.steps())?,
        Format::Json => {
            let trace = (!args.no_trace).then_some(&played.trace);
            let Played { faults, events, notes, .. } = &played;
            let report = Report { trace, faults, events, settings: physics.to_string(), notes };
            serde_json::to_writer(&mut out, &report)?;
            writeln!(out)?;
        }
    }
    out.flush()?;
    Ok(Outcome::Done)
}

/// Flags win over the scenario, and that over the level that it is played on.
fn prepare(args: &Args) -> anyhow::Result<(Terrain, Run, Physics)> {
    let file = || args.path.display().to_string();
    let mut scenario = format::read_scenario(&args.path)?;
    let flags = &args.flags.physics;
    if let Some(fall) = flags.max_fall.filter(|_| scenario.keys.is_none()) {
        let sideways = scenario.max_velocity.map_or(f64::MAX, |limit| limit[0]);
        scenario.max_velocity = Some([sideways, if fall == 0.0 { f64::MAX } else { fall }]);
    }
    let (terrain, base, stored) = match &args.on {
        Some(path) => {
            // Only the scenario's own solver can say whether a --set is one of its settings.
            let flags = LevelFlags { physics: Default::default(), ..args.flags.clone() };
            let mut opener = Opener::new(&flags);
            let place = args.world.only(&flags, path)?.open(&mut opener)?;
            opener.finish();
            let terrain = place.terrain(&path.display().to_string())?;
            (terrain, place.level().player_physics(), format::run_on(&scenario, place.level()))
        }
        None => match scenario.terrain().with_context(file)? {
            Some(terrain) => {
                let usual = scenario.usual_physics();
                (terrain, usual, scenario.run(&usual))
            }
            None => bail!("{}: it has no rows, so it is a run; name a level to play it on with --on LEVEL", file()),
        },
    };
    let stored = stored.with_context(file)?;
    let physics = flags.over(stored.physics(&base)).with_context(file)?;
    limits::body_fits(physics.body, terrain.bounds().size()).with_context(file)?;
    Ok((terrain, stored.for_game(&physics), physics))
}

fn print(out: &mut impl Write, played: &Played, physics: &Physics, steps: usize) -> std::io::Result<()> {
    let rows = played.trace.rows();
    if !rows.is_empty() {
        writeln!(out, "{}", style(format!("{:>7} {:>11} {:>11} {:>11} {:>11}", "step", "x", "y", "vx", "vy")).bold())?;
        for (step, [x, y, vx, vy]) in rows.iter().enumerate() {
            writeln!(out, "{step:>7} {x:>11.3} {y:>11.3} {vx:>11.3} {vy:>11.3}")?;
        }
        writeln!(out)?;
    }
    for repeats in played.faults.chunk_by(|a, b| (a.kind, a.cause, a.step + 1) == (b.kind, b.cause, b.step)) {
        let Fault { kind, cause, step, at, .. } = repeats[0];
        let cause = cause.map_or(String::new(), |cause| format!(" ({cause})"));
        let length = if repeats.len() > 1 { format!(", for {} steps", repeats.len()) } else { String::new() };
        writeln!(out, "{}{cause} at step {step}, at ({:.2}, {:.2}){length}", style(kind).red().bold(), at.x, at.y)?;
    }
    for Event { kind, step, at, .. } in &played.events {
        writeln!(out, "{} at step {step}, at ({:.2}, {:.2})", style(kind.title().to_lowercase()).bold(), at.x, at.y)?;
    }
    played.notes.iter().try_for_each(|note| writeln!(out, "{} {note}", style("note:").cyan().bold()))?;
    writeln!(out, "{} in {steps} steps with {physics}", counted(played.faults.len(), "fault"))
}
