//! The game file as it is written. A project's is the one named `snagless.ron`.

use std::path::Path;
use std::sync::Arc;

use glam::UVec2;
use serde::{Deserialize, Serialize};

use super::physics::StatedPhysics;
use crate::format::error::InFile;
use crate::format::files::write_if_changed;
use crate::format::ron_patch::patched;
use crate::format::ron_text::{VERSION, parse_versioned, pretty};
use crate::format::{FormatError, Result, paths, read_text};
use crate::level::rule::SolidRule;
use crate::level::{Accepted, EntityKind, Tileset, is_default};
use crate::sim::Physics;
use crate::sim::preset::Preset;

pub const FILE_NAME: &str = "snagless.ron";
const FORMAT: &str = "snagless-game";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GameFile {
    format: String,
    version: u32,
    /// Files, folders and patterns, from the file's own folder. With none, all of that.
    #[serde(skip_serializing_if = "is_default")]
    pub include: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub exclude: Vec<String>,
    /// Of CSV grids and text levels.
    #[serde(skip_serializing_if = "is_default")]
    pub tile_size: Option<UVec2>,
    #[serde(skip_serializing_if = "is_default")]
    pub solid: SolidRule,
    #[serde(skip_serializing_if = "is_default")]
    pub preset: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub physics: StatedPhysics,
    /// Classes or names of objects.
    #[serde(skip_serializing_if = "is_default")]
    pub goals: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub pickups: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub entity_kinds: Vec<EntityKind>,
    /// Their paths are as written.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) tilesets: Vec<Arc<Tileset>>,
    /// In the order of their names.
    #[serde(skip_serializing_if = "is_default")]
    pub accepted: Vec<AcceptedIn>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AcceptedIn {
    /// The level's file from the project's folder, and after a `#` its name in an LDtk project.
    pub level: String,
    pub findings: Vec<Accepted>,
}

impl GameFile {
    pub fn new() -> Self {
        Self { format: FORMAT.into(), version: VERSION, ..Self::default() }
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let file: Self = parse_versioned(text, path, FORMAT)?;
        // A file that gives the solver as well can do without a preset that this build lacks.
        if let Some(Err(unknown)) =
            file.preset.as_ref().filter(|_| file.physics.solver.is_none()).map(|it| it.parse::<Preset>())
        {
            return Err(FormatError::new(path, unknown));
        }
        file.physics_over(Physics::default()).validate().in_file(path)?;
        file.accepted.iter().flat_map(|level| &level.findings).try_for_each(Accepted::validate).in_file(path)?;
        for pattern in file.include.iter().chain(&file.exclude) {
            let refusal =
                |cause: glob::PatternError| FormatError::new(path, format!("the pattern {pattern:?}: {}", cause.msg));
            glob::Pattern::new(pattern).map_err(refusal)?;
        }
        Ok(file)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?, path)
    }

    pub fn to_text(&self, path: &Path) -> Result<String> {
        pretty(self).in_file(path)
    }

    /// Changes the file as it now is on disk, or makes it. The text of what has not changed stays, comments included.
    pub fn update(path: &Path, change: impl FnOnce(&mut Self)) -> Result<()> {
        let written = if path.exists() { Some(read_text(path)?) } else { None };
        let before = written.as_ref().map_or_else(|| Ok(Self::new()), |text| Self::parse(text, path))?;
        let mut after = before.clone();
        change(&mut after);
        let fresh = after.to_text(path)?;
        let after = Self::parse(&fresh, path)?;
        let Some(written) = written else { return write_if_changed(path, fresh.as_bytes()) };
        if after == before {
            return Ok(());
        }
        let kept = patched(&written.replace("\r\n", "\n"), &before.to_text(path)?, &fresh);
        let text = kept.filter(|kept| Self::parse(kept, path).is_ok_and(|kept| kept == after)).unwrap_or(fresh);
        write_if_changed(path, if written.contains("\r\n") { text.replace('\n', "\r\n") } else { text }.as_bytes())
    }

    pub fn names_solver(&self) -> bool {
        self.preset.is_some() || self.physics.solver.is_some()
    }

    /// First its preset, and then each setting that it states.
    pub fn physics_over(&self, mut base: Physics) -> Physics {
        self.preset.iter().filter_map(|name| name.parse::<Preset>().ok()).for_each(|preset| preset.apply(&mut base));
        self.physics.over(base)
    }

    /// States as little more as it takes to make `wanted` of `base`.
    pub fn state_physics(&mut self, base: Physics, wanted: Physics) {
        self.physics.state_differences(self.physics_over(base), wanted);
    }

    pub fn accepted_in(&self, level: &str) -> impl Iterator<Item = &Accepted> {
        self.accepted.iter().filter(move |it| it.level == level).flat_map(|it| &it.findings)
    }

    pub fn set_accepted(&mut self, level: &str, findings: Vec<Accepted>) {
        self.accepted.retain(|it| it.level != level);
        let place = self.accepted.partition_point(|it| it.level.as_str() < level);
        if !findings.is_empty() {
            self.accepted.insert(place, AcceptedIn { level: level.into(), findings });
        }
    }

    pub(super) fn resolved_tilesets(&self, path: &Path) -> Vec<Arc<Tileset>> {
        let mut tilesets = self.tilesets.clone();
        paths::for_each_in_tilesets(&mut tilesets, &mut |written| *written = paths::resolve(&*written, path));
        tilesets
    }
}
