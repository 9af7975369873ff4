use std::cell::RefCell;

use crate::collision::map::CollisionMap;
use crate::sim::{Run, Trace};

/// Larger numbers are a physics explosion, and would overflow in the referee.
pub(super) const LARGEST_NUMBER: f64 = 1e12;

/// A game's own physics, for [`check`](crate::check()) to try its probes on.
pub trait Engine {
    /// Plays `run` on `map` and returns one row per step. Runs are in pixels with y down, and each starts afresh.
    ///
    /// The first map is the one being checked. Others follow: a seamless room in which the engine's habits are
    /// measured, and the same level cut another way to prove a cause. An engine that keeps to the first is measured there.
    fn run(&mut self, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError>;
}

/// Why a run could not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EngineError(String);

impl EngineError {
    /// An error with this explanation.
    pub fn new(why: impl std::fmt::Display) -> Self {
        Self(why.to_string())
    }
}

/// An [`Engine`] that the parts of a check on one thread take turns with.
pub trait SharedEngine {
    /// Its trace of the run, with a sound row for each step.
    fn ask(&self, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError>;
}

impl<E: Engine + ?Sized> SharedEngine for RefCell<&mut E> {
    fn ask(&self, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError> {
        let trace = self.borrow_mut().run(map, run)?;
        let rows = trace.rows();
        if rows.len() != run.steps() {
            let steps = run.steps();
            return Err(EngineError::new(format!(
                "the engine answered a run of {steps} steps with {} rows",
                rows.len()
            )));
        }
        if let Some(row) = rows.iter().position(|row| !row.iter().all(|number| number.abs() <= LARGEST_NUMBER)) {
            return Err(EngineError::new(format!("row {row} of the engine's trace is {:?}", rows[row])));
        }
        Ok(trace)
    }
}
