use crate::collision::Terrain;
use crate::collision::map::CollisionMap;
use crate::referee::Fault;
use crate::sim::{Run, Trace, judge};
use crate::solver::Tolerance;

/// For physics that we know nothing about, in pixels for 16 px tiles: what Matter.js and Box2D do on a seamless surface
/// stays within it.
const FOREIGN: Tolerance = Tolerance { position: 0.5, depth: 1.0, speed: 12.0, ..Tolerance::BY_AXIS };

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

/// Has somebody else's engine play a run, and judges its answer.
pub(super) fn play(
    terrain: &Terrain,
    map: &CollisionMap,
    engine: &mut dyn Engine,
    run: &Run,
) -> Result<Vec<Fault>, EngineError> {
    let trace = engine.run(map, run)?;
    let rows = trace.rows();
    if rows.len() != run.steps() {
        return Err(EngineError::new(format!(
            "the engine answered a run of {} steps with {} rows",
            run.steps(),
            rows.len()
        )));
    }
    if let Some(row) = rows.iter().position(|row| !row.iter().all(|number| number.abs() < 1e12)) {
        return Err(EngineError::new(format!("row {row} of the engine's trace is {:?}", rows[row])));
    }
    Ok(judge_foreign(terrain, run, &trace))
}

/// The faults in a trace from physics that we know nothing about.
pub fn judge_foreign(terrain: &Terrain, run: &Run, trace: &Trace) -> Vec<Fault> {
    let scale = (terrain.tile().min_element() / 16.0).min(run.spec.size.min_element() / 4.0);
    let Tolerance { position, depth, speed, .. } = FOREIGN;
    judge(
        terrain,
        run,
        trace,
        Tolerance { position: position * scale, depth: depth * scale, speed: speed * scale, ..FOREIGN },
    )
}
