//! Editing: without a window, and through the interface.

mod carrying;
mod commands;
mod desk;
mod editing;
mod files;
mod floating;
mod hollow;
mod linked;
mod marking;
mod objects;
mod painting;
mod project;
mod random;
mod recovery;
mod requests;
mod terrain;
mod tiled_terrain;
mod window;
