//! What `check`, `reach`, `simulate` and `render` work on: a level, or with `--world` all the rooms of a world as one.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use glam::DVec2;

use super::flags::LevelFlags;
use super::opener::Opener;
use super::output::{self, Failure};
use crate::collision::Terrain;
use crate::format::project::{FILE_NAME, Project};
use crate::format::{self, Cache, Entry, Listing, Opened, rooms};
use crate::level::bake::bake_something;
use crate::level::{Atlas, Joined, Level, World};

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct WorldFlag {
    /// Take an LDtk project or a .world as one place, in world coordinates; --level then names the room to start in
    #[arg(long)]
    pub world: bool,
}

/// A place that has yet to be opened.
pub struct Listed {
    pub entry: Entry,
    /// None for a level.
    rooms: Vec<Entry>,
}

pub struct Place {
    /// Of a world, its home's, with the whole world for a level.
    pub opened: Opened,
    pub world: Option<(World, Terrain)>,
}

impl WorldFlag {
    fn group(self, flags: &LevelFlags, entries: Vec<Entry>, path: &Path) -> anyhow::Result<Vec<Listed>> {
        let chosen = flags.choose(entries.clone(), path)?;
        if !self.world {
            return Ok(chosen.into_iter().map(|entry| Listed { entry, rooms: Vec::new() }).collect());
        }
        let mut all = rooms::by_world(entries);
        all.retain(|(entry, rooms)| chosen.iter().any(|one| one == entry || rooms.contains(one)));
        let has_world = all.iter().any(|(_, rooms)| !rooms.is_empty());
        ensure!(
            has_world,
            "{}: it holds no world; --world takes an LDtk project or a .world file, and --level the room to start in",
            path.display()
        );
        Ok(all.into_iter().map(|(entry, rooms)| Listed { entry, rooms }).collect())
    }

    pub fn at(self, flags: &LevelFlags, path: &Path) -> anyhow::Result<Vec<Listed>> {
        self.group(flags, format::list(path)?, path)
    }

    /// The only one at a path.
    pub fn only(self, flags: &LevelFlags, path: &Path) -> anyhow::Result<Listed> {
        let mut all = self.at(flags, path)?;
        output::only(&Vec::from_iter(all.iter().map(|listed| listed.entry.clone())), path)?;
        Ok(all.remove(0))
    }

    /// Those at some paths, or with none those of the project in or above this folder.
    pub fn all(
        self,
        flags: &LevelFlags,
        paths: &[PathBuf],
        failures: &mut Vec<Failure>,
    ) -> anyhow::Result<Vec<Listed>> {
        if paths.is_empty() {
            let Some(project) = Project::nearest(Path::new("."), &Cache::default())? else {
                bail!(
                    "there is no {FILE_NAME} in or above this folder; name a LEVEL to check, or make a project with `snagless init`"
                );
            };
            let file = format::shown(&project.path);
            return self.group(
                flags,
                Listing::of_project(&project, &format::shown(project.folder()))?.into_entries(&file)?,
                &file,
            );
        }
        let mut all = Vec::new();
        for path in paths {
            match self.at(flags, path) {
                Ok(listed) => all.extend(listed),
                Err(error) => failures.push(Failure { path: path.clone(), error }),
            }
        }
        Ok(all)
    }
}

impl Listed {
    /// Refuses a level whose collision cannot be known for want of a file.
    pub fn open(&self, opener: &mut Opener) -> anyhow::Result<Place> {
        if self.rooms.is_empty() {
            Ok(Place { opened: opener.open_whole(&self.entry)?, world: None })
        } else {
            self.open_world(opener)
        }
    }

    pub fn is_world(&self) -> bool {
        !self.rooms.is_empty()
    }

    fn open_world(&self, opener: &mut Opener) -> anyhow::Result<Place> {
        let label = output::label(&self.entry);
        let mut all = self.rooms.iter().map(|entry| opener.open_whole(entry)).collect::<anyhow::Result<Vec<_>>>()?;
        let room = |(entry, opened): (&Entry, &Opened)| rooms::room(entry, opened.level.clone());
        let mut world = World::new(self.rooms.iter().zip(&all).map(room).collect::<format::Result<_>>()?);
        if opener.flags().level.is_some() {
            let named = opener.flags().choose(self.rooms.clone(), &self.entry.path)?;
            world.home = self.rooms.iter().position(|room| named.contains(room)).unwrap_or(world.home);
        }
        output::note(format_args!("{label}: the player and its physics are those of {}", world.home().name));
        world.warnings().iter().for_each(|warning| output::warn(format_args!("{label}: {warning}")));
        let Joined { level, terrain } = world.join(DVec2::ZERO).with_context(|| format!("{label}, as one world"))?;
        let doubts = all.iter_mut().flat_map(|opened| std::mem::take(&mut opened.doubts)).collect();
        let files = all.iter_mut().flat_map(|opened| std::mem::take(&mut opened.files)).collect();
        let home = all.swap_remove(world.home);
        Ok(Place { opened: Opened { level, doubts, files, ..home }, world: Some((world, terrain)) })
    }
}

impl Place {
    pub fn level(&self) -> &Level {
        &self.opened.level
    }

    pub fn atlas(&self) -> Atlas {
        self.world
            .as_ref()
            .map_or_else(|| Atlas::of_level(self.level()), |(world, _)| Atlas::of_world(world, DVec2::ZERO))
    }

    /// Refuses a level with nothing to collide with. `label` names it.
    pub fn terrain(&self, label: &str) -> anyhow::Result<Terrain> {
        let own = match &self.world {
            Some((_, terrain)) if !terrain.is_empty() => return Ok(terrain.clone()),
            Some((world, _)) => &world.home().level,
            None => self.level(),
        };
        bake_something(own).map_err(|cause| anyhow!("{label}: {cause}"))
    }
}
