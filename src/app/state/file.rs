//! How a document stands to the disk.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::watcher::{Watcher, lock};
use crate::format::link;
use crate::format::project::Shared;
use crate::level::Level;

pub struct FileState {
    /// Our own `.ron`. An import has none until it is saved, so that it is never written over.
    pub path: Option<PathBuf>,
    /// The editor's state that the disk holds, if any.
    pub saved: Option<u64>,
    /// A linked level as its source last gave it.
    pub as_read: Option<Level>,
    /// Whether what only its own file keeps had been edited, and not saved, when that was.
    pub has_own_edits: bool,
    /// The editor's state once it had last taken in somebody else's change to its source.
    pub reloaded: u64,
    /// Where its own file is to go once its source has been written.
    pub saving_to: Option<PathBuf>,
    /// What the source has that we do not keep.
    pub dropped: Vec<String>,
    /// Every file that opening it read.
    pub read: Vec<PathBuf>,
    /// Those that are missing, and could change what collides.
    pub missing: Vec<PathBuf>,
    pub agreed: Option<Agreed>,
    pub seen: Seen,
    pub watcher: Watcher,
}

/// A level's shared settings when they last were those of its project's file.
pub struct Agreed {
    /// The editor's.
    pub state: u64,
    pub shared: Shared,
    /// The rest of the level when it last had nothing to save.
    pub saved_own: Option<Level>,
}

impl Default for FileState {
    fn default() -> Self {
        Self {
            path: None,
            saved: Some(0),
            as_read: None,
            has_own_edits: false,
            reloaded: 0,
            saving_to: None,
            dropped: Vec::new(),
            read: Vec::new(),
            missing: Vec::new(),
            agreed: None,
            seen: Seen::default(),
            watcher: Watcher::default(),
        }
    }
}

impl FileState {
    /// Whether the level has, or may have, changes that belong in the file that it is linked to.
    pub fn has_source_edits(&self, level: &Level) -> bool {
        level.link.is_some() && self.as_read.as_ref().is_none_or(|as_read| link::would_lose_edits(level, as_read))
    }

    /// `level` has its source's layers afresh, and its own part as that was in the editor.
    pub fn take_as_read(&mut self, level: Level) {
        self.has_own_edits |= self.as_read.as_ref().is_some_and(|old| link::has_own_edits(&level, old));
        self.as_read = level.link.is_some().then_some(level);
    }
}

/// What the files that a document writes held when it last read or wrote them. Its jobs share it.
#[derive(Clone, Default)]
pub struct Seen(Arc<Mutex<BTreeMap<PathBuf, u64>>>);

fn fingerprint(path: &Path) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&std::fs::read(path).ok()?);
    Some(hasher.finish())
}

impl Seen {
    pub fn of(fingerprints: BTreeMap<PathBuf, u64>) -> Self {
        Self(Arc::new(Mutex::new(fingerprints)))
    }

    pub fn fingerprints(&self) -> BTreeMap<PathBuf, u64> {
        lock(&self.0).clone()
    }

    pub fn note(&self, path: &Path) {
        let now = fingerprint(path);
        lock(&self.0).extend(now.map(|now| (path.to_owned(), now)));
    }

    /// Whether someone else has written something different there. A file that is gone has nothing to lose.
    pub fn is_stale(&self, path: &Path) -> bool {
        let before = lock(&self.0).get(path).copied();
        before.is_some_and(|before| fingerprint(path).is_some_and(|now| now != before))
    }
}
