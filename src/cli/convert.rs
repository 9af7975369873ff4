//! `snagless convert`: the whole level in another format.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::bail;

use super::flags::LevelFlags;
use super::opener::Opener;
use super::output::{self, Outcome};
use crate::format::{self, Entry};

#[derive(clap::Args)]
pub struct Args {
    /// A level, a Tiled map or world, an LDtk project, a Godot scene, a CSV or text grid, a scenario, or a folder of them
    #[arg(value_name = "LEVEL")]
    path: PathBuf,
    /// A .ron, .tmj or .tmx file, or a folder for one file per level
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format of the files written into a folder
    #[arg(long, value_name = "FORMAT", default_value = "ron", value_parser = ["ron", "tmj", "tmx"])]
    to: String,
    /// Keep only the settings, and read the layers from the source each time
    #[arg(long)]
    link: bool,
    /// Replace the levels that are already in the folder
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    flags: LevelFlags,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let entries = args.flags.entries(&args.path)?;
    let jobs = output::targets(entries.clone(), &args.path, &args.output, &args.to)?;
    let sources: HashSet<_> = entries.iter().filter_map(|entry| dunce::canonicalize(&entry.path).ok()).collect();
    let mut opener = Opener::new(&args.flags);
    output::for_each(&jobs, |(entry, target)| convert(&args, &mut opener, entry, target, &sources))?;
    opener.finish();
    Ok(Outcome::Done)
}

fn convert(
    args: &Args,
    opener: &mut Opener,
    entry: &Entry,
    target: &Path,
    sources: &HashSet<PathBuf>,
) -> anyhow::Result<()> {
    // The user named a folder, and so may not know what is in it.
    let is_unasked = output::is_folder(&args.output) && target.exists();
    let kept = entry.link_at(target).filter(|_| args.link && is_unasked && !args.force);
    let format::Opened { mut level, dropped, files, missing, .. } = opener.open(kept.as_ref().unwrap_or(entry))?;
    // A copy of a scene has nothing to stand for what was missing, and would pass for whole.
    if level.stated().is_some() && !args.link {
        format::require_files(&missing, &entry.path)?;
    }
    let is_source = dunce::canonicalize(target).is_ok_and(|target| sources.contains(&target));
    if is_unasked && kept.is_none() && (is_source || files.iter().any(|file| format::same_file(file, target))) {
        bail!("{}: it is being read; to write over it, name it with -o", target.display());
    }
    if kept.is_some() && !args.flags.changes_verdicts() {
        output::done(format_args!("Kept {}, which is linked already", target.display()));
        return Ok(());
    }
    if !args.link {
        level.link = None;
        level.shared = None;
        level.project = None;
        // Two levels that write the same exports would undo each other's.
        level.exports.retain(|_| format::same_file(&entry.path, target));
    } else if level.link.is_none() {
        bail!("{}: --link needs another editor's file to link to", entry.path.display());
    } else if format::extension(target) != "ron" {
        bail!("{}: a linked level must be a .ron file", target.display());
    }
    if is_unasked && kept.is_none() && !args.force && !format::is_saved_at(&level, target) {
        bail!("{}: it is another level; to replace it, name it with -o or add --force", target.display());
    }
    output::make_folder_for(target)?;
    let unheld = output::busy(&format!("Writing {}", target.display()), |_| format::save(&level, target))?;
    for warning in dropped.iter().filter(|_| !args.link).chain(&unheld) {
        output::warn(format_args!("{}: {warning}", target.display()));
    }
    let size = level.bounds.size();
    output::done(format_args!("Wrote {}: {}x{} cells", target.display(), size.x, size.y));
    Ok(())
}
