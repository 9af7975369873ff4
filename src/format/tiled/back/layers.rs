//! A map's layers: which there are, what they say of themselves, and what they hold.

use std::collections::HashMap;

use glam::IVec2;
use serde_json::{Value as Json, json};

use super::super::data::BadData;
use super::super::properties::write_colour;
use super::cells::{self, Cells, Packing};
use super::objects::Speller;
use super::part::{List, Part};
use crate::format::patch::Slot;
use crate::level::{Content, Grid, Layer, LayerId, Level, Object, Place};

#[derive(Debug, thiserror::Error)]
#[error("{0}: {1}")]
pub struct BadLayer(Place, BadData);

/// Stands for the map, as what holds the layers that are in no group. No layer has this id.
const MAP: LayerId = 0;

/// What leaves one list is kept here, with all that we do not understand of it, in case it enters another.
struct Moving<'a, P> {
    speller: Speller<'a>,
    old_layers: HashMap<LayerId, &'a Layer>,
    old_objects: HashMap<u64, &'a Object>,
    /// What holds each layer and each object now.
    layer_homes: HashMap<LayerId, LayerId>,
    object_homes: HashMap<u64, LayerId>,
    /// The ids that each list still has, in the file's order.
    kept: HashMap<LayerId, Vec<u64>>,
    layers: HashMap<LayerId, P>,
    objects: HashMap<u64, P>,
    /// For each likeness that a new object has, an old one that has it too, whose template and style a copy keeps.
    originals: HashMap<String, Option<(u64, P)>>,
    /// That of the first tile layer, for a new one.
    packing: Option<Packing>,
}

pub fn write<P: Cells>(map: &mut P, now: &Level, speller: Speller) -> Result<(), BadLayer> {
    let homes =
        now.placed_layers().into_iter().map(|it| (it.layer.id, it.parents.last().map_or(MAP, |group| group.id)));
    let mut moving = Moving {
        speller,
        old_layers: speller.was.placed_layers().into_iter().map(|placed| (placed.layer.id, placed.layer)).collect(),
        old_objects: speller.was.objects().map(|(.., object)| (object.id, object)).collect(),
        layer_homes: homes.collect(),
        object_homes: now.objects().map(|(layer, _, object)| (object.id, layer)).collect(),
        kept: HashMap::new(),
        layers: HashMap::new(),
        objects: HashMap::new(),
        originals: HashMap::new(),
        packing: None,
    };
    let new = now.objects().filter(|(.., object)| !moving.old_objects.contains_key(&object.id));
    moving.originals = new.map(|(.., object)| (likeness(object), None)).collect();
    moving.take_leavers(map, MAP, &speller.was.layers);
    moving.settle(map, MAP, &now.layers)
}

/// Takes from a list the items that are not at home in it, given the ids of all. Returns the ids of the rest.
fn sift<P: Part>(
    holder: &mut P,
    list: List,
    ids: Vec<u64>,
    stays: impl Fn(&u64) -> bool,
    taken: &mut HashMap<u64, P>,
) -> Vec<u64> {
    if !ids.iter().all(&stays) {
        let order = (0..ids.len()).filter(|&place| stays(&ids[place])).map(Slot::Old).collect();
        taken.extend(ids.iter().zip(holder.reorder(list, order)).filter_map(|(&id, part)| Some((id, part?))));
    }
    ids.into_iter().filter(stays).collect()
}

