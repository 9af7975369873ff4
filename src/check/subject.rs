use std::sync::Arc;

use glam::DVec2;

use crate::collision::{Platforms, Terrain};
use crate::sim::{Physics, PlacedSprite};

/// What is checked.
#[derive(Clone, Debug)]
pub struct Subject {
    /// Without its platforms, so that a surface is probed whether or not one is passing.
    pub terrain: Terrain,
    pub platforms: Arc<Platforms>,
    /// The player's.
    pub physics: Physics,
    /// The centre of the player, where the level itself places one.
    pub start: Option<DVec2>,
    /// Only to see whether any starts inside a solid.
    pub sprites: Vec<PlacedSprite>,
    /// Seconds in the longest frame, for a game that scales its step by the time that has passed.
    pub spike: Option<f64>,
    /// What the terrain is baked from, on which a change to its shapes is tried.
    #[cfg(feature = "editor")]
    pub level: Option<Arc<crate::level::Level>>,
}

impl Subject {
    pub fn new(terrain: Terrain, physics: Physics) -> Self {
        Self {
            platforms: terrain.platforms().clone(),
            terrain: terrain.with_platforms(Arc::default()),
            physics,
            start: None,
            sprites: Vec::new(),
            spike: None,
            #[cfg(feature = "editor")]
            level: None,
        }
    }

    /// With its platforms.
    pub fn whole_terrain(&self) -> Terrain {
        self.terrain.with_platforms(self.platforms.clone())
    }

    pub(super) fn set_terrain(&mut self, terrain: &Terrain) {
        self.platforms = terrain.platforms().clone();
        self.terrain = terrain.with_platforms(Arc::default());
    }

    /// How far from a change a probe can be and still feel it.
    pub(super) fn probe_reach(&self) -> f64 {
        let physics = &self.physics;
        let fastest =
            [physics.run_speed, physics.jump_speed, physics.max_fall, physics.bullet_speed, physics.dash_speed()]
                .into_iter()
                .fold(0.0, f64::max);
        physics.body.max_element().max(physics.bullet_size)
            + fastest * physics.dt().max(self.spike.unwrap_or(0.0))
            + 2.0 * self.terrain.tile().max_element()
    }
}
