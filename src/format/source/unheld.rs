//! The edits that did not come back when the patched files were read.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use glam::{DVec2, I64Vec2};

use crate::format::kind::Kind;
use crate::level::sharing::points_of;
use crate::level::{Content, Grid, Layer, Level, Object, Properties, Tile, TileInfo, Tileset, Value};

/// Pixels. Writing and reading round by less.
const NOISE: f64 = 2e-4;

#[derive(Debug, thiserror::Error)]
#[error("the cells of layer {0:?} are written in a way that cannot be changed safely")]
pub struct Garbled(String);

/// One thing as it was, as it is wanted, and as it has come back.
#[derive(Clone, Copy)]
struct Three<T> {
    was: T,
    now: T,
    back: T,
}

impl<'a, T> Three<&'a T> {
    fn lost_by(self, is_same: impl Fn(&'a T, &'a T) -> bool) -> bool {
        !is_same(self.was, self.now) && !is_same(self.now, self.back)
    }

    fn lost<U: PartialEq>(self, part: impl Fn(&'a T) -> U) -> bool {
        self.lost_by(|a, b| part(a) == part(b))
    }

    fn lost_properties(self, of: impl Fn(&'a T) -> &'a Properties) -> Option<String> {
        let mut names = of(self.was).keys().chain(of(self.now).keys());
        let is_lost = |name: &&String| self.lost_by(|a, b| is_same_value(of(a).get(*name), of(b).get(*name)));
        names.find(is_lost).map(|name| format!("property {name:?}"))
    }
}

fn is_same_value(a: Option<&Value>, b: Option<&Value>) -> bool {
    match (a, b) {
        (Some(&Value::Int(a)), Some(&Value::Float(b))) | (Some(&Value::Float(b)), Some(&Value::Int(a))) => {
            a as f64 == b
        }
        (Some(Value::Float(a)), Some(Value::Float(b))) => (a - b).abs() < NOISE,
        _ => a == b,
    }
}

fn named<const N: usize>(losses: [(bool, &str); N]) -> impl Iterator<Item = String> {
    losses.into_iter().filter(|(is_lost, _)| *is_lost).map(|(_, what)| what.into())
}

/// Each reads on from "it has no place for".
pub fn in_level(was: &Level, now: &Level, back: &Level, kind: Kind) -> Result<Vec<String>, Garbled> {
    let level = Three { was, now, back };
    let own = named([
        (level.lost(|it| it.bounds), "size"),
        (level.lost(|it| it.tile_size), "tile size"),
        (level.lost(|it| it.background), "background"),
    ]);
    let mut found: Vec<_> =
        own.chain(level.lost_properties(|it| &it.properties)).map(|what| format!("the level's {what}")).collect();
    let blank = Default::default();
    for (place, now) in now.tilesets.iter().enumerate() {
        match back.tilesets.get(place).filter(|back| back.name == now.name) {
            Some(back) => found.extend(in_tileset(Three { was: was.tilesets.get(place).unwrap_or(&blank), now, back })),
            None => found.push(format!("the new tileset {:?}", now.name)),
        }
    }
    let [old, new, read] = [was, now, back].map(|level| layers_of(level, kind));
    let names = |layers: &[(String, &Layer)]| Vec::from_iter(layers.iter().map(|(name, _)| name.clone()));
    let new_by_name: BTreeMap<_, _> = new.iter().cloned().collect();
    let read_by_name: BTreeMap<_, _> = read.iter().cloned().collect();
    let old_by_name: BTreeMap<_, _> = old.iter().cloned().collect();
    let old_by_id: HashMap<_, _> = old.iter().map(|(_, layer)| (layer.id, *layer)).collect();
    let before = found.len();
    for (_, kept) in read.iter().filter(|(name, _)| !new_by_name.contains_key(name) && old_by_name.contains_key(name)) {
        found.push(format!("the removal or renaming of layer {:?}", kept.name));
    }
    for (_, added) in new.iter().filter(|(name, _)| !read_by_name.contains_key(name)) {
        found.push(format!("the new layer {:?}", added.name));
    }
    if found.len() == before && names(&new) != names(&read) && names(&new) != names(&old) {
        found.push("the order of the layers".into());
    }
    for (name, now) in &new {
        let Some(back) = read_by_name.get(name) else { continue };
        let blank = Layer::new(now.id, "", Content::Group(Vec::new()));
        let was = if kind == Kind::Ldtk { old_by_name.get(name) } else { old_by_id.get(&now.id) };
        found.extend(in_layer(Three { was: was.unwrap_or(&&blank), now, back }, kind)?);
    }
    Ok(found)
}

/// Each under a name that no other has. The groups of an LDtk level are our own way of stacking tiles.
fn layers_of(level: &Level, kind: Kind) -> Vec<(String, &Layer)> {
    let mut counts = HashMap::<String, usize>::new();
    let layers = level.placed_layers().into_iter().filter(|placed| kind != Kind::Ldtk || placed.parents.is_empty());
    let named = layers.map(|placed| {
        let path = format!("{:?}", Vec::from_iter(placed.parents.iter().chain([&placed.layer]).map(|it| &it.name)));
        let count = counts.entry(path.clone()).and_modify(|count| *count += 1).or_default();
        (format!("{path}{count}"), placed.layer)
    });
    named.collect()
}

fn in_layer(layer: Three<&Layer>, kind: Kind) -> Result<Vec<String>, Garbled> {
    let name = &layer.now.name;
    let is_stacked = kind == Kind::Ldtk && matches!(layer.now.content, Content::Tiles(_) | Content::Group(_));
    // Becoming a group, or ceasing to be one, moves these between a layer and its sheets.
    let is_comparable = !is_stacked || layer.was.has_cells() == layer.now.has_cells();
    let own = named([
        (is_comparable && layer.lost_by(|a, b| a.offset.abs_diff_eq(b.offset, NOISE)), "offset"),
        (is_comparable && layer.lost_by(|a, b| (a.opacity - b.opacity).abs() < NOISE), "opacity"),
        (layer.lost_by(|a, b| a.parallax.abs_diff_eq(b.parallax, NOISE)), "parallax"),
        (layer.lost(|it| it.tint), "tint"),
        (layer.lost(|it| &it.kind), "class"),
    ]);
    let own = own.chain(layer.lost_properties(|it| &it.properties));
    let mut found: Vec<_> = own.map(|what| format!("the {what} of layer {name:?}")).collect();
    let cells = match (&layer.was.content, &layer.now.content, &layer.back.content) {
        _ if layer.now.rules.is_some() => 0,
        _ if is_stacked && layer.was.content == layer.now.content => 0,
        _ if is_stacked => pictures(layer.now).symmetric_difference(&pictures(layer.back)).count(),
        (Content::Tiles(was), Content::Tiles(now), Content::Tiles(back)) => lost_cells(was, now, back, name)?,
        (Content::Collision(was), Content::Collision(now), Content::Collision(back)) => {
            lost_cells(was, now, back, name)?
        }
        (Content::Values { grid: was, .. }, Content::Values { grid: now, .. }, Content::Values { grid: back, .. }) => {
            found.extend(layer.lost(legend).then(|| format!("the names and colours of the values of layer {name:?}")));
            lost_cells(was, now, back, name)?
        }
        (_, Content::Tiles(now), Content::Tiles(back)) => now.differences(back).len(),
        (_, Content::Objects(_), _) => {
            let objects = Three { was: layer.was.objects(), now: layer.now.objects(), back: layer.back.objects() };
            found.extend(in_objects(objects).into_iter().map(|what| format!("{what} in layer {name:?}")));
            0
        }
        (_, Content::Group(_), _) => 0,
        _ => {
            found.extend(layer.lost(|it| &it.content).then(|| format!("what layer {name:?} holds")));
            0
        }
    };
    found.extend((cells > 0).then(|| format!("{} of layer {name:?}", crate::plural::counted(cells, "cell"))));
    Ok(found)
}

fn legend(layer: &Layer) -> Option<&[crate::level::IntValue]> {
    if let Content::Values { legend, .. } = &layer.content { Some(legend) } else { None }
}

fn lost_cells<T: Copy + Default + Eq>(
    was: &Grid<T>,
    now: &Grid<T>,
    back: &Grid<T>,
    name: &str,
) -> Result<usize, Garbled> {
    let lost = now.differences(back);
    if lost.iter().all(|&cell| back.get(cell) == was.get(cell)) { Ok(lost.len()) } else { Err(Garbled(name.into())) }
}

/// The tiles of a layer or its sheets, whichever sheet each is on.
fn pictures(layer: &Layer) -> BTreeSet<([i32; 2], Tile)> {
    let grids = std::iter::once(layer).chain(layer.children()).filter_map(|sheet| match &sheet.content {
        Content::Tiles(grid) => Some(grid),
        _ => None,
    });
    grids.flat_map(|grid| grid.iter().map(|(cell, tile)| (cell.into(), tile))).collect()
}

/// Ids need not come back, so an object is known by its place.
fn in_objects(Three { was, now, back }: Three<&[Object]>) -> Vec<String> {
    // The offset keeps the numbers that people type away from where rounding turns.
    let key = |point: DVec2| -> I64Vec2 { (point * 64.0 + 0.2871).floor().as_i64vec2() };
    let mut by_place = HashMap::<_, Vec<_>>::new();
    back.iter().for_each(|object| by_place.entry(key(object.position)).or_default().push(object));
    let old: HashMap<_, _> = was.iter().map(|object| (object.id, object)).collect();
    // Godot's tile shapes have no ids.
    let has_ids = old.len() == was.len();
    let blank = Object::default();
    let mut found = Vec::new();
    let mut missing = 0;
    for (place, object) in now.iter().enumerate() {
        let before = if has_ids { old.get(&object.id).copied() } else { was.get(place) };
        if before == Some(object) {
            continue;
        }
        let label = [&object.name, &object.kind].into_iter().find(|it| !it.is_empty());
        let at = object.position.round();
        let label = format!("{} at {}, {}", label.map_or("the shape".into(), |it| format!("{it:?}")), at.x, at.y);
        let alike = by_place.get(&key(object.position)).into_iter().flatten().filter(|it| it.kind == object.kind);
        let losses = alike.map(|back| in_object(Three { was: before.unwrap_or(&blank), now: object, back }));
        match losses.min_by_key(Vec::len) {
            Some(lost) => found.extend(lost.into_iter().map(|what| format!("the {what} of {label}"))),
            None => {
                missing += usize::from(before.is_none());
                found.push(label);
            }
        }
    }
    found.extend((back.len() + missing > now.len()).then(|| "the removal of a shape or object".into()));
    found
}

fn in_object(object: Three<&Object>) -> Vec<String> {
    let is_same_shape = |a: &Object, b: &Object| match points_of(a).zip(points_of(b)) {
        Some((own, other)) if std::mem::discriminant(&a.shape) == std::mem::discriminant(&b.shape) => {
            own.len() == other.len() && own.iter().zip(other).all(|(a, b)| a.abs_diff_eq(*b, NOISE))
        }
        _ => a.shape == b.shape,
    };
    let is_same_route = |a: &Object, b: &Object| match a.route.as_ref().zip(b.route.as_ref()) {
        Some((a, b)) => {
            (a.speed, a.wait, a.path.len()) == (b.speed, b.wait, b.path.len())
                && a.path.iter().zip(&b.path).all(|(a, b)| a.abs_diff_eq(*b, NOISE))
        }
        None => a.route == b.route,
    };
    let own = named([
        (object.lost(|it| &it.name), "name"),
        (object.lost_by(|a, b| a.size.abs_diff_eq(b.size, NOISE)), "size"),
        (object.lost_by(|a, b| (a.rotation - b.rotation).abs() < NOISE), "rotation"),
        (object.lost(|it| it.hidden), "visibility"),
        (object.lost_by(is_same_shape), "shape"),
        (object.lost(|it| it.material), "material"),
        (object.lost_by(is_same_route), "route"),
    ]);
    own.chain(object.lost_properties(|it| &it.properties)).collect()
}

fn in_tileset(tileset: Three<&std::sync::Arc<Tileset>>) -> Vec<String> {
    let name = &tileset.now.name;
    let mut found = Vec::new();
    if tileset.was == tileset.now {
        return found;
    }
    let without_tiles = |it: &std::sync::Arc<Tileset>| Tileset { tiles: BTreeMap::new(), ..Tileset::clone(it) };
    found.extend(tileset.lost(without_tiles).then(|| format!("the terrains or settings of tileset {name:?}")));
    let blank = TileInfo::default();
    for id in BTreeSet::from_iter(tileset.was.tiles.keys().chain(tileset.now.tiles.keys())) {
        let [was, now, back] = [tileset.was, tileset.now, tileset.back].map(|it| it.tiles.get(id).unwrap_or(&blank));
        let tile = Three { was, now, back };
        let shapes = Three { was: &was.shapes[..], now: &now.shapes[..], back: &back.shapes[..] };
        let own = named([
            (!in_objects(shapes).is_empty(), "collision shape"),
            (tile.lost(|it| &it.kind), "class"),
            (tile.lost(|it| (&it.image, it.region)), "picture"),
            (tile.lost(|it| it.weight.unwrap_or(1.0)), "weight"),
            (tile.lost(|it| &it.animation), "animation"),
        ]);
        let lost = own.chain(tile.lost_properties(|it| &it.properties));
        found.extend(lost.map(|what| format!("the {what} of tile {id} of {name:?}")));
    }
    found
}
