//! The document: layers, tilesets and objects; edits and undo; the solid rule and baking.

pub mod bake;
mod block;
mod document;
pub mod edit;
mod grid;
mod layer;
mod object;
mod property;
pub mod rule;
pub mod start;
mod tile;
mod tileset;
#[cfg(feature = "editor")]
pub mod tools;
mod validate;

pub use block::Block;
pub use document::{Accepted, EntityKind, ExportTarget, Level, Link};
pub use grid::{CHUNK, Grid};
pub use layer::{Content, IntValue, Layer, LayerId, PlacedLayer, for_each_layer};
pub use object::{Object, Shape};
pub use property::{Colour, Properties, Value};
pub use tile::{Flips, Tile};
pub use tileset::{Autotile, AutotileKind, ImageRef, TileInfo, Tileset};
pub use validate::{MOST_LAYERS, MOST_NESTING, check_area, check_part};

/// Lets files leave out what has not been set.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
