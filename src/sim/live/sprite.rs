use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::collision::{Geometry, Terrain};
use crate::geometry::{BodyShape, Hull, Rect};
use crate::limits::{self, within};
use crate::sim::{InvalidPhysics, Physics};
use crate::solver::{Drive, Intent, Solver};

/// What drives a test sprite. Velocities are in pixels a second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Role {
    /// The keyboard.
    Player,
    /// Patrols and turns at walls. A negative speed sets off to the left.
    Walker {
        speed: f64,
        /// Seconds between jumps; 0 for never. A jumping walker keeps pressing into a wall until it lands.
        #[serde(default)]
        jump_every: f64,
    },
    /// Fires a weightless bullet of its own size every `interval` seconds, each from a different sub-step phase.
    Emitter { velocity: DVec2, interval: f64 },
    /// Falls from where it is placed, and again every `interval` seconds; 0 for only once.
    Dropped { velocity: DVec2, interval: f64 },
}

impl Role {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Walker { .. } => "walker",
            Self::Emitter { .. } => "emitter",
            Self::Dropped { .. } => "dropped body",
        }
    }
}

/// What makes an object a test sprite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sprite {
    pub role: Role,
    #[serde(default)]
    pub shape: BodyShape,
    #[serde(default)]
    pub bevel: f64,
    /// In place of the level's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub solver: Option<Solver>,
    /// In place of the level's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Geometry>,
}

impl Sprite {
    pub fn new(role: Role) -> Self {
        Self { role, shape: BodyShape::Box, bevel: 0.0, solver: None, geometry: None }
    }
}

/// A test sprite where it starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedSprite {
    /// The id of its object in the level.
    pub id: u64,
    pub bounds: Rect,
    pub sprite: Sprite,
}

impl PlacedSprite {
    /// The level's physics with this sprite's body and overrides.
    pub fn physics(&self, level: &Physics) -> Physics {
        let Sprite { shape, bevel, solver, geometry, .. } = self.sprite;
        Physics {
            solver: solver.unwrap_or(level.solver),
            geometry: geometry.unwrap_or(level.geometry),
            body: if shape == BodyShape::Circle { DVec2::splat(self.bounds.w) } else { self.bounds.size() },
            shape,
            bevel,
            ..*level
        }
    }

    /// `physics` are its own. A bullet has no weight, so no platform carries it.
    pub(super) fn intent<'a>(&self, physics: &Physics, step: usize, drive: Drive<'a>) -> Intent<'a> {
        let intent = physics.intent(step, drive);
        if matches!(self.sprite.role, Role::Emitter { .. }) { Intent { gravity: 0.0, ..intent } } else { intent }
    }

    pub fn hull(&self) -> Hull {
        Hull::new(self.sprite.shape, self.bounds.size(), self.sprite.bevel)
    }

    /// Names the first value that is out of its range.
    pub fn validate(&self) -> Result<(), InvalidPhysics> {
        let (velocity, seconds) = match self.sprite.role {
            Role::Player => (DVec2::ZERO, 0.0),
            Role::Walker { speed, jump_every } => (DVec2::new(speed, 0.0), jump_every),
            Role::Emitter { velocity, interval } | Role::Dropped { velocity, interval } => (velocity, interval),
        };
        for axis in 0..2 {
            within("a sprite's position", self.bounds.min()[axis], limits::COORDINATE)?;
            within("a sprite's speed", velocity[axis], limits::VELOCITY)?;
        }
        within("a sprite's interval", seconds, 0.0..=3600.0)?;
        self.physics(&Physics::default()).validate()
    }
}

/// Everything that play depends on besides the keys.
#[derive(Clone, Debug)]
pub struct Scene {
    pub terrain: Terrain,
    pub physics: Physics,
    pub sprites: Vec<PlacedSprite>,
}
