//! A game's settings, said once: the nearest `snagless.ron` at or above a level applies to it.

mod file;
pub mod game;
mod physics;
mod shared;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use file::{FILE_NAME, GameFile};
pub use physics::StatedPhysics;
pub use shared::Shared;

use super::error::InFile;
use super::kind::Kind;
use super::{Cache, Result, paths, read_text};
use crate::level::matching::same_name;
use crate::level::rule::{Clause, Condition, SolidRule};
use crate::level::{Accepted, Level, start};

#[derive(Debug)]
pub struct Project {
    /// Absolute.
    pub path: PathBuf,
    pub file: GameFile,
}

impl Project {
    pub fn new(path: &Path, file: GameFile) -> Self {
        Self { path: paths::absolute(path), file }
    }

    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::new(path, GameFile::read(path)?))
    }

    /// That of a folder, or of the folder that a file is in.
    pub fn nearest(path: &Path, cache: &Cache) -> Result<Option<Arc<Self>>> {
        let inside = if path.is_dir() || path.as_os_str().is_empty() { path.join(FILE_NAME) } else { path.into() };
        for file in paths::absolute(&inside).ancestors().skip(1).map(|folder| folder.join(FILE_NAME)) {
            if let Some(known) = cache.get(&file) {
                return Ok(Some(known));
            }
            // A level or an export may have been given this name.
            if file.is_file() && !matches!(Kind::of(&file, &read_text(&file)?), Kind::Native | Kind::CollisionMap) {
                return cache.get_or(&file, || Self::read(&file)).map(Some);
            }
        }
        Ok(None)
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// What it calls a level that was opened from `path`. A linked level goes by its source, so linking one changes nothing.
    pub fn name_for(&self, level: &Level, path: &Path) -> String {
        let file = paths::relative(level.link.as_ref().map_or(path, |link| &link.path), &self.path);
        level.link.as_ref().and_then(|link| link.level.as_ref()).map_or(file.clone(), |name| format!("{file}#{name}"))
    }

    /// Gives a level its accepted findings, and whatever else the level leaves to it.
    pub fn give_to(&self, level: &mut Level) -> Result<()> {
        let Some(place) = &mut level.project else { return Ok(()) };
        place.goals.clone_from(&self.file.goals);
        place.pickups.clone_from(&self.file.pickups);
        let place = place.clone();
        if place.gives_rule && !self.file.solid.is_empty() {
            level.solid = self.file.solid.fitted_to(level);
        }
        if place.gives_physics {
            // A scene has its preset already, with its own settings over that.
            let stated = level.stated().map(|stated| stated.preset.to_owned());
            let has_preset = stated.is_some() && stated == self.file.preset;
            level.physics =
                if has_preset { self.file.physics.over(level.physics) } else { self.file.physics_over(level.physics) };
            level.physics.validate().in_file(&self.path)?;
            level.preset = self.file.preset.clone().or(stated.filter(|_| !self.file.names_solver()));
            // In a level of our own, the player is a sprite that the designer placed and sized.
            if level.link.is_some() {
                let StatedPhysics { body, shape, bevel, .. } = self.file.physics;
                start::reshape_player(level, body, shape, bevel);
            }
        }
        level.accepted.retain(|accepted| !accepted.in_project);
        level.accepted.extend(self.file.accepted_in(&place.name).map(|it| Accepted { in_project: true, ..it.clone() }));
        Ok(())
    }

    /// A guessed rule, less this level's goals and pickups.
    pub(super) fn without_targets(&self, rule: SolidRule, level: &Level) -> SolidRule {
        let is_here =
            |name: &&String| level.objects().any(|(.., it)| same_name(&it.kind, name) || same_name(&it.name, name));
        let names: Vec<_> = self.file.goals.iter().chain(&self.file.pickups).filter(is_here).cloned().collect();
        let is_moot = names.is_empty() || rule.is_empty();
        if is_moot { rule } else { rule.and_then(Clause::new(None, vec![Condition::Class(names).holds()])) }
    }
}
