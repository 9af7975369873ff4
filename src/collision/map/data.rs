//! The fields of the collision map's file, the same in RON and JSON.

use std::collections::BTreeMap;
use std::fmt;

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::units::{Points, Units};
use crate::collision::{Geometry, ObjectRole, Platform};
use crate::geometry::{BodyShape, CellRect, Rect};
use crate::limits::{self, OutOfRange, within};
use crate::movement::{Movement, PlayerSettings};

pub const FORMAT: &str = "snagless-collision";
pub const VERSION: u32 = 1;

/// In pixels.
pub(super) const COORDINATE: std::ops::RangeInclusive<f64> = -1e12..=1e12;

/// Why what was read is no collision map.
#[derive(Clone, Debug, PartialEq)]
pub enum InvalidMap {
    OtherFormat(String),
    NewerVersion(u32),
    Value(OutOfRange),
}

impl fmt::Display for InvalidMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherFormat(format) => {
                write!(f, "its format is {format:?}, not {FORMAT:?}; make one with `snagless export`")
            }
            Self::NewerVersion(version) => {
                write!(f, "it is version {version}, and this Snagless reads collision maps up to version {VERSION}")
            }
            Self::Value(value) => value.fmt(f),
        }
    }
}

impl std::error::Error for InvalidMap {}

impl From<OutOfRange> for InvalidMap {
    fn from(value: OutOfRange) -> Self {
        Self::Value(value)
    }
}

#[derive(Deserialize)]
#[serde(rename = "MapData")]
pub(super) struct Header {
    format: String,
    version: u32,
}

