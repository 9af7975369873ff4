//! Live play: the keys held at each step, plus edits stamped with their step, and what came of them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::OnceLock;
use std::time::Instant;

use super::actor::Actor;
use super::cast::{Cast, advance, cast_for, copy, notes_on, run_of};
use super::{Frame, Input, Physics, PlacedSprite, Run, Track, Trail};
use crate::collision::Terrain;
use crate::limits;
use crate::solver::{Contact, Contacts, Pose};

/// Steps between copies of the sprites' state, from which play can be taken up again.
const KEYFRAME_EVERY: usize = 1024;

/// Everything that play depends on besides the keys.
#[derive(Clone, Debug)]
pub struct Scene {
    pub terrain: Terrain,
    pub physics: Physics,
    pub sprites: Vec<PlacedSprite>,
}

#[derive(Debug)]
pub struct Recording {
    inputs: Vec<Input>,
    /// Each with the step from which it applies. The first is at step 0, and all have the same sprites.
    scenes: Vec<(usize, Scene)>,
    /// How many of `scenes` the cast has taken up.
    scenes_applied: usize,
    cast: Cast,
    /// On the cast, worked out when first asked for.
    notes: OnceLock<BTreeSet<String>>,
    steps: usize,
    keyframes: Vec<(usize, usize, Cast)>,
    tracks: Vec<Track>,
    previous: Vec<Trail>,
}

impl Recording {
    /// Ready to play `inputs`, which may be none: see [`Self::catch_up`].
    pub fn new(scene: Scene, inputs: Vec<Input>) -> Self {
        let cast = cast_for(&scene, &[]);
        let track = |(placed, actor): (&PlacedSprite, &Result<Actor, String>)| {
            let pose = actor.as_ref().map_or(Pose::new(placed.bounds.min(), glam::DVec2::ZERO), Actor::pose);
            Track { id: placed.id, frames: vec![Frame::placed(pose)], ..Track::default() }
        };
        let tracks = scene.sprites.iter().zip(&cast).map(track).collect();
        let scenes = vec![(0, scene)];
        Self {
            inputs,
            scenes,
            scenes_applied: 1,
            cast,
            notes: OnceLock::new(),
            steps: 0,
            keyframes: Vec::new(),
            tracks,
            previous: Vec::new(),
        }
    }

    /// The steps played so far. Every track has one frame more.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The keys of every recorded step, including those not yet played again.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// One per sprite, in the scene's order.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// Where the sprites went before the latest [`Self::replay_on`].
    pub fn previous_trails(&self) -> &[Trail] {
        &self.previous
    }

    /// Whether it holds as much as it may.
    pub fn is_full(&self) -> bool {
        self.inputs.len() * self.tracks.len() >= limits::RECORDED_STEPS
    }

    pub fn scene_at(&self, step: usize) -> &Scene {
        &self.scenes[self.scenes.partition_point(|(from, _)| *from <= step) - 1].1
    }

