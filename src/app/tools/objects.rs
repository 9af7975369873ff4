//! Placing, moving, resizing and aiming sprites and entities.

use glam::DVec2;

use super::{Gesture, Pointer, Tools, nearest_multiple};
use crate::geometry::{BodyShape, Rect};
use crate::level::edit::{Editor, objects};
use crate::level::{Level, Object, Shape};
use crate::limits;
use crate::sim::Role;

/// An aiming arrow is as long as this many seconds of flight.
const ARROW_SECONDS: f64 = 0.05;

/// What the place tool puts down.
#[derive(Clone, Debug, PartialEq)]
pub enum Placing {
    /// An index into [`objects::new_sprites`].
    Sprite(usize),
    Entity(String),
}

/// The tip of the arrow that aims an emitter, or a dropped body that is thrown.
pub fn aim_handle(object: &Object) -> Option<DVec2> {
    match object.sprite?.role {
        Role::Dropped { velocity: DVec2::ZERO, .. } | Role::Player | Role::Walker { .. } => None,
        Role::Emitter { velocity, .. } | Role::Dropped { velocity, .. } => {
            Some(object.bounds().centre() + velocity * ARROW_SECONDS)
        }
    }
}

impl Tools {
    /// The one selected object, in world pixels.
    pub fn only_object(&self, level: &Level) -> Option<Object> {
        let &[id] = self.selected_objects.as_slice() else { return None };
        objects::in_world(level, id)
    }

    /// The corners that resize the selected object. One too small on screen has none, so that it can be dragged.
    pub fn resize_handles(&self, level: &Level, reach: f64) -> Option<[DVec2; 4]> {
        let object = self.only_object(level)?;
        let has_size = !matches!(object.shape, Shape::Point | Shape::Polygon(_) | Shape::Polyline(_));
        let is_roomy = object.size.max_element() > 2.5 * reach;
        (has_size && is_roomy && object.rotation == 0.0).then(|| object.bounds().corners())
    }

    /// What the place tool would put down here, in world pixels. It stands on the floor of the cell.
    pub fn would_place(&self, level: &Level, pointer: Pointer) -> Option<Object> {
        let mut object = match &self.placing {
            Placing::Sprite(index) => objects::new_sprites(level).into_iter().nth(*index)?,
            Placing::Entity(name) => {
                objects::new_entity(objects::entity_kinds(level).iter().find(|k| k.name == *name)?)
            }
        };
        let (tile, size) = (level.tile(), object.size);
        let corner = (pointer.world / tile).floor() * tile;
        let floats = size.cmple(tile / 2.0).all();
        object.position = if self.snap == pointer.command {
            (pointer.world - size / 2.0).round()
        } else {
            corner + DVec2::new(((tile.x - size.x) / 2.0).max(0.0), (tile.y - size.y) / if floats { 2.0 } else { 1.0 })
        };
        Some(object)
    }

    pub(super) fn place(&mut self, editor: &mut Editor, pointer: Pointer) {
        let Some(object) = self.would_place(editor.level(), pointer) else { return };
        let id = editor.edit(self.object_label(), |level| {
            // The keyboard drives one player, so placing another moves it.
            let player = level.player().filter(|_| objects::is_player(&object));
            level.guessed_start &= !objects::is_player(&object);
            let Some(player) = player else { return objects::add(level, self.layer, object.clone()) };
            objects::change(level, player.id, |old| old.position += object.position - player.bounds.min());
            player.id
        });
        self.selected_objects = vec![id];
        self.gesture = match object.sprite.map(|sprite| sprite.role) {
            Some(Role::Player) => self.moving(editor.level(), pointer),
            Some(_) => Gesture::Aim { id, from: pointer.world },
            None => {
                let tile = editor.level().tile();
                Gesture::Resize { id, from: pointer.world, fixed: (pointer.world / tile).floor() * tile }
            }
        };
    }

