//! Our own level file: versioned RON in which a row of cells, or an object, is one line.

mod layers;
mod rows;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2};

use serde::{Deserialize, Serialize};

use super::error::InFile;
use super::kind::Kind;
use super::limits::check_bytes;
use super::project::Project;
use super::ron_text::{VERSION, parse_versioned, pretty};
use super::{
    Cache, FormatError, OpenOptions, Opened, Result, extension, game, link, paths, read_text, same_file,
    write_atomically,
};
use crate::level::rule::SolidRule;
use crate::level::{
    Accepted, Colour, EntityKind, ExportTarget, LayerId, Level, Link, Properties, Tileset, check_area, is_default,
};
use crate::progress;
use crate::sim::Physics;
use layers::LayerFile;

const FORMAT: &str = "snagless-level";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct LevelFile {
    format: String,
    version: u32,
    #[serde(skip_serializing_if = "is_default")]
    name: String,
    #[serde(skip_serializing_if = "is_default")]
    link: Option<Link>,
    #[serde(skip_serializing_if = "is_default")]
    shared: Option<PathBuf>,
    tile_size: UVec2,
    #[serde(skip_serializing_if = "is_default")]
    size: IVec2,
    /// The top-left cell.
    #[serde(skip_serializing_if = "is_default")]
    origin: IVec2,
    #[serde(skip_serializing_if = "is_default")]
    world_position: DVec2,
    #[serde(skip_serializing_if = "is_default")]
    background: Option<Colour>,
    #[serde(skip_serializing_if = "is_default")]
    parallax_origin: DVec2,
    #[serde(skip_serializing_if = "is_default")]
    scaled_by_parallax: BTreeSet<LayerId>,
    #[serde(skip_serializing_if = "is_default")]
    properties: Properties,
    #[serde(skip_serializing_if = "is_default")]
    solid: SolidRule,
    #[serde(skip_serializing_if = "is_default")]
    preset: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    physics: Option<Physics>,
    #[serde(skip_serializing_if = "is_default")]
    guessed_start: bool,
    #[serde(skip_serializing_if = "is_default")]
    entity_kinds: Vec<EntityKind>,
    #[serde(skip_serializing_if = "is_default")]
    exports: Vec<ExportTarget>,
    #[serde(skip_serializing_if = "is_default")]
    tilesets: Vec<Arc<Tileset>>,
    /// The names of the game file's tilesets, in the order in which this level's tiles number them.
    #[serde(skip_serializing_if = "is_default")]
    shared_tilesets: Vec<String>,
    layers: Vec<LayerFile>,
    #[serde(skip_serializing_if = "is_default")]
    accepted: Vec<Accepted>,
}

/// What the level in a file is linked to, if it is one of ours and can be read.
pub(super) fn link_of(path: &Path) -> Option<Link> {
    let text = (extension(path) == "ron").then(|| read_text(path).ok())??;
    let is_linked = Kind::of(path, &text) == Kind::Native && text.contains("link");
    let link = is_linked.then(|| parse_versioned::<LevelFile>(&text, path, FORMAT).ok())??.link?;
    Some(Link { path: paths::resolve(&link.path, path), ..link })
}

