//! Placing, moving, resizing and aiming sprites and entities.

use glam::DVec2;

use super::kit::nearest_multiple;
use super::{Gesture, Placing, Pointer, Tool, Tools};
use crate::geometry::{BodyShape, Rect};
use crate::level::edit::{Editor, objects};
use crate::level::{Level, Object, Shape, roles};
use crate::limits;
use crate::sim::Role;

/// An aiming arrow is as long as this many seconds of flight.
const ARROW_SECONDS: f64 = 0.05;
/// What an aim snaps to, in pixels a second and in radians.
const SPEED_STEP: f64 = 10.0;
const ANGLE_STEP: f64 = 15_f64.to_radians();

/// The tip of the arrow that aims an emitter, or a dropped body that is thrown.
pub fn aim_handle(object: &Object) -> Option<DVec2> {
    match object.sprite?.role {
        Role::Dropped { velocity: DVec2::ZERO, .. } | Role::Player | Role::Walker { .. } => None,
        Role::Emitter { velocity, .. } | Role::Dropped { velocity, .. } => {
            Some(object.bounds().centre() + velocity * ARROW_SECONDS)
        }
    }
}

/// The corners that resize the selected object. One too small on screen has none, so that it can be dragged.
pub fn resize_handles(tools: &Tools, level: &Level, reach: f64) -> Option<[DVec2; 4]> {
    let object = tools.only_object(level)?;
    let has_size = !matches!(object.shape, Shape::Point | Shape::Polygon(_) | Shape::Polyline(_));
    let is_roomy = object.size.max_element() > 2.5 * reach;
    (has_size && is_roomy && object.rotation == 0.0).then(|| object.bounds().corners())
}

/// What the place tool would put down here, in world pixels. It stands on the floor of the cell, and a platform
/// is level with its top.
pub fn would_place(tools: &Tools, level: &Level, pointer: Pointer) -> Option<Object> {
    let mut object = match &tools.placing {
        Placing::Sprite(index) => objects::new_sprites(level).into_iter().nth(*index)?,
        Placing::Entity(name) => objects::new_entity(objects::entity_kinds(level).iter().find(|k| k.name == *name)?),
        Placing::Platform => objects::new_platform(level),
    };
    let tile = level.tile();
    let size = object.size;
    let corner = (pointer.world / tile).floor() * tile;
    let floats = size.cmple(tile / 2.0).all();
    object.position = if tools.snap == pointer.command {
        (pointer.world - size / 2.0).round()
    } else if object.route.is_some() {
        corner
    } else {
        corner + DVec2::new(((tile.x - size.x) / 2.0).max(0.0), (tile.y - size.y) / if floats { 2.0 } else { 1.0 })
    };
    // A kind's points are from its corner.
    object.move_points(object.position, tile);
    Some(object)
}

pub(super) fn place(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    let Some(object) = would_place(tools, editor.level(), pointer) else { return };
    let id = editor.edit(object_label(tools), |level| {
        // The keyboard drives one player, so placing another moves it.
        let player = level.player().filter(|_| objects::is_player(&object));
        level.guessed_start &= !objects::is_player(&object);
        bring_player_to_start(level, &object);
        let Some(player) = player else { return objects::add(level, tools.layer(), object.clone()) };
        objects::change(level, player.id, |old| old.position += object.position - player.bounds.min());
        player.id
    });
    tools.selected_objects = vec![id];
    tools.gesture = match object.sprite.map(|sprite| sprite.role) {
        Some(Role::Player) => moving(tools, editor.level(), pointer),
        Some(_) => Gesture::Aim { id, from: pointer.world },
        None => {
            let tile = editor.level().tile();
            Gesture::Resize { id, from: pointer.world, fixed: (pointer.world / tile).floor() * tile }
        }
    };
}

/// `start` is in world pixels, and may be any object.
fn bring_player_to_start(level: &mut Level, start: &Object) {
    if let Some(player) = level.player().filter(|_| roles::is_start(start)) {
        let place = roles::standing_in(start.area(), player.bounds.size());
        objects::change(level, player.id, |old| old.position += place.min() - player.bounds.min());
    }
}

fn moving(tools: &Tools, level: &Level, pointer: Pointer) -> Gesture {
    let is_selected = |object: &Object| tools.selected_objects.contains(&object.id);
    // A player that stands in its start goes with it.
    let starts: Vec<_> = level.objects().filter(|(.., it)| is_selected(it) && roles::is_start(it)).collect();
    let is_in_one = |area: Rect| starts.iter().any(|(_, offset, start)| start.area().moved(*offset).overlaps(&area));
    let selected = level.objects().filter(|&(_, offset, object)| {
        is_selected(object) || (objects::is_player(object) && is_in_one(object.area().moved(offset)))
    });
    let starts = selected.map(|(.., object)| (object.id, object.position)).collect();
    Gesture::MoveObjects { from: pointer.world, starts }
}

