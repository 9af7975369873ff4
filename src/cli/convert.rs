//! `snagless convert`: the whole level in another format.

use std::path::{Path, PathBuf};

use anyhow::bail;

use super::flags::LevelFlags;
use super::output::{self, Outcome};
use crate::format::{self, Entry};

#[derive(clap::Args)]
pub struct Args {
    /// A level, a Tiled map, an LDtk project, a CSV grid, a scenario, or a folder of them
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
    #[command(flatten)]
    flags: LevelFlags,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    let entries = args.flags.entries(&args.path)?;
    let jobs = output::targets(entries.clone(), &args.path, &args.output, &args.to)?;
    output::for_each(&jobs, |(entry, target)| convert(&args, entry, target, &entries))?;
    Ok(Outcome::Done)
}

fn convert(args: &Args, entry: &Entry, target: &Path, sources: &[Entry]) -> anyhow::Result<()> {
    let format::Opened { mut level, dropped, files, .. } = args.flags.open_entry(entry)?;
    let mut read = files.iter().chain(sources.iter().map(|source| &source.path));
    if output::is_folder(&args.output) && read.any(|file| format::same_file(file, target)) {
        bail!("{}: it is being read; to write over it, name it with -o", target.display());
    }
    if !args.link {
        level.link = None;
        level.shared = None;
        // Two levels that write the same exports would undo each other's.
        level.exports.retain(|_| format::same_file(&entry.path, target));
    } else if level.link.is_none() {
        bail!("{}: --link needs another editor's file to link to", entry.path.display());
    } else if format::extension(target) != "ron" {
        bail!("{}: a linked level must be a .ron file", target.display());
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
