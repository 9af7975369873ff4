//! One tile's art, or a placeholder for it.

use std::collections::HashMap;
use std::sync::Arc;

use glam::DVec2;

use super::{Bitmap, Clock, Images, Scene, palette};
use crate::geometry::Rect;
use crate::level::{Colour, Level, Tile};

/// An image and a tile's part of it.
type Source = Option<(Arc<Bitmap>, Rect)>;

/// Draws a level's tiles, looking each one up once.
pub(super) struct TileArt<'a> {
    level: &'a Level,
    images: &'a mut Images,
    /// Without one, an animated tile is shown as its first frame.
    clock: Option<&'a Clock>,
    known: HashMap<Tile, Source>,
    /// Runs of one tile are common, and need no look-up at all.
    last: (Tile, Source),
}

impl<'a> TileArt<'a> {
    pub fn new(level: &'a Level, images: &'a mut Images) -> Self {
        Self { level, images, clock: None, known: HashMap::new(), last: (Tile::EMPTY, None) }
    }

    pub fn at(self, clock: Option<&'a Clock>) -> Self {
        Self { clock, ..self }
    }

    fn source(&mut self, tile: Tile) -> &Source {
        if self.last.0 != tile {
            let found = self.known.entry(tile).or_insert_with(|| {
                let tileset = self.level.tilesets.get(tile.tileset())?;
                let frames = tileset.tiles.get(&tile.id()).map_or(&[][..], |info| &info.animation);
                let frame = self.clock.map_or(frames.first().map(|first| first.0), |clock| clock.frame(frames));
                let (image, region) = tileset.image_of(frame.unwrap_or(tile.id()))?;
                let bitmap = self.images.get(image)?;
                let region = if region.area() > 0.0 { region } else { bitmap.bounds() };
                bitmap.bounds().overlaps(&region).then_some((bitmap, region))
            });
            self.last = (tile, found.clone());
        }
        &self.last.1
    }

    /// As the tile stands in a cell of a layer.
    pub fn in_cell(&mut self, scene: &mut Scene, tile: Tile, cell: Rect, tint: Colour) {
        let place = self.level.tilesets.get(tile.tileset()).map_or(cell, |tileset| tileset.placement(tile, cell));
        self.stretched(scene, tile, |share| place.min() + share * place.size(), tint);
    }

    /// The share of a box that a tile covers, which is all of it unless the tile keeps its proportions.
    fn share_covered(&self, tile: Tile, place: impl Fn(DVec2) -> DVec2) -> Option<Rect> {
        let tileset = self.level.tilesets.get(tile.tileset()).filter(|tileset| tileset.keep_aspect)?;
        let room = DVec2::from(DVec2::AXES.map(|side| place(side).distance(place(DVec2::ZERO))));
        let picture = tileset.picture_in(tile, Rect::new(DVec2::ZERO, room));
        (room.min_element() > 0.0).then(|| Rect::new(picture.min() / room, picture.size() / room))
    }

    /// `place` gives the world point for a share of the width and height of the flipped tile's box.
    pub fn stretched(&mut self, scene: &mut Scene, tile: Tile, place: impl Fn(DVec2) -> DVec2, tint: Colour) {
        let unit = Rect::new(DVec2::ZERO, DVec2::ONE);
        let covered = self.share_covered(tile, &place).unwrap_or(unit);
        let place = |share: DVec2| place(covered.min() + share * covered.size());
        let corners = unit.corners().map(|corner| place(tile.flips().apply(corner, DVec2::ONE)));
        match self.source(tile) {
            Some((bitmap, region)) => scene.image(bitmap, corners, *region, tint),
            None if tile.is_empty() => {}
            None => {
                let colour = placeholder(tile).tinted(tint);
                scene.patch(corners, colour.faded(0.3));
                scene.patch(unit.grown(-0.15).corners().map(place), colour.faded(0.3));
            }
        }
    }

    /// Its colour from afar, premultiplied.
    pub fn average(&mut self, tile: Tile) -> [u8; 4] {
        match self.source(tile) {
            Some((bitmap, region)) => bitmap.average(*region),
            None if tile.is_empty() => [0; 4],
            None => placeholder(tile).faded(0.5).premultiplied(),
        }
    }
}

/// Different tiles get different colours, so that a map still reads without its images.
fn placeholder(tile: Tile) -> Colour {
    numbered_colour(tile.id().wrapping_add(tile.tileset() as u32))
}

pub(super) fn numbered_colour(number: u32) -> Colour {
    const MUTED: [u32; 7] = [0x8a7fa8, 0x6f93a8, 0x7fa38a, 0xa89c78, 0xa87f86, 0x78a5a2, 0x8c93a3];
    palette::rgb(MUTED[number as usize % MUTED.len()])
}
