//! The colliders of an engine that cuts a level up in its own way.

use glam::IVec2;

use crate::collision::Collider;
use crate::geometry::Rect;

/// What it makes of some area, in the level's pixels.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub colliders: Vec<Collider>,
    /// The blocks of cells that it merges, each by itself.
    pub blocks: Vec<Rect>,
    pub losses: Vec<Loss>,
}

/// Collision that an engine fails to build, and carries on without.
#[derive(Clone, Debug)]
pub struct Loss {
    /// The block of cells in which merging failed.
    pub block: Rect,
    /// How many tiles it leaves without any.
    pub tiles: usize,
    /// What is missing.
    pub colliders: Vec<Collider>,
    /// The cells that make it fail, as the engine numbers them and in the level's pixels.
    pub blamed: Vec<(IVec2, Rect)>,
}

impl Loss {
    /// Whether any of what is missing is in `area`.
    pub fn touches(&self, area: Rect) -> bool {
        self.block.touches(&area) && self.colliders.iter().any(|collider| collider.bounds.touches(&area))
    }
}
