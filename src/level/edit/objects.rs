//! Adding, finding and reshaping sprites, entities and free shapes.

use std::collections::BTreeSet;

use glam::DVec2;

use super::{Turn, layers};
use crate::collision::Material;
use crate::geometry::{Rect, polygon};
use crate::level::{
    Colour, Content, EntityKind, LayerId, Level, Object, Properties, Route, SPRITE_LAYER, Shape, Value, for_each_layer,
    roles,
};
use crate::sim::{Role, Sprite};

/// The level's own entity kinds, after those of the standard ones that it has not redefined.
pub fn entity_kinds(level: &Level) -> Vec<EntityKind> {
    let standard = [
        (roles::START, [96, 200, 130, 255], 1.0, None),
        ("goal", [240, 200, 90, 255], 1.0, Some(("next_level", Value::Text(String::new())))),
        ("pickup", [110, 200, 230, 255], 0.5, Some(("value", Value::Int(1)))),
        ("checkpoint", [130, 220, 200, 255], 1.0, None),
        ("spring", [245, 150, 110, 255], 1.0, Some((roles::LAUNCH, Value::Float(30.0 * level.tile().y)))),
        ("trigger", [180, 150, 240, 255], 2.0, Some(("event", Value::Text(String::new())))),
    ];
    let mut kinds = Vec::from(standard.map(|(name, colour, tiles, property)| EntityKind {
        name: name.to_owned(),
        colour: Colour(colour),
        size: level.tile() * tiles,
        properties: Properties::from_iter(property.map(|(name, value)| (name.to_owned(), value))),
        ..EntityKind::default()
    }));
    for own in &level.entity_kinds {
        match kinds.iter_mut().find(|kind| kind.name == own.name) {
            Some(kind) => kind.clone_from(own),
            None => kinds.push(own.clone()),
        }
    }
    kinds
}

/// Adds an entity kind to the level, or replaces the one with its name.
pub fn define_kind(level: &mut Level, kind: EntityKind) {
    match level.entity_kinds.iter_mut().find(|old| old.name == kind.name) {
        Some(old) => *old = kind,
        None => level.entity_kinds.push(kind),
    }
}

pub fn new_entity(kind: &EntityKind) -> Object {
    Object { kind: kind.name.clone(), size: kind.size, properties: kind.properties.clone(), ..Object::default() }
}

/// A polygon that collides whatever the solid rule says.
pub fn new_shape(points: &[DVec2], material: Material) -> Object {
    let mut shape = Object { material: Some(material), ..Object::default() };
    set_points(&mut shape, points);
    shape
}

/// Three tiles wide and half a tile thick, going four to the right.
pub fn new_platform(level: &Level) -> Object {
    let tile = level.tile();
    let route = Route { path: vec![DVec2::X * 4.0 * tile], speed: Route::USUAL_SPEED * tile.x, wait: 0.5 };
    Object { kind: "platform".into(), size: tile * DVec2::new(3.0, 0.5), route: Some(route), ..Object::default() }
}

/// One test sprite of each role, with sizes and speeds that suit the level's physics.
pub fn new_sprites(level: &Level) -> [Object; 4] {
    let physics = level.player_physics();
    let bullet_speed = if physics.bullet_speed > 0.0 { physics.bullet_speed } else { 56.25 * level.tile().x };
    [
        (Role::Player, physics.body),
        (Role::Walker { speed: -physics.run_speed, jump_every: 0.0 }, physics.body),
        (Role::Emitter { velocity: DVec2::X * bullet_speed, interval: 0.5 }, DVec2::splat(physics.bullet_size)),
        (Role::Dropped { velocity: DVec2::ZERO, interval: 2.0 }, physics.body),
    ]
    .map(|(role, size)| Object { size, sprite: Some(Sprite::new(role)), ..Object::default() })
}

/// Adds an object, given in world pixels, with a fresh id. It goes on `preferred` if that is an object layer that can
/// be edited, and otherwise on the topmost one, which is made if need be. An entity of a linked level goes on the
/// topmost of its source's, where the game will find it.
pub fn add(level: &mut Level, preferred: LayerId, object: Object) -> u64 {
    let id = Object::random_id();
    insert(level, preferred, Object { id, ..object });
    id
}

