//! Opening, saving, exporting and watching files, all away from the window's thread.

mod export;
mod game;
mod jobs;
mod open;
mod recovery;
mod reload;
mod save;
mod watcher;

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use jobs::{Job, Jobs};
pub use open::SAMPLES;
pub use recovery::Recovery;
pub use save::Saving;

use super::App;
use crate::level::Level;

/// How a document stands to the disk.
pub struct FileState {
    /// Our own `.ron`. An import has none until it is saved, so that it is never written over.
    pub path: Option<PathBuf>,
    /// The editor's state that the disk holds, if any.
    pub saved: Option<u64>,
    /// A linked level as its source last gave it.
    as_read: Option<Level>,
    /// What the source has that we do not keep.
    dropped: Vec<String>,
    /// Every file that opening it read.
    read: Vec<PathBuf>,
    seen: Seen,
    watcher: watcher::Watcher,
}

impl Default for FileState {
    fn default() -> Self {
        let (path, as_read, dropped, read, seen, watcher) = Default::default();
        Self { path, saved: Some(0), as_read, dropped, read, seen, watcher }
    }
}

/// What the files that a document writes held when it last read or wrote them. Its jobs share it.
#[derive(Clone, Default)]
struct Seen(Arc<Mutex<BTreeMap<PathBuf, u64>>>);

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn fingerprint(path: &Path) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    hasher.write(&std::fs::read(path).ok()?);
    Some(hasher.finish())
}

impl Seen {
    fn note(&self, path: &Path) {
        let now = fingerprint(path);
        lock(&self.0).extend(now.map(|now| (path.to_owned(), now)));
    }

    /// Whether someone else has written something different there. A file that is gone has nothing to lose.
    fn is_stale(&self, path: &Path) -> bool {
        let before = lock(&self.0).get(path).copied();
        before.is_some_and(|before| fingerprint(path).is_some_and(|now| now != before))
    }
}

impl App {
    /// Whether a file is still being read or written.
    pub fn is_busy(&self) -> bool {
        !self.jobs.is_idle() || !self.recovery.jobs.is_idle()
    }

    /// Takes up finished jobs, notices changes on disk, keeps recovery copies fresh and sees a quit through.
    pub(super) fn tend_files(&mut self) {
        while let Some(then) = self.jobs.poll().or_else(|| self.recovery.jobs.poll()) {
            then(self);
            self.ctx.request_repaint();
        }
        self.notice_changes();
        self.recovery.keep_up_with(&self.documents);
        self.continue_quitting();
    }

    /// Where a dialog for files starts.
    pub(super) fn folder(&self) -> PathBuf {
        let document = self.document();
        let source = document.level().link.as_ref().map(|link| &link.path);
        let near = document.file.path.as_ref().or(source).or(self.preferences.recent.first());
        let folder = near.and_then(|path| path.parent()).filter(|folder| folder.is_dir());
        folder.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned)
    }

    /// A path in that folder, named after the level and ending in `ending`.
    pub(super) fn suggest(&self, ending: &str) -> PathBuf {
        let document = self.document();
        let stem = document.file.path.as_ref().and_then(|path| path.file_stem()).map(|stem| stem.to_string_lossy());
        let name = stem.unwrap_or(document.level().name.as_str().into());
        let plain = name.replace(|letter: char| !letter.is_alphanumeric() && !"-_. ".contains(letter), "-");
        self.folder().join(plain + ending)
    }
}
