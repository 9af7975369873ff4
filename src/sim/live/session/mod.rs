//! Time: what is on the timeline, which frame of it is shown, and whether it is playing.

mod ghosts;
mod shown;
mod steering;

use std::time::{Duration, Instant};

pub use ghosts::Ghosts;
pub use shown::Shown;
pub use steering::Steering;

use crate::collision::Terrain;
use crate::sim::{Event, Input, Physics, Recording, Role, Scene, Track};

/// The most of one frame that goes to keeping up with the clock.
const PLAY_BUDGET: Duration = Duration::from_millis(25);
/// The most of one frame that goes to playing recorded input again.
const REPLAY_BUDGET: Duration = Duration::from_millis(6);
/// Seconds for which the inset stays on a fault while play goes on.
const LINGER: f64 = 5.0;
/// Slow motion, as a share of real time.
const SLOW: f64 = 0.15;
/// Below this rate the steps are shown as they are, and not blended.
const SMOOTH_FROM_HZ: f64 = 50.0;
/// Seconds of real time for which a replay plays before the step that it stops on.
const LEAD_IN: f64 = 2.5;
/// Seconds for which a replay waits first, since a witness may be only a few steps long.
const WAIT: f64 = 0.5;
/// Seconds for which a ghost waits at its end to be taken over.
const GHOST_WAITS: f64 = 4.0;

fn deadline() -> Option<Instant> {
    Some(Instant::now() + REPLAY_BUDGET)
}

fn player_in(scene: &Scene) -> Option<usize> {
    scene.sprites.iter().position(|placed| placed.sprite.role == Role::Player)
}

/// Whether a change is to how bodies collide, as against how the player moves.
fn solves_alike(a: &Physics, b: &Physics) -> bool {
    a.setup() == b.setup() && a.hz == b.hz
}

pub struct Session {
    pub recording: Recording,
    pub steering: Steering,
    pub ghosts: Ghosts,
    shown: Option<Shown>,
    /// If that is a ghost, which a key takes over from: the steps that it has yet to wait at its end.
    ghost: Option<usize>,
    /// The frame that is shown. Step `n` leads to frame `n + 1`.
    cursor: usize,
    /// Where live play was left when a replay took its place.
    live_cursor: usize,
    /// The frame at which play stops with the inset open.
    stop_at: Option<usize>,
    playing: bool,
    pub slow: bool,
    /// The part of a step that real time has got ahead by.
    owed: f64,
    /// The sprite that stepping inspects.
    pub subject: usize,
    /// The step that the inset shows.
    pub inspected: Option<usize>,
    /// Counts the times that recorded steps were thrown away or played again.
    rewrites: u64,
}

impl Session {
    pub fn new(scene: Scene) -> Self {
        let subject = player_in(&scene).unwrap_or(0);
        Self {
            recording: Recording::new(scene, Vec::new()),
            steering: Steering::default(),
            ghosts: Ghosts::default(),
            shown: None,
            ghost: None,
            cursor: 0,
            live_cursor: 0,
            stop_at: None,
            playing: false,
            slow: false,
            owed: 0.0,
            subject,
            inspected: None,
            rewrites: 0,
        }
    }

