//! IntGrid values, painted tiles, and the tiles that rules draw.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use glam::{IVec2, UVec2};
use serde_json::{Value as Json, json};

use super::writer::{Writer, named};
use crate::format::ldtk::model;
use crate::format::patch::json::Node;
use crate::format::patch::{Slot, numbers};
use crate::level::auto::AutoRules;
use crate::level::redraw::{changed_cells, ground};
use crate::level::{Content, Flips, Grid, Layer, Tile, Tileset};

/// A cell's number in its layer, if it is in that.
fn number_of(cell: IVec2, layer: &model::Layer) -> Option<u64> {
    let cell = UVec2::try_from(cell).ok().filter(|cell| cell.x < layer.columns && cell.y < layer.rows)?;
    Some(u64::from(cell.y) * u64::from(layer.columns) + u64::from(cell.x))
}

pub fn write_values(node: &mut Node, source: &model::Layer, was: &Grid<u32>, now: &Grid<u32>) {
    let cells = now.differences(was).into_iter().filter_map(|cell| Some((number_of(cell, source)?, now.get(cell))));
    let changes: BTreeMap<_, _> = cells.collect();
    if changes.is_empty() {
        return;
    }
    if let Some(list) = node.member("intGridCsv") {
        let spelled = changes.iter().map(|(&number, value)| (number as usize, value.to_string()));
        list.rewrite(|text| numbers::replaced(text, spelled));
    }
    if let Some((list, old)) = node.member("intGrid").zip(source.int_grid.as_ref()) {
        let old = old.iter().map(|cell| u64::from(cell.coord_id)).map(|key| (key, !changes.contains_key(&key)));
        let filled = changes.iter().filter(|(_, value)| **value != 0);
        merge(
            list,
            old.collect(),
            filled.map(|(&key, value)| (key, json!({ "coordId": key, "v": value - 1 }))).collect(),
        );
    }
}

/// Gives a list those of its items that stay, and new ones in the order of their keys. One that is new only in name keeps
/// its text.
fn merge<K: Ord + Copy>(list: &mut Node, old: Vec<(K, bool)>, mut new: Vec<(K, Json)>) {
    new.sort_by_key(|(key, _)| *key);
    let mut leaving = BTreeMap::<_, Vec<_>>::new();
    for ((place, &(key, _)), item) in old.iter().enumerate().zip(list.items()).filter(|((_, it), _)| !it.1) {
        leaving.entry(key).or_default().push((place, item.value()));
    }
    let mut slot = |(key, value): (K, Json)| {
        let alike = leaving.entry(key).or_default();
        match alike.iter().position(|(_, old)| crate::format::patch::json::is_same(old, &value)) {
            Some(at) => Slot::Old(alike.remove(at).0),
            None => Slot::New(list.new_item(&value)),
        }
    };
    let mut new = new.into_iter().peekable();
    let mut order = Vec::new();
    for (place, (key, _)) in old.into_iter().enumerate().filter(|(_, (_, stays))| *stays) {
        order.extend(std::iter::from_fn(|| new.next_if(|(own, _)| *own < key)).map(&mut slot));
        order.push(Slot::Old(place));
    }
    order.extend(new.map(slot));
    list.arrange(order);
}

/// The tiles of each cell of a layer or its sheets, bottom first.
pub fn stacks(layer: &Layer) -> HashMap<IVec2, Vec<Tile>> {
    let mut stacks = HashMap::<_, Vec<_>>::new();
    for sheet in std::iter::once(layer).chain(layer.children()) {
        let Content::Tiles(grid) = &sheet.content else { continue };
        grid.iter().for_each(|(cell, tile)| stacks.entry(cell).or_default().push(tile));
    }
    stacks
}

