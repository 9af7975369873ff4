use std::path::Path;

use serde::de::DeserializeOwned;

use super::xml_in;
use crate::format::error::InFile;
use crate::format::{Result, json};

/// A map, tileset or template. Tiled goes by what is in the file, and any of them may refer to the other format.
pub fn parse<T: DeserializeOwned>(text: &str, path: &Path, root: &str) -> Result<T> {
    if text.trim_start().starts_with('<') {
        serde_json::from_value(xml_in::to_json(text, path, root)?).in_file(path)
    } else {
        json::parse(text, path)
    }
}
