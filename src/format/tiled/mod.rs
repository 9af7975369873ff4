//! Tiled's maps. Both of its formats go through one model, which has the shape of its JSON.

mod data;
mod error;
mod extras;
mod markers;
mod model;
mod palette;
mod parse;
mod properties;
mod read;
mod read_objects;
mod read_shapes;
mod read_tilesets;
mod reader;
mod write;
mod write_objects;
mod writer;
mod xml_in;
mod xml_out;

pub(super) use read::read;
pub(super) use write::{Syntax, save};