    fn moving(&self, level: &Level, pointer: Pointer) -> Gesture {
        let selected = level.objects().filter(|(.., object)| self.selected_objects.contains(&object.id));
        let starts = selected.map(|(.., object)| (object.id, object.position)).collect();
        Gesture::MoveObjects { from: pointer.world, starts }
    }

    pub(super) fn press_to_move(&mut self, level: &Level, pointer: Pointer) {
        let from = pointer.world;
        let is_near = |point: DVec2| point.distance(from) <= pointer.reach;
        if let Some(object) = self.only_object(level) {
            if aim_handle(&object).is_some_and(is_near) {
                self.gesture = Gesture::Aim { id: object.id, from };
                return;
            }
            if let Some(corners) = self.resize_handles(level, pointer.reach)
                && let Some(held) = corners.into_iter().position(is_near)
            {
                self.gesture = Gesture::Resize { id: object.id, from, fixed: corners[(held + 2) % 4] };
                return;
            }
        }
        let hit = objects::at(level, from, pointer.reach / 2.0);
        let was_selected = hit.is_some_and(|id| self.selected_objects.contains(&id));
        match (was_selected, pointer.shift) {
            (true, true) => self.selected_objects.retain(|&id| Some(id) != hit),
            (true, false) => {}
            (false, true) => self.selected_objects.extend(hit),
            (false, false) => self.selected_objects = Vec::from_iter(hit),
        }
        self.gesture = if hit.is_some() { self.moving(level, pointer) } else { Gesture::Band { from } };
    }

    pub(super) fn end_band(&mut self, level: &Level, from: DVec2, pointer: Pointer) {
        let mut found = objects::within(level, Rect::between(from, pointer.world));
        found.retain(|id| !self.selected_objects.contains(id));
        self.selected_objects.extend(found);
    }

    /// One label for the whole gesture, so that placing and aiming are one undo step.
    fn object_label(&self) -> &'static str {
        match self.gesture {
            _ if self.tool == super::Tool::Place => "Place",
            Gesture::Resize { .. } => "Resize",
            Gesture::Aim { .. } => "Aim",
            _ => "Move",
        }
    }

    pub(super) fn drag_objects(&mut self, editor: &mut Editor, pointer: Pointer) {
        let (Gesture::MoveObjects { from, .. } | Gesture::Resize { from, .. } | Gesture::Aim { from, .. }) =
            self.gesture
        else {
            return;
        };
        // A click wobbles, and must not change anything.
        self.dragged |= from.distance(pointer.world) > pointer.reach / 2.0;
        if !self.dragged {
            return;
        }
        let snaps = self.snap != pointer.command;
        let step = if snaps { editor.level().tile() / 2.0 } else { DVec2::ONE };
        editor.edit(self.object_label(), |level| match self.gesture {
            Gesture::MoveObjects { ref starts, .. } => {
                let by = nearest_multiple(pointer.world - from, step);
                starts
                    .iter()
                    .for_each(|&(id, start)| objects::change(level, id, |object| object.position = start + by));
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
                objects::change(level, id, |object| (object.position, object.size) = (object.position + moved, size));
            }
            Gesture::Aim { id, .. } => {
                let Some(old) = objects::in_world(level, id) else { return };
                objects::change(level, id, |object| aim(object, pointer.world - old.bounds().centre(), snaps));
            }
            _ => {}
        });
    }
}

fn aim(object: &mut Object, arrow: DVec2, snaps: bool) {
    let mut wanted = (arrow / ARROW_SECONDS).clamp_length_max(*limits::SPEED.end() - 10.0);
    if snaps {
        let turn = 15_f64.to_radians();
        wanted = DVec2::from_angle((wanted.to_angle() / turn).round() * turn) * (wanted.length() / 10.0).round() * 10.0;
    }
    match object.sprite.as_mut().map(|sprite| &mut sprite.role) {
        Some(Role::Emitter { velocity, .. } | Role::Dropped { velocity, .. }) => *velocity = wanted.round() + 0.0,
        Some(Role::Walker { speed, .. }) => *speed = speed.copysign(arrow.x),
        _ => {}
    }
}
