//! The document: layers, tilesets and objects; edits and undo; the solid rule and baking.

mod atlas;
pub mod auto;
pub mod bake;
mod defaults;
mod document;
pub mod edit;
mod grid;
pub mod guess;
mod layer;
pub(crate) mod matching;
mod object;
pub mod origins;
mod property;
pub mod redraw;
pub mod roles;
pub mod rule;
pub mod sharing;
pub mod start;
mod template;
pub mod terrain_set;
mod tile;
mod tileset;
#[cfg(feature = "editor")]
pub mod tools;
mod validate;
mod world;

pub use crate::collision::Block;
pub use atlas::Atlas;
pub(crate) use defaults::is_default;
pub use document::{Accepted, EntityKind, ExportTarget, InProject, Level, Link, SourcePhysics};
pub use grid::{CHUNK, Grid};
pub use layer::{Content, IntValue, Layer, LayerId, PlacedLayer, SPRITE_LAYER, for_each_layer};
pub use object::{Object, Route, Shape};
pub use property::{Colour, Properties, Value};
pub use template::{Autotile, Template};
pub use terrain_set::{BlockTiles, Marks, Matching, TerrainArt, TerrainSet, Transformations};
pub use tile::{Flips, NotATile, Tile};
pub use tileset::{ImageRef, TileInfo, Tileset};
pub use validate::{InvalidLevel, LayerChoice, MOST_LAYERS, MOST_NESTING, Place, check_area, check_part};
pub use world::{Joined, Room, World};
