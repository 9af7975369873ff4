//! Live play: the keys held at each step, plus edits stamped with their step, and what came of them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::OnceLock;
use std::time::Instant;

use glam::DVec2;

use super::live_sprite::LiveSprite;
use super::live_sprites::LiveSprites;
use super::{Frame, PlacedSprite, Scene, Track, Trail};
use crate::character::Input;
use crate::limits;
use crate::sim::script::Run;
use crate::solver::{self, Contact, Contacts, Drive, Memory, Pose};

/// Steps between copies of the sprites' state, from which play can be taken up again.
const KEYFRAME_EVERY: usize = 1024;

#[derive(Debug)]
struct Keyframe {
    step: usize,
    scenes_applied: usize,
    sprites: LiveSprites,
}

impl Keyframe {
    fn try_clone(&self) -> Option<Self> {
        Some(Self { sprites: self.sprites.try_clone()?, ..*self })
    }
}

#[derive(Debug)]
pub struct Recording {
    inputs: Vec<Input>,
    /// Each with the step from which it applies. The first is at step 0, and all have the same sprites.
    scenes: Vec<(usize, Scene)>,
    /// How many of `scenes` the sprites have taken up.
    scenes_applied: usize,
    sprites: LiveSprites,
    /// On the sprites, worked out when first asked for.
    notes: OnceLock<BTreeSet<String>>,
    steps: usize,
    keyframes: Vec<Keyframe>,
    tracks: Vec<Track>,
    previous: Vec<Trail>,
}

impl Recording {
    /// Ready to play `inputs`, which may be none: see [`Self::catch_up`].
    pub fn new(scene: Scene, inputs: Vec<Input>) -> Self {
        let sprites = LiveSprites::new(&scene);
        let track = |(index, placed): (usize, &PlacedSprite)| {
            let pose = sprites.get(index).map_or(Pose::new(placed.bounds.min(), DVec2::ZERO), LiveSprite::pose);
            Track { id: placed.id, frames: vec![Frame::placed(pose)], ..Track::default() }
        };
        let tracks = scene.sprites.iter().enumerate().map(track).collect();
        let scenes = vec![(0, scene)];
        Self {
            inputs,
            scenes,
            scenes_applied: 1,
            sprites,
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
        self.notes.get_or_init(|| self.sprites.notes()).iter().cloned().chain(full).collect()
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
    /// [`Self::catch_up`] then plays from the last keyframe, or from the start if a solver is not `cloneable`.
    pub fn cut_at(&mut self, step: usize) {
        self.inputs.truncate(step);
        let kept = self.scenes.partition_point(|(from, _)| *from < step).max(1);
        let latest = self.scenes.drain(kept..).next_back();
        self.scenes.extend(latest.map(|(_, scene)| (step, scene)));
        if self.steps < step || (self.steps == step && self.scenes_applied <= kept) {
            return;
        }
        self.keyframes.retain(|keyframe| keyframe.step <= step);
        let start = || Keyframe { step: 0, scenes_applied: 1, sprites: LiveSprites::new(&self.scenes[0].1) };
        let keyframe = self.keyframes.last().and_then(Keyframe::try_clone).unwrap_or_else(start);
        self.steps = keyframe.step;
        self.scenes_applied = keyframe.scenes_applied;
        self.sprites = keyframe.sprites;
        self.notes = OnceLock::new();
        self.tracks.iter_mut().for_each(|track| track.truncate(self.steps));
    }

    /// What a sprite met during a step that has been played.
    pub fn contacts(&self, sprite: usize, step: usize) -> Vec<Contact> {
        let scene = self.scene_at(step);
        let Some(track) = self.tracks.get(sprite) else { return Vec::new() };
        let physics = scene.sprites[sprite].physics(&scene.physics);
        if physics.solver.memory != Memory::None {
            return track.contacts.get(&step).cloned().unwrap_or_default();
        }
        let simulator = match self.sprites.get(sprite).filter(|_| self.is_current(step)) {
            Some(live) => live.simulator.as_ref(),
            None => &physics.simulator(&scene.terrain),
        };
        let mut contacts = Contacts::wanted();
        if let Some([from, to]) = track.frames.get(step..step + 2)
            && !to.placed
            && let Ok(mut body) = simulator.spawn(physics.spec(), from.pose())
        {
            let drive = Drive::Velocity { velocity: to.intended, one_ways: to.one_ways };
            solver::step(simulator, &mut body, scene.sprites[sprite].intent(&physics, step, drive), &mut contacts);
        }
        contacts.list().to_vec()
    }

    fn is_current(&self, step: usize) -> bool {
        self.scenes.partition_point(|(from, _)| *from <= step) == self.scenes_applied
    }

    /// A run that repeats what a sprite did over these steps, from where it was last placed if that is later.
    pub fn run_of(&self, sprite: usize, steps: Range<usize>) -> Option<Run> {
        let scene = self.scene_at(steps.end.saturating_sub(1));
        self.tracks.get(sprite)?.run_of(&scene.terrain, &scene.sprites[sprite].physics(&scene.physics), steps)
    }

    fn play_step(&mut self) {
        let step = self.steps;
        while let Some((_, scene)) = self.scenes.get(self.scenes_applied).filter(|(from, _)| *from <= step) {
            self.sprites = self.sprites.carried_into(scene);
            self.notes = OnceLock::new();
            self.scenes_applied += 1;
        }
        self.sprites.advance(&mut self.tracks, step, self.inputs[step]);
        self.steps += 1;
        if self.steps.is_multiple_of(KEYFRAME_EVERY) {
            let keyframe = |sprites| Keyframe { step: self.steps, scenes_applied: self.scenes_applied, sprites };
            self.keyframes.extend(self.sprites.try_clone().map(keyframe));
        }
    }
}
