//! Noticing that files have changed, by asking for their times and sizes, which works on every file system.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// `None` while the file is missing.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    let about = path.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

#[derive(Clone, Debug, Default)]
pub struct Watch {
    stamps: BTreeMap<PathBuf, Stamp>,
}

impl Watch {
    /// Watches these too. A change to one that is already watched is still reported.
    pub fn add(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        for path in files {
            self.stamps.entry(path).or_insert_with_key(|path| stamp(path));
        }
    }

    /// The files that have changed, appeared or gone since it was last asked.
    pub fn changed(&mut self) -> Vec<PathBuf> {
        let moved_on = |(path, known): (&PathBuf, &mut Stamp)| {
            let now = stamp(path);
            (std::mem::replace(known, now) != now).then(|| path.clone())
        };
        self.stamps.iter_mut().filter_map(moved_on).collect()
    }
}
