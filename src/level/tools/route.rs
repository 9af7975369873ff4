//! Dragging the path of the selected platform.

use glam::DVec2;

use super::kit::nearest_multiple;
use super::{Gesture, Pointer, Tools};
use crate::level::edit::{Editor, objects};
use crate::level::{Level, Object, Route};
use crate::limits;

/// One label for the whole gesture, so that adding a point and placing it are one undo step.
const LABEL: &str = "Change a path";

/// A place at which a path can be taken hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handle {
    pub at: DVec2,
    /// In the path.
    pub index: usize,
    /// Whether it is halfway along a leg, and so makes a point there.
    pub is_new: bool,
}

/// For an object in world pixels. They mark where the platform's middle goes.
pub fn route_handles(object: &Object) -> Vec<Handle> {
    let centre = object.area().centre();
    let path = object.route.as_ref().map_or(&[][..], |route| &route.path);
    let points = path.iter().enumerate().map(|(index, offset)| Handle { at: centre + offset, index, is_new: false });
    let legs = std::iter::once(&DVec2::ZERO).chain(path).zip(path).enumerate();
    let middles = legs.map(|(index, (from, to))| Handle { at: centre + from.midpoint(*to), index, is_new: true });
    let has_room = limits::PATH_POINTS.contains(&(path.len() as f64 + 1.0));
    points.chain(middles.filter(|middle| has_room && !object.area().contains(middle.at))).collect()
}

/// The handle of the selected platform that is under the pointer, with that platform.
pub fn route_handle_at(tools: &Tools, level: &Level, pointer: Pointer) -> Option<(Object, Handle)> {
    let object = tools.only_object(level)?;
    let is_held = |handle: &Handle| handle.at.distance(pointer.world) <= pointer.reach;
    route_handles(&object).into_iter().find(is_held).map(|handle| (object, handle))
}

/// Returns whether the pointer is on a handle. With Shift, a point gives a new one after it.
pub(super) fn press(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) -> bool {
    let Some((object, Handle { at, index, is_new })) = route_handle_at(tools, editor.level(), pointer) else {
        return false;
    };
    let extends = pointer.shift && !is_new;
    let index = index + usize::from(extends);
    if is_new || extends {
        change(editor, object.id, |route| route.path.insert(index, at - object.area().centre()));
    }
    tools.gesture = Gesture::Waypoint { id: object.id, index, from: pointer.world };
    true
}

pub(super) fn drag(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    let Gesture::Waypoint { id, index, from } = tools.gesture else { return };
    tools.dragged |= from.distance(pointer.world) > pointer.reach / 2.0;
    let Some(object) = objects::in_world(editor.level(), id).filter(|_| tools.dragged) else { return };
    let step = if tools.snap != pointer.command { editor.level().tile() / 2.0 } else { DVec2::ONE };
    let offset = nearest_multiple(pointer.world - object.area().centre(), step) + 0.0;
    change(editor, id, |route| route.path.get_mut(index).into_iter().for_each(|point| *point = offset));
}

/// A point that is dropped on its neighbour goes, unless it is the only one.
pub(super) fn release(editor: &mut Editor, id: u64) {
    change(editor, id, |route| {
        route.path.dedup();
        if route.path.len() > 1 && route.path[0] == DVec2::ZERO {
            route.path.remove(0);
        }
    });
}

fn change(editor: &mut Editor, id: u64, change: impl FnOnce(&mut Route)) {
    editor.edit(LABEL, |level| objects::change(level, id, |object| object.route.as_mut().map_or((), change)));
}
