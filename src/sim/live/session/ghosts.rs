//! Which presets the timeline is compared under, and keeping that comparison up with it.

use std::time::Instant;

use super::shown::Shown;
use crate::collision::Terrain;
use crate::sim::preset::Preset;
use crate::sim::{Comparison, Frame, Ghost, Recording, TimelineClip};

const AT_FIRST: [&str; 3] = ["phaser-layer", "box2d-tiles", "swept"];

pub struct Ghosts {
    presets: Vec<&'static Preset>,
    /// With the count of rewrites and the sprite that it is of, or none for a replay.
    comparison: Option<(Option<(u64, usize)>, Comparison)>,
}

impl Default for Ghosts {
    fn default() -> Self {
        Self { presets: Preset::all().filter(|preset| AT_FIRST.contains(&preset.id)).collect(), comparison: None }
    }
}

impl Ghosts {
    /// Of the latest comparison, the level's own settings first.
    pub fn all(&self) -> &[Ghost] {
        self.comparison.as_ref().map_or(&[], |(_, comparison)| &comparison.ghosts)
    }

    pub fn includes(&self, preset: &Preset) -> bool {
        self.presets.contains(&preset)
    }

    pub fn toggle(&mut self, preset: &'static Preset) {
        if self.includes(preset) {
            self.presets.retain(|other| *other != preset);
        } else {
            self.presets.push(preset);
        }
        self.forget();
    }

    pub(super) fn forget(&mut self) {
        self.comparison = None;
    }

    /// Plays a replay's run under one more preset. Returns whether there is more to do.
    pub(super) fn follow_replay(&mut self, shown: &Shown, terrain: &Terrain) -> bool {
        let Some(run) = &shown.run else { return false };
        let (_, comparison) = self.comparison.get_or_insert_default();
        let Some(done) = comparison.ghosts.len().checked_sub(1) else {
            comparison.add_clip("This run".into(), shown.replay.clone(), shown.notes.clone());
            return true;
        };
        let Some(preset) = self.presets.get(done) else { return false };
        let mut physics = shown.replay.physics;
        preset.apply(&mut physics);
        let (clip, notes) = match Shown::of_run(String::new(), run.under(&physics), terrain, &physics) {
            Ok(played) => (played.replay, played.notes),
            Err(error) => (TimelineClip::new(physics, vec![Frame::placed(run.start)], []), vec![error.to_string()]),
        };
        comparison.add_clip(preset.title.into(), clip, notes);
        true
    }

    /// Starts again whenever `sprite` or `rewrites` is new. Returns whether there is more to do.
    pub(super) fn follow(
        &mut self,
        recording: &Recording,
        sprite: usize,
        rewrites: u64,
        deadline: Option<Instant>,
    ) -> bool {
        let key = Some((rewrites, sprite));
        self.comparison.take_if(|(known, _)| *known != key);
        let scene = recording.scene_at(usize::MAX);
        let Some(&placed) = scene.sprites.get(sprite) else { return false };
        let (_, comparison) = self.comparison.get_or_insert_with(|| {
            let under = |preset: &&Preset| {
                let mut physics = scene.physics;
                preset.apply(&mut physics);
                (preset.title.to_owned(), physics)
            };
            let own = ("This level".to_owned(), placed.physics(&scene.physics));
            let settings = [own].into_iter().chain(self.presets.iter().map(under)).collect();
            (key, Comparison::new(&scene.terrain, placed, settings))
        });
        !comparison.catch_up(recording.inputs(), deadline)
    }
}
