//! Telling what a file is. `.ron` and `.json` each stand for several things.

use std::io::Read;
use std::path::Path;

use super::extension;
use super::lua_kind::{is_lua_export, is_lua_tileset};

/// Bytes within which an export names its format.
const HEAD: usize = 64;

/// Of the files that can hold a level.
pub const EXTENSIONS: [&str; 11] = ["ron", "tmx", "xml", "tmj", "json", "lua", "world", "ldtk", "tscn", "csv", "txt"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Native,
    Game,
    CollisionMap,
    Scenario,
    TiledMap,
    /// A tileset or template, or one level of an LDtk project.
    Part,
    Ldtk,
    /// One of Godot's, as text or binary.
    Scene,
    World,
    Csv,
    Text,
    /// JSON that is cut short, or is otherwise broken and has a map's keys.
    Damaged,
    Unknown,
}

/// Whether the text has this key, as JSON or RON writes one.
fn has_key(text: &str, key: &str) -> bool {
    text.match_indices(key).any(|(at, _)| {
        let starts_word = !text[..at].ends_with(|before: char| before.is_alphanumeric() || before == '_');
        starts_word && text[at + key.len()..].trim_start_matches('"').trim_start().starts_with(':')
    })
}

/// Settings files often have comments, so not all that fails to parse is a level.
fn is_damaged(json: &str) -> bool {
    let has_map_keys =
        || ["layers", "tilewidth", "defs", "rows"].iter().any(|key| json.contains(&format!("\"{key}\"")));
    serde_json::from_str::<serde::de::IgnoredAny>(json).is_err_and(|error| error.is_eof() || has_map_keys())
}

impl Kind {
    /// What writing to this path would replace; `Unknown` if nothing.
    pub fn of_file(path: &Path) -> Self {
        // An export says what it is at once, and may be huge.
        let mut head = Vec::new();
        _ = path.is_file().then(|| std::fs::File::open(path)?.take(HEAD as u64).read_to_end(&mut head));
        if Self::of(path, &String::from_utf8_lossy(&head)) == Self::CollisionMap {
            return Self::CollisionMap;
        }
        let bytes = path.is_file().then(|| std::fs::read(path).ok()).flatten().filter(|bytes| !bytes.is_empty());
        bytes.map_or(Self::Unknown, |bytes| Self::of(path, &encoding_rs::UTF_8.decode(&bytes).0))
    }

    /// Goes by telling words, so that a broken level is still known for one.
    pub fn of(path: &Path, text: &str) -> Self {
        let extension = extension(path);
        let ours = [("level", Self::Native), ("game", Self::Game), ("collision", Self::CollisionMap)];
        let first_named = || {
            let places =
                ours.iter().filter_map(|(name, kind)| Some((text.find(&format!("\"snagless-{name}\""))?, *kind)));
            places.min_by_key(|(at, _)| *at).map(|(_, kind)| kind)
        };
        match extension.as_str() {
            "tmx" | "tmj" => Self::TiledMap,
            "tsx" | "tsj" | "tx" | "tj" | "ldtkl" | "tres" => Self::Part,
            "ldtk" => Self::Ldtk,
            "tscn" | "scn" => Self::Scene,
            "csv" | "tsv" => Self::Csv,
            "txt" => Self::Text,
            "world" => Self::World,
            "lua" if is_lua_export(text) && is_lua_tileset(text) => Self::Part,
            "lua" if is_lua_export(text) => Self::TiledMap,
            "xml" if text.contains("<map") => Self::TiledMap,
            // An export's properties may have any name.
            "json" if text[..text.floor_char_boundary(HEAD)].contains("\"snagless-collision\"") => Self::CollisionMap,
            "json" if has_key(text, "jsonVersion") => Self::Ldtk,
            "json" if has_key(text, "tilewidth") && has_key(text, "layers") => Self::TiledMap,
            "json" if is_damaged(text) => Self::Damaged,
            "json" if has_key(text, "tilewidth") || has_key(text, "layerInstances") => Self::Part,
            "json" | "ron" => match first_named() {
                Some(kind) => kind,
                None if has_key(text, "rows") && (has_key(text, "tile") || has_key(text, "steps")) => Self::Scenario,
                None => Self::Unknown,
            },
            _ => Self::Unknown,
        }
    }
}
