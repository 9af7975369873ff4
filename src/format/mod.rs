//! Level files: our own RON, Tiled, LDtk, Godot, CSV, text and scenarios; projects; their limits; safe writing; exports.

pub mod arrange;
mod builtin;
mod cache;
mod commit;
mod csv;
mod drafts;
mod error;
pub mod export;
mod files;
mod godot;
mod held;
mod import;
mod json;
mod kind;
mod ldtk;
pub mod limits;
pub mod link;
mod list;
mod lua_kind;
mod native;
mod open;
mod opened;
mod patch;
mod paths;
pub mod project;
pub mod recorded;
pub mod replay;
mod ron_patch;
mod ron_text;
pub mod rooms;
mod routes;
mod scenario;
pub mod source;
mod text;
mod tiled;
mod walk;
mod watch;
mod world;

use std::path::Path;

pub use builtin::builtin_image;
pub use cache::Cache;
pub use commit::write_drafts;
pub use drafts::{Draft, Drafts};
pub use error::{FormatError, Result};
pub use files::{read_text, write_atomically};
pub use kind::EXTENSIONS;
pub use list::{Entry, Listing, NotALevel, list};
pub use native::to_string;
pub use open::{from_str, open, reload};
pub use opened::{OpenOptions, Opened, Speed, require_files};
pub use paths::{extension, file_name, images, same_file, shown};
pub use project::game;
pub use scenario::{read_scenario, run_on, scenario_from_str};
pub use walk::files_in;
pub use watch::Watch;

use crate::level::Level;

/// Writes a level atomically in the format that the path's extension names. Returns what that format could not hold.
pub fn save(level: &Level, path: &Path) -> Result<Vec<String>> {
    if file_name(path) == project::FILE_NAME && kind::Kind::of_file(path) == kind::Kind::Game {
        return Err(FormatError::new(path, "it holds a project's settings, which a level never overwrites"));
    }
    match extension(path).as_str() {
        "ron" => native::save(level, path).map(|()| Vec::new()),
        "tmj" | "json" => tiled::save(level, path, tiled::Syntax::Json),
        "tmx" => tiled::save(level, path, tiled::Syntax::Xml),
        _ => Err(FormatError::new(path, "a level can be written as .ron, .tmj or .tmx")),
    }
}

/// Whether the file holds just what saving the level there would write, so that doing so loses nothing.
pub fn is_saved_at(level: &Level, path: &Path) -> bool {
    // Beside it, since the paths in a file start from its folder.
    let trial = path.with_file_name(format!(".{:x}.{}", fastrand::u64(..), file_name(path)));
    let is_same = save(level, &trial).is_ok() && std::fs::read(&trial).ok() == std::fs::read(path).ok();
    _ = std::fs::remove_file(&trial);
    is_same
}
