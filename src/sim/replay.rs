//! A single run or a recorded trace, in the form that the timeline shows.

use super::controller::fall;
use super::recorded::Diagnosis;
use super::{Frame, Physics, Playing, Run, Scenario, Trace, Track, explain};
use crate::collision::{Geometry, Material, Terrain};
use crate::geometry::cell_rect;
use crate::referee::Fault;
use crate::solver::{Contact, Pose};

/// Steps of a run that are played for the timeline: an hour at 60 Hz.
const MOST_STEPS: usize = 216_000;
/// Cells in the largest level that is written into a scenario.
const MOST_CELLS: u64 = 1 << 20;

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

impl Run {
    /// The same body and script with another solver and geometry.
    #[doc(hidden)]
    pub fn under(&self, physics: &Physics) -> Self {
        let Physics { solver, geometry, options, substeps, .. } = *physics;
        Self { solver, geometry, options, substeps, ..self.clone() }
    }
}

impl Scenario {
    /// The run with its level, or alone where rows cannot spell that level exactly.
    pub fn showing(run: &Run, terrain: &Terrain, name: &str) -> Self {
        let rows = rows_of(terrain);
        let (tile, name) = (rows.is_some().then(|| terrain.tile().into()), Some(name.into()));
        Self { format: Some(Self::FORMAT.into()), version: Some(Self::VERSION), name, tile, rows, ..run.clone().into() }
    }
}

fn rows_of(terrain: &Terrain) -> Option<Vec<String>> {
    let (tile, end) = (terrain.tile(), terrain.cells().max);
    let symbol = |cell| {
        let solid = |x| terrain.solid_at(cell_rect(cell, tile).min() + tile * glam::DVec2::new(x, 0.5));
        match Material::collider_in(terrain.flags(cell)) {
            Some(Material::Solid) => '#',
            Some(_) => '-',
            None if solid(0.9) => '/',
            None if solid(0.1) => '\\',
            None => '.',
        }
    };
    let small = end.min_element() > 0 && end.as_u64vec2().element_product() <= MOST_CELLS;
    let rows: Vec<String> =
        small.then(|| (0..end.y).map(|y| (0..end.x).map(|x| symbol(glam::IVec2::new(x, y))).collect()).collect())?;
    (Terrain::from_rows(tile, &rows).colliders(Geometry::Tiles) == terrain.colliders(Geometry::Tiles)).then_some(rows)
}