/// Adds copies of objects, each given in world pixels and with the layer that it prefers, and returns their new ids.
/// A reference from one of them to another goes to that one's copy.
pub fn add_copies(level: &mut Level, originals: Vec<(LayerId, Object)>) -> Vec<u64> {
    let (layers, mut copies): (Vec<_>, Vec<_>) = originals.into_iter().unzip();
    // What was cut is being moved, so whatever referred to it still should.
    let taken: BTreeSet<u64> = level.objects().map(|(.., object)| object.id).collect();
    let is_missed = level.referred_ids().any(|id| id != 0 && copies.iter().any(|copy| copy.id == id));
    if !is_missed || copies.iter().any(|copy| taken.contains(&copy.id)) {
        Object::make_copies(&mut copies, DVec2::ZERO, level.tile());
    }
    let ids = copies.iter().map(|object| object.id).collect();
    layers.into_iter().zip(copies).for_each(|(layer, object)| insert(level, layer, object));
    ids
}

/// With the points among its properties.
pub fn moved(mut object: Object, by: DVec2, tile: DVec2) -> Object {
    object.position += by;
    object.move_points(by, tile);
    object
}

fn insert(level: &mut Level, preferred: LayerId, mut object: Object) {
    let mut open = level.placed_layers();
    open.retain(|placed| matches!(placed.layer.content, Content::Objects(_)) && !placed.locked && !placed.hidden);
    let is_entity = !object.kind.is_empty() && object.sprite.is_none() && object.route.is_none();
    let of_source = open.iter().rfind(|placed| is_entity && level.link.is_some() && placed.layer.id < SPRITE_LAYER);
    let found = open.iter().find(|placed| placed.layer.id == preferred).or(of_source).or(open.last());
    let (layer, offset) = match found.map(|placed| (placed.layer.id, placed.offset)) {
        Some(found) => found,
        None => (layers::add(level, "Objects", Content::Objects(Vec::new()), None), DVec2::ZERO),
    };
    object.position -= offset;
    if let Some(Content::Objects(objects)) = level.layer_mut(layer).map(|layer| &mut layer.content) {
        // From left to right instead of at the end, so that git can merge what two people add in different places.
        let place = objects.iter().position(|other| other.position.x > object.position.x);
        objects.insert(place.unwrap_or(objects.len()), object);
    }
}

pub fn remove(level: &mut Level, ids: &[u64]) {
    for_each_layer(&mut level.layers, &mut |layer| {
        if let Content::Objects(objects) = &mut layer.content {
            objects.retain(|object| !ids.contains(&object.id));
        }
    });
}

/// Changes an object. A player whom the user has touched is no longer our guess.
pub fn change(level: &mut Level, id: u64, change: impl FnOnce(&mut Object)) {
    let Some(object) = level.object_mut(id) else { return };
    let before = object.position;
    change(object);
    if is_player(object) && object.position != before {
        level.guessed_start = false;
    }
}

pub fn is_player(object: &Object) -> bool {
    object.sprite.is_some_and(|sprite| sprite.role == Role::Player)
}

/// A copy of an object, in world pixels.
pub fn in_world(level: &Level, id: u64) -> Option<Object> {
    let (_, offset, object) = level.objects().find(|(.., object)| object.id == id)?;
    Some(Object { position: object.position + offset, ..object.clone() })
}

/// The objects that can be picked, bottom first, with their layers' offsets.
pub fn editable(level: &Level) -> impl Iterator<Item = (DVec2, &Object)> {
    let layers = level.placed_layers().into_iter().filter(|placed| !placed.hidden && !placed.locked);
    layers.flat_map(|placed| placed.layer.objects().iter().map(move |object| (placed.offset, object)))
}

/// The smallest object within `reach` of a point, so that a large one never hides what is inside it.
pub fn at(level: &Level, point: DVec2, reach: f64) -> Option<u64> {
    let hits = editable(level).filter(|(offset, object)| {
        let points = object.points();
        let point = point - offset;
        let is_line = matches!(object.shape, Shape::Polyline(_));
        let mut sides = polygon::edges(&points).take(points.len().saturating_sub(usize::from(is_line)));
        sides.any(|(a, b)| polygon::nearest_on_segment(a, b, point).distance(point) <= reach)
            || (!is_line && polygon::contains(&points, point))
    });
    hits.min_by(|(_, a), (_, b)| a.bounds().area().total_cmp(&b.bounds().area())).map(|(_, object)| object.id)
}

