//! What a press, a drag and a release do under each tool.

use super::{Gesture, Pointer, Tool, Tools, objects, outline, paint, route, select};
use crate::level::edit::Editor;

pub fn press(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    editor.finish();
    tools.dragged = false;
    match tools.tool() {
        Tool::Move | Tool::Place if route::press(tools, editor, pointer) => {}
        Tool::Select | Tool::Wand | Tool::SameTile => select::press_to_select(tools, editor.level(), pointer),
        Tool::Move => objects::press_to_move(tools, editor.level(), pointer),
        Tool::Place => objects::place(tools, editor, pointer),
        Tool::Polygon => outline::add_corner(tools, editor, pointer),
        Tool::Outline => outline::press_on_outline(tools, editor, pointer),
        Tool::Ruler => tools.gesture = Gesture::Measure { from: tools.snapped(editor.level(), pointer) },
        Tool::Identify => tools.identified = Some(pointer.world),
        Tool::Jump | Tool::Route => {}
        Tool::Brush | Tool::Eraser | Tool::Line | Tool::Rectangle | Tool::Ellipse | Tool::Fill => {
            paint::press_to_paint(tools, editor, pointer)
        }
    }
}

/// The right button.
pub fn press_to_pick(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    if tools.gesture != Gesture::Idle {
        tools.cancel(editor);
    } else if let Some(grid) = tools.grid(editor.level()).filter(|_| tools.tool().uses_cells()) {
        tools.gesture = Gesture::Pick { from: pointer.cell(grid) };
    }
}

pub fn drag(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    match tools.gesture {
        Gesture::Stroke { .. } => paint::continue_stroke(tools, editor, pointer),
        Gesture::MoveObjects { .. } | Gesture::Resize { .. } | Gesture::Aim { .. } => {
            objects::drag_objects(tools, editor, pointer);
        }
        Gesture::Waypoint { .. } => route::drag(tools, editor, pointer),
        Gesture::Vertex { from } => outline::drag_vertex(tools, editor, from, pointer),
        Gesture::Measure { from } => tools.measured = Some((from, tools.snapped(editor.level(), pointer))),
        _ => {}
    }
}

pub fn release(tools: &mut Tools, editor: &mut Editor, pointer: Pointer) {
    drag(tools, editor, pointer);
    match tools.gesture {
        Gesture::Idle | Gesture::Polygon { .. } => return,
        Gesture::Figure { .. } => paint::paint(tools, editor, pointer),
        Gesture::Pick { .. } if tools.tool() == Tool::Eraser => paint::paint(tools, editor, pointer),
        Gesture::Pick { from } => paint::pick(tools, editor.level(), from, pointer),
        Gesture::Marquee { from } => select::end_marquee(tools, editor.level(), from, pointer),
        Gesture::MoveCells { from } => select::drop_cells(tools, editor, from, pointer),
        Gesture::Waypoint { id, .. } => route::release(editor, id),
        Gesture::Band { from } => objects::end_band(tools, editor.level(), from, pointer),
        _ => {}
    }
    tools.gesture = Gesture::Idle;
    tools.seed = fastrand::u64(..);
    editor.finish();
}