    pub fn shown(&self) -> Option<&Shown> {
        self.shown.as_ref()
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// The steps on the timeline.
    pub fn length(&self) -> usize {
        self.shown.as_ref().map_or(self.recording.inputs().len(), |shown| shown.replay.steps())
    }

    pub fn frame(&self) -> usize {
        if self.shown.is_some() { self.cursor } else { self.cursor.min(self.recording.steps()) }
    }

    /// How far from the frame before towards this one bodies are drawn.
    pub fn blend(&self) -> f64 {
        if self.playing && !self.slow && self.physics().hz >= SMOOTH_FROM_HZ { self.owed.max(0.0) } else { 1.0 }
    }

    pub fn scene(&self) -> &Scene {
        self.recording.scene_at(usize::MAX)
    }

    /// The latest, with the platforms of whatever is on the timeline.
    pub fn terrain(&self) -> Terrain {
        let terrain = &self.scene().terrain;
        self.shown.as_ref().map_or_else(|| terrain.clone(), |shown| shown.replay.level(terrain))
    }

    /// On the platforms' clock, at the moment that bodies are drawn at.
    pub fn seconds(&self) -> f64 {
        let first = self.shown.as_ref().map_or(0, |shown| shown.replay.track.first_step);
        (first as f64 + (self.frame() as f64 - 1.0 + self.blend()).max(0.0)) / self.physics().hz
    }

    /// All that the hero meets on the timeline, in order.
    pub fn events(&self) -> &[Event] {
        self.hero().and_then(|hero| self.tracks().get(hero)).map_or(&[], |track| &track.events)
    }

    /// Those up to the frame that is shown.
    pub fn events_so_far(&self) -> &[Event] {
        let events = self.events();
        &events[..events.partition_point(|event| event.step < self.frame())]
    }

    pub fn physics(&self) -> Physics {
        self.shown.as_ref().map_or(self.scene().physics, |shown| shown.replay.physics)
    }

    /// Those on the timeline: the replay's, or else one for each sprite.
    pub fn tracks(&self) -> &[Track] {
        self.shown.as_ref().map_or(self.recording.tracks(), |shown| std::slice::from_ref(&shown.replay.track))
    }

    /// The sprite of live play that the keys steer.
    pub fn player(&self) -> Option<usize> {
        player_in(self.scene())
    }

    /// The sprite that the view follows.
    pub fn hero(&self) -> Option<usize> {
        if self.shown.is_some() { Some(0) } else { self.player() }
    }

    /// An edit while recording applies from here on. Any other plays the recorded input again from the start.
    pub fn change(&mut self, scene: Scene) {
        if scene.sprites.len() != self.scene().sprites.len() {
            self.subject = player_in(&scene).unwrap_or(0);
            self.inspected = None;
        }
        let solver_changed = !solves_alike(&scene.physics, &self.scene().physics);
        if self.playing && self.shown.is_none() && self.cursor >= self.length() {
            self.recording.continue_on(scene);
        } else {
            self.recording.replay_on(scene);
        }
        self.rewrites += 1;

        // A run keeps its own solver until the user picks another for the level.
        let Some(Shown { title, run: Some(run), .. }) = &self.shown else { return };
        let Scene { terrain, physics, .. } = self.scene();
        let run = if solver_changed { run.under(physics) } else { run.clone() };
        match Shown::of_run(title.clone(), run, terrain, physics) {
            Ok(shown) => self.show_instead(shown),
            Err(_) => self.back_to_live(),
        }
    }

    /// Forgets the recorded input.
    pub fn restart(&mut self) {
        let fresh = Self::new(self.scene().clone());
        let Self { steering, ghosts, slow, rewrites, .. } = std::mem::replace(self, fresh);
        self.steering = steering;
        self.ghosts = ghosts;
        self.ghosts.forget();
        self.slow = slow;
        self.rewrites = rewrites + 1;
    }

    /// Records some seconds with no key held, and goes to their end.
    pub fn pre_roll(&mut self, seconds: f64) {
        (0..(seconds * self.physics().hz) as usize).for_each(|_| self.recording.record(Input::default()));
        self.cursor = self.length();
    }

    /// Puts a replay on the timeline. With a step to stop on, it plays up to that in slow motion.
    pub fn show(&mut self, shown: Shown, stop_on: Option<usize>) {
        if self.shown.is_none() {
            self.live_cursor = self.cursor;
        }
        let lead_in = (shown.replay.physics.hz * SLOW * LEAD_IN) as usize;
        self.owed = -shown.replay.physics.hz * SLOW * WAIT;
        self.shown = Some(shown);
        self.ghosts.forget();
        self.ghost = None;
        self.subject = 0;
        self.inspected = None;
        self.cursor = stop_on.map_or(0, |step| step.saturating_sub(lead_in));
        self.playing = stop_on.is_some();
        self.slow = stop_on.is_some();
        self.stop_at = stop_on.map(|step| step + 1);
    }

    /// Plays a run with keys at full speed. A key that steers takes over from it, as live play.
    pub fn show_ghost(&mut self, shown: Shown) {
        let wait = (shown.replay.physics.hz * GHOST_WAITS) as usize;
        self.show(shown, None);
        self.ghost = Some(wait);
        self.playing = true;
    }

    pub fn shows_ghost(&self) -> bool {
        self.shown.is_some() && self.ghost.is_some()
    }

    /// The ghost's keys so far become the recording.
    fn take_over(&mut self) {
        let Some(Shown { run: Some(run), .. }) = &self.shown else { return };
        let Some((presses, player)) = run.presses.as_ref().zip(self.player()) else { return };
        let inputs: Vec<_> = (0..self.cursor).map(|step| presses.at(step)).collect();
        let mut scene = self.scene().clone();
        // In a world it may have set out from another room.
        let bounds = &mut scene.sprites[player].bounds;
        *bounds = bounds.moved(run.start.position - bounds.min());
        self.live_cursor = inputs.len();
        self.recording = Recording::new(scene, inputs);
        self.recording.catch_up(deadline());
        self.rewrites += 1;
        self.back_to_live();
        self.playing = true;
    }

    /// Swaps the replay for a new reading of the same thing, at the same frame.
    pub fn show_instead(&mut self, shown: Shown) {
        self.cursor = self.cursor.min(shown.replay.steps());
        self.shown = Some(shown);
        self.ghosts.forget();
    }

    pub fn back_to_live(&mut self) {
        if self.shown.take().is_some() {
            self.ghosts.forget();
            self.cursor = self.live_cursor;
            self.subject = self.player().unwrap_or(0);
            self.playing = false;
            self.slow = false;
            self.stop_at = None;
            self.inspected = None;
        }
    }

    pub fn pause(&mut self) {
        self.playing = false;
        self.stop_at = None;
    }

    pub fn play(&mut self) {
        if self.shown.is_some() && self.cursor >= self.length() {
            self.cursor = 0;
        }
        self.playing = true;
        self.inspected = None;
        self.owed = 0.0;
    }

    /// Pauses on a frame. An open inset follows.
    pub fn seek(&mut self, frame: usize) {
        self.pause();
        self.cursor = frame.min(self.length());
        self.inspected = self.inspected.and(self.cursor.checked_sub(1));
    }

    /// Pauses just after a sprite's step, with the inset on it.
    pub fn inspect(&mut self, sprite: usize, step: usize) {
        self.seek(step + 1);
        self.subject = sprite;
        self.inspected = self.cursor.checked_sub(1);
    }

    /// One step on, recording it if it is new. Any key takes over from the recorded input.
    pub fn step(&mut self) {
        let input = self.steering.take();
        if self.shows_ghost() && input != Input::default() {
            self.take_over();
        }
        if self.shown.is_none() {
            if self.cursor < self.length() && input != Input::default() {
                self.recording.cut_at(self.cursor);
                self.recording.catch_up(deadline());
                self.rewrites += 1;
            }
            if self.cursor >= self.length() && self.recording.is_full() {
                self.pause();
            } else if self.cursor >= self.length() {
                self.recording.record(input);
            }
        }
        self.cursor = (self.cursor + 1).min(self.length());
    }

    /// Lets `seconds` of real time pass. Returns whether there is more to do.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let began = Instant::now();
        let caught_up = self.recording.catch_up(deadline());
        if self.playing && (caught_up || self.shown.is_some() || self.cursor < self.recording.steps()) {
            self.owed += seconds * self.physics().hz * if self.slow { SLOW } else { 1.0 };
            while self.playing && self.owed >= 1.0 {
                self.step();
                self.notice();
                // A machine that cannot keep up plays slower, and stays responsive.
                self.owed = if began.elapsed() > PLAY_BUDGET { self.owed.fract() } else { self.owed - 1.0 };
            }
        }
        debug_assert!(self.frame() <= self.length(), "the frame shown is on the timeline");
        self.playing || !caught_up
    }

