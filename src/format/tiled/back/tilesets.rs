//! Tilesets: their tiles' shapes, their terrains, and those that are new to a map.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use glam::DVec2;
use serde_json::{Value, json};

use super::super::properties::PropertyWriter;
use super::super::terrain_sets;
use super::super::writer::Writer;
use super::cells::Cells;
use super::file::Patch;
use super::objects::Speller;
use super::part::{List, Part};
use crate::format::patch::Slot;
use crate::format::{Result, paths};
use crate::level::{Level, Object, TileInfo, Tileset};

/// Numbers from `free_gid` the new tilesets that the map can take, and gives them to `was` too. Returns their places.
pub fn number(was: &mut Level, now: &mut Level, mut free_gid: u32) -> Range<usize> {
    let start = was.tilesets.len();
    // Those that only templates use are read after the map's own, and would change places with a new one.
    let is_last = was.tilesets.iter().all(|tileset| tileset.first_gid.is_some());
    let has_file = |tileset: &&mut Arc<Tileset>| tileset.image.as_ref().is_some_and(|it| !paths::is_builtin(&it.path));
    for tileset in now.tilesets.iter_mut().skip(start).take_while(|tileset| is_last && has_file(tileset)) {
        *tileset = Arc::new(Tileset { first_gid: Some(free_gid), source: None, ..Tileset::clone(tileset) });
        free_gid = free_gid.saturating_add(tileset.count.max(1));
        was.tilesets.push(tileset.clone());
    }
    start..was.tilesets.len()
}

pub fn embed<P: Part>(map: &mut P, level: &Level, added: Range<usize>, path: &Path) {
    if added.is_empty() {
        return;
    }
    let mut writer = Writer {
        level,
        path,
        properties: PropertyWriter { is_xml: P::IS_XML, renumbered: Default::default(), unheld: Default::default() },
        first_gids: Vec::new(),
        collision: 0,
        values: 0,
        infinite: false,
        next_layer_id: 0,
        routed_by_path: Default::default(),
    };
    let mut order: Vec<_> = (0..map.list(List::Tilesets).len()).map(Slot::Old).collect();
    for index in added {
        let written = writer.tileset(index, level.tilesets[index].first_gid.unwrap_or_default());
        order.push(Slot::New(map.new_in(List::Tilesets, &serde_json::to_value(written).unwrap_or_default())));
    }
    map.reorder(List::Tilesets, order);
}

pub struct Changes<'a> {
    pub was: &'a Tileset,
    pub now: &'a Tileset,
    pub speller: Speller<'a>,
}

impl Patch for Changes<'_> {
    fn make<P: Cells>(self, tileset: &mut P) -> Result<()> {
        let blank = TileInfo::default();
        for id in BTreeSet::from_iter(self.was.tiles.keys().chain(self.now.tiles.keys())) {
            let [was, now] = [self.was, self.now].map(|tileset| tileset.tiles.get(id).unwrap_or(&blank));
            let Some(tile) = (was != now).then(|| tileset.tile(*id)).flatten() else { continue };
            let fields = |info: &TileInfo| json!({ "type": info.kind, "probability": info.weight.unwrap_or(1.0) });
            tile.update(&fields(was), &fields(now));
            self.speller.update_properties(tile, &was.properties, &now.properties);
            if was.shapes != now.shapes {
                write_shapes(tile, &was.shapes, &now.shapes, self.speller);
            }
        }
        write_terrains(tileset, self.was, self.now);
        Ok(())
    }
}

fn write_shapes<P: Part>(tile: &mut P, was: &[Object], now: &[Object], speller: Speller) {
    if tile.inner("objectgroup").is_none() {
        let group = json!({
            "draworder": "index", "name": "", "objects": [], "opacity": 1, "type": "objectgroup", "visible": true,
            "x": 0, "y": 0,
        });
        tile.put("objectgroup", &group);
    }
    let Some(group) = tile.inner("objectgroup") else { return };
    let offset = DVec2::from(["offsetx", "offsety"].map(|key| group.number(key).unwrap_or(0.0)));
    // Old files give them no ids, or all the same one.
    let mut unused: Vec<_> = (0..was.len()).collect();
    let mut take = |is_it: &dyn Fn(&Object) -> bool| {
        unused.iter().position(|&place| is_it(&was[place])).map(|at| unused.remove(at))
    };
    let unchanged: Vec<_> = now.iter().map(|shape| take(&|old| old == shape)).collect();
    let places = unchanged.into_iter().zip(now).map(|(place, shape)| place.or_else(|| take(&|old| old.id == shape.id)));
    let places: Vec<_> = places.collect();
    let mut ids = was.iter().map(|shape| shape.id + 1).max().unwrap_or(1)..;
    let slot = |(place, shape): (&Option<usize>, &Object)| match *place {
        Some(place) => Slot::Old(place),
        None => {
            let new = Object { id: ids.next().unwrap_or_default(), position: shape.position - offset, ..shape.clone() };
            Slot::New(speller.new_object(group, &new))
        }
    };
    let order = places.iter().zip(now).map(slot).collect();
    if !places.iter().copied().eq((0..was.len()).map(Some)) {
        group.reorder(List::Objects, order);
    }
    for ((part, place), shape) in group.list(List::Objects).into_iter().zip(places).zip(now) {
        place.into_iter().for_each(|place| speller.update_object(part, &was[place], shape));
    }
}

/// A terrain set that has changed is written again whole.
fn write_terrains<P: Part>(tileset: &mut P, was: &Tileset, now: &Tileset) {
    let mut writer = PropertyWriter { is_xml: P::IS_XML, renumbered: Default::default(), unheld: Default::default() };
    let [mut old, mut new] =
        [was, now].map(|it| Value::Object(terrain_sets::write(it, &mut writer).into_iter().collect()));
    let [old_sets, sets] = [&mut old, &mut new].map(|all| all.as_object_mut().and_then(|it| it.remove("wangsets")));
    let [old_sets, sets] = [old_sets, sets].map(|sets| sets.and_then(|it| it.as_array().cloned()).unwrap_or_default());
    tileset.update(&old, &new);
    // Sets in Tiled's older forms are in other places, and are left to it.
    if old_sets != sets && tileset.list(List::TerrainSets).len() == old_sets.len() {
        let mut kept = BTreeSet::new();
        let slot = |set: &Value| match (0..old_sets.len()).find(|&place| old_sets[place] == *set && kept.insert(place))
        {
            Some(place) => Slot::Old(place),
            None => Slot::New(tileset.new_in(List::TerrainSets, set)),
        };
        let order = sets.iter().map(slot).collect();
        tileset.reorder(List::TerrainSets, order);
    }
}
