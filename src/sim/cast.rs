//! All the sprites of a recording in motion.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::actor::Actor;
use super::{Frame, Hold, Input, Physics, PlacedSprite, Run, Scene, Track, explain};
use crate::referee::Fault;
use crate::solver::Contacts;

/// Steps for which an embedded engine's contacts are kept. Those of a faulty step are kept for good.
const CONTACTS_KEPT: usize = 7200;

/// Sprites that one thread steps at a time. They never meet, so the threads cannot change the result.
const BATCH: usize = 256;

/// Steps leading up to a fault that are played again to find its cause.
const LEAD_IN: usize = 6;

/// Per sprite: its actor, or why its solver cannot move it.
pub(super) type Cast = Vec<Result<Actor, String>>;

/// The scene's sprites, carrying on from `earlier` where it has them. Sprites with equal solvers share a stage.
pub(super) fn cast_for(scene: &Scene, earlier: &[Result<Actor, String>]) -> Cast {
    let mut stages = HashMap::new();
    let actor = |(index, placed): (usize, &PlacedSprite)| {
        let physics = placed.physics(&scene.physics);
        physics.validate()?;
        let stage =
            stages.entry((physics.solver, physics.geometry)).or_insert_with(|| Arc::new(physics.stage(&scene.terrain)));
        Actor::new(*placed, physics, stage.clone(), earlier.get(index).and_then(|actor| actor.as_ref().ok()))
    };
    scene.sprites.iter().enumerate().map(actor).collect()
}

pub(super) fn notes_on(cast: &Cast) -> BTreeSet<String> {
    // Thousands of sprites come in few kinds, and a note may take a look at every shape in the level.
    let alike = |a: &Result<Actor, String>, b: &Result<Actor, String>| match (a, b) {
        (Ok(a), Ok(b)) => Arc::ptr_eq(&a.stage, &b.stage) && a.physics.form() == b.physics.form(),
        _ => false,
    };
    let notes = |actors: &[Result<Actor, String>]| match &actors[0] {
        Ok(actor) => actor.stage.notes(&actor.physics.form()),
        Err(why) => vec![why.clone()],
    };
    cast.chunk_by(alike).flat_map(notes).collect()
}

pub(super) fn copy(cast: &Cast) -> Option<Cast> {
    cast.iter()
        .map(|actor| actor.as_ref().map_or_else(|why| Some(Err(why.clone())), |actor| actor.try_clone().map(Ok)))
        .collect()
}

/// Plays one step of every sprite.
pub(super) fn advance(cast: &mut Cast, tracks: &mut [Track], step: usize, input: Input) {
    if cast.len() <= BATCH {
        return advance_batch(cast, tracks, step, input);
    }
    let batches = cast.par_chunks_mut(BATCH).zip(tracks.par_chunks_mut(BATCH));
    batches.for_each(|(cast, tracks)| advance_batch(cast, tracks, step, input));
}

fn advance_batch(cast: &mut [Result<Actor, String>], tracks: &mut [Track], step: usize, input: Input) {
    let (mut contacts, mut faults, mut eventful) = (Contacts::wanted(), Vec::new(), Vec::new());
    let step_one = |(index, actor): (usize, &mut Result<Actor, String>)| {
        let Ok(actor) = actor else { return tracks[index].frames[step] };
        let (frame, is_embedded) =
            (actor.step(step, input, &mut contacts, &mut faults), actor.physics.solver.is_embedded());
        if is_embedded || !faults.is_empty() {
            eventful.push((index, std::mem::take(&mut faults), is_embedded.then(|| contacts.list().to_vec())));
        }
        frame
    };
    let frames: Vec<_> = cast.iter_mut().enumerate().map(step_one).collect();
    // Each track ends in a page of memory of its own. In a loop this short, the waits for those overlap.
    tracks.iter_mut().zip(frames).for_each(|(track, frame)| track.frames.push(frame));

    for (index, mut faults, contacts) in eventful {
        let (Ok(actor), track) = (&cast[index], &mut tracks[index]) else { continue };
        if let Some(contacts) = contacts {
            faults = faults.into_iter().filter_map(|fault| reviewed(actor, track, fault)).collect();
            track.contacts.insert(step, contacts);
            if let Some(old) = step.checked_sub(CONTACTS_KEPT).filter(|&old| track.faults_at(old).next().is_none()) {
                track.contacts.remove(&old);
            }
        }
        faults.into_iter().for_each(|fault| track.add_fault(fault, actor.physics.body.max_element()));
    }
}

pub(super) fn run_of(track: &Track, physics: &Physics, steps: Range<usize>) -> Option<Run> {
    let frames = track.frames.get(steps.start..=steps.end)?;
    let (start, moves) = frames[frames.iter().rposition(|frame| frame.placed).unwrap_or(0)..].split_first()?;
    let gravity = physics.gravity * (1.0 / physics.hz);
    let hold = |(from, frame): (usize, &Frame)| Hold {
        from,
        to: from + 1,
        vx: Some(frame.intended.x),
        vy: Some(frame.intended.y - gravity),
    };
    Some(Run::new(physics, start.pose(), moves.iter().enumerate().map(hold).collect(), moves.len()))
}

/// The fault as it stands once the steps that led up to it have been played again with one thing changed.
fn reviewed(actor: &Actor, track: &Track, fault: Fault) -> Option<Fault> {
    let going_on =
        fault.step.checked_sub(1).and_then(|last| track.faults_at(last).find(|found| found.fault.kind == fault.kind));
    if let Some(found) = going_on {
        return Some(Fault { cause: found.fault.cause, ..fault });
    }
    let run = run_of(track, &actor.physics, fault.step.saturating_sub(LEAD_IN)..fault.step + 1)?;
    let standing = explain::review(&actor.stage, &run, vec![Fault { step: run.steps() - 1, ..fault }]);
    standing.first().map(|found| Fault { step: fault.step, ..*found })
}
