//! Files that many levels share, each parsed once for all of them.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Result, paths};

type Parsed = HashMap<(TypeId, PathBuf), Arc<dyn Any + Send + Sync>>;

/// It never looks at the disk again, so it should last for one pass over a list of levels. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cache(Arc<Mutex<Parsed>>);

impl Cache {
    fn lock(&self) -> MutexGuard<'_, Parsed> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn get<T: Any + Send + Sync>(&self, path: &Path) -> Option<Arc<T>> {
        self.lock().get(&(TypeId::of::<T>(), paths::absolute(path)))?.clone().downcast().ok()
    }

    pub(super) fn get_or<T: Any + Send + Sync>(
        &self,
        path: &Path,
        parse: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        if let Some(known) = self.get(path) {
            return Ok(known);
        }
        let parsed = Arc::new(parse()?);
        self.lock().insert((TypeId::of::<T>(), paths::absolute(path)), parsed.clone());
        Ok(parsed)
    }
}

/// What has been parsed so far makes no difference to what is read.
impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
