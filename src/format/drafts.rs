//! New texts for files, which can be read as if they had been written, shown as a diff, and then written.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::paths;

thread_local! {
    /// What this thread reads and writes in place of the disk.
    static IN_FORCE: RefCell<Option<Drafts>> = RefCell::default();
}

#[derive(Clone, Debug)]
pub struct Draft {
    /// What the disk had.
    pub old: Arc<str>,
    pub new: Arc<str>,
}

/// By the files' real paths. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Drafts(BTreeMap<PathBuf, Draft>);

fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| paths::absolute(path))
}

/// The text that stands in for a file's on this thread.
pub(super) fn in_force(path: &Path) -> Option<Arc<str>> {
    IN_FORCE.with_borrow(|drafts| drafts.as_ref()?.text_of(path))
}

/// Takes a write as a draft, if this thread has drafts in force. `read` gives what the file has.
pub(super) fn intercept(path: &Path, bytes: &[u8], read: impl FnOnce() -> String) -> Option<()> {
    let read = IN_FORCE.with_borrow(Option::is_some).then(read)?;
    IN_FORCE.with_borrow_mut(|drafts| {
        Some(drafts.as_mut()?).map(|it| it.set(path, &read, String::from_utf8_lossy(bytes).into()))
    })
}

impl Drafts {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Path, &Draft)> {
        self.0.iter().map(|(path, draft)| (path.as_path(), draft))
    }

    pub fn text_of(&self, path: &Path) -> Option<Arc<str>> {
        self.0.get(&real(path)).map(|draft| draft.new.clone())
    }

    /// `read` is the text that `new` was made from, which counts as the disk's unless the file has a draft.
    pub fn set(&mut self, path: &Path, read: &str, new: String) {
        let path = real(path);
        let old = self.0.remove(&path).map_or_else(|| read.into(), |draft| draft.old);
        if *old != new {
            self.0.insert(path, Draft { old, new: new.into() });
        }
    }

    /// Does some work in which reading a file gives its draft.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        self.clone().amend(work)
    }

    /// The same, where writing a file gives it a draft.
    pub fn amend<T>(&mut self, work: impl FnOnce() -> T) -> T {
        /// Also on a panic, which a worker thread outlives.
        struct Restore(Option<Drafts>);
        impl Drop for Restore {
            fn drop(&mut self) {
                IN_FORCE.set(self.0.take());
            }
        }
        let _restore = Restore(IN_FORCE.replace(Some(self.clone())));
        let result = work();
        *self = IN_FORCE.take().unwrap_or_default();
        result
    }
}
