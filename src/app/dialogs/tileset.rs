use std::path::PathBuf;

use egui::{Sense, Stroke, StrokeKind, Ui, vec2};
use glam::{DVec2, UVec2};

use super::{Dialog, Flow, confirm_or_cancel, verdict};
use crate::app::App;
use crate::app::theme::colours;
use crate::app::view::View;
use crate::app::widgets::{hint, number, pair, property};
use crate::geometry::Rect;
use crate::level::edit::{Cell, Stamp, layers, tilesets};
use crate::level::{Content, Flips, Grid, ImageRef, Tile};
use crate::limits;

/// More outlines than this would only hide the picture.
const MOST_OUTLINED: u32 = 4096;

/// How an image is cut into tiles.
pub struct AddTileset {
    image: ImageRef,
    tile: UVec2,
    margin: u32,
    spacing: u32,
}

impl AddTileset {
    pub fn new(path: PathBuf, size: UVec2, tile: UVec2) -> Self {
        Self { image: ImageRef { path, size, key: None }, tile, margin: 0, spacing: 0 }
    }
}

impl Dialog for AddTileset {
    fn title(&self) -> &str {
        "Add a tileset"
    }

    fn width(&self) -> f32 {
        520.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let document = app.document_mut();
        let largest = *limits::TILE_SIZE.end() as u32;
        let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), 280.0), Sense::hover());
        pair(ui, "Tile size", self.tile.as_mut(), 1..=largest, " px");
        property(ui, "Margin", |ui| number(ui, &mut self.margin, 0..=largest, " px"));
        property(ui, "Spacing", |ui| number(ui, &mut self.spacing, 0..=largest, " px"));
        let tileset = tilesets::from_image(self.image.clone(), self.tile, self.margin, self.spacing);

        let (colours, whole) = (colours(ui.ctx()), Rect::new(DVec2::ZERO, self.image.size.as_dvec2()));
        let (painter, view) = (ui.painter_at(frame), View::showing(whole, frame.shrink(4.0)));
        painter.rect_filled(frame, 4.0, colours.sunken);
        document.pictures.image(&painter, &self.image, view.rect_to_screen(whole));
        if let Ok(tileset) = &tileset {
            let stroke = Stroke::new(1.0, colours.accent.gamma_multiply(0.5));
            for (_, place) in (0..tileset.count.min(MOST_OUTLINED)).filter_map(|id| tileset.image_of(id)) {
                painter.rect_stroke(view.rect_to_screen(place), 0.0, stroke, StrokeKind::Inside);
            }
            hint(ui, format!("{} × {} tiles", tileset.columns, tileset.count / tileset.columns));
        }
        let is_sound = verdict(ui, &tileset);
        let flow = confirm_or_cancel(ui, "Add", is_sound);
        if let (Flow::Done, Ok(tileset)) = (flow, tileset) {
            let index = document.editor.edit("Add a tileset", |level| {
                layers::ensure(level, "Art", Content::Tiles(Grid::default()));
                tilesets::adopt(level, &tileset)
            });
            if let Some(first) = index.and_then(|index| Tile::new(index, 0, Flips::default())) {
                document.tools.choose_layer_for(document.editor.level(), Cell::Tile(first));
                document.tools.choose_stamp(document.editor.level(), Stamp::single(Cell::Tile(first)));
            }
        }
        flow
    }
}
