//! Opening a level in any format.

use std::path::Path;

use super::error::InFile;
use super::import::import;
use super::kind::Kind;
use super::opened::note_images;
use super::{OpenOptions, Opened, Result, extension, native, paths, read_text};
use crate::level::guess::guess;
use crate::level::{Content, Level, bake, start};
use crate::progress;

pub fn open(path: &Path, options: &OpenOptions) -> Result<Opened> {
    read(&read_text(path)?, path, options)
}

/// Reads text as if it were the file at `path`, which gives its format and the folder that its paths start from.
pub fn from_str(text: &str, path: &Path) -> Result<Opened> {
    read(text, path, &OpenOptions::default())
}

fn read(text: &str, path: &Path, options: &OpenOptions) -> Result<Opened> {
    let mut opened = match Kind::of(path, text) {
        Kind::Native => native::read(text, path)?,
        Kind::Unknown if extension(path) == "ron" => native::read(text, path)?,
        _ => import(text, path, options)?,
    };
    progress::begin("looking for what is solid", 0);
    let level = &mut opened.level;
    if let Some(solid) = &options.solid {
        level.check_rule(solid).in_file(path)?;
        level.solid = solid.clone();
    } else if opened.imported && level.solid.is_empty() && !has_painted_collision(level) {
        level.solid = guess(level);
        opened.guess = Some(match level.solid.is_empty() {
            true => format!("Nothing in this map looks solid; {}.", level.layer_choice()),
            false => format!("Guessed what collides. {}", level.solid.describe()),
        });
    } else if let Err(stale) = level.check_rule(&level.solid) {
        opened.warnings.push(stale.to_string());
    }
    bake::check_size(level).in_file(path)?;
    if opened.guessed_physics {
        start::guess_physics_and_player(level);
    }
    opened.files.push(paths::absolute(path));
    note_images(&mut opened);
    Ok(opened)
}

fn has_painted_collision(level: &Level) -> bool {
    level.placed_layers().iter().any(|placed| matches!(placed.layer.content, Content::Collision(_)))
}
