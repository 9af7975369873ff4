//! The level's edge and the lines between its cells.

use egui::{Color32, Mesh, Painter, Stroke, StrokeKind, vec2};

use crate::app::state::Document;
use crate::app::theme::colours;
use crate::geometry::CellRect;
use crate::level::edit::LayerGrid;

/// Screen points. Lines any closer would hide the level.
const CLOSEST_LINES: f64 = 7.0;
/// Every so many lines is stronger, which makes cells easy to count.
const MAJOR: i32 = 8;

pub(super) fn edge(painter: &Painter, document: &Document) {
    let edge = Stroke::new(1.0, colours(painter.ctx()).weak_text.gamma_multiply(0.6));
    let bounds = document.camera.view.rect_to_screen(document.level().pixel_bounds());
    painter.rect_stroke(bounds, 0.0, edge, StrokeKind::Outside);
}

pub(super) fn lines(painter: &Painter, document: &Document) {
    let level = document.level();
    let view = &document.camera.view;
    let whole_level = LayerGrid { layer: 0, offset: glam::DVec2::ZERO, cell: level.tile(), bounds: level.bounds };
    let grid = LayerGrid::of(level, document.tools.layer()).unwrap_or(whole_level);
    let spacing = grid.cell.min_element() * view.zoom;
    let cells = grid.cells_in(view.visible()).intersection(&grid.bounds);
    if spacing < CLOSEST_LINES || cells.is_empty() {
        return;
    }
    let area = view.rect_to_screen(grid.pixels(cells));
    let strength = ((spacing - CLOSEST_LINES) / 16.0).clamp(0.35, 1.0) as f32;
    let pixel = 1.0 / painter.pixels_per_point();
    let mut mesh = Mesh::default();
    for axis in 0..2 {
        for line in cells.min[axis] + 1..cells.max[axis] {
            let corner = view.to_screen(grid.pixels(CellRect::new(glam::IVec2::splat(line), glam::IVec2::ONE)).min());
            let mut min = area.min;
            let mut size = vec2(area.width(), area.height());
            min[axis] = (corner[axis] / pixel).round() * pixel;
            size[axis] = pixel;
            let opacity = strength * if line % MAJOR == 0 { 0.3 } else { 0.13 };
            mesh.add_colored_rect(egui::Rect::from_min_size(min, size), Color32::GRAY.gamma_multiply(opacity));
        }
    }
    painter.add(mesh);
}
