use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::{EngineError, Finding, Severity};
use crate::referee::{Cause, Fault, Kind};

/// Something that is wrong on a stretch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub kind: Kind,
    pub cause: Option<Cause>,
    pub severity: Severity,
    pub by_bullet: bool,
}

impl Seen {
    pub fn finding(finding: &Finding) -> Self {
        let Finding { kind, cause, .. } = *finding;
        Self { kind, cause, severity: finding.severity(), by_bullet: finding.is_bullet() }
    }

    pub fn is_harmless(&self) -> bool {
        self.cause.is_some_and(Cause::is_price_of_margin)
    }

    /// A fault of the same body as this one's.
    pub fn fault(self, Fault { kind, cause, .. }: Fault) -> Self {
        Self { kind, cause, ..self }
    }
}

type Probed = Result<Vec<Seen>, EngineError>;

/// What probing again has found, by stretch and change. The findings of one stretch try many of the same changes.
#[derive(Debug, Default)]
pub(super) struct Trials(Mutex<HashMap<String, Vec<Seen>>>);

impl Trials {
    /// The lock is not held while probing, so two threads may both do so. They find the same.
    pub fn recall_or(&self, key: String, probe: impl FnOnce() -> Probed) -> Probed {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(seen) = known().get(&key) {
            return Ok(seen.clone());
        }
        let seen = probe()?;
        known().insert(key, seen.clone());
        Ok(seen)
    }
}
