//! Playing a run, and judging a trace of one that was played elsewhere.

use super::{Run, Trace};
use crate::collision::Terrain;
use crate::referee::{Fault, Referee};
use crate::sim::event::{self, Event};
use crate::solver::{BodyState, Contact, Contacts, Pose, Simulator, SpawnError, StepReport, Tolerance, step};

/// A run in progress. Each item is a step, already judged.
pub struct Runner<'a> {
    simulator: &'a Simulator,
    run: &'a Run,
    body: BodyState,
    referee: Referee,
    contacts: Contacts,
    next: usize,
    /// `None` unless events are wanted.
    watch: Option<event::Watch>,
    pub events: Vec<Event>,
    /// The faults so far, as the referee named them: see [`review`](super::review()).
    pub faults: Vec<Fault>,
}

impl<'a> Runner<'a> {
    /// `simulator` stands in for the run's own setup, so that many runs can share one.
    pub fn new(simulator: &'a Simulator, run: &'a Run) -> Result<Self, SpawnError> {
        let body = simulator.spawn(run.spec, run.start)?;
        let referee = Referee::new(body.hull().clone(), simulator.tolerance());
        let contacts = Contacts::wanted();
        Ok(Self {
            simulator,
            run,
            body,
            referee,
            contacts,
            next: 0,
            watch: None,
            events: Vec::new(),
            faults: Vec::new(),
        })
    }

    pub fn with_events(self) -> Self {
        Self { watch: Some(event::Watch::default()), ..self }
    }

    /// Where the body is now. A solver may have moved it before the first step, as onto a whole pixel.
    pub fn pose(&self) -> Pose {
        self.body.pose()
    }

    /// Of the latest step.
    pub fn contacts(&self) -> &[Contact] {
        self.contacts.list()
    }

    /// Goes on past the run's end, unjudged, until this many steps have been played in all.
    pub fn play_on(mut self, steps: usize) -> Vec<StepReport> {
        let one = |index| {
            let intent = self.run.intent(index, self.simulator, &self.body);
            step(self.simulator, &mut self.body, intent, &mut self.contacts)
        };
        (self.next..steps).map(one).collect()
    }

    /// Plays the rest, and gives the faults of all of it.
    pub fn finish(mut self) -> Vec<Fault> {
        self.by_ref().for_each(drop);
        self.faults
    }
}

impl Iterator for Runner<'_> {
    type Item = StepReport;

    #[inline]
    fn next(&mut self) -> Option<StepReport> {
        if self.next >= self.run.steps {
            return None;
        }
        let intent = self.run.intent(self.next, self.simulator, &self.body);
        let report = step(self.simulator, &mut self.body, intent, &mut self.contacts);
        self.referee.judge(self.simulator.terrain(), &report, &self.contacts, &mut self.faults);
        if let Some(watch) = &mut self.watch {
            watch.follow(self.simulator, &self.body, &report, &self.contacts, &mut self.events);
        }
        self.next += 1;
        Some(report)
    }
}

/// The faults in somebody else's trace of a run.
pub fn judge(terrain: &Terrain, run: &Run, trace: &Trace, tolerance: Tolerance) -> Vec<Fault> {
    let mut referee = Referee::new(run.spec.hull(), tolerance);
    let mut faults = Vec::new();
    run.steps_of(trace).for_each(|step| referee.judge(terrain, &step, &Contacts::default(), &mut faults));
    faults
}
