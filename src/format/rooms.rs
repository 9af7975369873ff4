//! Which levels make a world, and where each lies.

use std::path::{Path, PathBuf};

use glam::DVec2;

use super::world::World;
use super::{Entry, Result, extension, paths, read_text};
use crate::level::{Level, Room};

/// Each world among some levels with its rooms, and each level that is in none with no rooms.
pub fn by_world(entries: Vec<Entry>) -> Vec<(Entry, Vec<Entry>)> {
    let mut groups: Vec<(Entry, Vec<Entry>)> = Vec::new();
    for entry in entries {
        let Some(world) = entry.whole_world() else {
            groups.push((entry, Vec::new()));
            continue;
        };
        let is_same = |known: &Entry| known.level == world.level && paths::same_file(&known.path, &world.path);
        match groups.iter_mut().find(|(known, rooms)| !rooms.is_empty() && is_same(known)) {
            Some((_, rooms)) => rooms.push(entry),
            None => groups.push((world, vec![entry])),
        }
    }
    groups
}

/// Where a level that was opened from `entry` lies. One of our own does not know that it is in a world.
pub fn place_of(entry: &Entry, level: &Level) -> Result<DVec2> {
    let listed = entry.world.as_ref().map(|file| entry.cache().get_or(file, || World::parse(&read_text(file)?, file)));
    Ok(listed.transpose()?.and_then(|world| world.place_of(&entry.path)).unwrap_or(level.world_position))
}

pub fn room(entry: &Entry, level: Level) -> Result<Room> {
    let place = place_of(entry, &level)?;
    Ok(Room::new(entry.level.clone().unwrap_or_else(|| paths::stem(&entry.path)), level, place))
}

/// The file of the world that a level is in: its LDtk project, or a `.world` that lists it, in its folder or the one
/// above. `own` is its own file, if it has one.
pub fn world_of(level: &Level, own: Option<&Path>) -> Option<PathBuf> {
    let link = level.link.as_ref();
    let stated = link.and_then(|link| link.world.clone().or(link.level.as_ref().map(|_| link.path.clone())));
    let files: Vec<_> = own.into_iter().chain(link.map(|link| link.path.as_path())).map(paths::absolute).collect();
    let lists_it = |file: &PathBuf| {
        let world = read_text(file).and_then(|text| World::parse(&text, file));
        world.is_ok_and(|world| files.iter().any(|map| world.place_of(map).is_some()))
    };
    stated.or_else(|| {
        let folders = files.iter().flat_map(|file| file.ancestors().skip(1).take(2));
        let mut beside: Vec<_> =
            folders.flat_map(Path::read_dir).flatten().flatten().map(|entry| entry.path()).collect();
        beside.retain(|file| extension(file) == "world");
        beside.sort();
        beside.into_iter().find(lists_it)
    })
}
