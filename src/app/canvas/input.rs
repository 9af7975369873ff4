//! Turns the mouse into pans, zooms and tool gestures.

use egui::{CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Response, Ui, Vec2};
use glam::DVec2;

use crate::app::document::Document;
use crate::app::tools::{Gesture, Pointer, Tool};
use crate::app::view::View;
use crate::limits;

/// Screen points within which the pointer is on a handle.
pub(super) const REACH: f64 = 7.0;
/// How quickly a drag past the canvas's edge scrolls it: its distance past the edge, this many times a second.
const EDGE_SCROLL: f32 = 6.0;

fn pointer_at(view: &View, at: Pos2, held: Modifiers) -> Pointer {
    let farthest = DVec2::splat(limits::COORDINATE.end() / 4.0);
    let world = view.to_world(at).clamp(-farthest, farthest);
    Pointer { world, reach: REACH / view.zoom, shift: held.shift, command: held.command, alt: held.alt }
}

pub(super) fn read(ui: &Ui, response: &Response, document: &mut Document, is_covered: bool) {
    let is_idle = *document.tools.gesture() == Gesture::Idle;
    let is_playing = document.debugger.is_playing();
    let holds_space = !is_playing && !ui.ctx().text_edit_focused() && ui.input(|input| input.key_down(Key::Space));
    let is_panning = response.dragged_by(PointerButton::Middle) || (holds_space && is_idle && response.dragged());
    let is_over = !is_covered && (response.hovered() || response.drag_started() || response.drag_stopped());
    let (events, held, latest) = ui.input(|input| (input.events.clone(), input.modifiers, input.pointer.latest_pos()));
    let (editor, tools, view) = (&mut document.editor, &mut document.tools, &mut document.view);

    if ui.input(|input| !input.pointer.any_down() && !input.pointer.any_released()) {
        tools.let_go();
    }
    if is_panning {
        view.pan(response.drag_delta());
    }
    if let Some(at) = latest.filter(|_| response.contains_pointer() && !is_covered) {
        let (scroll, zoom) = ui.input(|input| (input.translation_delta(), input.zoom_delta()));
        view.pan(scroll);
        if zoom != 1.0 {
            view.zoom_at(at, zoom.into());
        }
    }
    // Each event is taken in turn, so that a quick stroke keeps its curve and a click within one frame counts.
    for event in events {
        match event {
            Event::PointerMoved(at) => tools.drag(editor, pointer_at(view, at, held)),
            Event::PointerButton { pos, button, pressed, modifiers } => {
                let pointer = pointer_at(view, pos, modifiers);
                let begins = pressed && is_over && !holds_space && view.screen.contains(pos);
                match button {
                    PointerButton::Primary if begins => tools.press(editor, pointer),
                    PointerButton::Secondary if begins => tools.press_to_pick(editor, pointer),
                    PointerButton::Primary | PointerButton::Secondary if !pressed => tools.release(editor, pointer),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    let is_dragging = !matches!(tools.gesture(), Gesture::Idle | Gesture::Polygon { .. });
    if let Some(at) = latest.filter(|_| is_dragging) {
        let beyond = view.screen.clamp(at) - at;
        if beyond != Vec2::ZERO {
            view.pan(beyond * EDGE_SCROLL * ui.input(|input| input.stable_dt).min(0.05));
            tools.drag(editor, pointer_at(view, at, held));
            ui.ctx().request_repaint();
        }
    }
    let shows_tool = is_dragging || (is_over && !holds_space && !is_panning);
    document.pointer = latest.filter(|_| shows_tool).map(|at| pointer_at(view, at, held));
    if is_over || is_dragging {
        let over_selection = |pointer: Pointer| {
            let cell = tools.grid(editor.level()).map(|grid| pointer.cell(grid));
            tools.tool().selects_cells() && cell.is_some_and(|cell| tools.selected_cells.contains(cell))
        };
        ui.ctx().set_cursor_icon(match tools.tool() {
            _ if is_panning => CursorIcon::Grabbing,
            _ if holds_space => CursorIcon::Grab,
            _ if tools.obstacle(editor.level()).is_some() => CursorIcon::NotAllowed,
            _ if document.pointer.is_some_and(over_selection) => CursorIcon::Move,
            Tool::Polygon | Tool::Ruler => CursorIcon::Crosshair,
            _ => CursorIcon::Default,
        });
    }
}
