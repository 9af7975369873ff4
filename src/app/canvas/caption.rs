//! Words on the canvas.

use crate::app::theme::colours;
use crate::app::view::View;

/// Text on a plate, beside a point and kept on the canvas.
pub fn caption(painter: &egui::Painter, view: &View, beside: egui::Pos2, text: String) {
    let colours = colours(painter.ctx());
    let galley = painter.layout_no_wrap(text, egui::FontId::proportional(12.0), colours.strong_text);
    let padding = egui::vec2(6.0, 3.0);
    let size = galley.size() + 2.0 * padding;
    let corner = (beside + egui::vec2(14.0, 14.0)).min(view.screen.max - size).max(view.screen.min);
    painter.rect_filled(egui::Rect::from_min_size(corner, size), 4.0, colours.raised);
    painter.galley(corner + padding, galley, colours.strong_text);
}
