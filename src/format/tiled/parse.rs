use std::path::Path;

use serde::de::DeserializeOwned;

use super::{lua_in, xml_in};
use crate::format::error::InFile;
use crate::format::{Result, extension, json};

/// A map, tileset or template. Tiled goes by what is in the file, and any of them may refer to another format.
pub fn parse<T: DeserializeOwned>(text: &str, path: &Path, root: &str) -> Result<T> {
    let begins = |start: &str| text.trim_start().starts_with(start);
    if begins("<") {
        serde_json::from_value(xml_in::to_json(text, path, root)?).in_file(path)
    } else if begins("return") || begins("--") || extension(path) == "lua" {
        serde_json::from_value(lua_in::to_json(text, path, root)?).in_file(path)
    } else {
        json::parse(text, path)
    }
}
