use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::{DVec2, UVec2};

use super::{Colour, Object, Properties};
use crate::geometry::Rect;

/// An image file, which need not exist.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImageRef {
    /// Absolute in memory and relative in files, or `builtin:NAME` for one of `assets/`, embedded in the binary.
    pub path: PathBuf,
    /// As last known, so that placeholders have the right size.
    pub size: UVec2,
    /// A colour to show as transparent.
    pub key: Option<Colour>,
}

/// What is known of one tile besides its place in the sheet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileInfo {
    /// Tiled's class.
    pub kind: String,
    /// LDtk's enum tags are `true` properties.
    pub properties: Properties,
    /// Its collision shapes, from the top left of the unflipped tile.
    pub shapes: Vec<Object>,
    /// Its own image, in a collection.
    pub image: Option<ImageRef>,
    /// The part of its own image that it shows, if not all.
    pub region: Option<Rect>,
    /// Frames, each a tile id and milliseconds.
    pub animation: Vec<(u32, u32)>,
}

/// Which standard template an [`Autotile`] points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AutotileKind {
    /// 16 tiles, chosen by the four side neighbours.
    Sides16,
    /// 47 tiles, chosen by all eight neighbours.
    Blob47,
}

/// Art that follows painted collision.
#[derive(Clone, Debug, PartialEq)]
pub struct Autotile {
    pub name: String,
    pub kind: AutotileKind,
    /// The id of the template's top-left tile.
    pub first: u32,
    /// Tile ids for blocks other than solid, such as slopes, by the block's symbol.
    pub extras: BTreeMap<char, u32>,
}

/// A sheet of equal tiles, or a collection of separate images.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tileset {
    pub name: String,
    /// `None` for a collection.
    pub image: Option<ImageRef>,
    /// The external tileset file that it came from, found or not.
    pub source: Option<PathBuf>,
    pub tile_size: UVec2,
    pub margin: u32,
    pub spacing: u32,
    /// Stored, and never worked out again from the image, so that resizing the image cannot scramble a map.
    pub columns: u32,
    pub count: u32,
    /// Added to where its tiles are drawn.
    pub offset: DVec2,
    /// Whether its tiles are scaled to the layer's grid instead of keeping their own size.
    pub fit_to_grid: bool,
    pub properties: Properties,
    pub tiles: BTreeMap<u32, TileInfo>,
    pub autotiles: Vec<Autotile>,
}

impl Tileset {
    /// The image that holds a tile, and its pixels there.
    pub fn image_of(&self, id: u32) -> Option<(&ImageRef, Rect)> {
        if let Some(TileInfo { image: Some(image), region, .. }) = self.tiles.get(&id) {
            return Some((image, region.unwrap_or(Rect::new(DVec2::ZERO, image.size.as_dvec2()))));
        }
        let place = UVec2::new(id.checked_rem(self.columns)?, id / self.columns).as_dvec2();
        let size = self.tile_size.as_dvec2();
        Some((self.image.as_ref()?, Rect::new(place * (size + f64::from(self.spacing)) + f64::from(self.margin), size)))
    }

    /// A tile's own size in pixels.
    pub fn size_of(&self, id: u32) -> DVec2 {
        let size = self.image_of(id).map(|(_, region)| region.size()).filter(|size| size.min_element() > 0.0);
        size.unwrap_or(self.tile_size.as_dvec2())
    }

    /// Where a tile is drawn when placed in `cell`: it stands on the cell's bottom-left corner.
    pub fn placement(&self, tile: super::Tile, cell: Rect) -> Rect {
        let own = tile.flips().size(self.size_of(tile.id()));
        let size = if self.fit_to_grid || own.min_element() <= 0.0 { cell.size() } else { own };
        Rect::new(DVec2::new(cell.x, cell.y + cell.h - size.y) + self.offset, size)
    }
}
