use super::{CheckSettings, Finding, Progress, Report};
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

/// Searches a whole map for places where `engine` lets a body snag, stick, hop or tunnel, and for the map's own lips
/// and cracks. The likeliest findings come first.
pub fn check(
    map: &CollisionMap,
    engine: &mut impl Engine,
    settings: &CheckSettings,
) -> Result<Vec<Finding>, EngineError> {
    if map.data().pixels_per_unit != 1.0 || map.data().y_up {
        return Err(EngineError::new("the check needs a map exported in pixels with y down"));
    }
    let report = Report::with_engine(settings.subject(map), map, engine, &Progress::default())?;
    Ok(report.problems(|_| true).into_iter().flat_map(|problem| problem.findings).cloned().collect())
}
