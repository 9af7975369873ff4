//! Level files: our own RON, Tiled, LDtk, CSV and scenarios; their limits; safe writing; exports.

mod builtin;
mod csv;
mod error;
pub mod export;
mod files;
pub mod game;
mod import;
mod json;
mod kind;
mod ldtk;
pub mod limits;
pub mod link;
mod list;
mod native;
mod open;
mod opened;
mod paths;
pub mod recorded;
pub mod replay;
mod ron_text;
mod scenario;
mod tiled;
mod watch;

use std::path::Path;

pub use builtin::builtin_image;
pub use error::{FormatError, Result};
pub use files::{read_text, write_atomically};
pub use kind::EXTENSIONS;
pub use list::{Entry, list};
pub use native::to_string;
pub use open::{from_str, open};
pub use opened::{OpenOptions, Opened};
pub use paths::{extension, file_name, images, same_file};
pub use scenario::{read_scenario, scenario_from_str};
pub use watch::Watch;

use crate::level::Level;

/// Writes a level atomically in the format that the path's extension names. Returns what that format could not hold.
pub fn save(level: &Level, path: &Path) -> Result<Vec<String>> {
    match extension(path).as_str() {
        "ron" => native::save(level, path).map(|()| Vec::new()),
        "tmj" | "json" => tiled::save(level, path, tiled::Syntax::Json),
        "tmx" => tiled::save(level, path, tiled::Syntax::Xml),
        _ => Err(FormatError::new(path, "a level can be written as .ron, .tmj or .tmx")),
    }
}
