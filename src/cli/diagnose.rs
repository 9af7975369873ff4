//! `snagless diagnose`: the faults in positions that a game logged.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::anyhow;
use console::style;
use glam::DVec2;

use super::flags::LevelFlags;
use super::opener::Opener;
use super::output::{self, Outcome};
use crate::diagnose::{Anchor, Coordinates, Diagnosis, Setting, Terms, Verdict, diagnose, origin_text};
use crate::format::recorded::read_trace;
use crate::level::bake::bake_something;
use crate::plural::counted;
use crate::referee::Fault;

const FLAGS: Terms = Terms {
    setting: |setting| match setting {
        Setting::Anchor(anchor) => format!("with --anchor {anchor}"),
        Setting::YUp => "with --y-up".into(),
        Setting::YDown => "without --y-up".into(),
        Setting::Scale(scale) => format!("with --scale {scale}"),
        Setting::Origin(Some(origin)) => format!("with --origin {}", origin_text(origin)),
        Setting::Origin(None) => "with the map elsewhere: give --origin X,Y, where its top-left corner is".into(),
    },
    rate: "--hz",
    body: "--body",
    origin: "--origin",
    coordinates: "--anchor, --scale and --y-up",
};

#[derive(clap::Args)]
pub struct Args {
    /// The level that it was recorded on
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// CSV or JSON Lines with x, y and optionally t, vx, vy: one row for each physics step
    trace: PathBuf,
    /// The point of the body that x and y give
    #[arg(long, value_name = "top-left|center|feet", default_value = "top-left")]
    anchor: Anchor,
    /// y counts upwards, from the top or the bottom of the level
    #[arg(long)]
    y_up: bool,
    /// Pixels in one of the trace's units, such as 16 for a game in metres
    #[arg(long, value_name = "N", default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f64,
    /// Where the map's top-left corner is in the game, in the trace's units [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    origin: Option<DVec2>,
    #[arg(long, value_parser = ["text", "json"], default_value = "text")]
    format: String,
    #[command(flatten)]
    flags: LevelFlags,
}

#[derive(Debug, thiserror::Error)]
#[error("expected x and y with a comma between, such as -56,-64")]
struct NotAPoint;

fn point(text: &str) -> Result<DVec2, NotAPoint> {
    let (x, y) = text.split_once(',').ok_or(NotAPoint)?;
    x.trim().parse().ok().zip(y.trim().parse().ok()).map(DVec2::from).ok_or(NotAPoint)
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let level = Opener::only(&args.flags, &args.path)?.level;
    let terrain = bake_something(&level).map_err(|cause| anyhow!("{}: {cause}", args.path.display()))?;
    let log = read_trace(&args.trace)?;
    let physics = level.player_physics();
    let coordinates = Coordinates { anchor: args.anchor, y_up: args.y_up, scale: args.scale, origin: args.origin };
    let mut diagnosis = output::busy("Judging", |_| diagnose(&terrain, &physics, &log.rows, coordinates))
        .map_err(|cause| anyhow!("{}: {}", args.trace.display(), cause.worded(&FLAGS)))?;
    diagnosis.notes.splice(..0, log.notes);
    let settings =
        format!("a {}x{} body at {} Hz with gravity {}", physics.body.x, physics.body.y, physics.hz, physics.gravity);
    let mut out = BufWriter::new(std::io::stdout().lock());
    if args.format == "json" {
        let notes: Vec<_> = notes(&diagnosis).collect();
        writeln!(out, "{}", serde_json::json!({ "faults": diagnosis.verdicts, "settings": settings, "notes": notes }))?;
    } else {
        print(&mut out, &diagnosis, &settings)?;
    }
    out.flush()?;
    Ok(if diagnosis.verdicts.is_empty() { Outcome::Done } else { Outcome::FoundSomething })
}

fn notes(diagnosis: &Diagnosis) -> impl Iterator<Item = String> {
    diagnosis.notes.iter().map(|note| note.worded(&FLAGS))
}

fn print(out: &mut impl Write, diagnosis: &Diagnosis, settings: &str) -> std::io::Result<()> {
    let goes_on = |a: &Verdict, b: &Verdict| {
        (a.fault.kind, a.evidence, a.fault.step + 1) == (b.fault.kind, b.evidence, b.fault.step)
    };
    for repeats in diagnosis.verdicts.chunk_by(goes_on) {
        let Verdict { fault: Fault { kind, cause, step, at, .. }, certainty, evidence } = repeats[0];
        let kind = style(kind).red().bold();
        let cause = cause.map_or(String::new(), |cause| format!(" ({cause})"));
        let length = if repeats.len() > 1 { format!(", for {} rows", repeats.len()) } else { String::new() };
        writeln!(out, "{kind}{cause} at row {step}, at ({:.2}, {:.2}){length}; {certainty}: {evidence}", at.x, at.y)?;
    }
    notes(diagnosis).try_for_each(|note| writeln!(out, "{} {note}", style("note:").cyan().bold()))?;
    writeln!(out, "{} in {} rows, for {settings}", counted(diagnosis.verdicts.len(), "fault"), diagnosis.poses.len())
}
