use super::{Run, Runner, Trace, review};
use crate::collision::Terrain;
use crate::referee::Fault;
use crate::sim::event::{Event, can_happen_on};
use crate::solver::{SpawnError, StepReport};

/// Cells that can be looked through in the time of one step.
const CELLS_PER_STEP: u64 = 64;

/// How much of a run's result is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    Faults,
    /// As well as the faults. It grows with the run.
    Trace,
}

/// The result of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    /// Empty unless it was asked for.
    pub trace: Trace,
    /// Every occurrence, in step order.
    pub faults: Vec<Fault>,
    pub events: Vec<Event>,
    /// What the solver did differently from what was asked.
    pub notes: Vec<String>,
}

/// Plays a run with its own solver, or says why that solver cannot.
pub fn simulate(terrain: &Terrain, run: &Run, keep: Keep) -> Result<Played, SpawnError> {
    let simulator = run.simulator(terrain);
    let mut runner = Runner::new(&simulator, run)?;
    // Looking through a large level would cost a short run more than it saves.
    if (run.steps as u64) < terrain.cells().count() / CELLS_PER_STEP || can_happen_on(simulator.terrain()) {
        runner = runner.with_events();
    }
    let rotates = run.setup.rotates();
    let mut trace = Trace::new();
    for StepReport { to, flags, .. } in runner.by_ref().filter(|_| keep == Keep::Trace) {
        if rotates {
            trace.push_rotated(to.position.into(), to.velocity.into(), to.angle);
        } else {
            trace.push(to.position.into(), to.velocity.into());
        }
        trace.flag(flags);
    }
    let Runner { faults, events, .. } = runner;
    Ok(Played { trace, faults: review(&simulator, run, faults), events, notes: simulator.notes(&run.spec) })
}
