//! Entities: which a layer has, and where.

use std::collections::{HashMap, HashSet};

use glam::DVec2;
use serde_json::{Value as Json, json};

use super::fields;
use super::writer::{Writer, named};
use crate::format::ldtk::model;
use crate::format::patch::Slot;
use crate::format::patch::json::Node;
use crate::level::{Content, Level, Object, Value};

fn for_each(level: &mut Level, visit: impl FnMut(&mut Object)) {
    let lists = level.layers.iter_mut().filter_map(|layer| match &mut layer.content {
        Content::Objects(objects) => Some(objects),
        _ => None,
    });
    lists.flatten().for_each(visit);
}

/// Gives each entity the id that it has in `was`, which goes by its iid, and each new one an iid.
pub fn identify(now: &mut Level, was: &Level) {
    let old: Vec<_> = was.objects().map(|(.., object)| object).collect();
    let mut by_iid: HashMap<_, _> = old.iter().filter_map(|object| Some((object.iid()?, object.id))).collect();
    // Before LDtk 1.0 there are no iids.
    let mut nameless: HashMap<_, _> = old.iter().filter(|it| it.iid().is_none()).map(|it| (it.id, &it.kind)).collect();
    let mut taken: HashSet<_> = by_iid.keys().map(|&iid| iid.to_owned()).collect();
    let mut iids = HashMap::new();
    for_each(now, |object| {
        let id = object.id;
        if let Some(known) = object.iid().and_then(|iid| by_iid.remove(iid)) {
            object.id = known;
        } else if nameless.remove(&id) != Some(&object.kind) {
            object.id = Object::random_id();
            let iid = object.iid().map(str::to_owned).filter(|iid| taken.insert(iid.clone()));
            object.properties.insert(Value::IID.into(), Value::Text(iid.unwrap_or_else(Object::random_iid)));
        }
        iids.extend(object.iid().map(|iid| (id, iid.to_owned())));
    });
    let mut restate = |value: &mut Value| {
        if let Value::Object(id) = value {
            *value = Value::entity_ref(iids.get(id).map_or("", String::as_str));
        }
    };
    for_each(now, |object| object.properties.values_mut().for_each(|value| value.change_parts(&mut restate)));
}

/// Makes each entity as LDtk will have it: on whole pixels, and with references that say where their targets are.
pub fn complete(now: &mut Level, was: &Level, definitions: &model::Definitions, references: &HashMap<String, Json>) {
    let old: HashMap<_, _> = was.objects().map(|(.., object)| (object.id, object)).collect();
    // As in LDtk, a reference goes with its target.
    let gone: HashSet<_> =
        old.values().filter_map(|it| it.iid()).filter(|iid| !references.contains_key(*iid)).collect();
    let mut forget = |value: &mut Value| {
        if value.as_entity_ref().is_some_and(|iid| gone.contains(iid)) {
            *value = Value::entity_ref("");
        }
    };
    for_each(now, |object| {
        object.properties.values_mut().for_each(|value| value.change_parts(&mut forget));
        let before = old.get(&object.id);
        let definition = definitions.entities.iter().find(|it| it.identifier == object.kind);
        let Some(definition) = definition.filter(|_| before != Some(&&*object)) else { return };
        let pivot = DVec2::new(definition.pivot_x, definition.pivot_y);
        let anchor = (object.position + pivot * object.size).round();
        object.size = object.size.round();
        object.position = anchor - pivot * object.size;
        let is_kept = |name: &String, value: &Value| before.is_some_and(|it| it.properties.get(name) == Some(value));
        object.properties.retain(|name, value| is_kept(name, value) || fields::complete(value, references));
        // LDtk's picture goes by the kind, and we show it only on a square.
        object.shape = before.map_or(crate::level::Shape::Rect, |before| before.shape.clone());
    });
}

