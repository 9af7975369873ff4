//! The level on screen, and the mouse on it.

mod grid;
mod handles;
mod input;
mod minimap;
mod preview;

use egui::{Sense, Ui, WidgetInfo};

pub use preview::Previews;

use super::document::Document;
use super::preferences::Preferences;
use super::theme::colours;
use super::tools::Tool;
use super::view::View;

/// Screen points kept clear, beyond the usual margin, for the overlay toggles above a fitted level.
const CONTROLS: f32 = 24.0;

/// `is_covered` is whether a menu or a dialog is open.
pub fn show(ui: &mut Ui, document: &mut Document, preferences: &Preferences, is_covered: bool) {
    let screen = ui.max_rect();
    let response = ui.interact(screen, ui.make_persistent_id("canvas"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
    place_view(document, screen);
    input::read(ui, &response, document, is_covered);

    let painter = ui.painter_at(screen);
    painter.rect_filled(screen, 0.0, colours(ui.ctx()).canvas);
    document.pictures.level(&painter, &document.view, document.editor.level());
    grid::paint(&painter, document, preferences.grid);
    document.debugger.paint(&painter, &document.view);
    preview::paint(&painter, document);
    handles::paint(&painter, document);
    if let Some(pointer) = document.pointer.filter(|_| document.tools.tool() == Tool::Jump) {
        document.debugger.paint_jump(&painter, &document.view, pointer.world);
    }
    if preferences.minimap {
        minimap::show(ui, document);
    }
    document.debugger.canvas_controls(ui, &mut document.view);
}

fn place_view(document: &mut Document, screen: egui::Rect) {
    let old = document.view;
    document.view.screen = screen;
    if document.fitted.is_none_or(|fitted| fitted == old && old.screen != screen) {
        document.view.screen.min.y += CONTROLS;
        document.view.fit(document.level().pixel_bounds());
        document.view.screen = screen;
        document.view.pan(egui::vec2(0.0, CONTROLS / 2.0));
        document.fitted = Some(document.view);
    } else if old.screen != screen {
        // Resizing a panel must not slide the level under the pointer.
        document.view.pan(old.screen.center() - screen.center());
    }
}

/// Text on a plate, beside a point and kept on the canvas.
fn caption(painter: &egui::Painter, view: &View, beside: egui::Pos2, text: String) {
    let colours = colours(painter.ctx());
    let galley = painter.layout_no_wrap(text, egui::FontId::proportional(12.0), colours.strong_text);
    let padding = egui::vec2(6.0, 3.0);
    let size = galley.size() + 2.0 * padding;
    let corner = (beside + egui::vec2(14.0, 14.0)).min(view.screen.max - size).max(view.screen.min);
    painter.rect_filled(egui::Rect::from_min_size(corner, size), 4.0, colours.raised);
    painter.galley(corner + padding, galley, colours.strong_text);
}
