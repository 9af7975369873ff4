//! Which levels make a world, and changing where they lie in a `.world` file.

use std::ops::Range;
use std::path::{Path, PathBuf};

use glam::DVec2;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::error::InFile;
use super::world::World;
use super::{Entry, FormatError, OpenOptions, Result, extension, list, open, paths, read_text, write_atomically};
use crate::geometry::Rect;
use crate::level::{Level, Room};

const EMPTY: &str = "{\n    \"maps\": [\n    ],\n    \"onlyShowAdjacentMaps\": false,\n    \"type\": \"world\"\n}\n";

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

/// A level that was opened from `entry`, in its place.
pub fn room(entry: &Entry, level: Level) -> Result<Room> {
    let listed = entry.world.as_ref().map(|file| entry.cache().get_or(file, || World::parse(&read_text(file)?, file)));
    let place = listed.transpose()?.and_then(|world| world.place_of(&entry.path)).unwrap_or(level.world_position);
    let name = entry.level.clone().unwrap_or_else(|| paths::stem(&entry.path));
    Ok(Room::new(name, level, place))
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

#[derive(Deserialize)]
struct Spans<'a> {
    #[serde(borrow)]
    maps: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed<'a> {
    file_name: String,
    #[serde(borrow)]
    x: Option<&'a RawValue>,
    #[serde(borrow)]
    y: Option<&'a RawValue>,
}

fn span(text: &str, part: &RawValue) -> Range<usize> {
    let start = part.get().as_ptr() as usize - text.as_ptr() as usize;
    start..start + part.get().len()
}

/// Says in a `.world` file, which is made if need be, where a map lies. No other byte of the file changes.
pub fn place(file: &Path, map: &Path, area: Rect) -> Result<()> {
    let mut text = if file.exists() { std::fs::read_to_string(file).in_file(file)? } else { EMPTY.into() };
    let json = text.trim_start_matches('\u{feff}');
    let maps = serde_json::from_str::<Spans>(json).in_file(file)?.maps;
    let entries: Vec<&RawValue> = maps.map_or(Ok(Vec::new()), |maps| serde_json::from_str(maps.get())).in_file(file)?;
    let mut own = None;
    for entry in &entries {
        let listed: Listed = serde_json::from_str(entry.get()).in_file(file)?;
        own = own.or(paths::same_file(&paths::resolve(&listed.file_name, file), map).then_some((*entry, listed)));
    }
    let DVec2 { x, y } = area.min().round() + 0.0;
    let mut changes = match (own, maps) {
        (Some((entry, listed)), _) => {
            let inside = span(&text, entry).start + 1;
            let change = |(name, old, new): (&str, Option<&RawValue>, f64)| match old {
                Some(old) => (old.get().parse() != Ok(new)).then(|| (span(&text, old), new.to_string())),
                None => Some((inside..inside, format!(" \"{name}\": {new},"))),
            };
            [("x", listed.x, x), ("y", listed.y, y)].into_iter().filter_map(change).collect()
        }
        (None, Some(maps)) if !is_by_pattern(json, file, map) => {
            let name = serde_json::Value::from(paths::relative(map, file));
            let fields = format!(
                "\"fileName\": {name},\n\"height\": {},\n\"width\": {},\n\"x\": {x},\n\"y\": {y}",
                area.h, area.w
            );
            let entry = format!("\n        {{\n            {}\n        }}", fields.replace('\n', "\n            "));
            let entry = if text.contains("\r\n") { entry.replace('\n', "\r\n") } else { entry };
            let after = entries.last().map_or(span(&text, maps).start + 1, |last| span(&text, last).end);
            vec![(after..after, if entries.is_empty() { entry } else { format!(",{entry}") })]
        }
        _ => {
            return Err(FormatError::new(
                file,
                "it places its maps by a pattern in their names, so rename the map to move it",
            ));
        }
    };
    changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    changes.into_iter().for_each(|(span, new)| text.replace_range(span, &new));
    write_atomically(file, text.as_bytes())
}

/// Puts a map whose own pixels are `bounds` against the right end of a world, unless that has it already.
pub fn add(file: &Path, map: &Path, bounds: Rect) -> Result<()> {
    let entries = if file.exists() { list(file)? } else { Vec::new() };
    if entries.iter().any(|entry| paths::same_file(&entry.path, map)) {
        return Ok(());
    }
    let area_of =
        |entry: &Entry| room(entry, open(&entry.path, &entry.options(OpenOptions::default())).ok()?.level).ok();
    let last =
        entries.iter().filter_map(area_of).map(|room| room.bounds()).max_by(|a, b| a.max().x.total_cmp(&b.max().x));
    let corner = last.map_or(bounds.min(), |last| DVec2::new(last.max().x, last.y));
    place(file, map, Rect::new(corner - bounds.min(), bounds.size()))
}

fn is_by_pattern(json: &str, file: &Path, map: &Path) -> bool {
    World::parse(json, file).is_ok_and(|world| world.place_of(map).is_some())
}
