//! Outlines and handles for objects and shapes, and the ruler.

use egui::{Color32, Painter, Pos2, Stroke, StrokeKind, Vec2};
use glam::DVec2;

use super::caption::caption;
use super::input::REACH;
use crate::app::paint::colour32;
use crate::app::state::Document;
use crate::app::theme::colours;
use crate::app::view::View;
use crate::check::lips_in;
use crate::draw::palette;
use crate::geometry::Rect;
use crate::level::edit::objects;
use crate::level::tools::{
    Gesture, Handle, Pointer, Target, Tool, aim_handle, resize_handles, route_handle_at, route_handles, would_place,
};
use crate::level::{Object, Shape};
use crate::referee::Kind;

/// Around a larger shape, lips are left to the check in the background.
const MOST_SEARCHED_CELLS: f64 = 4096.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ends {
    Open,
    Joined,
}

struct Pen<'a> {
    painter: &'a Painter,
    view: &'a View,
    accent: Color32,
}

impl Pen<'_> {
    fn path(&self, points: &[DVec2], ends: Ends, opacity: f32) {
        let points: Vec<Pos2> = points.iter().map(|&point| self.view.to_screen(point)).collect();
        let sides = points.iter().zip(points.iter().cycle().skip(1));
        for stroke in [Stroke::new(3.5, Color32::from_black_alpha(110)), Stroke::new(1.5, self.accent)] {
            let stroke = Stroke::new(stroke.width, stroke.color.gamma_multiply(opacity));
            for (&a, &b) in sides.clone().take(points.len().saturating_sub(usize::from(ends == Ends::Open))) {
                self.painter.line_segment([a, b], stroke);
            }
        }
    }

    fn object(&self, object: &Object, opacity: f32) {
        if object.shape == Shape::Point {
            let stroke = Stroke::new(1.5, self.accent.gamma_multiply(opacity));
            self.painter.circle_stroke(self.view.to_screen(object.position), 8.0, stroke);
        } else {
            let ends = if matches!(object.shape, Shape::Polyline(_)) { Ends::Open } else { Ends::Joined };
            self.path(&object.points(), ends, opacity);
        }
    }

    fn handle(&self, at: DVec2) {
        self.square(at, Color32::WHITE, self.accent);
    }

    fn chosen_handle(&self, at: DVec2) {
        self.square(at, self.accent, Color32::WHITE);
    }

    fn square(&self, at: DVec2, fill: Color32, edge: Color32) {
        let rect = egui::Rect::from_center_size(self.view.to_screen(at), Vec2::splat(7.0));
        self.painter.rect(rect, 1.5, fill, Stroke::new(1.5, edge), StrokeKind::Middle);
    }

    fn caption(&self, beside: DVec2, text: String) {
        caption(self.painter, self.view, self.view.to_screen(beside), text);
    }
}

fn short(value: f64) -> f64 {
    crate::app::widgets::rounded(value, 2)
}

pub(super) fn paint(painter: &Painter, document: &Document) {
    let pen = Pen { painter, view: &document.camera.view, accent: colours(painter.ctx()).accent };
    if let Some(pointer) = document.pointer {
        under_pointer(&pen, document, pointer);
    }
    selected_objects(&pen, document);
    edited_shape(&pen, document);
    if let Some((from, to)) = document.tools.measured {
        let pixels = (to - from).abs();
        let tiles = (to - from).abs() / document.level().tile();
        pen.path(&[from, DVec2::new(to.x, from.y), to], Ends::Open, 0.4);
        pen.path(&[from, to], Ends::Open, 1.0);
        [from, to].into_iter().for_each(|end| pen.handle(end));
        let [across, down, x, y, length] = [tiles.x, tiles.y, pixels.x, pixels.y, pixels.length()].map(short);
        pen.caption(to, format!("{across} × {down} tiles\n{x} × {y} px, {length} px long"));
    }
}

fn under_pointer(pen: &Pen, document: &Document, pointer: Pointer) {
    let level = document.level();
    let tools = &document.tools;
    match (tools.tool(), tools.gesture()) {
        (_, Gesture::Band { from }) => pen.path(&Rect::between(*from, pointer.world).corners(), Ends::Joined, 1.0),
        (_, Gesture::Polygon { points }) => {
            pen.path(&[points.as_slice(), &[tools.snapped(level, pointer)]].concat(), Ends::Open, 1.0);
            points.iter().for_each(|&point| pen.handle(point));
        }
        (Tool::Polygon | Tool::Ruler, Gesture::Idle) => pen.chosen_handle(tools.snapped(level, pointer)),
        (Tool::Place, Gesture::Idle) => {
            let is_on_path = route_handle_at(tools, level, pointer).is_some();
            if let Some(object) = would_place(tools, level, pointer).filter(|_| !is_on_path) {
                pen.painter.rect_filled(pen.view.rect_to_screen(object.bounds()), 0.0, pen.accent.gamma_multiply(0.3));
                pen.object(&object, 0.8);
            }
        }
        (Tool::Move, Gesture::Idle) => {
            let hit = objects::at(level, pointer.world, pointer.reach / 2.0);
            hit.and_then(|id| objects::in_world(level, id)).iter().for_each(|object| pen.object(object, 0.6));
        }
        (Tool::Outline, Gesture::Idle) => {
            let polygons = Target::at(level, tools.layer(), pointer).map(|target| target.polygons(level));
            polygons.iter().flatten().for_each(|points| pen.path(points, Ends::Joined, 0.5));
        }
        _ => {}
    }
}

