//! Time: what is on the timeline, which frame of it is shown, and whether it is playing.

use std::time::{Duration, Instant};

use crate::draw::motion::{Figure, fault_groups};
use crate::draw::{Moment, bodies_overlap};
use crate::sim::{Input, Physics, Recording, Replay, Role, Run, Scene};

/// The most of one frame that goes to keeping up with the clock.
const PLAY_BUDGET: Duration = Duration::from_millis(25);
/// The most of one frame that goes to playing recorded input again.
const REPLAY_BUDGET: Duration = Duration::from_millis(6);
/// Seconds for which the inset stays on a fault while play goes on.
const LINGER: f64 = 5.0;
/// Slow motion, as a share of real time.
pub const SLOW: f64 = 0.15;
/// Below this rate the steps are shown as they are, and not blended.
const SMOOTH_FROM_HZ: f64 = 50.0;

pub fn deadline() -> Option<Instant> {
    Some(Instant::now() + REPLAY_BUDGET)
}

/// A witness, a scenario or a recorded trace, on the timeline in place of live play.
pub struct Shown {
    pub title: String,
    /// What to bear in mind when reading it.
    pub notes: Vec<String>,
    pub replay: Replay,
    /// What it is a replay of, unless it was recorded in a game.
    pub run: Option<Run>,
}

pub struct Session {
    pub recording: Recording,
    shown: Option<Shown>,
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
    pub rewrites: u64,
}

