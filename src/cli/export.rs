//! `snagless export`: the collision map that a game loads.

use std::path::PathBuf;
use std::time::Duration;

use super::flags::LevelFlags;
use super::opener::Opener;
use super::output::{self, Outcome};
use super::places::{Place, WorldFlag};
use crate::collision::Geometry;
use crate::format::{self, Entry, Watch};
use crate::level::ExportTarget;

const POLL: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Args {
    /// A level, a Tiled map or world, an LDtk project, a Godot scene, a CSV or text grid, a scenario, or a folder of them
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// A .ron or .json file, a .tscn scene for Godot, or a folder for one file per level [default: the exports that the level lists]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format of the files written into a folder
    #[arg(long, value_name = "FORMAT", default_value = "ron", value_parser = ["ron", "json", "tscn"])]
    to: String,
    /// Write again whenever a level, its source or a tileset changes
    #[arg(long)]
    watch: bool,
    /// Add the art layers, so that a game can draw the level
    #[arg(long)]
    art: bool,
    /// Divide every length by this, as for an engine that works in metres
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pixels_per_unit: Option<f64>,
    /// Negate every y
    #[arg(long)]
    y_up: bool,
    /// The most vertices in one polygon, from 4 [default: 8]
    #[arg(long, value_name = "N")]
    max_vertices: Option<usize>,
    /// Write an LDtk project or a .world as one map, in world coordinates; --level then names the room to start in
    #[arg(long, requires = "output")]
    world: bool,
    #[command(flatten)]
    flags: LevelFlags,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let mut watch = Watch::default();
    let mut known = jobs(&args)?;
    let first = export_all(&args, &known, &mut watch);
    if !args.watch {
        return first.map(|()| Outcome::Done);
    }
    first.err().iter().for_each(output::error);
    output::note("watching for changes; Ctrl+C stops");
    let mut folders = Watch::default();
    loop {
        if args.path.is_dir() {
            folders.add(known.iter().filter_map(|(entry, _)| Some(entry.path.parent()?.into())));
        }
        std::thread::sleep(POLL);
        // A folder also changes when we write into it, which matters only if it has gained or lost a level.
        let listed_anew = !folders.changed().is_empty() && jobs(&args).is_ok_and(|jobs| jobs != known);
        if watch.changed().is_empty() && !listed_anew {
            continue;
        }
        // An editor may save in several writes.
        while {
            std::thread::sleep(POLL);
            !watch.changed().is_empty()
        } {}
        let again = jobs(&args).and_then(|jobs| {
            known = jobs;
            export_all(&args, &known, &mut watch)
        });
        again.err().iter().for_each(output::error);
    }
}

/// A level and the file to write; with none, the level says.
type Job = (Entry, Option<PathBuf>);

fn jobs(args: &Args) -> anyhow::Result<Vec<Job>> {
    if args.world {
        return Ok(vec![(WorldFlag { world: true }.only(&args.flags, &args.path)?.entry, args.output.clone())]);
    }
    let entries = args.flags.entries(&args.path)?;
    let Some(out) = &args.output else { return Ok(entries.into_iter().map(|entry| (entry, None)).collect()) };
    let targets = output::targets(entries, &args.path, out, &args.to)?;
    Ok(targets.into_iter().map(|(entry, path)| (entry, Some(path))).collect())
}

fn export_all(args: &Args, jobs: &[Job], watch: &mut Watch) -> anyhow::Result<()> {
    let mut opener = Opener::new(&args.flags);
    let outcome = output::for_each(jobs, |job| export(args, &mut opener, job, watch));
    opener.finish();
    outcome
}

fn export(args: &Args, opener: &mut Opener, (entry, path): &Job, watch: &mut Watch) -> anyhow::Result<()> {
    watch.add([entry.path.clone()]);
    let Place { opened, world } = if args.world {
        WorldFlag { world: true }.only(&args.flags, &args.path)?.open(opener)?
    } else {
        Place { opened: opener.open(entry)?, world: None }
    };
    watch.add(opened.files);
    format::require_files(&opened.missing, &entry.path)?;
    let level = &opened.level;
    let physics = &args.flags.physics;
    let asked = (physics.geometry.is_some() || physics.preset.is_some()).then_some(level.physics.geometry);
    let is_stated = opened.project.as_ref().is_some_and(|project| project.file.physics.geometry.is_some());
    let usual = ((opened.guessed_physics || level.stated().is_some()) && !is_stated).then_some(Geometry::Merged);
    let targets = match path {
        Some(path) => vec![ExportTarget { path: path.clone(), ..ExportTarget::default() }],
        None if level.exports.is_empty() => {
            anyhow::bail!("{}: it lists no exports; name one with -o FILE", output::label(entry))
        }
        None => level.exports.clone(),
    };
    for stored in targets {
        // A preset's geometry says how its games collide, not how to cut a scene.
        let asked = if format::export::is_scene(&stored.path) { physics.geometry } else { asked };
        let target = ExportTarget {
            geometry: asked.or(stored.geometry).or(usual),
            art: args.art || stored.art,
            pixels_per_unit: args.pixels_per_unit.or(stored.pixels_per_unit),
            y_up: args.y_up || stored.y_up,
            max_vertices: args.max_vertices.or(stored.max_vertices),
            ..stored
        };
        output::make_folder_for(&target.path)?;
        let written = output::busy(&format!("Writing {}", target.path.display()), |_| match &world {
            Some((world, _)) => format::export::write_world(
                world,
                &entry.path.file_stem().unwrap_or_default().to_string_lossy(),
                &target,
            ),
            None => format::export::write(level, &target),
        });
        output::done(written.map_err(|cause| anyhow::anyhow!("exporting {}: {cause}", output::label(entry)))?);
    }
    Ok(())
}
