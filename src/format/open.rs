//! Opening a level in any format.

use std::path::{Path, PathBuf};

use glam::UVec2;

use super::error::InFile;
use super::kind::Kind;
use super::{FormatError, Result, extension, native, paths, read_text};
use crate::level::rule::{self, SolidRule};
use crate::level::{Content, Level, Link, bake, start};
use crate::progress;

#[derive(Clone, Debug, Default)]
pub struct OpenOptions {
    /// Which level of an LDtk project; with none, the first.
    pub level: Option<String>,
    /// The tile size of a CSV grid, which has none of its own.
    pub tile: Option<UVec2>,
    /// In place of the stored or guessed rule.
    pub solid: Option<SolidRule>,
}

#[derive(Clone, Debug)]
pub struct Opened {
    /// An import comes linked to its source.
    pub level: Level,
    pub warnings: Vec<String>,
    /// What the source has and a level does not keep, to be said when a copy is written.
    pub dropped: Vec<String>,
    /// Everything that it was read from or refers to, found or not.
    pub files: Vec<PathBuf>,
    /// Whether the file is not one of our own levels, and so must not be saved over unasked.
    pub imported: bool,
    /// What was guessed about what is solid.
    pub guess: Option<String>,
    /// Whether the file says nothing about physics.
    pub guessed_physics: bool,
}

impl Opened {
    pub(super) fn new(level: Level) -> Self {
        let (warnings, dropped, files) = Default::default();
        Self { level, warnings, dropped, files, imported: false, guess: None, guessed_physics: false }
    }

    /// Another editor's level, before anything is guessed.
    pub(super) fn foreign(level: Level) -> Self {
        Self { guessed_physics: true, ..Self::new(level) }
    }
}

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
        solid.check(level).in_file(path)?;
        level.solid = solid.clone();
    } else if opened.imported && level.solid.is_empty() && !has_painted_collision(level) {
        level.solid = rule::guess(level);
        opened.guess = Some(match level.solid.is_empty() {
            true => format!("Nothing in this map looks solid; {}.", rule::layers_to_choose(level)),
            false => format!("Guessed what collides. {}", level.solid.describe()),
        });
    } else if let Err(stale) = level.solid.check(level) {
        opened.warnings.push(stale);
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

pub(super) fn note_images(opened: &mut Opened) {
    const MOST_NAMED: usize = 3;
    let images = paths::images(&opened.level);
    let mut unusable =
        images.iter().filter_map(|image| Some((image.display(), super::limits::image_size(image).err()?)));
    for (image, why) in unusable.by_ref().take(MOST_NAMED) {
        opened.warnings.push(format!("the image {image} {why}; placeholders stand in for it"));
    }
    opened.warnings.extend(
        Some(unusable.count())
            .filter(|&more| more > 0)
            .map(|more| format!("placeholders stand in for {more} more of its images")),
    );
    opened.files.extend(images.into_iter().map(PathBuf::from));
}

/// Reads anything but our own levels, and guesses nothing.
pub(super) fn import(text: &str, path: &Path, options: &OpenOptions) -> Result<Opened> {
    let refuse = |cause| Err(FormatError::new(path, cause));
    let mut opened = match Kind::of(path, text) {
        Kind::TiledMap => super::tiled::read(text, path)?,
        Kind::Ldtk => super::ldtk::read(text, path, options.level.as_deref())?,
        Kind::Csv => super::csv::read(text, path, options.tile.unwrap_or(UVec2::splat(16)))?,
        Kind::Scenario => super::scenario::read(text, path)?,
        Kind::Native => return refuse("a level can be linked only to another editor's file"),
        Kind::Game => return refuse("it holds what a game's levels share, and is not a level"),
        Kind::CollisionMap => return refuse("it is an exported collision map, not a level"),
        Kind::Part => return refuse("it is only part of a map; open the map or project that uses it"),
        Kind::Unknown => {
            if extension(path) == "json" {
                super::json::parse::<serde::de::IgnoredAny>(text, path)?;
            }
            return refuse("it is not a Snagless level, a Tiled map, an LDtk project, a CSV grid or a scenario");
        }
    };
    opened.level.validate().in_file(path)?;
    let level = (Kind::of(path, text) == Kind::Ldtk).then(|| opened.level.name.clone());
    opened.level.link = Some(Link { path: paths::absolute(path), level });
    opened.imported = true;
    Ok(opened)
}
