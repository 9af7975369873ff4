//! Cutting an image into a tileset.

use egui::{Sense, Stroke, StrokeKind, Ui, vec2};
use glam::{DVec2, UVec2};

use super::form::{Flow, Form, confirm_or_cancel, verdict};
use crate::app::state::{Request, Requests, State};
use crate::app::theme::colours;
use crate::app::view::View;
use crate::app::widgets::{hint, number, pair, property};
use crate::geometry::Rect;
use crate::level::edit::tilesets;
use crate::level::{ImageRef, Tileset};
use crate::limits;

/// More outlines than this would only hide the picture.
const MOST_OUTLINED: u32 = 4096;

/// How an image is cut into tiles.
pub struct AddTileset {
    image: ImageRef,
    tile: UVec2,
    margin: u32,
    spacing: u32,
    fits: bool,
}

impl AddTileset {
    pub fn new(image: ImageRef, tile: UVec2) -> Self {
        Self { image, tile, margin: 0, spacing: 0, fits: true }
    }
}

impl Form for AddTileset {
    fn title(&self) -> &str {
        "Add a tileset"
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, state: &State, requests: &mut Requests) -> Flow {
        let document = state.document();
        let largest = *limits::TILE_SIZE.end() as u32;
        let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), 280.0), Sense::hover());
        let before = self.tile;
        pair(ui, "Tile size", self.tile.as_mut(), 1..=largest, " px");
        if before.x == before.y && self.tile.x != before.x {
            self.tile.y = self.tile.x;
        }
        property(ui, "Margin", |ui| number(ui, &mut self.margin, 0..=largest, " px"));
        property(ui, "Spacing", |ui| number(ui, &mut self.spacing, 0..=largest, " px"));
        let grid = document.level().tile_size;
        let scales = format!("Scale its tiles to the level's grid of {} × {} px", grid.x, grid.y);
        ui.add_enabled(self.tile != grid, egui::Checkbox::new(&mut self.fits, scales));
        let tileset = tilesets::from_image(self.image.clone(), self.tile, self.margin, self.spacing);
        let tileset = tileset.map(|tileset| Tileset { fit_to_grid: self.fits && self.tile != grid, ..tileset });

        let colours = colours(ui.ctx());
        let whole = Rect::new(DVec2::ZERO, self.image.size.as_dvec2());
        let painter = ui.painter_at(frame);
        let view = View::showing(whole, frame.shrink(4.0));
        painter.rect_filled(frame, 4.0, colours.sunken);
        document.pictures.image(&painter, &self.image, view.rect_to_screen(whole));
        if let Ok(tileset) = &tileset {
            let stroke = Stroke::new(1.0, colours.accent.gamma_multiply(0.5));
            for (_, place) in (0..tileset.count.min(MOST_OUTLINED)).filter_map(|id| tileset.image_of(id)) {
                painter.rect_stroke(view.rect_to_screen(place), 0.0, stroke, StrokeKind::Inside);
            }
            hint(ui, format!("{} × {} tiles", tileset.columns, tileset.count / tileset.columns));
        }
        let outcome = verdict(ui, tileset).map(|tileset| || Request::AddTileset(Box::new(tileset)));
        confirm_or_cancel(ui, "Add", outcome, requests)
    }
}