pub(super) fn read(text: &str, path: &Path, options: &OpenOptions) -> Result<Opened> {
    progress::begin("reading cells", text.len());
    let file: LevelFile = parse_versioned(text, path, FORMAT)?;
    let named = |name| Arc::new(Tileset { name, tile_size: file.tile_size, ..Tileset::default() });
    let has_own_physics = file.physics.is_some() || file.shared.is_some();
    let mut level = Level {
        name: file.name,
        tile_size: file.tile_size,
        bounds: check_area(file.origin.as_i64vec2(), file.size.as_i64vec2()).in_file(path)?,
        world_position: file.world_position,
        background: file.background,
        parallax_origin: file.parallax_origin,
        scaled_by_parallax: file.scaled_by_parallax,
        properties: file.properties,
        tilesets: file.tilesets.into_iter().chain(file.shared_tilesets.into_iter().map(named)).collect(),
        layers: layers::from_file(file.layers).in_file(path)?,
        solid: file.solid,
        physics: file.physics.unwrap_or(Physics::for_tile(file.tile_size.as_dvec2())),
        preset: file.preset,
        guessed_start: file.guessed_start,
        entity_kinds: file.entity_kinds,
        accepted: file.accepted,
        exports: file.exports,
        link: file.link,
        shared: file.shared,
        project: None,
    };
    paths::for_each(&mut level, |written| *written = paths::resolve(&*written, path));
    let mut opened =
        link::with_source(level, options).map_err(|cause| FormatError::new(path, format!("linked to {cause}")))?;
    opened.level.validate().in_file(path)?;
    opened.has_own_physics = has_own_physics;
    if opened.level.link.is_none() {
        // A copy of a map keeps a placeholder for each tileset that was missing.
        let placeholders = opened.level.tilesets.iter().filter(|it| it.image.is_none() && it.tiles.is_empty());
        opened.missing.extend(placeholders.filter_map(|tileset| tileset.source.clone()));
    }
    if let Some(shared) = opened.level.shared.clone() {
        game::inherit(&mut opened.level, &shared).map_err(|cause| FormatError::new(path, format!("shares {cause}")))?;
        let unknown =
            opened.level.tilesets.iter().filter(|it| it.image.is_none() && it.count == 0 && it.tiles.is_empty());
        opened
            .warnings
            .extend(unknown.map(|it| format!("{} has no tiles for tileset {:?}", shared.display(), it.name)));
        opened.files.push(shared);
    }
    Ok(opened)
}

/// The text of a level's file at `path`. A level that could not be opened again is refused.
pub fn to_string(level: &Level, path: &Path) -> Result<String> {
    level.validate().in_file(path)?;
    // What the project gives is left to it, unless the level is going where that will not apply.
    let nearest = level.project.as_ref().and_then(|_| Project::nearest(path, &Cache::default()).ok().flatten());
    let project = level.project.as_ref().filter(|own| nearest.is_some_and(|nearest| nearest.path == own.path));
    let has_source_physics = level.stated().is_some_and(|stated| stated.physics == level.physics);
    let mut level = if level.link.is_some() { link::own_part(level) } else { level.clone() };
    paths::for_each(&mut level, |known| *known = paths::relative(known, path).into());
    let mut file = LevelFile {
        format: FORMAT.into(),
        version: VERSION,
        layers: layers::to_file(&level).in_file(path)?,
        name: level.name,
        link: level.link,
        shared: level.shared,
        tile_size: level.tile_size,
        size: level.bounds.size(),
        origin: level.bounds.min,
        world_position: level.world_position,
        background: level.background,
        parallax_origin: level.parallax_origin,
        scaled_by_parallax: level.scaled_by_parallax,
        properties: level.properties,
        solid: if project.is_some_and(|it| it.gives_rule) { SolidRule::default() } else { level.solid },
        guessed_start: level.guessed_start,
        exports: level.exports,
        accepted: level.accepted.into_iter().filter(|it| project.is_none() || !it.in_project).collect(),
        ..LevelFile::default()
    };
    if file.shared.is_some() {
        file.shared_tilesets = level.tilesets.iter().map(|tileset| tileset.name.clone()).collect();
    } else {
        let stores_physics = !project.is_some_and(|it| it.gives_physics) && !has_source_physics;
        file.physics = Some(level.physics).filter(|_| stores_physics);
        file.preset = level.preset.filter(|_| stores_physics);
        file.tilesets = level.tilesets;
        file.entity_kinds = level.entity_kinds;
    }
    let text = pretty(&file).in_file(path)?;
    check_bytes(text.len() as u64).in_file(path).map(|()| text)
}

pub(super) fn save(level: &Level, path: &Path) -> Result<()> {
    let mut needed = level.link.iter().map(|link| &link.path).chain(&level.shared);
    if needed.any(|file| same_file(file, path) || paths::absolute(file) == paths::absolute(path)) {
        return Err(FormatError::new(path, "the level reads from this file, so cannot be saved over it"));
    }
    let text = to_string(level, path)?;
    // The game file goes first: should the level then fail, its old tiles still find their tilesets.
    level.shared.iter().try_for_each(|shared| game::save(level, shared))?;
    write_atomically(path, text.as_bytes())
}
