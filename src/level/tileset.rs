use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::{DVec2, UVec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::template::Autotile;
use super::terrain_set::{TerrainSet, Transformations};
use super::{Colour, Object, Properties, Tile, is_default};
use crate::geometry::Rect;

/// An image file, which need not exist.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ImageRef {
    /// Absolute in memory and relative in files, or `builtin:NAME` for one of `assets/`, embedded in the binary.
    pub path: PathBuf,
    /// As last known, so that placeholders have the right size.
    pub size: UVec2,
    /// A colour to show as transparent.
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<Colour>,
}

/// What is known of one tile besides its place in the sheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TileInfo {
    /// Tiled's class.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: String,
    /// LDtk's enum tags are `true` properties.
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
    /// Its collision shapes, from the top left of the unflipped tile.
    #[serde(skip_serializing_if = "is_default")]
    pub shapes: Vec<Object>,
    /// Its own image, in a collection.
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<ImageRef>,
    /// The part of its own image that it shows, if not all.
    #[serde(skip_serializing_if = "is_default")]
    pub region: Option<Rect>,
    /// Frames, each a tile id and milliseconds.
    #[serde(skip_serializing_if = "is_default")]
    pub animation: Vec<(u32, u32)>,
    /// How often a terrain picks it among tiles that fit as well, if not 1. Tiled calls it the probability.
    #[serde(skip_serializing_if = "is_default")]
    pub weight: Option<f64>,
}

/// A sheet of equal tiles, or a collection of separate images.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Tileset {
    pub name: String,
    /// `None` for a collection.
    #[serde(skip_serializing_if = "is_default")]
    pub image: Option<ImageRef>,
    /// The external tileset file that it came from, found or not.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<PathBuf>,
    /// The number by which the Tiled map that it came from calls its first tile.
    #[serde(skip_serializing_if = "is_default")]
    pub first_gid: Option<u32>,
    pub tile_size: UVec2,
    #[serde(skip_serializing_if = "is_default")]
    pub margin: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub spacing: u32,
    /// Stored, and never worked out again from the image, so that resizing the image cannot scramble a map.
    pub columns: u32,
    pub count: u32,
    /// Added to where its tiles are drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: DVec2,
    /// Whether its tiles are scaled to the layer's grid instead of keeping their own size.
    #[serde(skip_serializing_if = "is_default")]
    pub fit_to_grid: bool,
    /// Whether that is done as Tiled does it: the offset is scaled too, and a tile is turned after it is fitted, so
    /// that it may stick out of an oblong cell.
    #[serde(skip_serializing_if = "is_default")]
    pub fit_as_tiled: bool,
    /// Whether a tile keeps its proportions, in the middle of its cell or object, instead of being stretched.
    #[serde(skip_serializing_if = "is_default")]
    pub keep_aspect: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub properties: Properties,
    #[serde(skip_serializing_if = "is_default")]
    pub tiles: BTreeMap<u32, TileInfo>,
    #[serde(skip_serializing_if = "is_default")]
    pub terrain_sets: Vec<TerrainSet>,
    #[serde(skip_serializing_if = "is_default")]
    pub transformations: Transformations,
    /// Only in files, where they are read as terrain sets.
    #[serde(skip_serializing)]
    pub autotiles: Vec<Autotile>,
}

impl Serialize for Tileset {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, to)
    }
}

impl<'de> Deserialize<'de> for Tileset {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut tileset = Self::deserialize(from)?;
        for autotile in std::mem::take(&mut tileset.autotiles) {
            tileset.terrain_sets.push(autotile.to_set(tileset.columns, tileset.terrain_sets.len()));
        }
        Ok(tileset)
    }
}

impl Tileset {
    /// Of a tile or a terrain.
    pub const WEIGHTS: std::ops::RangeInclusive<f64> = 0.0..=1e6;

    pub fn weight_of(&self, id: u32) -> f64 {
        self.tiles.get(&id).and_then(|info| info.weight).unwrap_or(1.0)
    }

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

    /// How much an unflipped tile is scaled to show in a box of size `room`.
    fn scale_in(&self, id: u32, room: DVec2) -> DVec2 {
        let scale = room / self.size_of(id).max(DVec2::ONE);
        if self.keep_aspect { DVec2::splat(scale.min_element()) } else { scale }
    }

    /// Its offset, scaled along with a tile that is shown in a box of size `room`.
    pub fn offset_in(&self, id: u32, room: DVec2) -> DVec2 {
        self.offset * self.scale_in(id, room)
    }

    /// The part of a cell or an object that a tile covers.
    pub fn picture_in(&self, tile: Tile, room: Rect) -> Rect {
        if !self.keep_aspect {
            return room;
        }
        let own = tile.flips().size(self.size_of(tile.id()));
        let size = own * self.scale_in(tile.id(), tile.flips().size(room.size()));
        Rect::new(room.centre() - size / 2.0, size)
    }

    /// Whether Tiled would put some tile elsewhere in a cell of this size than plain fitting does.
    pub fn is_fitted_otherwise_by_tiled(&self, cell: UVec2) -> bool {
        self.fit_to_grid && (self.offset != DVec2::ZERO || cell.x != cell.y)
    }

    /// The whole tiles across and down an image.
    pub fn tiles_in(image: UVec2, tile: UVec2, margin: u32, spacing: u32) -> UVec2 {
        let spacing = UVec2::splat(spacing);
        image.saturating_add(spacing).saturating_sub(UVec2::splat(margin))
            / tile.saturating_add(spacing).max(UVec2::ONE)
    }

    /// Where a tile is drawn when placed in `cell`: it stands on the cell's bottom-left corner.
    pub fn placement(&self, tile: Tile, cell: Rect) -> Rect {
        let own = self.size_of(tile.id());
        let (size, offset) = if self.fit_to_grid && self.fit_as_tiled {
            (tile.flips().size(cell.size()), self.offset_in(tile.id(), cell.size()))
        } else if self.fit_to_grid || own.min_element() <= 0.0 {
            (cell.size(), self.offset)
        } else {
            (tile.flips().size(own), self.offset)
        };
        self.picture_in(tile, Rect::new(DVec2::new(cell.x, cell.y + cell.h - size.y) + offset, size))
    }
}
