//! The fields of Tiled's JSON that we read and write, under its names.

use std::collections::BTreeMap;

use glam::DVec2;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::data::Data;
use crate::level::is_default;

/// The keys that have no field here, kept so that what is lost can be named.
pub type Rest = BTreeMap<String, Value>;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Map {
    #[serde(rename = "type")]
    pub kind: String,
    pub version: Value,
    pub orientation: String,
    pub renderorder: String,
    pub width: i64,
    pub height: i64,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub infinite: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub backgroundcolor: String,
    pub nextlayerid: u64,
    pub nextobjectid: u64,
    #[serde(skip_serializing)]
    pub class: String,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "properties")]
    pub properties: Vec<Property>,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<Layer>,
    #[serde(flatten)]
    pub rest: Rest,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub id: u64,
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub class: String,
    pub x: f64,
    pub y: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub startx: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starty: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub locked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opacity: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub tintcolor: String,
    #[serde(skip_serializing_if = "is_default")]
    pub offsetx: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub offsety: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parallaxx: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parallaxy: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub draworder: String,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "properties")]
    pub properties: Vec<Property>,
    #[serde(skip_serializing_if = "is_default")]
    pub image: String,
    #[serde(skip_serializing_if = "is_default")]
    pub imagewidth: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub imageheight: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub transparentcolor: String,
    #[serde(skip_serializing_if = "is_default")]
    pub repeatx: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub repeaty: bool,
    #[serde(skip_serializing)]
    pub encoding: String,
    #[serde(skip_serializing)]
    pub compression: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Data>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chunks: Option<Vec<Chunk>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<Vec<Object>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layers: Option<Vec<Layer>>,
    #[serde(flatten)]
    pub rest: Rest,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Chunk {
    pub x: i64,
    pub y: i64,
    pub width: i64,
    pub height: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<Data>,
    #[serde(flatten)]
    pub rest: Rest,
}

/// What is `None` comes from its template.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Object {
    pub id: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    #[serde(skip_serializing)]
    pub class: Option<String>,
    #[serde(skip_serializing)]
    pub template: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gid: Option<u32>,
    pub x: f64,
    pub y: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "properties")]
    pub properties: Vec<Property>,
    #[serde(skip_serializing_if = "is_default")]
    pub ellipse: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub point: bool,
    #[serde(skip_serializing)]
    pub capsule: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polygon: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub polyline: Option<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<serde_json::Map<String, Value>>,
    #[serde(flatten)]
    pub rest: Rest,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    #[serde(flatten)]
    pub rest: Rest,
}

impl From<DVec2> for Point {
    fn from(point: DVec2) -> Self {
        Self { x: point.x, y: point.y, rest: Rest::new() }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Template {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tileset: Option<Tileset>,
    pub object: Object,
    #[serde(flatten)]
    pub rest: Rest,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub source: String,
    /// In Lua, where the tileset in `source` was exported to.
    #[serde(skip_serializing)]
    pub exportfilename: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tilewidth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tileheight: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub margin: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spacing: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tilecount: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub tilerendersize: String,
    #[serde(skip_serializing_if = "is_default")]
    pub fillmode: String,
    #[serde(skip_serializing)]
    pub class: String,
    #[serde(skip_serializing)]
    pub objectalignment: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tileoffset: Option<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "properties")]
    pub properties: Vec<Property>,
    #[serde(skip_serializing_if = "is_default")]
    pub image: String,
    #[serde(skip_serializing_if = "is_default")]
    pub imagewidth: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub imageheight: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub transparentcolor: String,
    /// Always written: Phaser expects it of a tileset with no image.
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
    #[serde(skip_serializing)]
    pub tileproperties: BTreeMap<String, BTreeMap<String, Value>>,
    #[serde(flatten)]
    pub rest: Rest,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub kind: String,
    #[serde(skip_serializing)]
    pub class: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "properties")]
    pub properties: Vec<Property>,
    #[serde(skip_serializing_if = "is_default")]
    pub image: String,
    #[serde(skip_serializing_if = "is_default")]
    pub imagewidth: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub imageheight: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objectgroup: Option<Layer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub animation: Vec<Frame>,
    #[serde(flatten)]
    pub rest: Rest,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    pub tileid: u32,
    pub duration: u32,
    #[serde(flatten)]
    pub rest: Rest,
}

/// In XML, the members of a class or a list are its `properties`; in JSON they are its `value`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// A project file spells it with a capital.
    #[serde(alias = "propertyType", skip_serializing_if = "is_default")]
    pub propertytype: String,
    pub value: Value,
    #[serde(skip_serializing_if = "Vec::is_empty", deserialize_with = "properties")]
    pub properties: Vec<Property>,
    #[serde(flatten)]
    pub rest: Rest,
}

/// Before Tiled 1.2, what are now lists were objects keyed by name or id.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of properties or tiles, as Tiled writes them")]
enum NewOrOld<New, Old> {
    New(Option<Vec<New>>),
    Old(BTreeMap<String, Old>),
}

pub fn untyped(values: BTreeMap<String, Value>) -> Vec<Property> {
    values.into_iter().map(|(name, value)| Property { name, value, ..Property::default() }).collect()
}

pub fn properties<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Property>, D::Error> {
    Ok(match NewOrOld::deserialize(from)? {
        NewOrOld::New(list) => list.unwrap_or_default(),
        NewOrOld::Old(values) => untyped(values),
    })
}

fn tiles<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Tile>, D::Error> {
    let with_id = |(id, tile): (String, Tile)| Ok(Tile { id: id.parse().map_err(serde::de::Error::custom)?, ..tile });
    match NewOrOld::deserialize(from)? {
        NewOrOld::New(list) => Ok(list.unwrap_or_default()),
        NewOrOld::Old(tiles) => tiles.into_iter().map(with_id).collect(),
    }
}
