//! Playing a run, and judging a trace of one that was played elsewhere.

use super::{Run, Trace, explain};
use crate::collision::Terrain;
use crate::referee::{Fault, Referee, Step};
use crate::solver::{Contact, Contacts, Mover, Pose, Stage, Tolerance};

/// A run in progress. Each item is a step, already judged.
pub struct Playing<'a> {
    stage: &'a Stage,
    run: &'a Run,
    mover: Mover,
    referee: Referee,
    contacts: Contacts,
    next: usize,
    /// The faults so far, as the referee named them: see [`explain::review`].
    pub faults: Vec<Fault>,
}

impl<'a> Playing<'a> {
    /// `stage` decides the solver and geometry, so many runs can share one.
    pub fn new(stage: &'a Stage, run: &'a Run) -> Result<Self, String> {
        let mover = stage.spawn(run.form, run.start)?;
        let referee = Referee::new(mover.hull().clone(), stage.tolerance());
        Ok(Self { stage, run, mover, referee, contacts: Contacts::wanted(), next: 0, faults: Vec::new() })
    }

    /// Of the latest step.
    pub fn contacts(&self) -> &[Contact] {
        self.contacts.list()
    }
}

impl Iterator for Playing<'_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        if self.next >= self.run.steps {
            return None;
        }
        let mut step = begin_step(self.run, self.next, self.mover.pose());
        self.mover.step(self.stage, step.from.velocity, step.dt, step.substeps, true, &mut self.contacts);
        step.to = self.mover.pose();
        self.referee.judge(self.stage.terrain(), &step, self.contacts.list(), &mut self.faults);
        self.next += 1;
        Some(step)
    }
}

#[inline]
fn begin_step(run: &Run, index: usize, before: Pose) -> Step {
    let from = Pose { velocity: run.velocity_for(index, before.velocity.into()).into(), ..before };
    Step { index, from, to: from, dt: run.dt(), substeps: run.substeps, one_ways: true }
}

/// The result of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    /// Empty unless it was asked for.
    pub trace: Trace,
    /// Every occurrence, in step order.
    pub faults: Vec<Fault>,
    /// What the solver did differently from what was asked.
    pub notes: Vec<String>,
}

/// Plays a run with its own solver, or says why that solver cannot.
pub fn simulate(terrain: &Terrain, run: &Run, keep_trace: bool) -> Result<Played, String> {
    let stage = run.stage(terrain);
    let mut playing = Playing::new(&stage, run)?;
    let rotates = run.solver.option_names().contains(&"lock_rotation") && !run.options.lock_rotation;
    let mut trace = Trace::new();
    for Step { to, .. } in playing.by_ref().filter(|_| keep_trace) {
        if rotates {
            trace.push_rotated(to.position.into(), to.velocity.into(), to.angle);
        } else {
            trace.push(to.position.into(), to.velocity.into());
        }
    }
    Ok(Played { trace, faults: explain::review(&stage, run, playing.faults), notes: stage.notes(&run.form) })
}

/// The faults in somebody else's trace of a run.
pub fn judge(terrain: &Terrain, run: &Run, trace: &Trace, tolerance: Tolerance) -> Vec<Fault> {
    let mut referee = Referee::new(run.form.hull(), tolerance);
    let (mut before, mut faults) = (run.start, Vec::new());
    for (index, to) in trace.poses().enumerate() {
        referee.judge(terrain, &Step { to, ..begin_step(run, index, before) }, &[], &mut faults);
        before = to;
    }
    faults
}
