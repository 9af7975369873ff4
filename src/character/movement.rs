use glam::DVec2;
use serde::{Deserialize, Serialize};

/// What the controller makes of the keys. Lengths are in pixels and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    /// With none, the player moves top-down.
    pub gravity: f64,
    pub run_speed: f64,
    pub jump_speed: f64,
    /// 0 for no limit.
    pub max_fall: f64,
    pub feel: Feel,
}

impl Movement {
    pub fn is_top_down(&self) -> bool {
        self.gravity == 0.0
    }

    /// A velocity after `dt` seconds of gravity, within the fall limit.
    pub fn fall(&self, velocity: DVec2, dt: f64) -> DVec2 {
        let down = self.gravity.signum();
        let vy = velocity.y + self.gravity * dt;
        let limited = self.max_fall > 0.0 && !self.is_top_down() && vy * down > self.max_fall;
        DVec2::new(velocity.x, if limited { self.max_fall * down } else { vy })
    }
}

/// How the keyboard player responds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feel {
    /// Seconds from standing to full speed on the ground; 0 is instant.
    pub acceleration_time: f64,
    /// The same in the air.
    pub air_acceleration_time: f64,
    /// The share of upward speed kept when the jump key is let go; 1 makes every jump full height.
    pub jump_cut: f64,
    /// Seconds after leaving a ledge during which a jump still works.
    pub coyote_time: f64,
    /// Seconds before landing during which a jump is remembered.
    pub jump_buffer: f64,
    /// Whether Down drops through a one-way platform.
    pub drop_through: bool,
    /// Whether the player follows slopes instead of sliding down and flying off them.
    pub follow_slopes: bool,
    /// Speed on a ladder, as a share of the run speed.
    pub climb: f64,
}

impl Default for Feel {
    fn default() -> Self {
        Self {
            acceleration_time: 0.09,
            air_acceleration_time: 0.16,
            jump_cut: 0.45,
            coyote_time: 0.1,
            jump_buffer: 0.12,
            drop_through: true,
            follow_slopes: true,
            climb: 0.6,
        }
    }
}
