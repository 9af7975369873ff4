//! What a level has and Tiled has no field for. It travels as RON in a text property, which Tiled leaves alone.

use glam::{DVec2, UVec2};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::ron_text::ron_options;
use crate::geometry::CellRect;
use crate::level::rule::SolidRule;
use crate::level::{Accepted, EntityKind, IntValue, Object, Properties, Value, is_default};
use crate::sim::Physics;

pub const PROPERTY: &str = "snagless";

/// Holds the route of a platform that refers to no path.
pub const ROUTE: &str = "snagless-route";

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapExtras {
    pub format: String,
    pub version: u32,
    pub solid: SolidRule,
    /// An infinite map has none of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub bounds: CellRect,
    #[serde(skip_serializing_if = "is_default")]
    pub world_position: DVec2,
    #[serde(skip_serializing_if = "is_default")]
    pub preset: Option<String>,
    pub physics: Physics,
    /// Here, so that a game which spawns the map's objects does not meet them.
    pub sprites: Vec<Object>,
    #[serde(skip_serializing_if = "is_default")]
    pub guessed_start: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub entity_kinds: Vec<EntityKind>,
    #[serde(skip_serializing_if = "is_default")]
    pub accepted: Vec<Accepted>,
}

impl MapExtras {
    pub const FORMAT: &str = "snagless-tiled";
}

/// What a tile layer's tiles stand for.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub enum Holds {
    #[default]
    Tiles,
    Collision,
    Values(Vec<IntValue>),
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LayerExtras {
    pub holds: Holds,
    #[serde(skip_serializing_if = "is_default")]
    pub grid_size: Option<UVec2>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("its property {0:?}, at {1}")]
pub struct BadExtras(&'static str, Box<ron::error::SpannedError>);

/// Removes our property and returns what it held.
pub fn take<T: DeserializeOwned>(properties: &mut Properties) -> Result<Option<T>, BadExtras> {
    take_named(PROPERTY, properties)
}

pub fn take_named<T: DeserializeOwned>(
    name: &'static str,
    properties: &mut Properties,
) -> Result<Option<T>, BadExtras> {
    let Some(Value::Text(text)) = properties.remove(name) else { return Ok(None) };
    ron_options().from_str(&text).map(Some).map_err(|cause| BadExtras(name, Box::new(cause)))
}

pub fn with(properties: &Properties, extras: Option<impl Serialize>) -> Properties {
    with_named(PROPERTY, properties, extras)
}

pub fn with_named(name: &str, properties: &Properties, extras: Option<impl Serialize>) -> Properties {
    let text = extras.and_then(|extras| ron_options().to_string(&extras).ok());
    properties.clone().into_iter().chain(text.map(|text| (name.into(), Value::Text(text)))).collect()
}