impl Header {
    pub fn validate(&self) -> Result<(), InvalidMap> {
        if self.format != FORMAT {
            return Err(InvalidMap::OtherFormat(self.format.clone()));
        }
        if self.version > VERSION {
            return Err(InvalidMap::NewerVersion(self.version));
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MapData {
    pub format: String,
    pub version: u32,
    pub name: String,
    pub geometry: Geometry,
    pub tile_size: [f64; 2],
    /// In cells.
    pub size: [u32; 2],
    /// The column and row of the first cell of `grid`.
    pub origin: [i32; 2],
    pub pixels_per_unit: f64,
    /// Whether every y is negated. Loops are then reversed too, so that outer ones keep a positive signed area.
    pub y_up: bool,
    pub rects: Vec<Rect>,
    pub polygons: Vec<Points>,
    pub outlines: Vec<Points>,
    pub one_way: Vec<Rect>,
    /// The stretches of the sides of `rects` that lie on the outline.
    #[serde(default)]
    pub exposed: Vec<Exposed>,
    /// Walls with no thickness.
    #[serde(default)]
    pub polylines: Vec<Points>,
    #[serde(default)]
    pub one_way_polylines: Vec<Points>,
    #[serde(default)]
    pub ladders: Vec<Zone>,
    #[serde(default)]
    pub hazards: Vec<Zone>,
    /// Whole cells, top row first: `#` solid, `-` one-way, `H` ladder, `^` hazard, `.` anything else.
    #[serde(default)]
    pub grid: Vec<String>,
    #[serde(default)]
    pub world_position: [f64; 2],
    #[serde(default)]
    pub properties: BTreeMap<String, Property>,
    #[serde(default)]
    pub objects: Vec<ObjectData>,
    #[serde(default)]
    pub platforms: Vec<Platform>,
    /// The player at its start, if the level places one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub body: Option<PlacedBody>,
    /// This and the next three are left out of a map that has only collision.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hz: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub substeps: Option<u32>,
    /// Along y, so negative for a fall with y up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gravity: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<PlayerSettings>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surface: Option<FeltSurface>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<ArtFrame>,
    /// Back to front.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub art: Vec<ArtLayer>,
}

/// A body where it starts, in a map or a scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlacedBody {
    #[serde(default)]
    pub shape: BodyShape,
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bevel: Option<f64>,
}

impl PlacedBody {
    pub fn new(shape: BodyShape, Rect { x, y, w, h }: Rect, bevel: f64) -> Self {
        Self { shape, x, y, w, h, bevel: (bevel > 0.0).then_some(bevel) }
    }

    pub fn bounds(&self) -> Rect {
        Rect { x: self.x, y: self.y, w: self.w, h: self.h }
    }
}

/// With the grid, the level just as the editor cuts it. The outlines have the same shape, but would round differently
/// and so send a player another way in the end. It is in pixels with y down, whatever the map's units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FeltSurface {
    /// The exposed faces that are no whole side of a cell, each as its two ends and its normal.
    pub faces: Vec<[f64; 6]>,
    pub one_way_faces: Vec<[f64; 6]>,
    /// The sides of cells that a shape covers some of: column, row, and side clockwise from the top.
    pub covered: Vec<[i32; 3]>,
    pub ladders: Vec<[f64; 4]>,
    pub hazards: Vec<[f64; 4]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exposed {
    /// An index into `rects`.
    pub rect: usize,
    /// As seen on screen.
    pub side: Side,
    /// The least and greatest x of a top or bottom, or y of a left or right side.
    pub from: f64,
    pub to: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

crate::named!(Side, "side", { Top => "top", Right => "right", Bottom => "bottom", Left => "left" });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
    /// Its convex outline, where it does not fill its bounds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Points,
}

impl Zone {
    pub fn bounds(&self) -> Rect {
        Rect { x: self.x, y: self.y, w: self.w, h: self.h }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ObjectData {
    pub id: u64,
    pub name: String,
    pub kind: String,
    pub layer: String,
    /// `rect`, `ellipse`, `point`, `polygon`, `polyline`, `tile` or `text`.
    pub shape: String,
    /// Its bounds.
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
    /// Degrees, clockwise on screen.
    pub rotation: f64,
    /// Its vertices in the map, for a polygon, a polyline or anything rotated.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Points,
    pub properties: BTreeMap<String, Property>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub role: Option<ObjectRole>,
    /// The velocity that a spring gives.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub launch: Option<[f64; 2]>,
}

impl ObjectData {
    pub fn bounds(&self) -> Rect {
        Rect { x: self.x, y: self.y, w: self.w, h: self.h }
    }
}

/// A value that the level's designer gave an object. Colours and paths are text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Property {
    /// A switch.
    Bool(bool),
    /// A whole number, or another object's id.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, a colour as `#rrggbbaa`, or a path.
    Text(String),
    /// Several values.
    List(Vec<Property>),
    /// Named values.
    Record(BTreeMap<String, Property>),
}

/// One tile's picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArtFrame {
    pub tileset: String,
    pub id: u32,
    /// Relative to the map's file.
    pub image: String,
    /// In the image's pixels.
    pub source: Rect,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArtLayer {
    pub name: String,
    pub opacity: f64,
    pub tiles: Vec<PlacedFrame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlacedFrame {
    /// An index into `frames`.
    pub frame: usize,
    /// The rectangle that it covers in the map.
    pub at: [f64; 4],
    /// 1 diagonal, which applies first, plus 2 vertical, plus 4 horizontal.
    pub flips: u8,
    /// The id of the object that it is the picture of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub object: Option<u64>,
}

impl MapData {
    pub fn units(&self) -> Units {
        Units { pixels_per_unit: self.pixels_per_unit, y_up: self.y_up }
    }

    pub(crate) fn pixel_tile(&self) -> DVec2 {
        DVec2::from(self.tile_size) * self.pixels_per_unit
    }

    /// In pixels with y down. What the map does not say is as in a new level with its tiles.
    pub(crate) fn movement(&self) -> Movement {
        let usual = Movement::for_tile(self.pixel_tile());
        let gravity = self.gravity.map_or(usual.gravity, |gravity| self.units().point_to_pixels([0.0, gravity]).y);
        let in_pixels = |settings: PlayerSettings| settings.converted(|length| length * self.pixels_per_unit);
        self.player.map_or(Movement { gravity, ..usual }, |settings| in_pixels(settings).movement(gravity))
    }

    pub(super) fn pixel_platforms(&self) -> Vec<Platform> {
        self.platforms.iter().map(|platform| self.units().platform_to_pixels(platform)).collect()
    }

    pub(super) fn cells(&self) -> CellRect {
        CellRect::new(self.origin.into(), IVec2::new(self.size[0] as i32, self.size[1] as i32))
    }

    pub(super) fn validate(&self) -> Result<(), InvalidMap> {
        Header { format: self.format.clone(), version: self.version }.validate()?;
        within("pixels_per_unit", self.pixels_per_unit, 1e-6..=1e6)?;
        let sides = self.size.map(|side| f64::from(side.max(1)));
        within("the number of cells", sides[0] * sides[1], 0.0..=limits::CELLS as f64)?;
        for axis in 0..2 {
            within("the tile size in pixels", self.pixel_tile()[axis], 0.5..=2.0 * limits::TILE_SIZE.end())?;
            within("origin", self.origin[axis].into(), limits::COORDINATE)?;
        }
        self.validate_play()?;
        let zones = self.ladders.iter().chain(&self.hazards).map(Zone::bounds);
        let rects = self.rects.iter().chain(&self.one_way).copied().chain(zones);
        let corners = rects.flat_map(|rect| [rect.x, rect.y, rect.w, rect.h]);
        let lists = [&self.polygons, &self.outlines, &self.polylines, &self.one_way_polylines];
        let mut numbers = corners.chain(lists.into_iter().flatten().flatten().flatten().copied());
        Ok(numbers.try_for_each(|number| within("a coordinate", number * self.pixels_per_unit, COORDINATE))?)
    }

    fn validate_play(&self) -> Result<(), OutOfRange> {
        let scale = self.pixels_per_unit;
        within("the number of platforms", self.platforms.len() as f64, limits::PLATFORMS)?;
        self.pixel_platforms().iter().try_for_each(Platform::validate)?;
        self.hz.iter().try_for_each(|&hz| within("hz", hz, limits::HZ))?;
        self.substeps.iter().try_for_each(|&count| within("substeps", count.into(), limits::SUBSTEPS))?;
        self.player.iter().try_for_each(|_| self.movement().validate())?;
        self.gravity.iter().try_for_each(|gravity| within("gravity", gravity * scale, limits::GRAVITY))?;
        if let Some(PlacedBody { x, y, w, h, bevel, .. }) = self.body {
            [x, y].iter().try_for_each(|it| within("the body's position", it * scale, COORDINATE))?;
            let sizes = limits::BODY_SIZE.start() / 2.0..=2.0 * limits::BODY_SIZE.end();
            [w, h].iter().try_for_each(|it| within("the body's size in pixels", it * scale, sizes.clone()))?;
            bevel.iter().try_for_each(|it| within("the body's bevel", it * scale, 0.0..=*sizes.end()))?;
        }
        for launch in self.objects.iter().filter_map(|object| object.launch).flatten() {
            within("a spring's launch", launch * scale, limits::VELOCITY)?;
        }
        let Some(surface) = &self.surface else { return Ok(()) };
        let faces = surface.faces.iter().chain(&surface.one_way_faces).flatten();
        let mut numbers = faces.chain(surface.ladders.iter().chain(&surface.hazards).flatten());
        numbers.try_for_each(|&number| within("a coordinate", number, COORDINATE))
    }
}
