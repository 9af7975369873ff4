//! Telling a folder's levels from the other files that a game and its editors keep there.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::format::godot::{self, Role};
use crate::format::kind::Kind;
use crate::format::limits::check_bytes;
use crate::format::{Cache, EXTENSIONS, csv, extension, paths, read_text, text};

/// Why a file that reads as a level is not one of a folder's.
#[derive(Clone, Debug, PartialEq)]
pub enum NotALevel {
    AutomappingRule,
    /// Its editor wrote it from this file.
    ExportOf(PathBuf),
    SimplifiedExport,
    /// This level reads from it.
    Linked(PathBuf),
    /// This scene instances it.
    PartOf(PathBuf),
    /// It is a scene that has no ground but this one's.
    Shows(PathBuf),
}

impl fmt::Display for NotALevel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AutomappingRule => f.write_str("an automapping rule"),
            Self::ExportOf(source) => write!(f, "an export of {}", paths::file_name(source)),
            Self::SimplifiedExport => f.write_str("part of LDtk's simplified export"),
            Self::Linked(link) => write!(f, "read through {}", paths::file_name(link)),
            Self::PartOf(scene) => write!(f, "part of {}", paths::file_name(scene)),
            Self::Shows(scene) => write!(f, "which adds no ground to {}", paths::file_name(scene)),
        }
    }
}

#[derive(Default)]
pub(super) struct Sorted<'a> {
    pub levels: Vec<&'a Path>,
    pub left_out: Vec<(PathBuf, NotALevel)>,
}

pub(super) fn sort_out<'a>(files: &'a [PathBuf], folder: &Path, cache: &Cache) -> Sorted<'a> {
    let mut reasons = HashMap::new();
    let mut candidates = Vec::new();
    let is_scene = |path: &Path| Kind::of(path, "") == Kind::Scene;
    let scenes: Vec<_> = files.iter().map(PathBuf::as_path).filter(|path| is_scene(path)).collect();
    let mut roles = godot::roles(&scenes, folder, cache);
    for path in files.iter().filter(|path| is_scene(path) || EXTENSIONS.contains(&extension(path).as_str())) {
        if is_scene(path) {
            let Some(role) = roles.remove(path.as_path()) else { continue };
            let reason = match role {
                Role::Level => None,
                Role::PartOf(scene) => Some(NotALevel::PartOf(scene)),
                Role::Shows(scene) => Some(NotALevel::Shows(scene)),
            };
            reasons.extend(reason.map(|reason| (paths::absolute(path), reason)));
            candidates.push(path.as_path());
            continue;
        }
        // A stray byte must not hide a level. One that is too large or unreadable is listed, so that opening it says why.
        let size = path.metadata().ok().filter(|about| about.is_file() && check_bytes(about.len()).is_ok());
        let bytes = size.and_then(|_| std::fs::read(path).ok()).unwrap_or_default();
        let content = encoding_rs::UTF_8.decode(&bytes).0;
        if paths::file_name(path).eq_ignore_ascii_case("rules.txt") {
            note_rules(path, &mut reasons);
        }
        let kind = Kind::of(path, &content);
        if holds_levels(path, &content, kind) {
            candidates.push(path.as_path());
            if kind == Kind::TiledMap {
                note_what_follows_from(path, &content, &mut reasons);
            }
        }
    }
    let mut sorted = Sorted::default();
    for path in candidates {
        match reasons.remove(&paths::absolute(path)).or_else(|| from_ldtk(path)) {
            Some(reason) => sorted.left_out.push((path.into(), reason)),
            None => sorted.levels.push(path),
        }
    }
    sorted
}

