//! Godot 4's text scenes. No script is run, and only polygons are ever written.

mod animation;
mod back;
mod file;
mod levels;
mod library;
mod objects;
mod physics;
mod placing;
mod player;
mod read;
mod remarks;
mod scene;
mod script;
mod settings;
mod shapes;
mod solids;
mod speeds;
mod syntax;
mod tile_layers;
mod tile_set;
mod tree;
mod uids;

pub(super) use back::write_back;
pub(super) use file::BINARY;
pub(super) use levels::{Role, roles};
pub(super) use library::is_binary;
pub(super) use read::read;
pub(super) use solids::rule;
pub(super) use uids::PROJECT_FILE;
