//! A single run or a recorded trace, in the form that the timeline shows.

use super::controller::fall;
use super::recorded::Diagnosis;
use super::{Frame, Physics, Playing, Run, Trace, Track, explain};
use crate::collision::Terrain;
use crate::referee::Fault;
use crate::solver::{Contact, Pose};

/// Steps of a run that are played for the timeline: an hour at 60 Hz.
const MOST_STEPS: usize = 216_000;

#[derive(Clone, Debug)]
pub struct Replay {
    pub physics: Physics,
    pub track: Track,
}

impl Replay {
    /// Plays a run with its own solver.
    pub fn of_run(terrain: &Terrain, base: &Physics, run: &Run) -> Result<Self, String> {
        let stage = run.stage(terrain);
        let (mut playing, mut replay) = (Playing::new(&stage, run)?, Self::starting(run.physics(base), run.start));
        while let Some(step) = playing.next().filter(|step| step.index < MOST_STEPS) {
            replay.track.frames.push(Frame::moved(step.to, step.from.velocity, true));
            replay.track.contacts.insert(step.index, playing.contacts().to_vec());
        }
        let faults = explain::review(&stage, run, playing.faults);
        Ok(replay.with_faults(faults))
    }

    /// Another engine's trace of a run, with the faults that were found in it.
    pub fn of_trace(base: &Physics, run: &Run, trace: &Trace, faults: Vec<Fault>) -> Self {
        let (mut replay, mut before) = (Self::starting(run.physics(base), run.start), run.start);
        for (step, pose) in trace.poses().enumerate() {
            replay.track.frames.push(Frame::moved(pose, run.velocity_for(step, before.velocity.into()).into(), true));
            before = pose;
        }
        replay.with_faults(faults)
    }

    /// A game's log, in which step `n` leads to row `n`.
    pub fn of_diagnosis(physics: Physics, diagnosis: &Diagnosis) -> Self {
        let mut before = diagnosis.poses.first().copied().unwrap_or_default();
        let mut replay = Self::starting(physics, before);
        for (row, &pose) in diagnosis.poses.iter().enumerate() {
            // A log does not say what was asked for, so the body is taken to have meant to carry on.
            let moved = Frame::moved(pose, fall(before.velocity, &physics), true);
            replay.track.frames.push(if diagnosis.placed.contains(&row) { Frame::placed(pose) } else { moved });
            before = pose;
        }
        replay.with_faults(diagnosis.verdicts.iter().map(|verdict| verdict.fault).collect())
    }

    fn starting(physics: Physics, start: Pose) -> Self {
        Self { physics, track: Track { frames: vec![Frame::placed(start)], ..Track::default() } }
    }

    fn with_faults(mut self, faults: Vec<Fault>) -> Self {
        let (steps, near) = (self.steps(), self.physics.body.max_element());
        faults.into_iter().filter(|fault| fault.step < steps).for_each(|fault| self.track.add_fault(fault, near));
        self
    }

    pub fn steps(&self) -> usize {
        self.track.frames.len() - 1
    }

    pub fn contacts(&self, step: usize) -> Vec<Contact> {
        self.track.contacts.get(&step).cloned().unwrap_or_default()
    }
}