/// A game's folder also holds tilesets, settings, tables, code, notes and our own exports.
fn holds_levels(path: &Path, content: &str, kind: Kind) -> bool {
    // Nothing is left to tell what it was: git has not fetched it, or a crash has wiped it.
    let is_wiped =
        content.starts_with("version https://git-lfs") || content.trim_matches(['\0', ' ', '\r', '\n']).is_empty();
    match kind {
        _ if is_wiped => !["txt", "lua", "xml"].contains(&extension(path).as_str()),
        Kind::TiledMap if extension(path) == "xml" => content.contains("tilewidth"),
        Kind::Native | Kind::Scenario | Kind::TiledMap | Kind::Ldtk | Kind::Scene | Kind::Damaged => true,
        // Other programs' worlds are XML or binary.
        Kind::World => {
            content.trim_start().chars().next().is_none_or(|first| first == '{') || content.contains("\"maps\"")
        }
        Kind::Csv => csv::looks_like_a_grid(content),
        Kind::Text => text::looks_like_a_level(content, path),
        Kind::Unknown | Kind::Game | Kind::CollisionMap | Kind::Part => false,
    }
}

/// The maps that Tiled's list of rules names. It may name further lists.
fn note_rules(list: &Path, reasons: &mut HashMap<PathBuf, NotALevel>) {
    let mut lists = vec![list.to_owned()];
    while let Some(list) = lists.pop() {
        let content = read_text(&list).unwrap_or_default();
        let lines = content.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(['#', '[']));
        for named in lines.filter(|line| !line.starts_with("//")).map(|line| paths::resolve(line, &list)) {
            if reasons.insert(paths::absolute(&named), NotALevel::AutomappingRule).is_none()
                && extension(&named) == "txt"
            {
                lists.push(named);
            }
        }
    }
}

/// Notes a Tiled map if it is a rule, and the files that Tiled exports from it.
fn note_what_follows_from(map: &Path, content: &str, reasons: &mut HashMap<PathBuf, NotALevel>) {
    static ATTRIBUTE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r#"^"?\s*[=:]\s*"([^"]*)""#).ok());
    let values = |key: &'static str| {
        let rests = content.match_indices(key).map(move |(at, _)| &content[at + key.len()..]);
        rests.filter_map(|rest| {
            Some(ATTRIBUTE.as_ref()?.captures(&rest[..rest.floor_char_boundary(512)])?.get(1)?.as_str())
        })
    };
    let has_layer = |role: &str| {
        let roles = values("name").filter_map(|name| Some(name.split_once('_')?.0.to_lowercase()));
        roles.into_iter().any(|first| first.starts_with(role))
    };
    if has_layer("input") && has_layer("output") {
        reasons.insert(paths::absolute(map), NotALevel::AutomappingRule);
    }
    if extension(map) == "lua" {
        return;
    }
    // Nobody edits Tiled's Lua or CSV. Its JSON is a source as often as not, unless the map says that it exports there.
    let stem = paths::stem(map);
    let usual = ["lua", "csv"].into_iter().map(|ending| format!("{stem}.{ending}"));
    let of_layers = values("name").take(crate::level::MOST_LAYERS).map(|layer| format!("{stem}_{layer}.csv"));
    let beside = usual.chain(of_layers).map(|name| paths::absolute(map).with_file_name(name));
    let stated =
        values("target").take(1).filter(|_| content.contains("editorsettings")).map(|it| paths::resolve(it, map));
    for export in beside.chain(stated).filter(|export| *export != paths::absolute(map)) {
        reasons.entry(export).or_insert_with(|| NotALevel::ExportOf(map.into()));
    }
}

/// LDtk writes `PROJECT/simplified/LEVEL/LAYER.csv` and `PROJECT/tiled/LEVEL.tmx` beside `PROJECT.ldtk`.
fn from_ldtk(path: &Path) -> Option<NotALevel> {
    let path = paths::absolute(path);
    let folder = path.parent()?;
    if paths::file_name(folder.parent()?) == "simplified" && folder.join("data.json").is_file() {
        return Some(NotALevel::SimplifiedExport);
    }
    let project = folder.parent()?.with_file_name(format!("{}.ldtk", paths::file_name(folder.parent()?)));
    (paths::file_name(folder) == "tiled" && project.is_file()).then_some(NotALevel::ExportOf(project))
}
