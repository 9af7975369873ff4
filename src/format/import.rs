//! Reading another editor's file.

use std::path::Path;

use super::error::InFile;
use super::kind::Kind;
use super::world::World;
use super::{FormatError, OpenOptions, Opened, Result, extension, godot, ldtk, paths, read_text, routes};
use crate::level::Link;

/// The same as [`import`], but without reading again a project that has been parsed for another of its levels.
pub(super) fn import_file(path: &Path, options: &OpenOptions) -> Result<Opened> {
    match options.cache.get::<ldtk::Project>(path) {
        Some(project) => from_ldtk(&project, path, options),
        None => import(&text_of(path)?, path, options),
    }
}

/// A level's file, unless its name says that it is not text.
pub(super) fn text_of(path: &Path) -> Result<String> {
    if godot::is_binary(path) { Err(FormatError::new(path, godot::BINARY)) } else { read_text(path) }
}

/// Reads anything but our own levels, and guesses nothing.
pub(super) fn import(text: &str, path: &Path, options: &OpenOptions) -> Result<Opened> {
    let refuse = |cause| Err(FormatError::new(path, cause));
    let kind = Kind::of(path, text);
    let mut opened = match kind {
        Kind::Ldtk => {
            return from_ldtk(&*options.cache.get_or(path, || ldtk::Project::parse(text, path))?, path, options);
        }
        Kind::World => return from_world(text, path, options),
        Kind::Scene => return from_scene(text, path, options),
        Kind::TiledMap => super::tiled::read(text, path, &options.cache)?,
        Kind::Csv => super::csv::read(text, path, options)?,
        Kind::Text => super::text::read(text, path, options)?,
        Kind::Scenario => super::scenario::read(text, path)?,
        Kind::Native => return refuse("a level can be linked only to another editor's file"),
        Kind::Game => return refuse("it holds what a game's levels share, and is not a level"),
        Kind::CollisionMap => return refuse("it is an exported collision map, not a level"),
        Kind::Part => return refuse("it is only part of a map; open the map or project that uses it"),
        Kind::Unknown | Kind::Damaged => {
            if extension(path) == "json" {
                super::json::parse::<serde::de::IgnoredAny>(text, path)?;
            }
            return refuse(
                "it is not a Snagless level, a Tiled map or its Lua export, an LDtk project, a Godot scene, a grid or a scenario",
            );
        }
    };
    if let Some(file) = &options.world {
        let world = options.cache.get_or(file, || World::parse(&read_text(file)?, file))?;
        let gone = || FormatError::new(file, format!("it does not hold {}", paths::file_name(path)));
        opened.level.world_position = world.place_of(path).ok_or_else(gone)?;
        opened.files.push(paths::absolute(file));
    }
    let world = options.world.as_deref().map(paths::absolute);
    let link = opened.level.link.take().unwrap_or_default();
    linked(opened, path, Link { world, file_values: matches!(kind, Kind::Csv | Kind::Text), ..link })
}

fn linked(mut opened: Opened, path: &Path, link: Link) -> Result<Opened> {
    opened.warnings.extend(routes::adopt(&mut opened.level));
    opened.level.validate().in_file(path)?;
    opened.level.link = Some(Link { path: paths::absolute(path), ..link });
    opened.imported = true;
    opened.has_own_physics = !opened.guessed_physics;
    Ok(opened)
}

/// Its physics are neither a guess nor its own to keep: a project's go over them.
fn from_scene(text: &str, path: &Path, options: &OpenOptions) -> Result<Opened> {
    let mut opened = godot::read(text, path, &options.cache)?;
    let link = opened.level.link.take().unwrap_or_default();
    Ok(Opened { has_own_physics: false, ..linked(opened, path, link)? })
}

fn from_ldtk(project: &ldtk::Project, path: &Path, options: &OpenOptions) -> Result<Opened> {
    let opened = project.read(path, options.level.as_deref())?;
    let level = Some(opened.level.name.clone());
    linked(opened, path, Link { level, ..Link::default() })
}

/// The map that `options` names, or else the first.
fn from_world(text: &str, path: &Path, options: &OpenOptions) -> Result<Opened> {
    let world = options.cache.get_or(path, || World::parse(text, path))?;
    let is_wanted = |map: &Path| options.level.as_ref().is_none_or(|name| paths::stem(map).eq_ignore_ascii_case(name));
    let Some(map) = world.maps.iter().find(|map| is_wanted(map)) else {
        return Err(FormatError::new(
            path,
            format!("it has no map {:?}", options.level.as_deref().unwrap_or_default()),
        ));
    };
    let text = read_text(map)?;
    if Kind::of(map, &text) != Kind::TiledMap {
        return Err(FormatError::new(path, format!("it lists {}, which is not a Tiled map", map.display())));
    }
    import(&text, map, &OpenOptions { world: Some(path.into()), ..options.clone() })
}