fn selected_objects(pen: &Pen, document: &Document) {
    let level = document.level();
    let tools = &document.tools;
    for (_, offset, object) in level.objects().filter(|(.., object)| tools.selected_objects.contains(&object.id)) {
        pen.object(&Object { position: object.position + offset, ..object.clone() }, 1.0);
    }
    let Some(object) = tools.only_object(level) else { return };
    if tools.tool() == Tool::Move {
        let corners = resize_handles(tools, level, REACH / pen.view.zoom);
        corners.into_iter().flatten().for_each(|corner| pen.handle(corner));
    }
    route(pen, document, &object);
    if let Some(tip) = aim_handle(&object) {
        pen.path(&[object.bounds().centre(), tip], Ends::Open, 1.0);
        pen.painter.circle(pen.view.to_screen(tip), 4.5, Color32::WHITE, Stroke::new(1.5, pen.accent));
    }
    match (tools.gesture(), object.sprite.map(|sprite| sprite.role), aim_handle(&object)) {
        (Gesture::Resize { .. }, ..) => {
            pen.caption(object.bounds().max(), format!("{} × {} px", short(object.size.x), short(object.size.y)));
        }
        (
            Gesture::Aim { .. },
            Some(crate::sim::Role::Emitter { velocity, .. } | crate::sim::Role::Dropped { velocity, .. }),
            Some(tip),
        ) => pen.caption(tip, format!("{:.0} px/s", velocity.length())),
        _ => {}
    }
}

/// The points of a platform's path, and fainter the middles of its legs, which make new ones.
fn route(pen: &Pen, document: &Document, object: &Object) {
    let handles = route_handles(object);
    let points = handles.iter().filter(|handle| !handle.is_new).map(|handle| handle.at);
    pen.path(&Vec::from_iter([object.area().centre()].into_iter().chain(points)), Ends::Open, 1.0);
    for Handle { at, is_new, .. } in &handles {
        let (radius, fill) = if *is_new { (3.0, pen.accent) } else { (5.0, Color32::WHITE) };
        pen.painter.circle(pen.view.to_screen(*at), radius, fill, Stroke::new(1.5, pen.accent));
    }
    if let Gesture::Waypoint { index, .. } = *document.tools.gesture()
        && let Some(held) = handles.get(index)
    {
        let tiles = (held.at - object.area().centre()) / document.level().tile();
        pen.caption(held.at, format!("{}, {} tiles", short(tiles.x), short(tiles.y)));
    }
}

/// Rings each step of about a pixel that the edited shape leaves against its neighbours.
fn lips(pen: &Pen, document: &Document, points: &[DVec2]) {
    let colour = colour32(palette::of_kind(Kind::Lip));
    let Some(area) = Rect::around(points.iter().copied()).grown(2.0).intersection(&pen.view.visible()) else { return };
    if area.area() > MOST_SEARCHED_CELLS * document.level().tile().element_product() {
        return;
    }
    for lip in lips_in(document.editor.shown_terrain(), area) {
        let at = pen.view.to_screen(lip.bounds().centre());
        pen.painter.circle_stroke(at, 11.0, Stroke::new(2.0, colour));
        caption(pen.painter, pen.view, at - egui::vec2(0.0, 44.0), format!("Lip of {} px", short(lip.length())));
    }
}

fn edited_shape(pen: &Pen, document: &Document) {
    let Some(outline) = document.tools.outline else { return };
    let origin = outline.target.tile(document.level()).map(|(.., place)| place);
    origin.iter().for_each(|place| pen.path(&place.corners(), Ends::Joined, 0.3));
    for (shape, points) in outline.target.polygons(document.level()).iter().enumerate() {
        let is_edited = shape == outline.shape;
        pen.path(points, Ends::Joined, if is_edited { 1.0 } else { 0.6 });
        lips(pen, document, points);
        for (vertex, &point) in points.iter().enumerate() {
            let is_chosen = is_edited && outline.vertex == Some(vertex);
            if is_chosen {
                pen.chosen_handle(point)
            } else {
                pen.handle(point)
            }
            if is_chosen && matches!(document.tools.gesture(), Gesture::Vertex { .. }) {
                let shown = point - origin.unwrap_or_default().min();
                pen.caption(point, format!("{}, {}", short(shown.x), short(shown.y)));
            }
        }
    }
}
