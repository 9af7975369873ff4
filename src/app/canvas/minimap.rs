//! The whole level in a corner of the canvas, while some of it is out of sight.

use egui::{CursorIcon, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::app::document::Document;
use crate::app::theme::colours;
use crate::app::view::View;

const LARGEST: Vec2 = vec2(200.0, 110.0);
const SMALLEST: Vec2 = vec2(28.0, 28.0);
const MARGIN: f32 = 10.0;

pub(super) fn show(ui: &Ui, document: &mut Document) {
    let (bounds, visible) = (document.level().pixel_bounds(), document.view.visible());
    if visible.contains(bounds.min()) && visible.contains(bounds.max()) {
        return;
    }
    let shape = vec2(bounds.w as f32, bounds.h as f32).max(Vec2::splat(1.0));
    let size = (shape * (LARGEST / shape).min_elem()).max(SMALLEST).round();
    let rect = egui::Rect::from_min_size(document.view.screen.max - size - Vec2::splat(MARGIN), size);
    let map = View::showing(bounds, rect);
    let response = ui.interact(rect, ui.make_persistent_id("minimap"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap"));
    if let Some(at) = response.on_hover_cursor(CursorIcon::Move).interact_pointer_pos() {
        document.view.centre = bounds.nearest_to(map.to_world(at));
        ui.ctx().request_repaint();
    }
    let colours = colours(ui.ctx());
    ui.painter().rect(rect.expand(3.0), 4.0, colours.sunken, Stroke::new(1.0, colours.border), StrokeKind::Outside);
    let painter = ui.painter_at(rect);
    document.pictures.overview(&painter, &map, document.editor.level());
    document.debugger.minimap_marks(&painter, &map);
    let shown = map.rect_to_screen(visible).expand(1.0).intersect(rect);
    painter.rect_stroke(shown, 0.0, Stroke::new(1.5, colours.accent), StrokeKind::Inside);
}
