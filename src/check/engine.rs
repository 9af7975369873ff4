use crate::collision::map::CollisionMap;
use crate::sim::{Run, Trace};

/// A game's own physics, for [`check`](crate::check()) to try its probes on.
pub trait Engine {
    /// Plays `run` on `map` and returns one row per step. Runs are in pixels with y down, and each starts afresh.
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
