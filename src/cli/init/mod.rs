//! `snagless init`: a project's settings, from the flags and from what its folder shows.

mod engine;
mod levels;
mod player;
mod rule;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, bail};
use console::style;
use glam::UVec2;

use super::flags::LevelFlags;
use super::output::{self, Outcome};
use crate::format::project::{FILE_NAME, GameFile};

const HEADER: &str = "// Snagless's settings for every level in or under this folder. Flags win over what a level stores, and\n\
                      // that over this file. `snagless check --accept REASON` and the editor write here too.\n";

#[derive(clap::Args)]
pub struct Args {
    /// The game's folder
    #[arg(value_name = "FOLDER", default_value = ".")]
    folder: PathBuf,
    /// A file, folder or pattern that holds no levels of the game; may be repeated
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// The class or name of objects that end a level; may be repeated
    #[arg(long, value_name = "NAME")]
    goal: Vec<String>,
    /// The class or name of objects to collect; may be repeated
    #[arg(long, value_name = "NAME")]
    pickup: Vec<String>,
    #[command(flatten)]
    flags: LevelFlags,
}

/// A setting that was chosen, and the evidence for it.
struct Choice {
    topic: &'static str,
    chosen: String,
    evidence: Vec<String>,
}

pub fn run(args: Args) -> anyhow::Result<Outcome> {
    if !args.folder.is_dir() {
        bail!("{}: it is not a folder", args.folder.display());
    }
    let path = args.folder.join(FILE_NAME);
    let shown = path.strip_prefix(".").unwrap_or(&path).display();
    if path.symlink_metadata().is_ok() {
        bail!("{shown}: it already exists, and init never replaces it; edit it, or delete it first");
    }
    let mut file = GameFile::new();
    file.exclude.clone_from(&args.exclude);
    file.tile_size = args.flags.tile.map(UVec2::from);
    file.solid = args.flags.solid.clone().unwrap_or_default();
    let engine = engine::choose(&args.folder, &args.flags.physics, &mut file);
    let mut found = levels::find(&args, &mut file)?;
    let solid = rule::choose(&mut found, &mut file);
    let player = player::choose(&found.levels, &args.flags.physics, &mut file)?;
    let targets = player::choose_targets(&found.levels, &args, &mut file);

    let text = format!("{HEADER}{}", file.to_text(&path)?);
    GameFile::parse(&text, &path)?;
    let written = std::fs::File::create_new(&path).and_then(|mut new| new.write_all(text.as_bytes()));
    written.with_context(|| format!("{shown}: could not write it"))?;
    for Choice { topic, chosen, evidence } in [engine, found.choice(), solid, player].into_iter().chain(targets) {
        output::done(format_args!("{:8}{chosen}", style(topic).bold()));
        evidence.iter().for_each(|line| output::done(format_args!("        {}", style(line).dim())));
    }
    output::done(format_args!(
        "\nWrote {shown}. Next, in that folder:\n  snagless check                    to see today's findings\n  \
         snagless check --accept REASON    so that only new ones fail a build"
    ));
    Ok(Outcome::Done)
}
