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
mod tile;
mod tileset;

pub use block::Block;
pub use document::{Accepted, EntityKind, ExportTarget, Level, Link};
pub use grid::{CHUNK, Grid};
pub use layer::{Content, IntValue, Layer, LayerId, PlacedLayer};
pub use object::{Object, Shape};
pub use property::{Colour, Properties, Value};
pub use tile::{Flips, Tile};
pub use tileset::{Autotile, AutotileKind, ImageRef, TileInfo, Tileset};
