//! One sprite and one recorded input, played under several settings at once.

use std::time::Instant;

use glam::DVec2;

use super::{Frame, PlacedSprite, Recording, Scene, Sprite, Track};
use crate::character::Input;
use crate::collision::Terrain;
use crate::sim::Physics;

/// Pixels between two bodies at which they have parted, unless a solver rounds by more.
const APART: f64 = 0.01;
/// The same where either is in a soft engine, which rests a body a little above or inside the floor.
const APART_IN_AN_ENGINE: f64 = 1.0;

#[derive(Debug)]
pub struct Ghost {
    pub name: String,
    pub physics: Physics,
    recording: Recording,
    /// The deepest push of each step, in pixels.
    pub penetration: Vec<f64>,
    /// The first step after which it is somewhere other than the first ghost.
    pub parts_at: Option<usize>,
}

impl Ghost {
    fn margin(&self) -> f64 {
        let setup = self.physics.setup();
        if setup.solver.resolution.is_soft() { APART_IN_AN_ENGINE } else { APART.max(setup.tolerance().position) }
    }

    pub fn track(&self) -> &Track {
        &self.recording.tracks()[0]
    }

    /// After a step. On a grid, a body at rest gathers velocity until it is enough to try a move, and that is left out.
    pub fn speed(&self, step: usize) -> f64 {
        let frames = &self.track().frames;
        let Frame { position, velocity, .. } = frames[step + 1];
        if self.physics.setup().tolerance().grid == 0.0 {
            return velocity.length();
        }
        DVec2::select(position.cmpeq(frames[step].position), DVec2::ZERO, velocity).length()
    }

    /// What its solver cannot do, or does differently from what was asked.
    pub fn notes(&self) -> Vec<String> {
        self.recording.notes()
    }
}

#[derive(Debug)]
pub struct Comparison {
    pub ghosts: Vec<Ghost>,
}

impl Comparison {
    /// The sprite's own solver and geometry give way to those of each of the `settings`.
    pub fn new(terrain: &Terrain, placed: PlacedSprite, settings: Vec<(String, Physics)>) -> Self {
        let placed = PlacedSprite { sprite: Sprite { solver: None, geometry: None, ..placed.sprite }, ..placed };
        let ghost = |(name, physics)| {
            let recording =
                Recording::new(Scene { terrain: terrain.clone(), physics, sprites: vec![placed] }, Vec::new());
            Ghost { name, physics: placed.physics(&physics), recording, penetration: Vec::new(), parts_at: None }
        };
        Self { ghosts: settings.into_iter().map(ghost).collect() }
    }

    /// Plays what it has not yet played of `inputs`, until they run out, which gives `true`, or until `deadline`.
    pub fn catch_up(&mut self, inputs: &[Input], deadline: Option<Instant>) -> bool {
        let played = self.ghosts.first().map_or(inputs.len(), |ghost| ghost.penetration.len());
        for (step, &input) in inputs.iter().enumerate().skip(played) {
            let mut first = None;
            for ghost in &mut self.ghosts {
                ghost.recording.record(input);
                let position = ghost.track().frames[step + 1].position;
                let margin = ghost.margin();
                let (lead, lead_margin) = *first.get_or_insert((position, margin));
                let apart = lead.distance(position) > margin.max(lead_margin);
                ghost.parts_at = ghost.parts_at.or(apart.then_some(step));
                ghost
                    .penetration
                    .push(ghost.recording.contacts(0, step).iter().map(|contact| contact.depth).fold(0.0, f64::max));
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return step + 1 == inputs.len();
            }
        }
        true
    }
}
