//! Which release of an engine a verdict holds for, and whether the game's own is another.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::sim::Physics;
use crate::sim::preset::Preset;
use crate::solver::EngineVersion;

#[derive(Deserialize)]
struct Lock {
    #[serde(default)]
    package: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
}

impl Package {
    /// Its major and minor version.
    fn release(&self) -> Option<[u32; 2]> {
        let mut numbers = self.version.split('.').map(|number| number.parse().ok());
        Some([numbers.next()??, numbers.next()??])
    }
}

fn version(physics: &Physics) -> Option<EngineVersion> {
    (physics.solver.version)(&physics.options)
}

/// The nearest `Cargo.lock` at or above a path, and what it holds if it can be read.
fn lock_above(path: &Path) -> Option<(PathBuf, Option<Lock>)> {
    let path = dunce::canonicalize(path).ok()?;
    let file = path.ancestors().map(|folder| folder.join("Cargo.lock")).find(|file| file.is_file())?;
    let lock = std::fs::read_to_string(&file).ok().and_then(|text| toml::from_str(&text).ok());
    Some((file, lock))
}

impl Lock {
    /// A package of the engine in a release that a verdict is not for.
    fn other_than(&self, ours: &EngineVersion) -> Option<(&Package, [u32; 2])> {
        let packages = self.package.iter().filter(|package| ours.crates.contains(&package.name.as_str()));
        packages.filter_map(|package| Some((package, package.release()?))).find(|(_, it)| !ours.releases.contains(it))
    }
}

/// A preset that is nearer than `physics` to the release that the game in a folder has.
pub fn preset_for_locked_release(physics: &Physics, folder: &Path) -> Option<&'static Preset> {
    let ours = version(physics)?;
    let (_, release) = lock_above(folder)?.1?.other_than(&ours)?;
    preset_for(physics, release).filter(|_| !ours.nearest_for.contains(&release))
}

/// A sentence if the nearest `Cargo.lock` in or above the level's folder has a release that the verdict is not for.
pub(super) fn warning(physics: &Physics, level: &Path) -> Option<String> {
    let ours = version(physics).filter(|version| !version.crates.is_empty())?;
    let (path, lock) = lock_above(level)?;
    let file = path.display();
    let Some(lock) = lock else {
        return Some(format!("{file} cannot be read, so your game may not have {}.", ours.name));
    };
    let (package, release) = lock.other_than(&ours)?;
    let is_nearest = ours.nearest_for.contains(&release);
    let advice = match preset_for(physics, release).filter(|_| !is_nearest) {
        Some(preset) if preset.geometry == physics.geometry => format!("Use --preset {}.", preset.id),
        Some(preset) => format!("Use --preset {} --geometry {}.", preset.id, physics.geometry),
        None => "No preset is nearer; --engine checks with your own.".into(),
    };
    Some(format!("{file} has {} {}, but this verdict is for {}. {advice}", package.name, package.version, ours.name))
}

/// Of the same solver's presets that come nearest to a release, the one that changes least.
fn preset_for(physics: &Physics, release: [u32; 2]) -> Option<&'static Preset> {
    let suits = |preset: &&Preset| {
        let mut changed = *physics;
        preset.apply(&mut changed);
        preset.solver == physics.solver && version(&changed).is_some_and(|its| its.nearest_for.contains(&release))
    };
    Preset::all()
        .filter(suits)
        .min_by_key(|preset| (preset.geometry != physics.geometry, preset.changes(physics).count()))
}
