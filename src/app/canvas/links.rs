//! The arrows of points and references, and the handles by which the selected object's are dragged.

use egui::{Color32, CursorIcon, Painter, Role, Sense, Stroke, Ui, Vec2, WidgetInfo};
use glam::DVec2;

use super::caption::caption;
use crate::app::paint::in_view;
use crate::app::state::{Document, Requests};
use crate::app::theme::colours;
use crate::app::widgets::rounded;
use crate::draw::links::{self, End, Link, Targets};
use crate::geometry::cell_at;
use crate::level::edit::objects;
use crate::level::tools::Tool;
use crate::level::{LayerId, Object, PlacedLayer, Value};
use crate::limits;

/// Screen points within which the pointer is on a handle.
const REACH: f32 = 7.0;

/// Not those of the `scrolling` layers, whose objects are not seen where they are.
pub(super) fn paint(painter: &Painter, document: &Document, scrolling: &[LayerId]) {
    let mut layers = document.level().placed_layers();
    layers.retain(|placed| !scrolling.contains(&placed.layer.id));
    let selected = &document.tools.selected_objects;
    in_view(painter, &document.camera.view, |scene| links::draw(scene, document.level(), &layers, selected));
}

pub(super) fn handles(ui: &Ui, document: &Document, requests: &mut Requests) {
    let tools = &document.tools;
    let &[id] = tools.selected_objects.as_slice() else { return };
    let level = document.level();
    let layers = level.placed_layers();
    let mut open = layers.iter().filter(|placed| !placed.locked && !placed.hidden);
    let found = open.find_map(|placed| Some((placed, placed.layer.objects().iter().find(|object| object.id == id)?)));
    let is_usable = matches!(tools.tool(), Tool::Move | Tool::Place) && tools.is_idle();
    let Some((placed, object)) = found.filter(|_| is_usable) else { return };
    let targets = Targets::of(level);
    for link in targets.links(placed, object) {
        Handle { document, targets: &targets, placed, object, link }.show(ui, requests);
    }
}

struct Handle<'a> {
    document: &'a Document,
    targets: &'a Targets<'a>,
    placed: &'a PlacedLayer<'a>,
    object: &'a Object,
    link: Link<'a>,
}

impl Handle<'_> {
    fn show(&self, ui: &Ui, requests: &mut Requests) {
        let Link { property, part, .. } = self.link;
        let view = &self.document.camera.view;
        let centre = view.to_screen(self.link.tip(view.zoom));
        let id = ui.make_persistent_id(("link", property, part));
        if !view.screen.contains(centre) && !ui.ctx().is_being_dragged(id) {
            return;
        }
        let rect = egui::Rect::from_center_size(centre, Vec2::splat(2.0 * REACH));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG).on_hover_cursor(CursorIcon::Grab);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("The end of {property}")));
        let painter = ui.painter_at(view.screen);
        let stroke = Stroke::new(1.5, colours(ui.ctx()).accent);
        painter.circle(centre, 4.5, Color32::WHITE, stroke);
        let is_dropped = response.drag_stopped_by(egui::PointerButton::Primary);
        let is_held = response.dragged_by(egui::PointerButton::Primary) || is_dropped;
        let Some(pointer) = response.interact_pointer_pos().filter(|_| is_held) else { return };
        let pointer = view.screen.clamp(pointer);
        let farthest = DVec2::splat(*limits::COORDINATE.end());
        let world = view.to_world(pointer).clamp(-farthest, farthest);
        let Some(mut value) = self.object.properties[property].parts().nth(part).cloned() else { return };
        if let End::Point(_) = self.link.end {
            let snaps = self.document.tools.snap != ui.input(|input| input.modifiers.command);
            let step = if snaps { self.document.level().tile() / 2.0 } else { DVec2::ONE };
            caption(&painter, view, pointer, self.move_point(&mut value, world, step));
            return self.set(value, "Move a point", requests);
        }
        painter.line_segment([view.to_screen(self.link.from.centre()), pointer], stroke);
        let level = self.document.level();
        let hit = objects::at(level, world, f64::from(REACH) / view.zoom).and_then(|id| objects::in_world(level, id));
        let Some(hit) = hit.filter(|hit| hit.id != self.object.id && Targets::can_name(&value, hit)) else { return };
        painter.rect_stroke(view.rect_to_screen(hit.bounds()).expand(3.0), 3.0, stroke, egui::StrokeKind::Outside);
        if is_dropped {
            self.targets.retarget(&mut value, Some(&hit));
            self.set(value, "Choose a target", requests);
        }
    }

    /// Returns the new place in words.
    fn move_point(&self, value: &mut Value, to: DVec2, step: DVec2) -> String {
        if value.as_point().is_none() {
            let cell = cell_at(to - self.placed.offset, self.placed.cell);
            value.take_fields(Value::cell(cell));
            return format!("Cell ({}, {})", cell.x, cell.y);
        }
        let at = (to / step).round() * step + 0.0;
        value.take_fields(Value::point(at));
        let tiles = (at - self.link.from.centre()) / self.document.level().tile();
        format!("{}, {} tiles", rounded(tiles.x, 2), rounded(tiles.y, 2))
    }

    fn set(&self, value: Value, label: &str, requests: &mut Requests) {
        let name = self.link.property.to_owned();
        let mut whole = self.object.properties[&name].clone();
        let mut places = 0..;
        whole.change_parts(&mut |part| {
            if places.next() == Some(self.link.part) {
                part.clone_from(&value);
            }
        });
        let id = self.object.id;
        if whole != self.object.properties[&name] {
            requests.edit(label, move |level| objects::change(level, id, |it| _ = it.properties.insert(name, whole)));
        }
    }
}
