//! Tiled's maps. Both of its formats go through one model, which has the shape of its JSON.

mod data;
mod extras;
mod markers;
mod model;
mod properties;
mod read;
mod read_objects;
mod read_tilesets;
mod write;
mod write_objects;
mod xml_in;
mod xml_out;

use std::path::Path;

use serde::de::DeserializeOwned;

use super::error::InFile;
use super::{Result, json};

pub(super) use read::read;
pub(super) use write::save;

/// A map, tileset or template. Tiled goes by what is in the file, and any of them may refer to the other format.
fn parse<T: DeserializeOwned>(text: &str, path: &Path, root: &str) -> Result<T> {
    if text.trim_start().starts_with('<') {
        serde_json::from_value(xml_in::to_json(text, path, root)?).in_file(path)
    } else {
        json::parse(text, path)
    }
}
