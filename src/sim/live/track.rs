//! What a recording keeps of one sprite.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DVec2, Vec2};

use crate::collision::Terrain;
use crate::referee::{Cause, Fault, Kind};
use crate::sim::script::{Hold, Run};
use crate::sim::{Event, Physics};
use crate::solver::{Contact, Pose, StepReport};

/// A sprite at one moment. Frame 0 is the start, and step `n` leads from frame `n` to frame `n + 1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub position: DVec2,
    pub velocity: DVec2,
    /// The velocity that the solver was given for the step that led here.
    pub intended: DVec2,
    pub angle: f32,
    /// Whether it was put here and did not move here: at the start, on respawning, or as a new bullet.
    pub placed: bool,
    /// Whether one-ways held during the step that led here.
    pub one_ways: bool,
}

impl Frame {
    pub fn placed(pose: Pose) -> Self {
        Self { placed: true, ..Self::moved(pose, pose.velocity) }
    }

    /// Of a body that was given the velocity `intended`.
    pub fn moved(pose: Pose, intended: DVec2) -> Self {
        let Pose { position, velocity, angle } = pose;
        Self { position, velocity, intended, angle: angle as f32, placed: false, one_ways: true }
    }

    pub(super) fn after(step: &StepReport) -> Self {
        Self { one_ways: step.one_ways, ..Self::moved(step.to, step.from.velocity) }
    }

    pub fn pose(&self) -> Pose {
        Pose { position: self.position, velocity: self.velocity, angle: self.angle.into() }
    }
}

/// A fault, and for how many steps in a row it went on in the same place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occurrence {
    pub fault: Fault,
    pub steps: usize,
}

/// Every occurrence of one kind and cause for one sprite.
#[derive(Clone, Debug, PartialEq)]
pub struct FaultGroup {
    pub kind: Kind,
    pub cause: Option<Cause>,
    /// In step order, and never empty.
    pub occurrences: Vec<Occurrence>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Track {
    /// The sprite's id.
    pub id: u64,
    pub frames: Vec<Frame>,
    /// In order of first occurrence.
    pub faults: Vec<FaultGroup>,
    /// In step order. Only a player has any.
    pub events: Vec<Event>,
    /// The steps that the platforms had made at its first frame.
    pub first_step: usize,
    /// By step, for solvers with memory only: the others' are worked out again when asked for.
    pub(super) contacts: BTreeMap<usize, Vec<Contact>>,
}

impl Track {
    /// Counts the fault as more of its group's last occurrence if it follows straight on within `near` pixels.
    pub(super) fn add_fault(&mut self, fault: Fault, near: f64) {
        let new = Occurrence { fault, steps: 1 };
        let Some(group) = self.faults.iter_mut().find(|group| (group.kind, group.cause) == (fault.kind, fault.cause))
        else {
            return self.faults.push(FaultGroup { kind: fault.kind, cause: fault.cause, occurrences: vec![new] });
        };
        match group.occurrences.last_mut() {
            Some(last) if last.fault.step + last.steps == fault.step && last.fault.at.distance(fault.at) <= near => {
                last.steps += 1
            }
            _ => group.occurrences.push(new),
        }
    }

    /// The occurrences that cover a step.
    pub fn faults_at(&self, step: usize) -> impl Iterator<Item = &Occurrence> {
        let latest = self.faults.iter().filter_map(move |group| {
            group.occurrences[..group.occurrences.partition_point(|found| found.fault.step <= step)].last()
        });
        latest.filter(move |found| step < found.fault.step + found.steps)
    }

    /// A run that repeats these steps, from where the sprite was last placed if that is later.
    pub(super) fn run_of(&self, terrain: &Terrain, physics: &Physics, steps: Range<usize>) -> Option<Run> {
        let frames = self.frames.get(steps.start..=steps.end)?;
        let skipped = frames.iter().rposition(|frame| frame.placed).unwrap_or(0);
        let (start, moves) = frames[skipped..].split_first()?;
        // Taking gravity out and adding it again would change a 32-bit velocity, and a resting body may get none.
        let physics =
            &Physics { gravity: if physics.solver.is_single_precision { 0.0 } else { physics.gravity }, ..*physics };
        let gravity = physics.gravity * physics.dt();
        let hold = |(step, frame): (usize, &Frame)| Hold {
            vx: Some(frame.intended.x),
            vy: Some(frame.intended.y - gravity),
            drop_through: !frame.one_ways,
            ..Hold::during(step..step + 1)
        };
        let run = Run::new(physics, start.pose(), moves.iter().enumerate().map(hold).collect(), moves.len());
        Some(Run { first_step: (!terrain.platforms().is_empty()).then_some(steps.start + skipped), ..run })
    }

    /// Keeps only the first `steps` steps.
    pub(super) fn truncate(&mut self, steps: usize) {
        self.frames.truncate(steps + 1);
        self.contacts.split_off(&steps);
        self.events.retain(|event| event.step < steps);
        self.faults.retain_mut(|group| {
            group.occurrences.retain(|found| found.fault.step < steps);
            group.occurrences.last_mut().map(|last| last.steps = last.steps.min(steps - last.fault.step)).is_some()
        });
    }
}

/// Where a sprite went, in a fifth of the memory of its track.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    /// The sprite's id.
    pub id: u64,
    /// Each frame's position, and whether it was placed there.
    pub places: Vec<(Vec2, bool)>,
}

impl From<Track> for Trail {
    fn from(track: Track) -> Self {
        Self {
            id: track.id,
            places: track.frames.iter().map(|frame| (frame.position.as_vec2(), frame.placed)).collect(),
        }
    }
}
