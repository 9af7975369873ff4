//! One run as it was played.

use crate::check::{EngineError, SharedEngine};
use crate::collision::map::CollisionMap;
use crate::referee::Fault;
use crate::sim::{Run, Trace};
use crate::solver::StepReport;

#[derive(Clone, Debug, Default)]
pub(in crate::check) struct Take {
    pub steps: Vec<StepReport>,
    /// Those past the run's end that show what comes of its faults, if they were played.
    pub after: Vec<StepReport>,
    /// Before review.
    pub faults: Vec<Fault>,
}

/// The engine's trace of a run. The protocol has one rate to a run, so a long frame is asked for by itself.
pub(super) fn trace_of(engine: &dyn SharedEngine, map: &CollisionMap, run: &Run) -> Result<Trace, EngineError> {
    let Some(spike) = run.spike.filter(|spike| spike.step < run.steps) else { return engine.ask(map, run) };
    let mut whole = Trace::new();
    let mut pose = run.start;
    for steps in [0..spike.step, spike.step..spike.step + 1, spike.step + 1..run.steps] {
        if !steps.is_empty() {
            let part = engine.ask(map, &run.part(steps, pose))?;
            for (step, next) in part.poses().enumerate() {
                whole.push_rotated(next.position.into(), next.velocity.into(), next.angle);
                whole.flag(part.flags().get(step).copied());
                pose = next;
            }
        }
    }
    Ok(whole)
}
