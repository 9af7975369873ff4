//! The ids by which a map's layers and objects are found again, and those that new ones get.

use std::collections::{HashMap, HashSet};

use super::part::Part;
use crate::level::{Content, Layer, Level, Object, Properties, SPRITE_LAYER, Value, for_each_layer};

/// The reader numbers from here what has no id of its own.
const FIRST_SPARE_ID: u64 = 1_000_000;

/// Gives each new layer and object the id that Tiled would, and moves the map's counters on.
pub fn settle(map: &mut impl Part, was: &Level, now: &mut Level) {
    recognise(was, now);
    let layer_ids = |level: &Level| Vec::from_iter(level.placed_layers().iter().map(|placed| placed.layer.id));
    let object_ids = |level: &Level| Vec::from_iter(level.objects().map(|(.., object)| object.id));
    let layers = new_ids(map, "nextlayerid", &layer_ids(was), &layer_ids(now));
    let objects = new_ids(map, "nextobjectid", &object_ids(was), &object_ids(now));
    renumber(now, &layers, &objects);
}

fn renumber(now: &mut Level, layers: &HashMap<u64, u64>, objects: &HashMap<u64, u64>) {
    follow_ids(&mut now.properties, objects);
    for_each_layer(&mut now.layers, &mut |layer| {
        layer.id = *layers.get(&layer.id).unwrap_or(&layer.id);
        follow_ids(&mut layer.properties, objects);
        let Content::Objects(own) = &mut layer.content else { return };
        for object in own {
            object.id = *objects.get(&object.id).unwrap_or(&object.id);
            follow_ids(&mut object.properties, objects);
        }
    });
}

/// What the file gives no id is numbered by its place, and a save can change that. So it is known by what it is.
fn recognise(was: &Level, now: &mut Level) {
    let layers = |level: &Level| {
        let keys = |layer: &Layer| {
            let kind = std::mem::discriminant(&layer.content);
            (layer.id, vec![format!("{kind:?} {}", layer.name), format!("{kind:?} {}", layer.id)])
        };
        level.placed_layers().into_iter().map(|placed| keys(placed.layer)).collect()
    };
    let objects = |level: &Level| {
        let keys = |object: &Object| {
            let kin = (object.id, &object.name, &object.kind, std::mem::discriminant(&object.shape));
            let at = |position| format!("{:?}", Object { id: 0, position, ..object.clone() });
            (object.id, vec![at(object.position), at(glam::DVec2::ZERO), format!("{kin:?}")])
        };
        level.objects().filter(|(.., object)| is_spare(object.id)).map(|(.., object)| keys(object)).collect()
    };
    let layers = paired(layers(was), layers(now));
    let objects = paired(objects(was), objects(now));
    renumber(now, &layers, &objects);
}

fn is_spare(id: u64) -> bool {
    (FIRST_SPARE_ID..SPRITE_LAYER).contains(&id)
}

/// For each spare id of `now`, that of `was` with the same first key, or else the same second and so on, or else a new one.
fn paired(mut was: Vec<(u64, Vec<String>)>, mut now: Vec<(u64, Vec<String>)>) -> HashMap<u64, u64> {
    [&mut was, &mut now].into_iter().for_each(|all| all.retain(|(id, _)| is_spare(*id)));
    let mut pairs = HashMap::new();
    for key in 0..was.first().map_or(0, |(_, keys)| keys.len()) {
        let taken: HashSet<_> = pairs.values().copied().collect();
        let mut free = HashMap::<_, Vec<_>>::new();
        for (id, keys) in was.iter().rev().filter(|(id, _)| !taken.contains(id)) {
            free.entry(&keys[key]).or_default().push(*id);
        }
        now.retain(|(id, keys)| {
            free.get_mut(&keys[key]).and_then(Vec::pop).map(|old| pairs.insert(*id, old)).is_none()
        });
    }
    pairs.extend(now.into_iter().map(|(id, _)| (id, Object::random_id())));
    pairs
}

/// One that the file had before, and has lost to a saved deletion that was undone, keeps its id.
fn new_ids(map: &mut impl Part, counter: &str, was: &[u64], now: &[u64]) -> HashMap<u64, u64> {
    let known: HashSet<_> = was.iter().collect();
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
