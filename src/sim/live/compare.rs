//! One sprite and one recorded input, or one run, played under several settings at once.

use std::time::Instant;

use glam::DVec2;

use super::{Frame, PlacedSprite, Recording, Scene, Sprite, TimelineClip, Track};
use crate::character::Input;
use crate::collision::Terrain;
use crate::geometry::Rect;
use crate::sim::Physics;
use crate::solver::Contact;

/// Pixels between two bodies at which they have parted, unless a solver rounds by more.
const APART: f64 = 0.01;
/// The same where either is in a soft engine, which rests a body a little above or inside the floor.
const APART_IN_AN_ENGINE: f64 = 1.0;

#[derive(Debug)]
enum Played {
    Keys(Box<Recording>),
    /// With its notes.
    Run(Box<TimelineClip>, Vec<String>),
}

#[derive(Debug)]
pub struct Ghost {
    pub name: String,
    pub physics: Physics,
    played: Played,
    /// The deepest push of each step, in pixels.
    pub penetration: Vec<f64>,
    /// The first step after which it is somewhere other than the first ghost.
    pub parts_at: Option<usize>,
}

fn deepest(contacts: &[Contact]) -> f64 {
    contacts.iter().map(|contact| contact.depth).fold(0.0, f64::max)
}

impl Ghost {
    fn margin(&self) -> f64 {
        let setup = self.physics.setup();
        if setup.solver.resolution.is_soft() { APART_IN_AN_ENGINE } else { APART.max(setup.tolerance().position) }
    }

    pub fn track(&self) -> &Track {
        match &self.played {
            Played::Keys(recording) => &recording.tracks()[0],
            Played::Run(clip, _) => &clip.track,
        }
    }

    /// The last one stands in for any later.
    fn frame(&self, index: usize) -> &Frame {
        let frames = &self.track().frames;
        &frames[index.min(frames.len() - 1)]
    }

    pub fn bounds(&self, frame: usize) -> Rect {
        self.physics.spec().hull().bounds(self.frame(frame).position)
    }

    /// After a step. On a grid, a body at rest gathers velocity until it is enough to try a move, and that is left out.
    pub fn velocity(&self, step: usize) -> DVec2 {
        let Frame { position, velocity, .. } = *self.frame(step + 1);
        if self.physics.setup().tolerance().grid == 0.0 {
            return velocity;
        }
        DVec2::select(position.cmpeq(self.frame(step).position), DVec2::ZERO, velocity)
    }

    pub fn speed(&self, step: usize) -> f64 {
        self.velocity(step).length()
    }

    /// Pixels from another after a step.
    pub fn distance_to(&self, other: &Self, step: usize) -> f64 {
        self.frame(step + 1).position.distance(other.frame(step + 1).position)
    }

    fn is_apart_from(&self, other: &Self, step: usize) -> bool {
        self.distance_to(other, step) > self.margin().max(other.margin())
    }

    /// What its solver cannot do, or does differently from what was asked.
    pub fn notes(&self) -> Vec<String> {
        match &self.played {
            Played::Keys(recording) => recording.notes(),
            Played::Run(_, notes) => notes.clone(),
        }
    }
}

#[derive(Debug, Default)]
pub struct Comparison {
    pub ghosts: Vec<Ghost>,
}

impl Comparison {
    /// The sprite's own solver and geometry give way to those of each of the `settings`.
    pub fn new(terrain: &Terrain, placed: PlacedSprite, settings: Vec<(String, Physics)>) -> Self {
        let placed = PlacedSprite { sprite: Sprite { solver: None, geometry: None, ..placed.sprite }, ..placed };
        let ghost = |(name, physics)| {
            let scene = Scene { terrain: terrain.clone(), physics, sprites: vec![placed] };
            let played = Played::Keys(Recording::new(scene, Vec::new()).into());
            Ghost { name, physics: placed.physics(&physics), played, penetration: Vec::new(), parts_at: None }
        };
        Self { ghosts: settings.into_iter().map(ghost).collect() }
    }

    /// Adds a run that has been played whole.
    pub fn add_clip(&mut self, name: String, clip: TimelineClip, notes: Vec<String>) {
        let steps = 0..clip.steps();
        let penetration =
            steps.clone().map(|step| clip.track.contacts.get(&step).map_or(0.0, |it| deepest(it))).collect();
        let physics = clip.physics;
        let mut ghost = Ghost { name, physics, played: Played::Run(clip.into(), notes), penetration, parts_at: None };
        ghost.parts_at =
            self.ghosts.first().and_then(|first| steps.into_iter().find(|&step| ghost.is_apart_from(first, step)));
        self.ghosts.push(ghost);
    }

    /// Plays what it has not yet played of `inputs`, until they run out, which gives `true`, or until `deadline`.
    pub fn catch_up(&mut self, inputs: &[Input], deadline: Option<Instant>) -> bool {
        let played = self.ghosts.first().map_or(inputs.len(), |ghost| ghost.penetration.len());
        for (step, &input) in inputs.iter().enumerate().skip(played) {
            for index in 0..self.ghosts.len() {
                let Ghost { played: Played::Keys(recording), penetration, .. } = &mut self.ghosts[index] else {
                    continue;
                };
                recording.record(input);
                penetration.push(deepest(&recording.contacts(0, step)));
                if self.ghosts[index].is_apart_from(&self.ghosts[0], step) {
                    self.ghosts[index].parts_at.get_or_insert(step);
                }
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return step + 1 == inputs.len();
            }
        }
        true
    }
}
