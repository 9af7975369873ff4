use std::path::PathBuf;

use super::data::BadData;
use super::extras::BadExtras;
use crate::format::FormatError;
use crate::format::limits::{MOST_INHERITED_BYTES, MOST_TEMPLATE_BYTES, PastLimit};
use crate::format::ron_text::VERSION;
use crate::level::{MOST_NESTING, Place, Tile};

/// What is wrong with a map or a tileset that is well-formed XML, JSON or Lua.
#[derive(Debug, thiserror::Error)]
pub enum TiledError {
    #[error("{0}: {1}")]
    In(Place, Box<Self>),
    #[error("its Snagless settings are version {0}, and this reads {VERSION}")]
    NewerSettings(u32),
    #[error("groups nest past the limit of {MOST_NESTING} deep")]
    TooDeep,
    #[error("{0:?} is not a type of layer")]
    LayerType(String),
    #[error(
        "tile number {number} is past the limit of {} tiles in each of {} tilesets",
        Tile::MOST_IDS,
        Tile::MOST_TILESETS
    )]
    TileNumber { number: u32 },
    #[error("{0:?} in tileproperties is not a tile id")]
    TileId(String),
    #[error("the map's copies of templates are past the limit of {MOST_TEMPLATE_BYTES} bytes")]
    TemplateCopies,
    #[error("the template {} uses a template itself, and templates cannot nest", .0.display())]
    NestedTemplate(PathBuf),
    #[error("the map's copies of inherited properties are past the limit of {MOST_INHERITED_BYTES} bytes")]
    InheritedCopies,
    #[error("the class {class:?} of {} contains itself, or nests past {MOST_NESTING} deep", project.display())]
    ClassNesting { class: String, project: PathBuf },
    #[error(transparent)]
    Data(#[from] BadData),
    #[error(transparent)]
    Extras(#[from] BadExtras),
    #[error(transparent)]
    Limit(#[from] PastLimit),
    /// In a file that this one refers to.
    #[error(transparent)]
    File(#[from] FormatError),
}

impl TiledError {
    pub fn inside(self, place: Place) -> Self {
        Self::In(place, Box::new(self))
    }
}
