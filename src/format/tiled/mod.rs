//! Tiled's maps. Its XML, JSON and Lua all go through one model, which has the shape of its JSON.

mod back;
mod classes;
mod data;
mod error;
mod extras;
mod lua_in;
mod lua_text;
mod markers;
mod model;
mod numbering;
mod palette;
mod parse;
mod project;
mod properties;
mod read;
mod read_objects;
mod read_shapes;
mod read_templates;
mod read_tilesets;
mod reader;
mod scalars;
mod sheets;
mod terrain_sets;
mod unread;
mod write;
mod write_objects;
mod writer;
mod xml_in;
mod xml_out;

pub(super) use back::write_back;
pub(super) use read::read;
pub(super) use write::{Syntax, save};
