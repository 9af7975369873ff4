use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use crate::referee::Kind;

/// A kind that probing a stretch found.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub kind: Kind,
    pub by_bullet: bool,
}

/// What probing again has found, by stretch and change. The findings of one stretch try many of the same changes.
#[derive(Debug, Default)]
pub(super) struct Trials(Mutex<HashMap<String, Vec<Seen>>>);

impl Trials {
    /// The lock is not held while probing, so two threads may both do so. They find the same.
    pub fn recall_or(&self, key: String, probe: impl FnOnce() -> Option<Vec<Seen>>) -> Option<Vec<Seen>> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(seen) = known().get(&key) {
            return Some(seen.clone());
        }
        let seen = probe()?;
        known().insert(key, seen.clone());
        Some(seen)
    }
}
