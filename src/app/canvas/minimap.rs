//! The whole level in a corner of the canvas, while some of it is out of sight.

use egui::{CursorIcon, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::overlays;
use crate::app::state::{Document, Requests, ViewRequest};
use crate::app::theme::colours;
use crate::app::view::View;
use crate::draw::Overlays;

const LARGEST: Vec2 = vec2(200.0, 110.0);
const SMALLEST: Vec2 = vec2(28.0, 28.0);
const MARGIN: f32 = 10.0;

/// In the bottom-right corner, or else beside the inset. `None` if there is no room.
fn place(canvas: egui::Rect, size: Vec2, inset: Option<egui::Rect>) -> Option<egui::Rect> {
    let ending_at =
        |right: f32| egui::Rect::from_min_size(egui::pos2(right, canvas.bottom()) - size - Vec2::splat(MARGIN), size);
    let is_free = |rect: &egui::Rect| inset.is_none_or(|inset| !inset.intersects(rect.expand(MARGIN / 2.0)));
    let rights = [canvas.right()].into_iter().chain(inset.map(|inset| inset.left()));
    rights.map(ending_at).find(|rect| is_free(rect) && canvas.contains_rect(*rect))
}

pub(super) fn show(ui: &Ui, document: &Document, shown: Overlays, inset: Option<egui::Rect>, requests: &mut Requests) {
    let bounds = document.level().pixel_bounds();
    let visible = document.camera.view.visible();
    if visible.contains(bounds.min()) && visible.contains(bounds.max()) {
        return;
    }
    let shape = vec2(bounds.w as f32, bounds.h as f32).max(Vec2::splat(1.0));
    let size = (shape * (LARGEST / shape).min_elem()).max(SMALLEST).round();
    let Some(rect) = place(document.camera.view.screen, size, inset) else { return };
    let map = View::showing(bounds, rect);
    let response = ui.interact(rect, ui.make_persistent_id("minimap"), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Canvas, true, "Minimap"));
    if let Some(at) = response.on_hover_cursor(CursorIcon::Move).interact_pointer_pos() {
        requests.push(ViewRequest::Look(View { centre: bounds.nearest_to(map.to_world(at)), ..document.camera.view }));
    }
    let colours = colours(ui.ctx());
    ui.painter().rect(rect.expand(3.0), 4.0, colours.sunken, Stroke::new(1.0, colours.border), StrokeKind::Outside);
    let painter = ui.painter_at(rect);
    document.pictures.overview(&painter, &map, document.editor.level());
    overlays::minimap_marks(&painter, &map, document, shown);
    let frame = map.rect_to_screen(visible).expand(1.0).intersect(rect);
    painter.rect_stroke(frame, 0.0, Stroke::new(1.5, colours.accent), StrokeKind::Inside);
}
