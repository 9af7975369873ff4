//! The levels that a path stands for.

use std::path::{Path, PathBuf};

use super::error::InFile;
use super::kind::Kind;
use super::{EXTENSIONS, FormatError, Result, extension, paths, read_text};

/// One level that can be opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub path: PathBuf,
    /// Which level of an LDtk project.
    pub level: Option<String>,
    /// Unique in its list, and fit to be a relative path once it has an extension.
    pub name: String,
}

/// The levels of an LDtk project or of a folder and those within it, or the one in any other file.
pub fn list(path: &Path) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    if path.is_dir() {
        in_folder(path, "", &mut entries)?;
    } else {
        path.metadata().in_file(path)?;
        entries = in_file(path)?;
    }
    if entries.is_empty() {
        return Err(FormatError::new(path, "it holds no levels"));
    }
    let mut taken = std::collections::HashSet::new();
    for entry in &mut entries {
        let plain = entry.name.clone();
        let mut others = (2..).map(|number| format!("{plain}-{number}"));
        while !taken.insert(entry.name.to_lowercase()) {
            entry.name = others.next().unwrap_or_default();
        }
    }
    Ok(entries)
}

fn whole_file(path: &Path) -> Entry {
    Entry { path: path.into(), level: None, name: paths::stem(path) }
}

fn in_file(path: &Path) -> Result<Vec<Entry>> {
    if matches!(extension(path).as_str(), "ldtk" | "json") {
        let text = read_text(path)?;
        if Kind::of(path, &text) == Kind::Ldtk {
            let safe = |name: &str| name.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "_");
            let entry = |name: String| Entry { path: path.into(), name: safe(&name), level: Some(name) };
            return Ok(super::ldtk::level_names(&text, path)?.into_iter().map(entry).collect());
        }
    }
    Ok(vec![whole_file(path)])
}

/// A game's folder also holds tilesets, settings, tables and our own exports.
fn holds_levels(path: &Path) -> bool {
    // One that cannot be read is listed, so that opening it says why.
    EXTENSIONS.contains(&extension(path).as_str())
        && read_text(path).map_or(extension(path) != "csv", |text| match Kind::of(path, &text) {
            Kind::Native | Kind::Scenario | Kind::TiledMap | Kind::Ldtk => true,
            Kind::Csv => !text.contains(char::is_alphabetic),
            _ => false,
        })
}

fn in_folder(folder: &Path, prefix: &str, entries: &mut Vec<Entry>) -> Result<()> {
    let mut found = folder.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>).in_file(folder)?;
    found.sort_by_key(std::fs::DirEntry::file_name);
    for item in found {
        let path = item.path();
        let name = item.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || ["backups", "node_modules"].contains(&name.as_str()) {
            continue;
        }
        // Links to folders are not followed: they can go round in a circle.
        if item.file_type().is_ok_and(|kind| kind.is_dir()) {
            in_folder(&path, &format!("{prefix}{name}/"), entries)?;
        } else if holds_levels(&path) {
            for entry in in_file(&path).unwrap_or_else(|_| vec![whole_file(&path)]) {
                let project = entry.level.as_ref().map_or(String::new(), |_| format!("{}/", paths::stem(&path)));
                entries.push(Entry { name: format!("{prefix}{project}{}", entry.name), ..entry });
            }
        }
    }
    Ok(())
}
