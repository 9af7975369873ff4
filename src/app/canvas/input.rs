//! Turns the mouse into pans, zooms and tool gestures.

use egui::{CursorIcon, Event, Key, Modifiers, PointerButton, Pos2, Response, Sense, Ui, Vec2, WidgetInfo};
use glam::DVec2;

use crate::app::state::{Document, Requests, ToolRequest, ViewRequest};
use crate::app::view::View;
use crate::level::tools::{Gesture, Pointer, Tool};
use crate::limits;

/// Screen points within which the pointer is on a handle.
pub(super) const REACH: f64 = 7.0;
/// How quickly a drag past the canvas's edge scrolls it: its distance past the edge, this many times a second.
const EDGE_SCROLL: f32 = 6.0;
/// Seconds. A longer frame scrolls no further than this one.
const LONGEST_SCROLL: f32 = 0.05;

fn pointer_at(view: &View, at: Pos2, held: Modifiers) -> Pointer {
    let farthest = DVec2::splat(limits::COORDINATE.end() / 4.0);
    let world = view.to_world(at).clamp(-farthest, farthest);
    Pointer { world, reach: REACH / view.zoom, shift: held.shift, command: held.command, alt: held.alt }
}

/// What lies over the canvas, and so has the mouse.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    Nothing,
    MenuOrDialog,
}

/// The mouse on the canvas in one frame.
pub struct Mouse {
    response: Response,
    cover: Cover,
    latest: Option<Pos2>,
    held: Modifiers,
    holds_space: bool,
    is_panning: bool,
    is_over: bool,
}

impl Mouse {
    /// Makes the canvas a widget, under whatever is put on it later.
    pub fn read(ui: &Ui, document: &Document, cover: Cover) -> Self {
        let response = ui.interact(ui.max_rect(), ui.make_persistent_id("canvas"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        let is_space_free = !document.play.session.is_playing() && !ui.ctx().text_edit_focused();
        let holds_space = is_space_free && ui.input(|input| input.key_down(Key::Space));
        let drags_with_space = holds_space && document.tools.is_idle() && response.dragged();
        Self {
            cover,
            latest: ui.input(|input| input.pointer.latest_pos()),
            held: ui.input(|input| input.modifiers),
            holds_space,
            is_panning: drags_with_space || response.dragged_by(PointerButton::Middle),
            is_over: cover == Cover::Nothing
                && (response.hovered() || response.drag_started() || response.drag_stopped()),
            response,
        }
    }

    /// Queues the pan or zoom, and each move, press and release.
    pub fn gestures(&self, ui: &Ui, document: &Document, requests: &mut Requests) {
        if ui.input(|input| !input.pointer.any_down() && !input.pointer.any_released()) {
            requests.push(ToolRequest::LetGo);
        }
        let view = self.moved(ui, document.camera.view);
        requests.push(ViewRequest::Look(view));
        // Each event is taken in turn, so that a quick stroke keeps its curve and a click within one frame counts.
        ui.input(|input| {
            input.events.iter().filter_map(|event| self.gesture(event, &view)).for_each(|one| requests.push(one))
        });
    }

    fn moved(&self, ui: &Ui, mut view: View) -> View {
        if self.is_panning {
            view.pan(self.response.drag_delta());
        }
        if let Some(at) = self.latest.filter(|_| self.response.contains_pointer() && self.cover == Cover::Nothing) {
            view.pan(ui.input(|input| input.translation_delta()));
            let zoom = ui.input(|input| input.zoom_delta());
            if zoom != 1.0 {
                view.zoom_at(at, zoom.into());
            }
        }
        view
    }

    fn gesture(&self, event: &Event, view: &View) -> Option<ToolRequest> {
        match *event {
            Event::PointerMoved(at) => Some(ToolRequest::Drag(pointer_at(view, at, self.held))),
            Event::PointerButton { pos, button, pressed, modifiers } => {
                let pointer = pointer_at(view, pos, modifiers);
                let begins = pressed && self.is_over && !self.holds_space && view.screen.contains(pos);
                match button {
                    PointerButton::Primary if begins => Some(ToolRequest::Press(pointer)),
                    PointerButton::Secondary if begins => Some(ToolRequest::PressToPick(pointer)),
                    PointerButton::Primary | PointerButton::Secondary if !pressed => {
                        Some(ToolRequest::Release(pointer))
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Once the gestures are applied: scrolls after a drag that is past the edge, and says where the pointer rests.
    pub fn hover(&self, ui: &Ui, document: &Document, requests: &mut Requests) {
        let mut view = document.camera.view;
        let is_dragging = !matches!(document.tools.gesture(), Gesture::Idle | Gesture::Polygon { .. });
        if let Some(at) = self.latest.filter(|_| is_dragging) {
            let beyond = view.screen.clamp(at) - at;
            if beyond != Vec2::ZERO {
                view.pan(beyond * EDGE_SCROLL * ui.input(|input| input.stable_dt).min(LONGEST_SCROLL));
                requests.push(ViewRequest::Look(view));
                requests.push(ToolRequest::Drag(pointer_at(&view, at, self.held)));
                ui.ctx().request_repaint();
            }
        }
        let shows_tool = is_dragging || (self.is_over && !self.holds_space && !self.is_panning);
        let pointer = self.latest.filter(|_| shows_tool).map(|at| pointer_at(&view, at, self.held));
        requests.push(ToolRequest::Hover(pointer));
        if self.is_over || is_dragging {
            ui.ctx().set_cursor_icon(self.cursor(document, pointer));
        }
    }

    fn cursor(&self, document: &Document, pointer: Option<Pointer>) -> CursorIcon {
        let tools = &document.tools;
        let over_selection = |pointer: Pointer| {
            let cell = tools.grid(document.level()).map(|grid| pointer.cell(grid));
            tools.tool().selects_cells() && cell.is_some_and(|cell| tools.selected_cells.contains(cell))
        };
        match tools.tool() {
            _ if self.is_panning => CursorIcon::Grabbing,
            _ if self.holds_space => CursorIcon::Grab,
            _ if tools.obstacle(document.level()).is_some() => CursorIcon::NotAllowed,
            _ if pointer.is_some_and(over_selection) => CursorIcon::Move,
            Tool::Polygon | Tool::Ruler | Tool::Identify => CursorIcon::Crosshair,
            _ => CursorIcon::Default,
        }
    }
}
