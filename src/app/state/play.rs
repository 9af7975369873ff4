//! What is on the timeline, as the figures and moments that are drawn.

use std::path::Path;

use glam::DVec2;

use super::game_log::GameLog;
use crate::diagnose::Coordinates;
use crate::draw::motion::Figure;
use crate::draw::{Moment, bodies_overlap};
use crate::sim::live::session::{Session, Shown};
use crate::sim::{Physics, Role, Scene};

pub struct Play {
    pub session: Session,
    /// It stays while it does not fit the level, so that the user can say how to read it.
    pub log: Option<GameLog>,
}

impl Play {
    pub fn new(scene: Scene) -> Self {
        Self { session: Session::new(scene), log: None }
    }

    pub fn change(&mut self, scene: Scene) {
        self.session.change(scene);
        self.log.iter_mut().for_each(GameLog::judge_again);
    }

    pub fn open_log(&mut self, path: &Path) {
        // A second log most likely comes from the same game.
        let coordinates = self.log.as_ref().map_or_else(Coordinates::default, GameLog::coordinates);
        self.session.back_to_live();
        self.log = Some(GameLog::new(path, coordinates));
    }

    /// Takes whatever replay or log is on the timeline off it.
    pub fn back_to_live(&mut self) {
        self.log = None;
        self.session.back_to_live();
    }

    /// Whether the inset or a replay is up.
    pub fn is_examining(&self) -> bool {
        self.session.inspected.is_some() || self.session.shown().is_some()
    }

    pub fn figures(&self) -> Vec<Figure<'_>> {
        if let Some(Shown { replay, .. }) = self.session.shown() {
            let bullet = Role::Emitter { velocity: DVec2::ZERO, interval: 0.0 };
            let role = if self.is_bullet(&replay.physics) { bullet } else { Role::Player };
            return vec![Figure { role, hull: replay.physics.spec().hull(), track: &replay.track }];
        }
        let sprites = self.session.scene().sprites.iter().zip(self.session.tracks());
        sprites.map(|(placed, track)| Figure { role: placed.sprite.role, hull: placed.hull(), track }).collect()
    }

    /// A run does not say what its body is. One without gravity that is not the player's size is drawn as a bullet.
    fn is_bullet(&self, physics: &Physics) -> bool {
        let scene = self.session.scene();
        let player = self.session.player().map(|player| scene.sprites[player].physics(&scene.physics).body);
        physics.is_top_down() && physics.body != scene.physics.body && player != Some(physics.body)
    }

    /// The step that the inset shows, if it is open.
    pub fn inspected(&self) -> Option<Moment> {
        let step = self.session.inspected?;
        self.moment(self.session.subject, step, &self.figures().iter().collect::<Vec<_>>())
    }

    /// A sprite's step. `others` are the figures that it might overlap.
    pub fn moment(&self, sprite: usize, step: usize, others: &[&Figure]) -> Option<Moment> {
        if let Some(Shown { replay, .. }) = self.session.shown() {
            return Moment::new(&self.session.terrain(), replay.physics, &replay.track, step, replay.contacts(step));
        }
        let recording = &self.session.recording;
        let scene = recording.scene_at(step);
        let track = recording.tracks().get(sprite)?;
        let physics = scene.sprites[sprite].physics(&scene.physics);
        let mut moment = Moment::new(&scene.terrain, physics, track, step, recording.contacts(sprite, step))?;
        let position = |other: &Figure| other.frame(step + 1).position;
        let overlapping = others.iter().find(|other| {
            !std::ptr::eq(track, other.track)
                && bodies_overlap((&moment.hull, moment.to.position), (&other.hull, position(other)))
        });
        moment.other = overlapping.map(|other| (other.role.name(), other.hull.clone(), position(other)));
        Some(moment)
    }
}
