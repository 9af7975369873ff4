//! The exported collision map, which is all that a game needs.

mod body;
#[cfg(feature = "check")]
mod build;
pub mod data;
mod faces;
mod things;
mod units;

use std::path::Path;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

pub use body::{Body, Hit};
#[cfg(feature = "check")]
pub use build::MapOptions;
pub use things::{ArtTile, MapObject, Property};
pub use units::Units;

use self::data::MapData;
use self::faces::FaceIndex;
use crate::geometry::Rect;

/// Why a collision map could not be loaded: the file, the place in it and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadError(String);

impl std::fmt::Display for LoadError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for LoadError {}

/// A level's collision, as `snagless export` writes it.
///
/// Lengths are in the map's own units: pixels with y down, unless it was exported otherwise. A rectangle is
/// `[x, y, width, height]`, from its corner of least x and y. For a map exported as JSON, use its `Deserialize`.
///
/// ```
/// let map = snagless::CollisionMap::load("examples/cliff/pixels.ron")?;
/// for outline in map.outlines() {
///     // Make one looped chain or polyline of these points in your engine.
///     assert!(outline.len() >= 4);
/// }
/// let start = map.objects().find(|object| object.kind() == "start");
/// let [x, y, ..] = start.map_or(map.bounds(), |start| start.bounds());
/// let player = snagless::Body::rect([x, y], [12.0, 14.0]);
/// # Ok::<(), snagless::LoadError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "MapData", try_from = "MapData")]
pub struct CollisionMap {
    data: MapData,
    faces: OnceLock<FaceIndex>,
}

impl CollisionMap {
    /// Reads a `.ron` export.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        let named = |cause: &dyn std::fmt::Display| LoadError(format!("{}: {cause}", path.as_ref().display()));
        Self::from_ron(&std::fs::read_to_string(&path).map_err(|error| named(&error))?).map_err(|error| named(&error))
    }

    /// Reads the text of a `.ron` export, such as one from `include_str!`.
    pub fn from_ron(text: &str) -> Result<Self, LoadError> {
        let text = text.trim_start_matches('\u{feff}');
        // A newer version may not parse as this one, and its number is the more useful thing to hear.
        let header: data::Header = ron::from_str(text).map_err(|error| LoadError(error.to_string()))?;
        header.validate().map_err(LoadError)?;
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        options.from_str(text).map_err(|error| LoadError(error.to_string()))
    }

    #[doc(hidden)]
    pub fn data(&self) -> &MapData {
        &self.data
    }

    /// The level's name.
    pub fn name(&self) -> &str {
        &self.data.name
    }

    /// The width and height of a tile.
    pub fn tile_size(&self) -> [f64; 2] {
        self.data.tile_size
    }

    /// The rectangle that the level's cells cover.
    pub fn bounds(&self) -> [f64; 4] {
        array(&self.data.units().rect_from_pixels(self.data.cells().pixels(self.data.pixel_tile())))
    }

    /// The solid rectangles. With [`polygons`](Self::polygons) they are the solid area.
    pub fn rects(&self) -> impl Iterator<Item = [f64; 4]> + '_ {
        self.data.rects.iter().map(array)
    }

    /// The solid convex polygons.
    pub fn polygons(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.data.polygons.iter().map(Vec::as_slice)
    }

    /// The closed boundary loops of the solid area, which have no seams. Outer loops have positive signed area.
    pub fn outlines(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.data.outlines.iter().map(Vec::as_slice)
    }

    /// The platforms that stop a body only from above.
    pub fn one_ways(&self) -> impl Iterator<Item = [f64; 4]> + '_ {
        self.data.one_way.iter().map(array)
    }

    /// The bounds of each ladder.
    pub fn ladders(&self) -> impl Iterator<Item = [f64; 4]> + '_ {
        self.data.ladders.iter().map(|zone| array(&zone.bounds()))
    }

    /// The bounds of each hazard.
    pub fn hazards(&self) -> impl Iterator<Item = [f64; 4]> + '_ {
        self.data.hazards.iter().map(|zone| array(&zone.bounds()))
    }

    /// The level's entities and other objects.
    pub fn objects(&self) -> impl Iterator<Item = MapObject<'_>> {
        self.data.objects.iter().map(MapObject)
    }

    /// The tiles to draw, back to front, if the map was exported with its art.
    pub fn art(&self) -> impl Iterator<Item = ArtTile<'_>> {
        let tiles = self.data.art.iter().flat_map(|layer| layer.tiles.iter().map(move |tile| (layer, tile)));
        tiles.filter_map(|(layer, tile)| Some(ArtTile { layer, tile, frame: self.data.frames.get(tile.frame)? }))
    }
}

fn array(rect: &Rect) -> [f64; 4] {
    [rect.x, rect.y, rect.w, rect.h]
}

#[doc(hidden)]
impl TryFrom<MapData> for CollisionMap {
    type Error = String;

    fn try_from(data: MapData) -> Result<Self, String> {
        data.validate()?;
        Ok(Self { data, faces: OnceLock::new() })
    }
}

#[doc(hidden)]
impl From<CollisionMap> for MapData {
    fn from(map: CollisionMap) -> Self {
        map.data
    }
}
