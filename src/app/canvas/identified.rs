//! Lights up the tile or value that was clicked, and all its like in view, which one choice will change together.

use egui::{Mesh, Painter, Stroke, StrokeKind};

use crate::app::state::Document;
use crate::app::theme::colours;
use crate::geometry::CellRect;
use crate::level::Flips;
use crate::level::edit::{Cell, LayerGrid};
use crate::level::guess::found_at;
use crate::level::tools::Tool;

/// With more cells in view, each is too small to see.
const MOST_CELLS: u64 = 1 << 16;

pub(super) fn paint(painter: &Painter, document: &Document) {
    let Some(point) = document.tools.identified.filter(|_| document.tools.tool() == Tool::Identify) else { return };
    let level = document.level();
    let view = &document.camera.view;
    let accent = colours(painter.ctx()).accent;
    let Some(grid) = found_at(level, point).first().and_then(|found| LayerGrid::of(level, found.layer)) else {
        painter.circle_stroke(view.to_screen(point), 6.0, Stroke::new(2.0, accent));
        return;
    };
    let kind = |cell| match grid.get(level, cell) {
        Cell::Tile(tile) => Cell::Tile(tile.with_flips(Flips::default())),
        other => other,
    };
    let on_screen = |cell| view.rect_to_screen(grid.pixels(CellRect::spanning(cell, cell)));
    let clicked = grid.cell_at(point);
    let visible = Some(grid.cells_in(view.visible())).filter(|cells| cells.count() <= MOST_CELLS).unwrap_or_default();
    let mut mesh = Mesh::default();
    let wanted = kind(clicked);
    visible
        .cells()
        .filter(|&cell| kind(cell) == wanted)
        .for_each(|cell| mesh.add_colored_rect(on_screen(cell), accent.gamma_multiply(0.45)));
    painter.add(mesh);
    painter.rect_stroke(on_screen(clicked), 0.0, Stroke::new(2.0, accent), StrokeKind::Outside);
}
