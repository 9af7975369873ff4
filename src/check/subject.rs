use glam::DVec2;

use crate::collision::Terrain;
use crate::sim::{Physics, PlacedSprite};

/// What is checked.
#[derive(Clone, Debug)]
pub struct Subject {
    pub terrain: Terrain,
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
    pub level: Option<std::sync::Arc<crate::level::Level>>,
}

impl Subject {
    pub fn new(terrain: Terrain, physics: Physics) -> Self {
        Self {
            terrain,
            physics,
            start: None,
            sprites: Vec::new(),
            spike: None,
            #[cfg(feature = "editor")]
            level: None,
        }
    }

    /// How far from a change a probe can be and still feel it.
    pub(super) fn probe_reach(&self) -> f64 {
        let physics = &self.physics;
        let fastest = [physics.run_speed, physics.jump_speed, physics.max_fall, physics.bullet_speed]
            .into_iter()
            .fold(0.0, f64::max);
        physics.body.max_element().max(physics.bullet_size)
            + fastest * physics.dt().max(self.spike.unwrap_or(0.0))
            + 2.0 * self.terrain.tile().max_element()
    }
}
