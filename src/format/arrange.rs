//! Moving, adding and removing the maps of a `.world` file. No byte changes but those of the map in question.

use std::ops::Range;
use std::path::Path;

use glam::DVec2;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::error::InFile;
use super::world::World;
use super::{Entry, FormatError, OpenOptions, Result, list, open, paths, rooms, write_atomically};
use crate::geometry::Rect;

/// As Tiled writes it.
const EMPTY: &str = "{\n    \"maps\": [\n    ],\n    \"onlyShowAdjacentMaps\": false,\n    \"type\": \"world\"\n}\n";

#[derive(Deserialize)]
struct Top<'a> {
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

type Span = Range<usize>;

/// A world's text, and where in it the list of maps is.
struct Text {
    text: String,
    list: Span,
    entries: Vec<Span>,
    /// The number of the entry for the map in question, and its x and y.
    own: Option<(usize, [Option<Span>; 2])>,
}

impl Text {
    fn read(file: &Path, map: &Path) -> Result<Self> {
        let text = if file.exists() { std::fs::read_to_string(file).in_file(file)? } else { EMPTY.into() };
        let json = text.trim_start_matches('\u{feff}');
        let span = |part: &RawValue| {
            let start = part.get().as_ptr() as usize - text.as_ptr() as usize;
            start..start + part.get().len()
        };
        let by_pattern =
            || FormatError::new(file, "it places its maps by a pattern in their names, so rename the map instead");
        let list = serde_json::from_str::<Top>(json).in_file(file)?.maps.ok_or_else(by_pattern)?;
        let entries: Vec<&RawValue> = serde_json::from_str(list.get()).in_file(file)?;
        let mut own = None;
        for (number, entry) in entries.iter().enumerate().rev() {
            let Listed { file_name, x, y } = serde_json::from_str(entry.get()).in_file(file)?;
            if paths::same_file(&paths::resolve(&file_name, file), map) {
                own = Some((number, [x, y].map(|value| value.map(span))));
            }
        }
        if own.is_none() && World::parse(json, file).is_ok_and(|world| world.place_of(map).is_some()) {
            return Err(by_pattern());
        }
        Ok(Self { list: span(list), entries: entries.into_iter().map(span).collect(), own, text })
    }

    fn write(mut self, file: &Path, mut changes: Vec<(Span, String)>) -> Result<()> {
        changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        changes.into_iter().for_each(|(span, new)| self.text.replace_range(span, &new.replace('\n', line_end)));
        write_atomically(file, self.text.as_bytes())
    }
}

/// Says where a map lies. The file is made if need be.
pub fn place(file: &Path, map: &Path, area: Rect) -> Result<()> {
    let world = Text::read(file, map)?;
    let DVec2 { x, y } = area.min().round() + 0.0;
    let changes = if let Some((number, [old_x, old_y])) = world.own.clone() {
        let inside = world.entries[number].start + 1;
        let change = |(name, old, new): (&str, Option<Span>, f64)| match old {
            Some(old) => (world.text[old.clone()].parse() != Ok(new)).then(|| (old, new.to_string())),
            None => Some((inside..inside, format!(" \"{name}\": {new},"))),
        };
        [("x", old_x, x), ("y", old_y, y)].into_iter().filter_map(change).collect()
    } else {
        let name = serde_json::Value::from(paths::relative(map, file)).to_string();
        let numbers =
            [("height", area.h), ("width", area.w), ("x", x), ("y", y)].map(|(key, it)| (key, it.to_string()));
        let fields =
            [("fileName", name)].into_iter().chain(numbers).map(|(key, it)| format!("\n            \"{key}\": {it}"));
        let comma = if world.entries.is_empty() { "" } else { "," };
        let after = world.entries.last().map_or(world.list.start + 1, |last| last.end);
        vec![(after..after, format!("{comma}\n        {{{}\n        }}", Vec::from_iter(fields).join(",")))]
    };
    world.write(file, changes)
}

/// Puts a map whose own pixels are `bounds` against the right end of a world, unless that has it already.
pub fn add(file: &Path, map: &Path, bounds: Rect) -> Result<()> {
    let world = Text::read(file, map)?;
    if world.own.is_some() {
        return Ok(());
    }
    let area_of = |entry: &Entry| {
        let level = open(&entry.path, &entry.options(OpenOptions::default())).ok()?.level;
        Some(level.pixel_bounds().moved(rooms::place_of(entry, &level).ok()?))
    };
    let entries = if world.entries.is_empty() { Vec::new() } else { list(file)? };
    let last = entries.iter().filter_map(area_of).max_by(|a, b| a.max().x.total_cmp(&b.max().x));
    let corner = last.map_or(bounds.min(), |last| DVec2::new(last.max().x, last.y));
    place(file, map, Rect::new(corner - bounds.min(), bounds.size()))
}

/// Takes a map off the list. Its own file stays.
pub fn remove(file: &Path, map: &Path) -> Result<()> {
    let world = Text::read(file, map)?;
    let Some((number, _)) = world.own else { return Ok(()) };
    let own = &world.entries[number];
    let span = match (world.entries[..number].last(), world.entries.get(number + 1)) {
        (Some(before), _) => before.end..own.end,
        (None, Some(after)) => own.start..after.start,
        (None, None) => world.list.start + 1..own.end,
    };
    world.write(file, vec![(span, String::new())])
}
