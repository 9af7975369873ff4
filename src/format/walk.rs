//! The files under a folder, and the patterns by which a project chooses among them.

use std::collections::{HashSet, VecDeque};
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::format::error::InFile;
use crate::format::{Result, paths};

/// Every file that is wanted, by name, passing over hidden folders and those that tools fill.
pub fn files_in(folder: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let mut walk =
        Walk { is_wanted, files: Vec::new(), walked: HashSet::new(), links: VecDeque::from([folder.into()]) };
    let top = paths::absolute(&folder.join("file"));
    // Links to folders come last, so that a file is listed under its own name if it can be.
    while let Some(link) = walk.links.pop_front() {
        let leads_above = link != folder && dunce::canonicalize(&link).is_ok_and(|real| top.starts_with(real));
        if !leads_above {
            walk.enter(&link)?;
        }
    }
    Ok(walk.files)
}

struct Walk<'a> {
    is_wanted: &'a dyn Fn(&Path) -> bool,
    files: Vec<PathBuf>,
    /// The real folders that have been entered, since links can go round in a circle.
    walked: HashSet<PathBuf>,
    links: VecDeque<PathBuf>,
}

impl Walk<'_> {
    fn enter(&mut self, folder: &Path) -> Result<()> {
        let spelled = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        if !self.walked.insert(dunce::canonicalize(spelled).in_file(spelled)?) {
            return Ok(());
        }
        let mut found = spelled.read_dir().and_then(Iterator::collect::<std::io::Result<Vec<_>>>).in_file(spelled)?;
        found.sort_by_key(std::fs::DirEntry::file_name);
        for item in found {
            let path = folder.join(item.file_name());
            let name = paths::file_name(&path);
            // Cargo and other tools tag the folders that they build in.
            let is_generated =
                ["backups", "node_modules"].contains(&name.as_str()) || path.join("CACHEDIR.TAG").is_file();
            match () {
                () if name.starts_with('.') || is_generated || !(self.is_wanted)(&path) => {}
                () if !path.is_dir() => self.files.push(path),
                () if path.is_symlink() => self.links.push_back(path),
                () => self.enter(&path)?,
            }
        }
        Ok(())
    }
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
        // As it is spelled, since a linked folder's files really lie elsewhere.
        let spelled =
            std::path::absolute(path).ok().and_then(|path| Some(path.strip_prefix(&self.folder).ok()?.to_owned()));
        let spelled = spelled.filter(|within| within.components().all(|part| matches!(part, Component::Normal(_))));
        let within =
            || spelled.or_else(|| pathdiff::diff_paths(paths::absolute(path), &self.folder)).unwrap_or_default();
        let matches = |part: &Path| {
            !part.as_os_str().is_empty() && self.patterns.iter().any(|it| it.matches_path_with(part, options))
        };
        !self.is_empty() && within().ancestors().any(matches)
    }
}