    /// Plays the replay, or else the subject's recorded input, under the ghosts' presets. Returns whether there is more to do.
    pub fn advance_ghosts(&mut self) -> bool {
        match &self.shown {
            Some(shown) => self.ghosts.follow_replay(shown, &self.recording.scene_at(usize::MAX).terrain),
            None => self.ghosts.follow(&self.recording, self.subject, self.rewrites, deadline()),
        }
    }

    /// Opens the inset on the hero's new fault, and stops where play is to stop.
    fn notice(&mut self) {
        let step = self.cursor.saturating_sub(1);
        let track = self.shown.as_ref().map(|shown| &shown.replay.track);
        let track = track.or_else(|| self.recording.tracks().get(self.player()?));
        let began = track.and_then(|track| track.faults_at(step).next()).map(|found| found.fault.step);
        if began == Some(step) {
            self.subject = self.hero().unwrap_or(0);
            self.inspected = began;
        } else if began.is_none()
            && self.inspected.is_some_and(|at| step.abs_diff(at) as f64 > LINGER * self.physics().hz)
        {
            self.inspected = None;
        }
        if self.stop_at == Some(self.cursor) {
            self.inspect(0, step);
        } else if self.shown.is_some() && self.cursor >= self.length() {
            match &mut self.ghost {
                Some(wait @ 1..) => *wait -= 1,
                _ => self.pause(),
            }
        }
    }

    /// The sprite and step of the first fault after the frame shown, or else the first of all.
    pub fn next_fault(&self) -> Option<(usize, usize)> {
        let first_from = |from: usize| {
            let tracks = self.tracks().iter().enumerate();
            let groups = tracks.flat_map(|(sprite, track)| track.faults.iter().map(move |group| (sprite, group)));
            let firsts = groups.filter_map(|(sprite, group)| {
                let next = group.occurrences.partition_point(|found| found.fault.step < from);
                Some((group.occurrences.get(next)?.fault.step, sprite))
            });
            firsts.min()
        };
        first_from(self.frame()).or_else(|| first_from(0)).map(|(step, sprite)| (sprite, step))
    }
}
