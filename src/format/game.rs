//! The one file through which a game's levels share tilesets, entity kinds and physics.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::InFile;
use super::files::write_if_changed;
use super::ron_text::{VERSION, parse_versioned, pretty};
use super::{Result, paths, read_text};
use crate::level::{EntityKind, Level, Tileset, is_default};
use crate::sim::Physics;

const FORMAT: &str = "snagless-game";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GameFile {
    format: String,
    version: u32,
    #[serde(skip_serializing_if = "is_default")]
    preset: Option<String>,
    physics: Physics,
    entity_kinds: Vec<EntityKind>,
    tilesets: Vec<Arc<Tileset>>,
}

fn read(path: &Path) -> Result<GameFile> {
    let mut game: GameFile = parse_versioned(&read_text(path)?, path, FORMAT)?;
    paths::for_each_in_tilesets(&mut game.tilesets, &mut |written| *written = paths::resolve(&*written, path));
    Ok(game)
}

/// Tiles refer to tilesets by their place in a list, so each keeps its place: one of `newer` replaces the one of its
/// name, and the rest go on the end.
fn merge(tilesets: &mut Vec<Arc<Tileset>>, newer: &[Arc<Tileset>]) {
    let mut newer = newer.to_vec();
    for tileset in tilesets.iter_mut() {
        if let Some(place) = newer.iter().position(|other| other.name == tileset.name) {
            *tileset = newer.remove(place);
        }
    }
    tilesets.extend(newer);
}

/// Makes a level share the game file at `path`, and gives it what that holds.
pub fn inherit(level: &mut Level, path: &Path) -> Result<()> {
    let game = read(path)?;
    let physics = game.physics;
    let preset = game.preset;
    let entity_kinds = game.entity_kinds;
    let mut heir = Level { physics, preset, entity_kinds, shared: Some(paths::absolute(path)), ..level.clone() };
    if heir.link.is_none() {
        merge(&mut heir.tilesets, &game.tilesets);
    }
    heir.validate().in_file(path)?;
    *level = heir;
    Ok(())
}

/// Writes a level's share. Tilesets that it lacks stay, since other levels may use them.
pub(super) fn save(level: &Level, path: &Path) -> Result<()> {
    let mut tilesets = if path.exists() { read(path)?.tilesets } else { Vec::new() };
    if level.link.is_none() {
        merge(&mut tilesets, &level.tilesets);
    }
    paths::for_each_in_tilesets(&mut tilesets, &mut |known| *known = paths::relative(known, path).into());
    let game = GameFile {
        format: FORMAT.into(),
        version: VERSION,
        preset: level.preset.clone(),
        physics: level.physics,
        entity_kinds: level.entity_kinds.clone(),
        tilesets,
    };
    write_if_changed(path, pretty(&game).in_file(path)?.as_bytes())
}
