use super::{CheckSettings, Finding, Report};
use crate::collision::Terrain;
use crate::collision::map::CollisionMap;
use crate::progress::Progress;
use crate::referee::Fault;
use crate::sim::{Run, Trace, judge};
use crate::solver::Tolerance;

/// For physics that we know nothing about, in pixels for 16 px tiles: what Matter.js and Box2D do on a seamless surface
/// stays within it.
const FOREIGN: Tolerance = Tolerance { position: 0.5, depth: 1.0, speed: 12.0, skin: 0.0, slides_on_slopes: false };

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
///
/// ```
/// use snagless::{Body, CheckSettings, CollisionMap, Engine, EngineError, Run, Trace};
///
/// struct MyPhysics;
///
/// impl Engine for MyPhysics {
///     fn run(&mut self, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError> {
///         let (mut body, mut trace) = (Body::rect(run.position(), run.size()), Trace::new());
///         body.set_velocity(run.velocity());
///         for step in 0..run.steps() {
///             body.set_velocity(run.velocity_for(step, body.velocity()));
///             map.move_body(&mut body, run.dt());
///             trace.push(body.position(), body.velocity());
///         }
///         Ok(trace)
///     }
/// }
///
/// let map = CollisionMap::load("examples/cliff/pixels.ron")?;
/// let findings = snagless::check(&map, &mut MyPhysics, &CheckSettings::for_map(&map).bullets(4.0, 2000.0))?;
/// assert!(findings.is_empty(), "{}", findings[0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    let scale = (terrain.tile().min_element() / 16.0).min(run.form.size.min_element() / 4.0);
    let Tolerance { position, depth, speed, .. } = FOREIGN;
    judge(
        terrain,
        run,
        trace,
        Tolerance { position: position * scale, depth: depth * scale, speed: speed * scale, ..FOREIGN },
    )
}