impl<P: Cells> Moving<'_, P> {
    fn take_leavers(&mut self, holder: &mut P, id: LayerId, was: &[Layer]) {
        for (part, layer) in holder.list(List::Layers).into_iter().zip(was) {
            match &layer.content {
                Content::Group(children) => self.take_leavers(part, layer.id, children),
                Content::Objects(objects) => {
                    let mut ids: Vec<_> = objects.iter().map(|object| object.id).collect();
                    ids.sort_by_key(|id| self.speller.legend.object_places.get(id));
                    self.keep_originals(part, &ids);
                    let stays = |id: &u64| self.object_homes.get(id) == Some(&layer.id);
                    self.kept.insert(layer.id, sift(part, List::Objects, ids, stays, &mut self.objects));
                }
                _ if layer.has_cells() => _ = self.packing.get_or_insert_with(|| part.packing()),
                _ => {}
            }
        }
        let ids = was.iter().map(|layer| layer.id).collect();
        let stays = |layer: &u64| self.layer_homes.get(layer) == Some(&id);
        self.kept.insert(id, sift(holder, List::Layers, ids, stays, &mut self.layers));
    }

    fn keep_originals(&mut self, layer: &mut P, ids: &[u64]) {
        for (part, id) in
            layer.list(List::Objects).into_iter().zip(ids).filter(|_| !self.originals.is_empty()).collect::<Vec<_>>()
        {
            if let Some(original) = self.old_objects.get(id).and_then(|old| self.originals.get_mut(&likeness(old))) {
                original.get_or_insert_with(|| (*id, part.copy()));
            }
        }
    }

    /// A copy of the object that it is most like, or else written afresh.
    fn new_object(&self, layer: &mut P, object: &Object) -> P {
        let original = self.originals.get(&likeness(object)).and_then(Option::as_ref);
        let Some((was, part)) = original.and_then(|(id, part)| Some((self.old_objects.get(id)?, part))) else {
            return self.speller.new_object(layer, object);
        };
        let mut copy = part.clone();
        self.speller.update_object(&mut copy, was, object);
        copy
    }

    fn settle(&mut self, holder: &mut P, id: LayerId, now: &[Layer]) -> Result<(), BadLayer> {
        let kept = self.kept.remove(&id).unwrap_or_default();
        let mut order = Vec::new();
        let mut written = Vec::new();
        for layer in now {
            let named = |cause| BadLayer(Place::Layer(layer.name.clone()), cause);
            let slot = match (kept.iter().position(|&id| id == layer.id), self.layers.remove(&layer.id)) {
                (Some(place), _) => Some(Slot::Old(place)),
                (None, Some(moved)) => Some(Slot::New(moved)),
                (None, None) => self.new_layer(holder, layer).map_err(named)?.map(Slot::New),
            };
            written.extend(slot.is_some().then_some(layer));
            order.extend(slot);
        }
        if !written.iter().map(|layer| layer.id).eq(kept) {
            holder.reorder(List::Layers, order);
        }
        holder.list(List::Layers).into_iter().zip(written).try_for_each(|(part, layer)| self.update(part, layer))
    }

    /// With nothing in it yet. `None` for a kind that is not written.
    fn new_layer(&mut self, holder: &mut P, layer: &Layer) -> Result<Option<P>, BadData> {
        let mut fields =
            json!({ "id": layer.id, "name": layer.name, "opacity": 1, "visible": !layer.hidden, "x": 0, "y": 0 });
        let size = self.speller.legend.size;
        fields["type"] = match layer.content {
            Content::Tiles(_) if layer.grid_size.is_none() => "tilelayer",
            Content::Objects(_) => "objectgroup",
            Content::Group(_) => "group",
            _ => return Ok(None),
        }
        .into();
        if layer.has_cells() {
            let stated = size.unwrap_or(self.speller.was.bounds.size());
            fields["width"] = stated.x.into();
            fields["height"] = stated.y.into();
        }
        let mut part = holder.new_in(List::Layers, &fields);
        match layer.content {
            Content::Tiles(_) => part.start_data(size, &self.packing.clone().unwrap_or_else(Packing::csv))?,
            _ if P::IS_XML => {}
            Content::Objects(_) => part.put("objects", &json!([])),
            _ => part.put("layers", &json!([])),
        }
        Ok(Some(part))
    }

    fn update(&mut self, part: &mut P, now: &Layer) -> Result<(), BadLayer> {
        let blank = Layer::new(now.id, &now.name, Content::Tiles(Grid::default()));
        let was = self.old_layers.get(&now.id).copied().unwrap_or(&blank);
        let old = fields(was);
        let mut new = fields(now);
        // An old map moves a layer by its x and y too.
        for (axis, key) in ["offsetx", "offsety"].into_iter().enumerate() {
            if was.offset[axis] != now.offset[axis] {
                part.add_to(key, now.offset[axis] - was.offset[axis]);
            }
            new[key] = old[key].clone();
        }
        part.update(&old, &new);
        self.speller.update_properties(part, &was.properties, &now.properties);
        let legend = self.speller.legend;
        let cells = match (&was.content, &now.content) {
            (Content::Tiles(was), Content::Tiles(now)) => changes(was, now, |tile| self.speller.gid(tile)),
            (Content::Collision(was), Content::Collision(now)) => {
                changes(was, now, |block| legend.collision.gid(block as u32))
            }
            (Content::Values { grid: was, .. }, Content::Values { grid: now, .. }) => {
                changes(was, now, |value| legend.values.gid(value))
            }
            (_, Content::Objects(objects)) => {
                self.settle_objects(part, now.id, objects);
                Vec::new()
            }
            (_, Content::Group(children)) => return self.settle(part, now.id, children),
            _ => Vec::new(),
        };
        if cells.is_empty() {
            return Ok(());
        }
        cells::write(part, &cells, legend.size).map_err(|cause| BadLayer(Place::Layer(now.name.clone()), cause))
    }

    /// Those that were there keep the file's order, and the rest go after them.
    fn settle_objects(&mut self, layer: &mut P, id: LayerId, now: &[Object]) {
        let mut ids = self.kept.remove(&id).unwrap_or_default();
        let mut arrivals: HashMap<_, _> = now.iter().map(|object| (object.id, object)).collect();
        let by_id = arrivals.clone();
        ids.iter().for_each(|id| _ = arrivals.remove(id));
        if !arrivals.is_empty() {
            let mut order: Vec<_> = (0..ids.len()).map(Slot::Old).collect();
            for object in now.iter().filter(|object| arrivals.contains_key(&object.id)) {
                let moved = self.objects.remove(&object.id);
                order.push(Slot::New(moved.unwrap_or_else(|| self.new_object(layer, object))));
                ids.push(object.id);
            }
            layer.reorder(List::Objects, order);
        }
        for (part, id) in layer.list(List::Objects).into_iter().zip(ids) {
            if let Some((was, now)) = self.old_objects.get(&id).zip(by_id.get(&id)) {
                self.speller.update_object(part, was, now);
            }
        }
    }
}

/// What a copy has in common with its original. It has all of that one's properties, since it cannot shed a template's.
fn likeness(object: &Object) -> String {
    format!(
        "{:?}",
        (&object.name, &object.kind, &object.shape, object.size, object.route.is_some(), object.properties.keys())
    )
}

fn changes<T: Copy + Default + Eq>(was: &Grid<T>, now: &Grid<T>, gid: impl Fn(T) -> Option<u32>) -> Vec<(IVec2, u32)> {
    now.differences(was).into_iter().filter_map(|cell| Some((cell, gid(now.get(cell))?))).collect()
}

/// Not whether it is hidden or locked, which people change only to work on it.
fn fields(layer: &Layer) -> Json {
    let mut fields = json!({
        "name": layer.name, "class": layer.kind, "opacity": layer.opacity, "offsetx": layer.offset.x,
        "offsety": layer.offset.y, "parallaxx": layer.parallax.x, "parallaxy": layer.parallax.y,
    });
    layer.tint.into_iter().for_each(|tint| fields["tintcolor"] = write_colour(Some(tint)).into());
    fields
}
