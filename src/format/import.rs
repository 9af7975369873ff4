//! Reading another editor's file.

use std::path::Path;

use glam::UVec2;

use super::error::InFile;
use super::kind::Kind;
use super::{FormatError, OpenOptions, Opened, Result, extension, paths};
use crate::level::Link;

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
