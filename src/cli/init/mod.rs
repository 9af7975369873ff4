//! `snagless init`: a project's settings, from the flags and from what its folder shows.

mod args;
mod choice;
mod engine;
mod levels;
mod player;
mod rule;

use std::io::Write;

use anyhow::{Context, bail};
use glam::UVec2;

pub use self::args::Args;
use super::output::{self, Outcome};
use crate::format::project::{FILE_NAME, GameFile};

const HEADER: &str = "// Snagless's settings for every level in or under this folder. Flags win over what a level stores, and\n\
                      // that over this file. `snagless check --accept REASON` and the editor write here too.\n";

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
    let found = levels::find(&args, &mut file)?;
    let solid = rule::choose(&found, &mut file);
    let player = player::choose(&found.levels, &args.flags.physics, &mut file)?;
    let targets = player::choose_targets(&found.levels, &args, &mut file);

    let text = format!("{HEADER}{}", file.to_text(&path)?);
    GameFile::parse(&text, &path)?;
    let written = std::fs::File::create_new(&path).and_then(|mut new| new.write_all(text.as_bytes()));
    written.with_context(|| format!("{shown}: could not write it"))?;
    [engine, found.choice(), solid, player].iter().chain(&targets).for_each(choice::Choice::print);
    output::done(format_args!(
        "\nWrote {shown}. Next, in that folder:\n  snagless check                    to see today's findings\n  \
         snagless check --accept REASON    so that only new ones fail a build"
    ));
    Ok(Outcome::Done)
}
