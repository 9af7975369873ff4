//! Levels that name a game file, and keep their tilesets, entity kinds and physics in it.

use std::path::Path;
use std::sync::Arc;

use super::{FILE_NAME, GameFile, StatedPhysics};
use crate::format::error::InFile;
use crate::format::{Result, paths};
use crate::level::{Level, Tileset};
use crate::sim::Physics;

/// What a game file's physics are laid over. A project has levels of any tile size.
fn base(level: &Level, path: &Path) -> Option<Physics> {
    (paths::file_name(path) == FILE_NAME).then(|| Physics::for_tile(level.tile()))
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
    let game = GameFile::read(path)?;
    let mut heir = Level {
        physics: game.physics_over(base(level, path).unwrap_or_default()),
        preset: game.preset.clone(),
        entity_kinds: game.entity_kinds.clone(),
        shared: Some(paths::absolute(path)),
        ..level.clone()
    };
    if heir.link.is_none() {
        merge(&mut heir.tilesets, &game.resolved_tilesets(path));
    }
    heir.validate().in_file(path)?;
    *level = heir;
    Ok(())
}

/// Writes a level's share. Tilesets that it lacks stay, since other levels may use them.
pub(in crate::format) fn save(level: &Level, path: &Path) -> Result<()> {
    GameFile::update(path, |game| {
        let mut tilesets = game.resolved_tilesets(path);
        if level.link.is_none() {
            merge(&mut tilesets, &level.tilesets);
        }
        paths::for_each_in_tilesets(&mut tilesets, &mut |known| *known = paths::relative(known, path).into());
        game.tilesets = tilesets;
        game.entity_kinds.clone_from(&level.entity_kinds);
        game.preset.clone_from(&level.preset);
        match base(level, path) {
            Some(base) => game.state_physics(base, level.physics),
            None => {
                game.physics = StatedPhysics::all_of(level.physics);
                game.state_physics(Physics::default(), level.physics);
            }
        }
    })
}
