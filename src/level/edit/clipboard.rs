use std::collections::BTreeMap;
use std::sync::Arc;

use super::carried::Carried;
use super::{Region, Stamp, objects, tilesets};
use crate::level::{Content, EntityKind, LayerId, Level, Object, Shape, Tile, Tileset, Value};

/// Cells or objects, with what is needed to paste them into any level.
#[derive(Clone, Debug)]
pub struct Clipboard {
    pub stamp: Option<Stamp>,
    pub carried: Option<Carried>,
    /// In world pixels.
    pub objects: Vec<Object>,
    /// The id and name of the layer that each of those was on.
    homes: BTreeMap<u64, (LayerId, String)>,
    /// Those that its tiles are numbered by.
    tilesets: Vec<Arc<Tileset>>,
    /// Those of the level that it came from.
    kinds: Vec<EntityKind>,
    /// The kind and name of each object that was left behind and that a copied one refers to.
    left_behind: BTreeMap<u64, (String, String)>,
}

impl Clipboard {
    pub fn of_cells(level: &Level, layer: LayerId, region: &Region, carried: Option<Carried>) -> Self {
        Self::new(level, Some(Stamp::capture(level, layer, region)), carried, Vec::new())
    }

    pub fn of_objects(level: &Level, ids: &[u64]) -> Self {
        Self::new(level, None, None, ids.iter().filter_map(|&id| objects::in_world(level, id)).collect())
    }

    fn new(level: &Level, stamp: Option<Stamp>, carried: Option<Carried>, objects: Vec<Object>) -> Self {
        let ids: std::collections::BTreeSet<u64> = objects.iter().map(|object| object.id).collect();
        let mut homes = BTreeMap::new();
        for layer in level.placed_layers().into_iter().map(|placed| placed.layer) {
            let copied = layer.objects().iter().filter(|object| ids.contains(&object.id));
            homes.extend(copied.map(|object| (object.id, (layer.id, layer.name.clone()))));
        }
        let tilesets = level.tilesets.clone();
        let kinds = level.entity_kinds.clone();
        let mut new = Self { stamp, carried, objects, homes, tilesets, kinds, left_behind: BTreeMap::new() };
        let mut wanted = std::collections::BTreeSet::new();
        new.all_objects().for_each(|object| for_each_reference(object, &mut |id| _ = wanted.insert(*id)));
        new.all_objects().for_each(|object| _ = wanted.remove(&object.id));
        let targets = level.objects().map(|(.., object)| object).filter(|object| wanted.contains(&object.id));
        new.left_behind = targets.map(|object| (object.id, (object.kind.clone(), object.name.clone()))).collect();
        new
    }

    /// Where a copy of one of its objects belongs: beside the original. One that was cut, or that comes from another
    /// level, goes to the `current` layer if that holds objects.
    pub fn layer_for(&self, level: &Level, object: u64, current: LayerId) -> LayerId {
        let home = self.homes.get(&object).and_then(|(id, name)| level.layer(*id).filter(|layer| layer.name == *name));
        let holds_objects = level.layer(current).is_some_and(|layer| matches!(layer.content, Content::Objects(_)));
        home.filter(|home| !holds_objects || home.objects().iter().any(|it| it.id == object))
            .map_or(current, |it| it.id)
    }

    fn all_objects(&mut self) -> impl Iterator<Item = &mut Object> {
        let carried = self.carried.iter_mut().flat_map(|carried| &mut carried.objects).map(|(_, object)| object);
        self.objects.iter_mut().chain(carried)
    }

    /// A copy whose tiles and layers are numbered for `level`, which gains the tilesets, layers and kinds that it lacks.
    pub fn brought_into(&self, level: &mut Level) -> Self {
        let mut copy = self.clone();
        let in_objects = copy.objects.iter_mut().filter_map(|object| match &mut object.shape {
            Shape::Tile(tile) => Some(tile),
            _ => None,
        });
        let in_carried = copy.carried.iter_mut().flat_map(Carried::tiles_mut);
        let mut indices = vec![None; self.tilesets.len()];
        for tile in copy.stamp.iter_mut().flat_map(Stamp::tiles_mut).chain(in_objects).chain(in_carried) {
            let Some(index) = indices.get_mut(tile.tileset()) else { continue };
            let index = *index.get_or_insert_with(|| tilesets::adopt(level, &self.tilesets[tile.tileset()]));
            *tile = index.and_then(|index| Tile::new(index, tile.id(), tile.flips())).unwrap_or_default();
        }
        if let Some(carried) = &mut copy.carried {
            carried.scale_to(level.tile());
            carried.find_layers(level);
        }
        for kind in &self.kinds {
            let is_known = level.entity_kinds.iter().any(|known| known.name == kind.name);
            if !is_known && copy.all_objects().any(|object| object.kind == kind.name) {
                level.entity_kinds.push(kind.clone());
            }
        }
        // In another level the same number may be some other object's.
        let mut lost = self.left_behind.clone();
        for (.., object) in level.objects() {
            if lost.get(&object.id).is_some_and(|(kind, name)| *kind == object.kind && *name == object.name) {
                lost.remove(&object.id);
            }
        }
        let mut clear = |id: &mut u64| *id = if lost.contains_key(id) { 0 } else { *id };
        copy.all_objects().for_each(|object| for_each_reference(object, &mut clear));
        Self { tilesets: level.tilesets.clone(), ..copy }
    }
}

fn for_each_reference(object: &mut Object, visit: &mut impl FnMut(&mut u64)) {
    let mut visit = |value: &mut Value| {
        if let Value::Object(id) = value {
            visit(id);
        }
    };
    object.properties.values_mut().for_each(|value| value.change_parts(&mut visit));
}