impl Writer<'_> {
    fn tileset_of(&self, layer: &model::Layer) -> Option<(usize, &Tileset)> {
        let definition = self.definitions.layers.iter().find(|it| it.uid == layer.layer_def_uid)?;
        let index = self.definitions.tilesets.iter().position(|it| Some(it.uid) == layer.tileset_uid(definition))?;
        Some((index, self.was.tilesets.get(index)?))
    }

    /// `data` is what LDtk finds it again by.
    fn tile(&self, tileset: &Tileset, pixel: IVec2, id: u32, flips: Flips, data: Json, opacity: f64) -> Json {
        let columns = tileset.columns.max(1);
        let place = UVec2::new(id % columns, id / columns).as_u64vec2();
        let corner = place * (tileset.tile_size.as_u64vec2() + u64::from(tileset.spacing)) + u64::from(tileset.margin);
        let flips = u8::from(flips.horizontal) + 2 * u8::from(flips.vertical);
        let mut tile = json!({ "px": pixel, "src": corner, "f": flips, "t": id, "d": data });
        if self.has_opacities {
            tile["a"] = opacity.into();
        }
        tile
    }

    pub(super) fn grid_tiles(&self, node: &mut Node, source: &model::Layer, now: &Layer) {
        let Some(((index, tileset), list)) = self.tileset_of(source).zip(node.member("gridTiles")) else { return };
        let old = named(self.was, &source.name).map(stacks).unwrap_or_default();
        let new = stacks(now);
        // LDtk has one tileset to a layer, and cannot turn a tile.
        let fits = |tile: &Tile| tile.tileset() == index && !tile.flips().diagonal;
        let is_changed =
            |cell: &&IVec2| old.get(cell) != new.get(cell) && new.get(cell).is_none_or(|it| it.iter().all(fits));
        let changed: BTreeMap<_, _> = old
            .keys()
            .chain(new.keys())
            .filter(is_changed)
            .filter_map(|&cell| Some((number_of(cell, source)?, cell)))
            .collect();
        let side = source.grid_size as i32;
        let stored = source.grid_tiles.iter().map(|tile| {
            let number = number_of((glam::DVec2::from(tile.px) / f64::from(side)).round().as_ivec2(), source);
            (number.unwrap_or(0), number.is_none_or(|number| !changed.contains_key(&number)))
        });
        let painted = changed.iter().flat_map(|(&number, &cell)| {
            let spelled =
                move |tile: &Tile| self.tile(tileset, cell * side, tile.id(), tile.flips(), json!([number]), 1.0);
            new.get(&cell).into_iter().flatten().map(move |tile| (number, spelled(tile)))
        });
        merge(list, stored.collect(), painted.collect());
    }

    /// Only the cells whose rules draw something else are touched. LDtk lists the lowest rule's tiles first.
    pub(super) fn auto_tiles(&self, node: &mut Node, source: &model::Layer, rules: &AutoRules) {
        let cells = changed_cells(rules, self.was, &self.followed);
        let Some(((_, tileset), ground)) = self.tileset_of(source).zip(ground(rules, &self.followed)) else { return };
        let Some(list) = node.member("autoLayerTiles").filter(|_| !cells.is_empty()) else { return };
        let changed: HashSet<_> = cells.iter().filter_map(|&cell| number_of(cell, source)).collect();
        let places: HashMap<_, _> = rules.rules.iter().enumerate().map(|(place, rule)| (rule.uid, place)).collect();
        let stored = source.auto_layer_tiles.iter().map(|tile| {
            let data = tile.d.as_deref().unwrap_or_default();
            let number = data.get(1).map_or(0, |&number| number as u64);
            let rule = data.first().and_then(|uid| places.get(uid)).copied().unwrap_or(usize::MAX);
            ((Reverse(rule), number), !changed.contains(&number))
        });
        let drawn = cells.iter().flat_map(|&cell| rules.tiles_of(&ground, cell)).filter_map(|tile| {
            let rule = &rules.rules[tile.rule];
            let number = number_of(tile.cell, source)?;
            let spelled = self.tile(tileset, tile.pixel, tile.id, tile.flips, json!([rule.uid, number]), rule.opacity);
            Some(((Reverse(tile.rule), number), spelled))
        });
        merge(list, stored.collect(), drawn.collect());
    }
}
