//! A collision map in a game: what it holds, and moving bodies through it.

use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use super::data::{Header, InvalidMap, MapData};
use super::faces::Faces;
use super::things::array;
use super::{ArtTile, Body, Ground, Hit, MapObject};
use crate::collision::Platforms;
use crate::geometry::{self, slide};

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
    stamp: u64,
    platforms: Platforms,
    /// Each index is made when first needed.
    outlines: OnceLock<Faces>,
    ground: OnceLock<Ground>,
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
        let header: Header = ron::from_str(text).map_err(|error| LoadError(error.to_string()))?;
        header.validate().map_err(|error| LoadError(error.to_string()))?;
        let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
        options.from_str(text).map_err(|error| LoadError(error.to_string()))
    }

    /// The same for a map and its clones, and for no other.
    #[doc(hidden)]
    pub fn stamp(&self) -> u64 {
        self.stamp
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

    /// The steps a second for which its [`Player`](crate::Player) was tuned.
    pub fn hz(&self) -> f64 {
        self.data.hz.unwrap_or(60.0)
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

    /// Moves a body at its velocity for `seconds`, sliding along what it meets, and returns what it met in order.
    /// Its velocity loses whatever went into a surface. A body that starts in free space never snags on a seam or
    /// passes through a wall, at any speed. Gravity is for the game to add, and moving platforms are not met.
    ///
    /// ```
    /// let map = snagless::CollisionMap::load("examples/cliff/pixels.ron")?;
    /// let mut bullet = snagless::Body::circle([32.0, 34.0], 4.0);
    /// bullet.set_velocity([100_000.0, 0.0]);
    /// let hits = map.move_body(&mut bullet, 1.0 / 60.0);
    ///
    /// assert_eq!(hits[0].normal(), [-1.0, 0.0]);
    /// assert_eq!(bullet.velocity(), [0.0, 0.0]);
    /// # Ok::<(), snagless::LoadError>(())
    /// ```
    pub fn move_body(&self, body: &mut Body, seconds: f64) -> Vec<Hit> {
        let units = self.data.units();
        let (hull, from) = body.in_pixels(units);
        let velocity = units.point_to_pixels(body.velocity);
        let motion = velocity * seconds;
        let mut hits = Vec::new();
        if !(from + hull.size() + motion).is_finite() {
            return hits;
        }
        let path = geometry::Path { one_ways: !body.drops_through, ..geometry::Path::exact(&hull, from, motion) };
        let faces = self.outlines.get_or_init(|| Faces::of_outlines(&self.data));
        let mut left = 1.0;
        let end = slide(faces, path, velocity, |impact| {
            left *= 1.0 - impact.time;
            let mut hit = Hit::new(&impact, &hull, units);
            hit.fraction = 1.0 - left;
            hits.push(hit);
        });
        body.place(end.position, units);
        body.velocity = units.point_from_pixels(end.velocity);
        hits
    }

    #[doc(hidden)]
    pub fn ground(&self) -> &Ground {
        self.ground.get_or_init(|| Ground::new(&self.data))
    }

    /// In pixels with y down.
    pub(crate) fn pixel_platforms(&self) -> &Platforms {
        &self.platforms
    }
}

#[doc(hidden)]
impl TryFrom<MapData> for CollisionMap {
    type Error = InvalidMap;

    fn try_from(data: MapData) -> Result<Self, InvalidMap> {
        data.validate()?;
        static MADE: AtomicU64 = AtomicU64::new(0);
        Ok(Self {
            platforms: Platforms::new(data.pixel_platforms(), data.pixel_tile()),
            data,
            stamp: MADE.fetch_add(1, Ordering::Relaxed),
            outlines: OnceLock::new(),
            ground: OnceLock::new(),
        })
    }
}

#[doc(hidden)]
impl From<CollisionMap> for MapData {
    fn from(map: CollisionMap) -> Self {
        map.data
    }
}
