//! What every part of writing to a level shares.

use crate::format::ldtk::model;
use crate::level::{Layer, Level};

/// What a level's JSON is changed by.
pub struct Writer<'a> {
    pub definitions: &'a model::Definitions,
    pub was: &'a Level,
    pub now: &'a Level,
    /// `was` with the cells of `now`, and the art that LDtk's rules then draw.
    pub followed: Level,
    /// What the project's version of LDtk writes.
    pub has_opacities: bool,
    pub has_world_places: bool,
}

/// Layers go by their names, since their ids move when an entity comes or goes.
pub fn named<'a>(level: &'a Level, name: &str) -> Option<&'a Layer> {
    level.layers.iter().find(|layer| layer.name == name)
}