pub(super) fn press_to_move(tools: &mut Tools, level: &Level, pointer: Pointer) {
    let from = pointer.world;
    let is_near = |point: DVec2| point.distance(from) <= pointer.reach;
    if let Some(object) = tools.only_object(level) {
        if aim_handle(&object).is_some_and(is_near) {
            tools.gesture = Gesture::Aim { id: object.id, from };
            return;
        }
        if let Some(corners) = resize_handles(tools, level, pointer.reach)
            && let Some(held) = corners.into_iter().position(is_near)
        {
            tools.gesture = Gesture::Resize { id: object.id, from, fixed: corners[(held + 2) % 4] };
            return;
        }
    }
    let hit = objects::at(level, from, pointer.reach / 2.0);
    let was_selected = hit.is_some_and(|id| tools.selected_objects.contains(&id));
    match (was_selected, pointer.shift) {
        (true, true) => tools.selected_objects.retain(|&id| Some(id) != hit),
        (true, false) => {}
        (false, true) => tools.selected_objects.extend(hit),
        (false, false) => tools.selected_objects = Vec::from_iter(hit),
    }
    tools.gesture = if hit.is_some() { moving(tools, level, pointer) } else { Gesture::Band { from } };
}

pub(super) fn end_band(tools: &mut Tools, level: &Level, from: DVec2, pointer: Pointer) {
    let mut found = objects::within(level, Rect::between(from, pointer.world));
    found.retain(|id| !tools.selected_objects.contains(id));
    tools.selected_objects.extend(found);
}

/// One label for the whole gesture, so that placing and aiming are one undo step.
fn object_label(tools: &Tools) -> &'static str {
    match tools.gesture {
        _ if tools.tool() == Tool::Place => "Place",
        Gesture::Resize { .. } => "Resize",
        Gesture::Aim { .. } => "Aim",
        _ => "Move",
    }
}

pub(super) fn drag_objects(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    let (Gesture::MoveObjects { from, .. } | Gesture::Resize { from, .. } | Gesture::Aim { from, .. }) = tools.gesture
    else {
        return;
    };
    // A click wobbles, and must not change anything.
    tools.dragged |= from.distance(pointer.world) > pointer.reach / 2.0;
    if !tools.dragged {
        return;
    }
    let snaps = tools.snap != pointer.command;
    let step = if snaps { editor.level().tile() / 2.0 } else { DVec2::ONE };
    editor.edit(object_label(tools), |level| match tools.gesture {
        Gesture::MoveObjects { ref starts, .. } => {
            let by = nearest_multiple(pointer.world - from, step);
            starts.iter().for_each(|&(id, start)| objects::change(level, id, |object| object.position = start + by));
        }
        Gesture::Resize { id, fixed, .. } => {
            let Some(old) = objects::in_world(level, id) else { return };
            let step = if old.sprite.is_some() { DVec2::ONE } else { step };
            let reach = nearest_multiple(pointer.world, step) - fixed;
            let mut size = reach.abs().max(step).min(DVec2::splat(*limits::BODY_SIZE.end()));
            if pointer.shift || old.sprite.is_some_and(|sprite| sprite.shape == BodyShape::Circle) {
                size = DVec2::splat(size.max_element());
            }
            let moved = Rect::between(fixed, fixed + size * reach.signum()).min() - old.position;
            objects::change(level, id, |object| {
                object.position += moved;
                object.size = size;
            });
        }
        Gesture::Aim { id, .. } => {
            let Some(old) = objects::in_world(level, id) else { return };
            let wanted = velocity_of(pointer.world - old.bounds().centre());
            objects::change(level, id, |object| aim(object, wanted, if snaps { rounded(wanted) } else { wanted }));
        }
        _ => {}
    });
}

fn velocity_of(arrow: DVec2) -> DVec2 {
    (arrow / ARROW_SECONDS).clamp_length_max(*limits::SPEED.end() - SPEED_STEP)
}

/// To a round angle and a round speed.
fn rounded(velocity: DVec2) -> DVec2 {
    let direction = DVec2::from_angle((velocity.to_angle() / ANGLE_STEP).round() * ANGLE_STEP);
    direction * (velocity.length() / SPEED_STEP).round() * SPEED_STEP
}

/// A walker only turns to face `towards`; anything else is given `wanted`.
fn aim(object: &mut Object, towards: DVec2, wanted: DVec2) {
    match object.sprite.as_mut().map(|sprite| &mut sprite.role) {
        Some(Role::Emitter { velocity, .. } | Role::Dropped { velocity, .. }) => *velocity = wanted.round() + 0.0,
        Some(Role::Walker { speed, .. }) => *speed = speed.copysign(towards.x),
        _ => {}
    }
}
