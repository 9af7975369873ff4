//! What was said of a project's levels, kept so that one which has not changed need not be checked again.
//!
//! A level is always read, and is known by all that was made of it. So no list of files can be incomplete, and no
//! file's time is trusted. Nothing that goes wrong here matters: the level is then checked.

use std::fmt::{Debug, Write};
use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::shown::Words;

/// What has not been written for this long is cleared away.
const SHELF_LIFE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The words of one version of the program, in one folder, to one kind of output.
pub(super) struct Kept {
    folder: PathBuf,
    program: String,
}

/// Where one level's words are, and what they must have been made from.
pub(super) struct Slot {
    path: PathBuf,
    inputs: u64,
}

fn hash(value: &dyn Debug) -> u64 {
    struct Hashing(DefaultHasher);
    impl Write for Hashing {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            self.0.write(text.as_bytes());
            Ok(())
        }
    }
    let mut hashing = Hashing(DefaultHasher::new());
    _ = write!(hashing, "{value:?}");
    hashing.0.finish()
}

impl Kept {
    pub fn open() -> Option<Self> {
        let own = || Some(dirs::cache_dir()?.join("snagless"));
        let folder = std::env::var_os("SNAGLESS_CACHE")
            .filter(|it| !it.is_empty())
            .map(PathBuf::from)
            .or_else(own)?
            .join("checked-levels");
        let file = std::env::current_exe().ok()?.metadata().ok()?;
        let program = (env!("CARGO_PKG_VERSION"), file.len(), file.modified().ok()?);
        Some(Self { folder, program: format!("{program:?}") })
    }

    /// For a level as it is asked for, which has only its latest words kept.
    pub fn slot(&self, asked: &dyn Debug, inputs: &dyn Debug) -> Slot {
        let asked = (std::env::current_dir().ok(), console::colors_enabled(), asked);
        Slot {
            path: self.folder.join(format!("{:016x}.json", hash(&asked))),
            inputs: hash(&(&self.program, asked, inputs)),
        }
    }

    pub fn clear_old(&self) {
        let is_old = |written: SystemTime| written.elapsed().is_ok_and(|age| age > SHELF_LIFE);
        for file in self.folder.read_dir().into_iter().flatten().flatten() {
            if file.metadata().and_then(|about| about.modified()).is_ok_and(is_old) {
                _ = std::fs::remove_file(file.path());
            }
        }
    }
}

impl Slot {
    pub fn recall(&self) -> Option<Words> {
        let (inputs, words): (u64, Words) = serde_json::from_slice(&std::fs::read(&self.path).ok()?).ok()?;
        (inputs == self.inputs).then_some(words)
    }

    pub fn keep(&self, words: &Words) {
        if let Ok(bytes) = serde_json::to_vec(&(self.inputs, words)) {
            _ = self.path.parent().map(std::fs::create_dir_all);
            _ = crate::format::write_atomically(&self.path, &bytes);
        }
    }
}
