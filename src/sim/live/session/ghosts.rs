//! Which presets live play is compared under, and keeping that comparison up with the recording.

use std::time::Instant;

use crate::sim::preset::Preset;
use crate::sim::{Comparison, Ghost, Recording};

const AT_FIRST: [&str; 3] = ["phaser-layer", "box2d-tiles", "swept"];

pub struct Ghosts {
    presets: Vec<&'static Preset>,
    /// With the count of rewrites and the sprite that it is of.
    comparison: Option<((u64, usize), Comparison)>,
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
        self.comparison = None;
    }

    /// Starts again whenever `sprite` or `rewrites` is new. Returns whether there is more to do.
    pub(super) fn follow(
        &mut self,
        recording: &Recording,
        sprite: usize,
        rewrites: u64,
        deadline: Option<Instant>,
    ) -> bool {
        let key = (rewrites, sprite);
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
