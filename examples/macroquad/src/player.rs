//! The player's movement, which needs no window.

use snagless::{Body, CollisionMap};

pub const DT: f64 = 1.0 / 60.0;
const GRAVITY: f64 = 900.0;
const RUN: f64 = 120.0;
const JUMP: f64 = 320.0;
const CLIMB: f64 = 70.0;
const SIZE: [f64; 2] = [12.0, 14.0];

/// Those that are held down.
#[derive(Clone, Copy, Default)]
pub struct Keys {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub jump: bool,
}

pub struct Player {
    pub body: Body,
    grounded: bool,
}

impl Player {
    pub fn at_start(map: &CollisionMap) -> Self {
        let start = map.objects().find(|object| matches!(object.kind(), "player" | "start"));
        let [x, y, ..] = start.map_or(map.bounds(), |object| object.bounds());
        Self { body: Body::rect([x, y], SIZE), grounded: false }
    }

    pub fn bounds(&self) -> [f64; 4] {
        let [x, y] = self.body.position();
        [x, y, SIZE[0], SIZE[1]]
    }

    fn touches(&self, mut zones: impl Iterator<Item = [f64; 4]>) -> bool {
        let own = self.bounds();
        zones.any(|zone| (0..2).all(|i| own[i] <= zone[i] + zone[i + 2] && zone[i] <= own[i] + own[i + 2]))
    }

    pub fn step(&mut self, map: &CollisionMap, keys: Keys) {
        let fall = if self.grounded && keys.jump {
            -JUMP
        } else if keys.up && self.touches(map.ladders()) {
            -CLIMB
        } else {
            self.body.velocity()[1] + GRAVITY * DT
        };
        self.body.set_velocity([RUN * (f64::from(keys.right) - f64::from(keys.left)), fall]);
        self.body.set_drops_through(keys.down);
        self.grounded = map.move_body(&mut self.body, DT).iter().any(|hit| hit.normal()[1] < -0.5);
        let [_, top, _, height] = map.bounds();
        if self.touches(map.hazards()) || self.body.position()[1] > top + height {
            *self = Self::at_start(map);
        }
    }
}