    /// The steps at which an edit took effect.
    pub fn edit_steps(&self) -> impl Iterator<Item = usize> + '_ {
        self.scenes[1..].iter().map(|(step, _)| *step)
    }

    /// What the solvers cannot do, or do differently from what was asked, each once; and that it is full, if it is.
    pub fn notes(&self) -> Vec<String> {
        let full = self.is_full().then(|| "The recording is full. Clear it to play on.".to_owned());
        self.notes.get_or_init(|| notes_on(&self.cast)).iter().cloned().chain(full).collect()
    }

    /// Records one more step, and plays it unless a replay is still catching up.
    pub fn record(&mut self, input: Input) {
        self.inputs.push(input);
        if self.steps + 1 == self.inputs.len() {
            self.play_step();
        }
    }

    /// Plays recorded input until it runs out, which gives `true`, or until `deadline`.
    pub fn catch_up(&mut self, deadline: Option<Instant>) -> bool {
        while self.steps < self.inputs.len() {
            self.play_step();
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                break;
            }
        }
        self.steps == self.inputs.len()
    }

    /// An edit while playing: it applies from the next recorded step. Changed sprites mean a replay from the start.
    pub fn continue_on(&mut self, scene: Scene) {
        let from = self.inputs.len();
        if from == 0 || scene.sprites != self.scenes[0].1.sprites {
            return self.replay_on(scene);
        }
        if self.scenes.len() > self.scenes_applied {
            self.scenes.pop_if(|(step, _)| *step == from);
        }
        self.scenes.push((from, scene));
    }

    /// An edit after a rewind: the recorded input plays again from the start. [`Self::catch_up`] does the playing.
    pub fn replay_on(&mut self, scene: Scene) {
        let finished = self.steps == self.inputs.len();
        let old = std::mem::replace(self, Self::new(scene, Vec::new()));
        self.inputs = old.inputs;
        self.previous = if finished { old.tracks.into_iter().map(Trail::from).collect() } else { old.previous };
        // Growing by doubling would leave the heap holding half as much again.
        self.tracks.iter_mut().for_each(|track| track.frames.reserve(self.inputs.len()));
    }

    /// Forgets the input from `step` on, so that new input can follow. Edits made later apply from there instead.
    /// [`Self::catch_up`] then plays from the last keyframe, or for embedded engines from the start.
    pub fn cut_at(&mut self, step: usize) {
        self.inputs.truncate(step);
        let kept = self.scenes.partition_point(|(from, _)| *from < step).max(1);
        let latest = self.scenes.drain(kept..).next_back();
        self.scenes.extend(latest.map(|(_, scene)| (step, scene)));
        if self.steps < step || (self.steps == step && self.scenes_applied <= kept) {
            return;
        }
        self.keyframes.retain(|(at, ..)| *at <= step);
        let keyframe = self.keyframes.last().and_then(|(at, applied, cast)| Some((*at, *applied, copy(cast)?)));
        (self.steps, self.scenes_applied, self.cast) =
            keyframe.unwrap_or_else(|| (0, 1, cast_for(&self.scenes[0].1, &[])));
        self.notes = OnceLock::new();
        self.tracks.iter_mut().for_each(|track| track.truncate(self.steps));
    }

    /// What a sprite met during a step that has been played.
    pub fn contacts(&self, sprite: usize, step: usize) -> Vec<Contact> {
        let scene = self.scene_at(step);
        let Some(track) = self.tracks.get(sprite) else { return Vec::new() };
        let physics = scene.sprites[sprite].physics(&scene.physics);
        if physics.solver.is_embedded() {
            return track.contacts.get(&step).cloned().unwrap_or_default();
        }
        let (stage, mut contacts) = (physics.stage(&scene.terrain), Contacts::wanted());
        let stage =
            self.cast[sprite].as_ref().ok().filter(|_| self.is_current(step)).map_or(&stage, |actor| &actor.stage);
        if let Some([from, to]) = track.frames.get(step..step + 2)
            && !to.placed
            && let Ok(mut mover) = stage.spawn(physics.form(), from.pose())
        {
            mover.step(stage, to.intended, 1.0 / physics.hz, physics.substeps, to.one_ways, &mut contacts);
        }
        contacts.list().to_vec()
    }

    fn is_current(&self, step: usize) -> bool {
        self.scenes.partition_point(|(from, _)| *from <= step) == self.scenes_applied
    }

    /// A run that repeats what a sprite did over these steps, from where it was last placed if that is later.
    pub fn run_of(&self, sprite: usize, steps: Range<usize>) -> Option<Run> {
        let scene = self.scene_at(steps.end.saturating_sub(1));
        run_of(self.tracks.get(sprite)?, &scene.sprites[sprite].physics(&scene.physics), steps)
    }

    fn play_step(&mut self) {
        let step = self.steps;
        while let Some((_, scene)) = self.scenes.get(self.scenes_applied).filter(|(from, _)| *from <= step) {
            (self.cast, self.notes) = (cast_for(scene, &self.cast), OnceLock::new());
            self.scenes_applied += 1;
        }
        advance(&mut self.cast, &mut self.tracks, step, self.inputs[step]);
        self.steps += 1;
        if self.steps.is_multiple_of(KEYFRAME_EVERY) {
            self.keyframes.extend(copy(&self.cast).map(|cast| (self.steps, self.scenes_applied, cast)));
        }
    }
}
