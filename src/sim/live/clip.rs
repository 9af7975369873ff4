//! A single run or a trace from elsewhere, in the form that the timeline shows.

use std::sync::Arc;

use super::{Frame, Track};
use crate::collision::{Platforms, Terrain};
use crate::referee::Fault;
use crate::sim::Physics;
use crate::sim::script::{Run, Runner, Trace, review};
use crate::solver::{Contact, SpawnError};

/// Steps of a run that are played for the timeline: an hour at 60 Hz.
const MOST_STEPS: usize = 216_000;

#[derive(Clone, Debug)]
pub struct TimelineClip {
    pub physics: Physics,
    pub track: Track,
    /// In place of the level's.
    pub platforms: Option<Arc<Platforms>>,
}

impl TimelineClip {
    /// The first frame is the start.
    pub fn new(physics: Physics, frames: Vec<Frame>, faults: impl IntoIterator<Item = Fault>) -> Self {
        debug_assert!(frames.first().is_some_and(|start| start.placed));
        let mut clip = Self { physics, track: Track { frames, ..Track::default() }, platforms: None };
        let steps = clip.steps();
        for fault in faults.into_iter().filter(|fault| fault.step < steps) {
            clip.track.add_fault(fault, physics.body.max_element());
        }
        clip
    }

    /// Plays a run with its own solver.
    pub fn of_run(terrain: &Terrain, base: &Physics, run: &Run) -> Result<Self, SpawnError> {
        let simulator = run.simulator(terrain);
        let mut runner = Runner::new(&simulator, run)?.with_events();
        let mut frames = vec![Frame::placed(runner.pose())];
        let mut contacts = Vec::new();
        while let Some(step) = runner.next().filter(|step| step.index < MOST_STEPS) {
            frames.push(Frame::after(&step));
            contacts.push((step.index, runner.contacts().to_vec()));
        }
        let mut clip = Self::new(run.physics(base), frames, review(&simulator, run, runner.faults));
        clip.track.contacts.extend(contacts);
        clip.track.events = runner.events;
        clip.take_platforms_of(run);
        Ok(clip)
    }

    /// Another engine's trace of a run, with the faults that were found in it.
    pub fn of_trace(base: &Physics, run: &Run, trace: &Trace, faults: Vec<Fault>) -> Self {
        let moves = run.steps_of(trace).map(|step| Frame::after(&step));
        let frames = std::iter::once(Frame::placed(run.start)).chain(moves).collect();
        let mut clip = Self::new(run.physics(base), frames, faults);
        clip.take_platforms_of(run);
        clip
    }

    fn take_platforms_of(&mut self, run: &Run) {
        self.platforms.clone_from(&run.platforms);
        self.track.first_step = run.first_step.unwrap_or(0);
    }

    /// A level as this clip has it.
    pub fn level(&self, terrain: &Terrain) -> Terrain {
        terrain.with_platforms(self.platforms.as_ref().unwrap_or(terrain.platforms()).clone())
    }

    pub fn steps(&self) -> usize {
        self.track.frames.len() - 1
    }

    pub fn contacts(&self, step: usize) -> Vec<Contact> {
        self.track.contacts.get(&step).cloned().unwrap_or_default()
    }
}
