//! The ids by which a project's files find each other after one has been moved.

use std::cell::Cell;
use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::format::walk::files_in;
use crate::format::{FormatError, Result, extension};

pub const PROJECT_FILE: &str = "project.godot";

/// Files and folders that are looked at in one project.
const MOST_FILES: usize = 200_000;
/// A uid is stated within this many bytes of a file's start.
const HEAD: u64 = 1024;

/// What a walk of a project finds.
pub struct Index {
    by_uid: HashMap<String, PathBuf>,
    pub scenes: Vec<PathBuf>,
}

impl Index {
    pub fn of(root: &Path) -> Result<Self> {
        let seen = Cell::new(0);
        let is_wanted = |path: &Path| {
            seen.set(seen.get() + 1);
            seen.get() <= MOST_FILES && !is_ignored(path) && !path.join(PROJECT_FILE).exists()
        };
        let files = files_in(root, &is_wanted)?;
        if seen.get() > MOST_FILES {
            return Err(FormatError::new(root, format!("the project is past the limit of {MOST_FILES} files")));
        }
        let mut by_uid = HashMap::new();
        for file in &files {
            let owner = match extension(file).as_str() {
                "tscn" | "tres" => file.clone(),
                "import" | "uid" => file.with_extension(""),
                _ => continue,
            };
            if let Some(uid) = uid_of(&owner) {
                by_uid.entry(uid).or_insert(owner);
            }
        }
        Ok(Self { by_uid, scenes: files.into_iter().filter(|file| extension(file) == "tscn").collect() })
    }

    pub fn find(&self, uid: &str) -> Option<&PathBuf> {
        self.by_uid.get(uid)
    }
}

/// Whether it is a folder that Godot has been told to pass over.
pub fn is_ignored(folder: &Path) -> bool {
    folder.join(".gdignore").exists()
}

/// A scene or resource states its own in its header. Anything else has it in a file beside it.
pub fn uid_of(file: &Path) -> Option<String> {
    let head = |path: &Path| {
        let mut bytes = Vec::new();
        path.is_file().then(|| std::fs::File::open(path).ok())??.take(HEAD).read_to_end(&mut bytes).ok()?;
        Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    };
    let stating = match extension(file).as_str() {
        "tscn" | "tres" => head(file)?.split_once("[gd_")?.1.split(']').next()?.to_owned(),
        _ if file.is_file() => ["import", "uid"].iter().find_map(|ending| head(&file.with_added_extension(ending)))?,
        _ => return None,
    };
    let id: String = stating.split_once("uid://")?.1.chars().take_while(char::is_ascii_alphanumeric).collect();
    Some(format!("uid://{id}"))
}
