//! Writing edits back to a map, its tilesets and its templates.

mod cells;
mod file;
mod layers;
mod objects;
mod part;
mod shared;

use std::collections::HashMap;

use self::cells::Cells;
use self::file::{Patch, patch};
use self::objects::Speller;
use self::part::{List, Part};
use super::read::read_with_legend;
use crate::format::error::InFile;
use crate::format::patch::Edit;
use crate::format::{Cache, Drafts, Result, read_text};
use crate::level::{Content, Level, Properties, Value, for_each_layer};

/// The reader numbers from here what has no id of its own.
const FIRST_SPARE_ID: u64 = 1_000_000;

pub fn write_back(edit: Edit, drafts: &mut Drafts) -> Result<()> {
    let path = edit.path;
    let legend = drafts.during(|| read_with_legend(&read_text(path)?, path, &Cache::default()))?.1;
    let was = shared::write_templates(&edit, drafts)?;
    if legend.size.is_none() {
        // They follow from the cells.
        edit.now.bounds = was.bounds;
    }
    let speller = Speller { legend: &legend, was: &was, map: path };
    for (old, new) in was.tilesets.iter().zip(&edit.now.tilesets).filter(|(old, new)| old.tiles != new.tiles) {
        if let Some(file) = old.source.as_ref().filter(|file| file.exists()) {
            patch(drafts, file, shared::Tiles { was: old, now: new, speller: Speller { map: file, ..speller } })?;
        }
    }
    patch(drafts, path, Map { now: edit.now, speller })
}

struct Map<'a> {
    now: &'a mut Level,
    speller: Speller<'a>,
}

impl Patch for Map<'_> {
    fn make<P: Cells>(self, map: &mut P) -> Result<()> {
        let Self { now, speller } = self;
        let was = speller.was;
        number_new_things(map, was, now);
        speller.update_properties(map, &was.properties, &now.properties);
        if was.background != now.background {
            map.take_out("backgroundcolor");
            let colour = now.background.map(|colour| super::properties::write_colour(Some(colour)));
            colour.into_iter().for_each(|colour| map.put("backgroundcolor", &colour.into()));
        }
        for part in map.list(List::Tilesets) {
            let first_gid = part.number("firstgid").map_or(1, |number| (number as u32).max(1));
            let place = was.tilesets.iter().rposition(|it| it.first_gid == Some(first_gid) && it.source.is_none());
            if let Some(place) = place.filter(|_| part.text("source").is_none_or(|source| source.is_empty())) {
                shared::Tiles { was: &was.tilesets[place], now: &now.tilesets[place], speller }.make(part)?;
            }
        }
        layers::write(map, now, speller).in_file(speller.map)
    }
}

/// Gives each new layer and object the id that Tiled would, and moves the map's counters on.
fn number_new_things(map: &mut impl Part, was: &Level, now: &mut Level) {
    let layer_ids = |level: &Level| Vec::from_iter(level.placed_layers().iter().map(|placed| placed.layer.id));
    let object_ids = |level: &Level| Vec::from_iter(level.objects().map(|(.., object)| object.id));
    let layers = new_ids(map, "nextlayerid", &layer_ids(was), &layer_ids(now));
    let objects = new_ids(map, "nextobjectid", &object_ids(was), &object_ids(now));
    follow_ids(&mut now.properties, &objects);
    for_each_layer(&mut now.layers, &mut |layer| {
        layer.id = *layers.get(&layer.id).unwrap_or(&layer.id);
        follow_ids(&mut layer.properties, &objects);
        let Content::Objects(own) = &mut layer.content else { return };
        for object in own {
            object.id = *objects.get(&object.id).unwrap_or(&object.id);
            follow_ids(&mut object.properties, &objects);
        }
    });
}

/// One that the file had before, and has lost to a saved deletion that was undone, keeps its id.
fn new_ids(map: &mut impl Part, counter: &str, was: &[u64], now: &[u64]) -> HashMap<u64, u64> {
    let known: std::collections::HashSet<_> = was.iter().collect();
    let stated = map.number(counter).map(|number| number as u64);
    let is_own = |id: &&u64| **id < FIRST_SPARE_ID.max(stated.unwrap_or(0));
    let next = was.iter().chain(now).filter(is_own).map(|id| id + 1).chain(stated).max().unwrap_or(1);
    let new: HashMap<_, _> = now.iter().filter(|id| !known.contains(id) && !is_own(id)).copied().zip(next..).collect();
    if stated.is_some() && now.iter().any(|id| !known.contains(id)) {
        map.put(counter, &(next + new.len() as u64).into());
    }
    new
}

fn follow_ids(properties: &mut Properties, ids: &HashMap<u64, u64>) {
    fn follow(value: &mut Value, ids: &HashMap<u64, u64>) {
        match value {
            Value::Object(id) => *id = *ids.get(id).unwrap_or(id),
            Value::List(values) => values.iter_mut().for_each(|value| follow(value, ids)),
            Value::Record { fields, .. } => follow_ids(fields, ids),
            _ => {}
        }
    }
    properties.values_mut().for_each(|value| follow(value, ids));
}
