//! A level's art on the canvas, the minimap and the palettes.

use std::cell::RefCell;
use std::path::Path;

use egui::Painter;

use super::paint::{in_rect, in_view};
use super::view::View;
use crate::draw::{Art, InPlay, Layers, Liveliness, blocks, palette};
use crate::geometry::Rect;
use crate::level::{Block, Content, ImageRef, Level, Tile};
use crate::progress;
use crate::sim::EventKind;
use crate::sim::live::session::Session;

/// One document's images, and its cached views from afar.
#[derive(Default)]
pub struct Pictures {
    /// Only a cache, which drawing fills, so it changes nothing that a reader of the state can see.
    art: RefCell<Art>,
}

impl Pictures {
    /// With the level's sheets and image layers decoded, which would otherwise hold up its first frame.
    pub fn loaded_for(level: &Level) -> Self {
        let mut pictures = Self::default();
        let backdrops = level.placed_layers().into_iter().filter_map(|placed| match &placed.layer.content {
            Content::Image { image, .. } if !placed.hidden => Some(image),
            _ => None,
        });
        let images: Vec<_> =
            level.tilesets.iter().filter_map(|tileset| tileset.image.as_ref()).chain(backdrops).collect();
        progress::begin("reading images", images.len());
        for image in images {
            pictures.art.get_mut().images.get(image);
            progress::advance(1);
        }
        pictures
    }

    pub fn level(&self, painter: &Painter, view: &View, level: &Level, session: &Session, liveliness: &Liveliness) {
        let pickups = session.events_so_far().iter().filter(|event| event.kind == EventKind::Pickup);
        let taken = &pickups.filter_map(|event| event.object).collect();
        let terrain = session.terrain();
        let play = InPlay { platforms: terrain.platforms(), seconds: session.seconds(), taken };
        self.layers(painter, view, level, Layers::InPlay(play), liveliness);
    }

    pub fn overview(&self, painter: &Painter, view: &View, level: &Level) {
        self.layers(painter, view, level, Layers::WithoutObjects, &Liveliness::default());
    }

    fn layers(&self, painter: &Painter, view: &View, level: &Level, which: Layers, liveliness: &Liveliness) {
        in_view(painter, view, |scene| {
            Art::background(scene, level);
            self.art.borrow_mut().lively_layers(scene, level, which, liveliness);
        });
    }

    /// Tiles as they would stand in these cells of the world.
    pub fn tiles(
        &self,
        painter: &Painter,
        view: &View,
        level: &Level,
        tiles: impl IntoIterator<Item = (Tile, Rect)>,
        opacity: f64,
    ) {
        in_view(painter, view, |scene| self.art.borrow_mut().tiles(scene, level, tiles.into_iter(), opacity));
    }

    pub fn tile(&self, painter: &Painter, level: &Level, tile: Tile, rect: egui::Rect) {
        in_rect(painter, rect, |scene, room| self.art.borrow_mut().swatch(scene, level, tile, room));
    }

    pub fn image(&self, painter: &Painter, image: &ImageRef, rect: egui::Rect) {
        if let Some(bitmap) = self.art.borrow_mut().images.get(image) {
            in_rect(painter, rect, |scene, room| scene.image(&bitmap, room.corners(), bitmap.bounds(), palette::WHITE));
        }
    }

    /// Reads an image again when it is next drawn.
    pub fn reload(&mut self, path: &Path) {
        self.art.get_mut().reload(path);
    }
}

pub fn paint_blocks(painter: &Painter, view: &View, cells: impl IntoIterator<Item = (Block, Rect)>, opacity: f64) {
    in_view(painter, view, |scene| {
        cells.into_iter().for_each(|(block, cell)| blocks::draw(scene, block, cell, opacity))
    });
}

pub fn paint_block(painter: &Painter, block: Block, rect: egui::Rect) {
    in_rect(painter, rect, |scene, room| blocks::draw(scene, block, room, 1.0));
}