impl Session {
    pub fn new(scene: Scene) -> Self {
        let subject = scene.sprites.iter().position(|placed| placed.sprite.role == Role::Player).unwrap_or(0);
        Self {
            recording: Recording::new(scene, Vec::new()),
            shown: None,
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

    pub fn physics(&self) -> Physics {
        self.shown.as_ref().map_or(self.scene().physics, |shown| shown.replay.physics)
    }

    pub fn figures(&self) -> Vec<Figure<'_>> {
        if let Some(Shown { replay, .. }) = &self.shown {
            let is_bullet = replay.physics.is_top_down()
                && replay.physics.body != self.scene().physics.body
                && self.player_body() != Some(replay.physics.body);
            let role =
                if is_bullet { Role::Emitter { velocity: glam::DVec2::ZERO, interval: 0.0 } } else { Role::Player };
            return vec![Figure { role, hull: replay.physics.form().hull(), track: &replay.track }];
        }
        let scene = self.scene();
        let sprites = scene.sprites.iter().zip(self.recording.tracks());
        sprites.map(|(placed, track)| Figure { role: placed.sprite.role, hull: placed.hull(), track }).collect()
    }

    fn player_body(&self) -> Option<glam::DVec2> {
        Some(self.scene().sprites.get(self.player()?)?.physics(&self.scene().physics).body)
    }

    fn player(&self) -> Option<usize> {
        self.scene().sprites.iter().position(|placed| placed.sprite.role == Role::Player)
    }

    /// The sprite that the view follows.
    pub fn hero(&self) -> Option<usize> {
        if self.shown.is_some() { Some(0) } else { self.player() }
    }

    /// A sprite's step, without regard to other sprites.
    pub fn moment_alone(&self, sprite: usize, step: usize) -> Option<Moment> {
        if let Some(Shown { replay, .. }) = &self.shown {
            return Moment::new(&self.scene().terrain, replay.physics, &replay.track, step, replay.contacts(step));
        }
        let (scene, track) = (self.recording.scene_at(step), self.recording.tracks().get(sprite)?);
        Moment::new(
            &scene.terrain,
            scene.sprites[sprite].physics(&scene.physics),
            track,
            step,
            self.recording.contacts(sprite, step),
        )
    }

    /// `others` are the figures that it might overlap.
    pub fn moment(&self, sprite: usize, step: usize, others: &[&Figure]) -> Option<Moment> {
        let mut moment = self.moment_alone(sprite, step)?;
        let own = self.recording.tracks().get(sprite).filter(|_| self.shown.is_none());
        let overlaps = |other: &&&Figure| {
            own.is_some_and(|own| !std::ptr::eq(own, other.track))
                && bodies_overlap((&moment.hull, moment.to.position), (&other.hull, other.frame(step + 1).position))
        };
        moment.other = others
            .iter()
            .find(overlaps)
            .map(|other| (other.role.name(), other.hull.clone(), other.frame(step + 1).position));
        Some(moment)
    }

    /// An edit while recording applies from here on. Any other plays the recorded input again from the start.
    pub fn change(&mut self, scene: Scene) {
        if scene.sprites.len() != self.scene().sprites.len() {
            (self.subject, self.inspected) = (Self::new(scene.clone()).subject, None);
        }
        if self.playing && self.shown.is_none() && self.cursor >= self.length() {
            self.recording.continue_on(scene);
        } else {
            self.recording.replay_on(scene);
        }
        self.rewrites += 1;
    }

    /// Forgets the recorded input.
    pub fn restart(&mut self) {
        *self = Self { slow: self.slow, rewrites: self.rewrites + 1, ..Self::new(self.scene().clone()) };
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
        let lead_in = (shown.replay.physics.hz * SLOW * 2.5) as usize;
        // It waits a moment first, since a witness may be only a few steps long.
        self.owed = -shown.replay.physics.hz * SLOW * 0.5;
        (self.shown, self.subject, self.inspected) = (Some(shown), 0, None);
        self.cursor = stop_on.map_or(0, |step| step.saturating_sub(lead_in));
        (self.playing, self.slow, self.stop_at) = (stop_on.is_some(), stop_on.is_some(), stop_on.map(|step| step + 1));
    }

    /// Swaps the replay for a new reading of the same thing, at the same frame.
    pub fn show_instead(&mut self, shown: Shown) {
        self.cursor = self.cursor.min(shown.replay.steps());
        self.shown = Some(shown);
    }

    pub fn back_to_live(&mut self) {
        if self.shown.take().is_some() {
            (self.cursor, self.subject) = (self.live_cursor, self.player().unwrap_or(0));
            (self.playing, self.slow, self.stop_at, self.inspected) = (false, false, None, None);
        }
    }

    pub fn pause(&mut self) {
        (self.playing, self.stop_at) = (false, None);
    }

    pub fn play(&mut self) {
        if self.shown.is_some() && self.cursor >= self.length() {
            self.cursor = 0;
        }
        (self.playing, self.inspected, self.owed) = (true, None, 0.0);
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
        (self.subject, self.inspected) = (sprite, self.cursor.checked_sub(1));
    }

    /// One step on, recording it if it is new. Any key takes over from the recorded input.
    pub fn step(&mut self, input: Input) {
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

    /// Lets `seconds` of real time pass. `keys` gives the input of each step. Returns whether there is more to do.
    pub fn advance(&mut self, seconds: f64, mut keys: impl FnMut() -> Input) -> bool {
        let (began, caught_up) = (Instant::now(), self.recording.catch_up(deadline()));
        if self.playing && (caught_up || self.shown.is_some() || self.cursor < self.recording.steps()) {
            self.owed += seconds * self.physics().hz * if self.slow { SLOW } else { 1.0 };
            while self.playing && self.owed >= 1.0 {
                self.step(keys());
                self.notice();
                // A machine that cannot keep up plays slower, and stays responsive.
                self.owed = if began.elapsed() > PLAY_BUDGET { self.owed.fract() } else { self.owed - 1.0 };
            }
        }
        self.playing || !caught_up
    }

    /// Opens the inset on the hero's new fault, and stops where play is to stop.
    fn notice(&mut self) {
        let (step, track) = (self.cursor.saturating_sub(1), self.shown.as_ref().map(|shown| &shown.replay.track));
        let track = track.or_else(|| self.recording.tracks().get(self.player()?));
        let began = track.and_then(|track| track.faults_at(step).next()).map(|found| found.fault.step);
        if began == Some(step) {
            (self.subject, self.inspected) = (self.hero().unwrap_or(0), began);
        } else if began.is_none()
            && self.inspected.is_some_and(|at| step.abs_diff(at) as f64 > LINGER * self.physics().hz)
        {
            self.inspected = None;
        }
        if self.stop_at == Some(self.cursor) {
            self.inspect(0, step);
        } else if self.shown.is_some() && self.cursor >= self.length() {
            self.pause();
        }
    }

    /// The sprite and step of the first fault after the frame shown, or else the first of all.
    pub fn next_fault(&self) -> Option<(usize, usize)> {
        let figures = self.figures();
        let first_from = |from: usize| {
            let firsts = fault_groups(&figures).filter_map(|(sprite, group)| {
                let next = group.occurrences.partition_point(|found| found.fault.step < from);
                Some((group.occurrences.get(next)?.fault.step, sprite))
            });
            firsts.min()
        };
        first_from(self.frame()).or_else(|| first_from(0)).map(|(step, sprite)| (sprite, step))
    }
}
