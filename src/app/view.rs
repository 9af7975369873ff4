//! Which part of the world the canvas shows.

use egui::{Pos2, Vec2, pos2, vec2};
use glam::DVec2;

use crate::geometry::Rect;
use crate::limits;

/// Screen points for each world pixel: from the largest level on one screen to a tenth of a pixel in plain sight.
const ZOOM: (f64, f64) = (1.0 / 4096.0, 256.0);
/// Screen points left around whatever is fitted.
const FIT_MARGIN: f64 = 24.0;

/// The transform between world pixels and screen points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The world point in the middle of the canvas.
    pub centre: DVec2,
    /// Screen points for each world pixel.
    pub zoom: f64,
    /// The canvas.
    pub screen: egui::Rect,
}

impl Default for View {
    fn default() -> Self {
        Self { centre: DVec2::ZERO, zoom: 1.0, screen: egui::Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0)) }
    }
}

fn wide(vector: Vec2) -> DVec2 {
    DVec2::new(vector.x.into(), vector.y.into())
}

impl View {
    /// A view that fills `screen` with `area`.
    pub fn showing(area: Rect, screen: egui::Rect) -> Self {
        let zoom = (wide(screen.size()) / area.size().max(DVec2::splat(1e-6))).min_element();
        Self { centre: area.centre(), zoom: zoom.max(1e-9), screen }
    }

    pub fn to_screen(&self, world: DVec2) -> Pos2 {
        let point = (world - self.centre) * self.zoom + wide(self.screen.center().to_vec2());
        pos2(point.x as f32, point.y as f32)
    }

    pub fn to_world(&self, screen: Pos2) -> DVec2 {
        wide(screen - self.screen.center()) / self.zoom + self.centre
    }

    pub fn rect_to_screen(&self, world: Rect) -> egui::Rect {
        egui::Rect::from_min_max(self.to_screen(world.min()), self.to_screen(world.max()))
    }

    /// The part of the world that is on the canvas.
    pub fn visible(&self) -> Rect {
        Rect::between(self.to_world(self.screen.min), self.to_world(self.screen.max))
    }

    /// Drags the world by `by` screen points.
    pub fn pan(&mut self, by: Vec2) {
        let farthest = DVec2::splat(*limits::COORDINATE.end());
        self.centre = (self.centre - wide(by) / self.zoom).clamp(-farthest, farthest);
    }

    /// Zooms, keeping the world point under `anchor` where it is.
    pub fn zoom_at(&mut self, anchor: Pos2, factor: f64) {
        let fixed = self.to_world(anchor);
        self.zoom = (self.zoom * factor).clamp(ZOOM.0, ZOOM.1);
        self.centre += fixed - self.to_world(anchor);
    }

    /// Shows all of `area`, as large as it goes.
    pub fn fit(&mut self, area: Rect) {
        let room = (wide(self.screen.size()) - 2.0 * FIT_MARGIN).max(DVec2::splat(FIT_MARGIN));
        self.centre = area.centre();
        self.zoom = (room / area.size().max(DVec2::ONE)).min_element().clamp(ZOOM.0, ZOOM.1);
    }

    /// Goes to `area`, as close as shows it whole but no closer than `closest_zoom`.
    pub fn focus(&mut self, area: Rect, closest_zoom: f64) {
        self.fit(area);
        self.zoom = self.zoom.min(closest_zoom).max(ZOOM.0);
    }

    /// Pans as little as keeps `point` in the middle half of the canvas, without leaving `bounds` for it.
    pub fn follow(&mut self, point: DVec2, bounds: Rect) {
        let half = self.visible().size() / 2.0;
        let wanted = self.centre.clamp(point - half / 2.0, point + half / 2.0);
        let least = (bounds.min() + half).min(self.centre);
        let most = (bounds.max() - half).max(self.centre);
        self.centre = wanted.clamp(least, most);
    }
}
