//! The files under a folder, and the patterns by which a project chooses among them.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::format::error::InFile;
use crate::format::{Result, paths};

/// Every file that is wanted, by name, passing over hidden folders and those that tools fill.
pub fn files_in(folder: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let real = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let mut found = real.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>).in_file(real)?;
    found.sort_by_key(std::fs::DirEntry::file_name);
    let mut files = Vec::new();
    for item in found {
        let path = folder.join(item.file_name());
        let name = paths::file_name(&path);
        // Cargo and other tools tag the folders that they build in.
        let is_generated = ["backups", "node_modules"].contains(&name.as_str()) || path.join("CACHEDIR.TAG").is_file();
        if name.starts_with('.') || is_generated || !is_wanted(&path) {
            continue;
        }
        // Links to folders are not followed: they can go round in a circle.
        if item.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(files_in(&path, is_wanted)?);
        } else if !path.is_dir() {
            files.push(path);
        }
    }
    Ok(files)
}

/// Files, folders and globs, from a project's folder.
#[derive(Default)]
pub(super) struct Patterns {
    folder: PathBuf,
    patterns: Vec<Pattern>,
}

impl Patterns {
    pub fn new(folder: &Path, written: &[String]) -> Self {
        let pattern = |written: &String| {
            let plain = written.replace('\\', "/");
            let plain = plain.trim_start_matches("./").trim_end_matches('/');
            Pattern::new(if plain.is_empty() || plain == "." { "*" } else { plain }).ok()
        };
        Self { folder: folder.into(), patterns: written.iter().filter_map(pattern).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    /// Whether one matches the path, or a folder that it is in.
    pub fn cover(&self, path: &Path) -> bool {
        let options = MatchOptions { case_sensitive: false, require_literal_separator: true, ..MatchOptions::new() };
        let within = || pathdiff::diff_paths(paths::absolute(path), &self.folder).unwrap_or_default();
        let matches = |part: &Path| {
            !part.as_os_str().is_empty() && self.patterns.iter().any(|it| it.matches_path_with(part, options))
        };
        !self.is_empty() && within().ancestors().any(matches)
    }
}
