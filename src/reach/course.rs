//! What is searched, and why it may not be.

use glam::DVec2;

use crate::collision::Terrain;
use crate::sim::{InvalidPhysics, Physics};
use crate::solver::SpawnError;

/// Tiles of ground in the largest level that is searched.
pub const MOST_GROUND: usize = 100_000;

/// Footholds in one search, which with all that goes with them take under 1 GB.
pub const MOST_FOOTHOLDS: usize = 1_000_000;

/// A player in a level. Its goals and pickups are the terrain's triggers.
#[derive(Clone, Debug)]
pub struct Course {
    pub terrain: Terrain,
    pub physics: Physics,
    /// The top left of the player's body.
    pub start: DVec2,
}

impl Course {
    /// Whether the two differ in their cells and shapes at most.
    pub fn is_alike(&self, other: &Self) -> bool {
        (self.physics, self.start) == (other.physics, other.start)
            && self.terrain.platforms() == other.terrain.platforms()
            && self.terrain.triggers().list() == other.terrain.triggers().list()
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReachError {
    #[error("it has no start: no player sprite, and no object with a name such as start, spawn or player")]
    NoStart,
    #[error("it is too large to search: it has more than {MOST_GROUND} tiles of ground")]
    TooMuchGround,
    #[error("it is too large to search: the player has more than {MOST_FOOTHOLDS} footholds in it")]
    TooManyFootholds,
    #[error("the search was cancelled")]
    Cancelled,
    #[error(transparent)]
    Physics(#[from] InvalidPhysics),
    #[error(transparent)]
    Spawn(#[from] SpawnError),
}
