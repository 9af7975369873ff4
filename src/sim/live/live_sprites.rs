//! All the sprites of a recording in motion.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use super::live_sprite::LiveSprite;
use super::{PlacedSprite, Scene, Track};
use crate::character::Input;
use crate::referee::Fault;
use crate::sim::InvalidPhysics;
use crate::sim::script::review;
use crate::solver::{Contacts, Memory, SpawnError};

/// Steps for which the contacts of a solver with memory are kept. Those of a faulty step are kept for good.
const CONTACTS_KEPT: usize = 7200;

/// The same for all the sprites together, which bounds the memory that a crowd takes.
const CONTACTS_KEPT_IN_ALL: usize = 1_000_000;

/// Sprites that one thread steps at a time. They never meet, so the threads cannot change the result.
const BATCH: usize = 256;

/// Steps leading up to a fault that are played again to find its cause.
const LEAD_IN: usize = 6;

/// Why a sprite stays where it was placed.
#[derive(Clone, Debug, thiserror::Error)]
enum Unmovable {
    #[error(transparent)]
    Physics(#[from] InvalidPhysics),
    #[error(transparent)]
    Solver(#[from] SpawnError),
}

type Slot = Result<LiveSprite, Unmovable>;

/// In the scene's order.
#[derive(Debug, Default)]
pub(super) struct LiveSprites(Vec<Slot>);

impl LiveSprites {
    pub fn new(scene: &Scene) -> Self {
        Self::default().carried_into(scene)
    }

    /// The scene's sprites, carrying on from these. Sprites with equal solvers share a simulator.
    pub fn carried_into(&self, scene: &Scene) -> Self {
        let mut simulators = HashMap::new();
        let slot = |(index, placed): (usize, &PlacedSprite)| {
            let physics = placed.physics(&scene.physics);
            physics.validate()?;
            let simulator = simulators.entry((physics.solver, physics.geometry));
            let simulator = simulator.or_insert_with(|| Arc::new(physics.simulator(&scene.terrain)));
            Ok(LiveSprite::new(*placed, physics, simulator.clone(), self.get(index))?)
        };
        Self(scene.sprites.iter().enumerate().map(slot).collect())
    }

    /// `None` for one that its solver cannot move.
    pub fn get(&self, index: usize) -> Option<&LiveSprite> {
        self.0.get(index)?.as_ref().ok()
    }

    /// What the solvers cannot do, or do differently from what was asked.
    pub fn notes(&self) -> BTreeSet<String> {
        // Thousands of sprites come in few kinds, and a note may take a look at every shape in the level.
        let alike = |a: &Slot, b: &Slot| match (a, b) {
            (Ok(a), Ok(b)) => Arc::ptr_eq(&a.simulator, &b.simulator) && a.physics.spec() == b.physics.spec(),
            _ => false,
        };
        let notes = |slots: &[Slot]| match &slots[0] {
            Ok(sprite) => sprite.physics.notes(&sprite.simulator),
            Err(why) => vec![why.to_string()],
        };
        self.0.chunk_by(alike).flat_map(notes).collect()
    }

    pub fn try_clone(&self) -> Option<Self> {
        let copy = |slot: &Slot| match slot {
            Ok(sprite) => sprite.try_clone().map(Ok),
            Err(why) => Some(Err(why.clone())),
        };
        self.0.iter().map(copy).collect::<Option<_>>().map(Self)
    }

    /// Plays one step of every sprite onto its track.
    pub fn advance(&mut self, tracks: &mut [Track], step: usize, input: Input) {
        debug_assert_eq!(self.0.len(), tracks.len());
        let contacts_kept = (CONTACTS_KEPT_IN_ALL / tracks.len().max(1)).clamp(1, CONTACTS_KEPT);
        let turn = Turn { step, input, contacts_kept };
        if self.0.len() <= BATCH {
            return turn.play(&mut self.0, tracks);
        }
        let batches = self.0.par_chunks_mut(BATCH).zip(tracks.par_chunks_mut(BATCH));
        batches.for_each(|(slots, tracks)| turn.play(slots, tracks));
    }
}

/// One step, which is the same for every batch.
#[derive(Clone, Copy)]
struct Turn {
    step: usize,
    input: Input,
    contacts_kept: usize,
}

impl Turn {
    fn play(self, slots: &mut [Slot], tracks: &mut [Track]) {
        let Self { step, input, contacts_kept } = self;
        let mut contacts = Contacts::wanted();
        let mut faults = Vec::new();
        let mut eventful = Vec::new();
        let step_one = |(index, slot): (usize, &mut Slot)| {
            debug_assert_eq!(tracks[index].frames.len(), step + 1);
            let Ok(sprite) = slot else { return tracks[index].frames[step] };
            let frame = sprite.advance(step, input, &mut contacts, &mut faults, &mut tracks[index].events);
            let has_memory = sprite.physics.solver.memory != Memory::None;
            if has_memory || !faults.is_empty() {
                eventful.push((index, std::mem::take(&mut faults), has_memory.then(|| contacts.list().to_vec())));
            }
            frame
        };
        let frames: Vec<_> = slots.iter_mut().enumerate().map(step_one).collect();
        // Each track ends in a page of memory of its own. In a loop this short, the waits for those overlap.
        tracks.iter_mut().zip(frames).for_each(|(track, frame)| track.frames.push(frame));

        for (index, mut faults, contacts) in eventful {
            let Ok(sprite) = &slots[index] else { continue };
            let track = &mut tracks[index];
            if sprite.physics.solver.resolution.is_soft() {
                faults = faults.into_iter().filter_map(|fault| reviewed(sprite, track, fault)).collect();
            }
            if let Some(contacts) = contacts {
                track.contacts.extend((!contacts.is_empty()).then_some((step, contacts)));
                if let Some(old) = step.checked_sub(contacts_kept).filter(|&old| track.faults_at(old).next().is_none())
                {
                    track.contacts.remove(&old);
                }
            }
            faults.into_iter().for_each(|fault| track.add_fault(fault, sprite.physics.body.max_element()));
        }
    }
}

/// The fault as it stands once the steps that led up to it have been played again with one thing changed.
fn reviewed(sprite: &LiveSprite, track: &Track, fault: Fault) -> Option<Fault> {
    if fault.platform.is_some() {
        return Some(fault);
    }
    let going_on =
        fault.step.checked_sub(1).and_then(|last| track.faults_at(last).find(|found| found.fault.kind == fault.kind));
    if let Some(found) = going_on {
        return Some(Fault { cause: found.fault.cause, ..fault });
    }
    let run = track.run_of(
        sprite.simulator.terrain(),
        &sprite.physics,
        fault.step.saturating_sub(LEAD_IN)..fault.step + 1,
    )?;
    let standing = review(&sprite.simulator, &run, vec![Fault { step: run.steps() - 1, ..fault }]);
    standing.first().map(|found| Fault { step: fault.step, ..*found })
}
