//! What an object is in play: a start, a checkpoint, a goal, a pickup or a spring.

use glam::DVec2;

use super::matching::same_name;
use super::rule::words;
use super::{Level, Object, Properties, Shape, Value};
use crate::collision::{ObjectRole, Trigger};
use crate::geometry::Rect;
use crate::limits;
use crate::sim::{PlacedSprite, Role, Sprite};

/// The kind of the entity that marks where the player starts.
pub const START: &str = "start";

/// The property that makes an object a spring.
pub const LAUNCH: &str = "launch";

/// Every object that does something when the player touches it.
pub fn triggers(level: &Level) -> Vec<Trigger> {
    level.objects().filter_map(|(_, offset, object)| trigger(level, object, offset)).collect()
}

/// For an object in a layer at `offset`.
pub fn trigger(level: &Level, object: &Object, offset: DVec2) -> Option<Trigger> {
    if object.sprite.is_some() || object.route.is_some() || matches!(object.shape, Shape::Text(_)) {
        return None;
    }
    let launch = launch(&object.properties, level.physics.gravity);
    let role = launch.map(|_| ObjectRole::Spring).or_else(|| role(level, object))?;
    Some(Trigger { id: object.id, role, bounds: object.area().moved(offset), launch: launch.unwrap_or_default() })
}

/// A project's lists go before what the object's kind, or else its name, says.
fn role(level: &Level, object: &Object) -> Option<ObjectRole> {
    let label = if object.kind.is_empty() { &object.name } else { &object.kind };
    let lists = level.project.as_ref().map_or([&[][..]; 2], |project| [&project.goals, &project.pickups]);
    let roles = [
        (ObjectRole::Goal, lists[0], words::GOALS),
        (ObjectRole::Pickup, lists[1], words::PICKUPS),
        (ObjectRole::Checkpoint, &[], "checkpoint savepoint"),
    ];
    let listed = roles.iter().find(|(_, listed, _)| listed.iter().any(|name| is_called(object, name)));
    let is_usual = |usual| words::mentions(label, usual) && !is_only_named_after(label, usual);
    listed.or_else(|| roles.iter().find(|&&(_, listed, usual)| listed.is_empty() && is_usual(usual))).map(|it| it.0)
}

/// By its class, its name or its id.
pub fn is_called(object: &Object, name: &str) -> bool {
    same_name(name, &object.kind) || same_name(name, &object.name) || name.parse() == Ok(object.id)
}

/// Such as `exit_sign` or `gem_door`.
fn is_only_named_after(label: &str, usual: &str) -> bool {
    words::mentions(label, "no not fake sign arrow keeper text label counter hud")
        || (usual == words::PICKUPS && words::mentions(label, "door gate lock"))
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Int(number) => Some(*number as f64),
        Value::Float(number) => Some(*number),
        Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
}

/// The property with one of these names, in any letter case.
pub fn property<'a>(properties: &'a Properties, names: &[&str]) -> Option<&'a Value> {
    let is_wanted = |name: &str| names.contains(&words::split(name).join("_").as_str());
    properties.iter().find(|(name, _)| is_wanted(name)).map(|(_, value)| value)
}

pub fn number_named(properties: &Properties, names: &[&str]) -> Option<f64> {
    property(properties, names).and_then(number).filter(|number| number.is_finite())
}

/// One number is a speed against gravity, whatever its sign. Two are a velocity with y down.
fn launch(properties: &Properties, gravity: f64) -> Option<DVec2> {
    let axes = |of: &Properties, [x, y]: [&str; 2]| {
        Some(DVec2::new(number_named(of, &[x]).unwrap_or(0.0), number_named(of, &[y]).unwrap_or(0.0)))
    };
    let numbers = |all: Option<Vec<f64>>| match *all? {
        [speed] => Some(DVec2::Y * speed.copysign(-gravity) + 0.0),
        [x, y] => Some(DVec2::new(x, y)),
        _ => None,
    };
    let velocity = match property(properties, &[LAUNCH]) {
        Some(Value::List(values)) => numbers(values.iter().map(number).collect()),
        Some(Value::Record { fields, .. }) => axes(fields, ["x", "y"]),
        Some(Value::Text(text)) => {
            let parts = text.split([',', ';', ' ', '(', ')', '[', ']']).filter(|part| !part.is_empty());
            numbers(parts.map(|part| part.parse().ok()).collect())
        }
        Some(value) => numbers(number(value).map(|speed| vec![speed])),
        None => axes(properties, ["launch_x", "launch_y"]),
    };
    velocity.filter(|it| *it != DVec2::ZERO && it.to_array().iter().all(|speed| limits::VELOCITY.contains(speed)))
}

pub fn is_start(object: &Object) -> bool {
    same_name(&object.kind, START)
}

/// A body of this size with its feet where those of a marker are.
pub fn standing_in(marker: Rect, size: DVec2) -> Rect {
    Rect::new(marker.min() + (marker.size() - size) * DVec2::new(0.5, 1.0), size)
}

/// The level's player sprite, or else one at its start entity.
pub fn player(level: &Level) -> Option<PlacedSprite> {
    level.player().or_else(|| {
        let (_, offset, start) = level.objects().find(|(.., object)| is_start(object))?;
        let physics = &level.physics;
        let sprite = Sprite { shape: physics.shape, bevel: physics.bevel, ..Sprite::new(Role::Player) };
        Some(PlacedSprite {
            id: start.id,
            bounds: standing_in(start.area().moved(offset), physics.spec().size),
            sprite,
        })
    })
}

/// All that play moves.
pub fn sprites(level: &Level) -> Vec<PlacedSprite> {
    let mut sprites = level.sprites();
    sprites.extend(player(level).filter(|_| level.player().is_none()));
    sprites
}