/// The objects that lie wholly in an area.
pub fn within(level: &Level, area: Rect) -> Vec<u64> {
    let inside =
        |(offset, object): &(DVec2, &Object)| object.points().iter().all(|point| area.contains(point + offset));
    editable(level).filter(inside).map(|(_, object)| object.id).collect()
}

/// Makes it a polygon, or keeps it a polyline, with these vertices in its layer's pixels.
pub fn set_points(object: &mut Object, points: &[DVec2]) {
    let bounds = Rect::around(points.iter().copied());
    let relative = points.iter().map(|point| point - bounds.min()).collect();
    let is_line = matches!(object.shape, Shape::Polyline(_));
    object.shape = if is_line { Shape::Polyline(relative) } else { Shape::Polygon(relative) };
    object.position = bounds.min();
    object.size = bounds.size();
    object.rotation = 0.0;
}

/// As it lies once the box from the origin to `room` is turned. Sprites, platforms and labels stay upright, and so
/// does the picture of anything that is only turned on its side.
pub(super) fn turned(object: &Object, turn: Turn, room: DVec2, tile: DVec2) -> Object {
    let flips = turn.flips();
    let mut turned = object.clone();
    let way = |way: DVec2| flips.apply(way, DVec2::ZERO) + 0.0;
    if matches!(object.shape, Shape::Polygon(_) | Shape::Polyline(_)) {
        set_points(&mut turned, &object.points().into_iter().map(|point| flips.apply(point, room)).collect::<Vec<_>>());
    } else {
        let is_area = object.sprite.is_none() && object.route.is_none();
        match object.shape {
            Shape::Rect | Shape::Ellipse if is_area => turned.size = flips.size(object.size),
            Shape::Tile(tile) if !flips.diagonal => turned.shape = Shape::Tile(turn.tile(tile)),
            _ => {}
        }
        if !flips.diagonal && object.rotation != 0.0 {
            turned.rotation = -object.rotation;
        }
        turned.position += flips.apply(object.area().centre(), room) - turned.area().centre();
    }
    let mut turn_point = |value: &mut Value| {
        if let Some(at) = value.as_point() {
            value.take_fields(Value::point(flips.apply(at, room)));
        } else if let Some(cell) = value.as_cell() {
            value.take_fields(Value::cell(
                (flips.apply((cell.as_dvec2() + 0.5) * tile, room) / tile).floor().as_ivec2(),
            ));
        }
    };
    turned.properties.values_mut().for_each(|value| value.change_parts(&mut turn_point));
    turned.route.iter_mut().flat_map(|route| &mut route.path).for_each(|point| *point = way(*point));
    match turned.sprite.as_mut().map(|sprite| &mut sprite.role) {
        Some(Role::Emitter { velocity, .. } | Role::Dropped { velocity, .. }) => *velocity = way(*velocity),
        Some(Role::Walker { speed, .. }) if turn == Turn::FlipAcross => *speed = -*speed,
        _ => {}
    }
    turned
}

/// Scales it from the origin, with its path and points. A test sprite keeps its size, and its feet their place.
pub(super) fn scale(object: &mut Object, by: DVec2) {
    if object.sprite.is_some() {
        let feet = object.size * DVec2::new(0.5, 1.0);
        object.position = (object.position + feet) * by - feet;
    } else {
        object.position *= by;
        object.size *= by;
    }
    if let Shape::Polygon(points) | Shape::Polyline(points) = &mut object.shape {
        points.iter_mut().for_each(|point| *point *= by);
    }
    object.route.iter_mut().flat_map(|route| &mut route.path).for_each(|point| *point *= by);
    let mut scale_point = |value: &mut Value| {
        if let Some(at) = value.as_point() {
            value.take_fields(Value::point(at * by));
        }
    };
    object.properties.values_mut().for_each(|value| value.change_parts(&mut scale_point));
}