impl Writer<'_> {
    pub(super) fn entities(&self, nodes: &mut [&mut Node], level: &model::Level) {
        let sources = level.layer_instances.iter().flatten();
        let both = |source: &model::Layer| named(self.was, &source.name).zip(named(self.now, &source.name));
        let layers = nodes.iter_mut().zip(sources).filter(|(_, source)| source.kind == "Entities");
        let mut lists: Vec<_> = layers
            .filter_map(|(node, source)| Some((node.member("entityInstances")?, source, both(source)?)))
            .filter(|(.., (was, now))| was.content != now.content)
            .collect();
        // One that goes to another layer takes its text along.
        let mut leavers = HashMap::new();
        for (list, _, (was, now)) in &mut lists {
            let stays: HashSet<_> = now.objects().iter().map(|object| object.id).collect();
            let kept = (0..was.objects().len()).filter(|&place| stays.contains(&was.objects()[place].id));
            let left = was.objects().iter().zip(list.arrange(kept.map(Slot::Old).collect()));
            leavers.extend(left.filter_map(|(object, node)| Some((object.id, node?))));
        }
        let old: HashMap<_, _> = self.was.objects().map(|(.., object)| (object.id, object)).collect();
        for (list, source, (was, now)) in lists {
            let mut wanted: HashMap<_, _> = now.objects().iter().map(|object| (object.id, object)).collect();
            let mut objects: Vec<_> = was.objects().iter().filter_map(|object| wanted.remove(&object.id)).collect();
            let mut order: Vec<_> = (0..objects.len()).map(Slot::Old).collect();
            for object in now.objects().iter().filter(|object| wanted.contains_key(&object.id)) {
                let new = || Some(list.new_item(&self.blank_entity(object, level)?));
                let node = leavers.remove(&object.id).or_else(new);
                objects.extend(node.is_some().then_some(object));
                order.extend(node.map(Slot::New));
            }
            list.arrange(order);
            for (node, object) in list.items().into_iter().zip(objects) {
                self.entity(node, old.get(&object.id).copied(), object, source, level);
            }
        }
    }

    /// Of an object's kind, with every field at its default. `None` if the project has no such kind.
    fn blank_entity(&self, object: &Object, level: &model::Level) -> Option<Json> {
        let kind = self.definitions.entities.iter().find(|it| it.identifier == object.kind)?;
        let mut entity = json!({
            "__identifier": kind.identifier, "__grid": [0, 0], "__pivot": [kind.pivot_x, kind.pivot_y],
            "__tags": kind.tags, "__tile": kind.tile_rect, "__smartColor": kind.color, "iid": object.iid(),
            "width": kind.width, "height": kind.height, "defUid": kind.uid, "px": [0, 0],
            "fieldInstances": Vec::from_iter(kind.field_defs.iter().map(fields::blank)),
        });
        if self.has_world_places && DVec2::new(level.world_x, level.world_y) != DVec2::NEG_ONE {
            entity["__worldX"] = 0.into();
            entity["__worldY"] = 0.into();
        }
        Some(entity)
    }

    fn entity(&self, node: &mut Node, was: Option<&Object>, now: &Object, layer: &model::Layer, level: &model::Level) {
        let kind = self.definitions.entities.iter().find(|it| it.identifier == now.kind);
        let Some(kind) = kind.filter(|_| was != Some(now)) else { return };
        if was.is_none_or(|was| (was.position, was.size) != (now.position, now.size)) {
            let pivot = DVec2::new(kind.pivot_x, kind.pivot_y);
            let anchor = now.position + pivot * now.size;
            // An entity on a cell's far edge is in that cell.
            let cell = ((anchor - pivot.floor()) / f64::from(layer.grid_size)).trunc();
            node.assign(&json!({ "__grid": cell, "width": now.size.x, "height": now.size.y, "px": anchor }));
            for (key, place) in [("__worldX", level.world_x + anchor.x), ("__worldY", level.world_y + anchor.y)] {
                node.member(key)
                    .filter(|it| it.value().is_number())
                    .into_iter()
                    .for_each(|it| it.assign(&place.into()));
            }
        }
        let none = Default::default();
        self.fields(node, &kind.field_defs, was.map_or(&none, |was| &was.properties), &now.properties);
    }
}
