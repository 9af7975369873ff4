use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::limits::{self, OutOfRange, within};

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
    /// The defaults, scaled from those for 16 px tiles.
    pub fn for_tile(tile: DVec2) -> Self {
        let DVec2 { x, y } = tile / 16.0;
        let feel = Feel::default();
        Self { gravity: 900.0 * y, run_speed: 120.0 * x, jump_speed: 320.0 * y, max_fall: 600.0 * y, feel }
    }

    pub fn is_top_down(&self) -> bool {
        self.gravity == 0.0
    }

    /// A velocity after `dt` seconds of gravity, within the fall limit.
    pub fn fall(&self, velocity: DVec2, dt: f64) -> DVec2 {
        let down = self.gravity.signum();
        let gravity = if velocity.y * down > 0.0 { self.gravity * self.feel.fall_gravity } else { self.gravity };
        let vy = velocity.y + gravity * dt;
        let limited = self.max_fall > 0.0 && !self.is_top_down() && vy * down > self.max_fall;
        DVec2::new(velocity.x, if limited { self.max_fall * down } else { vy })
    }

    /// Names the first setting that is out of its range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        let feel = &self.feel;
        let seconds = || 0.0..=60.0;
        let ranges = [
            ("gravity", self.gravity, limits::GRAVITY),
            ("run_speed", self.run_speed, limits::SPEED),
            ("jump_speed", self.jump_speed, limits::SPEED),
            ("max_fall", self.max_fall, limits::SPEED),
            ("acceleration_time", feel.acceleration_time, seconds()),
            ("air_acceleration_time", feel.air_acceleration_time, seconds()),
            ("jump_cut", feel.jump_cut, 0.0..=1.0),
            ("coyote_time", feel.coyote_time, seconds()),
            ("jump_buffer", feel.jump_buffer, seconds()),
            ("climb", feel.climb, 0.0..=10.0),
            ("fall_gravity", feel.fall_gravity, 0.01..=100.0),
            ("air_jumps", feel.air_jumps.into(), 0.0..=1000.0),
            ("wall_slide", feel.wall_slide, limits::SPEED),
            ("wall_jump's speed away", feel.wall_jump[0], limits::SPEED),
            ("wall_jump's speed up", feel.wall_jump[1], limits::SPEED),
            ("launch_time", feel.launch_time, seconds()),
            ("dash_speed", feel.dash_speed, limits::SPEED),
            ("dash_time", feel.dash_time, seconds()),
            ("corner_nudge", feel.corner_nudge, 0.0..=*limits::BODY_SIZE.end()),
        ];
        ranges.into_iter().try_for_each(|(name, value, range)| within(name, value, range))
    }
}

/// Whether a step applies gravity before it moves the player, or after. That changes the height of a jump.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
#[non_exhaustive]
pub enum Integrator {
    /// Gravity, then the move. A jump is lower than `v² / 2g`, the more so at a low rate.
    #[default]
    VelocityFirst,
    /// The move, then gravity. A jump is higher by as much.
    PositionFirst,
    /// Half of gravity on each side of the move. A jump is as high at any rate.
    Averaged,
}

crate::named!(Integrator, "integrator", {
    VelocityFirst => "velocity-first",
    PositionFirst => "position-first",
    Averaged => "averaged",
});

impl Integrator {
    /// The share of a step's gravity that comes after its move.
    pub(crate) fn share_after(self) -> f64 {
        match self {
            Self::VelocityFirst => 0.0,
            Self::PositionFirst => 1.0,
            Self::Averaged => 0.5,
        }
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
    /// Gravity's multiple while falling.
    #[serde(skip_serializing_if = "is_one")]
    pub fall_gravity: f64,
    /// Further jumps before landing.
    #[serde(skip_serializing_if = "is_off")]
    pub air_jumps: u32,
    /// The fall limit while pressing into a wall; 0 for none.
    #[serde(skip_serializing_if = "is_off")]
    pub wall_slide: f64,
    /// The speeds away and up of a jump from a wall; zeros for none.
    #[serde(skip_serializing_if = "is_off")]
    pub wall_jump: [f64; 2],
    /// Seconds for which the keys do not steer after a wall jump or a sideways spring, which they would undo at once.
    #[serde(skip_serializing_if = "is_usual_launch")]
    pub launch_time: f64,
    #[serde(skip_serializing_if = "is_off")]
    pub dash_speed: f64,
    #[serde(skip_serializing_if = "is_off")]
    pub dash_time: f64,
    /// Pixels by which a rising head is moved round a corner that it barely clips.
    #[serde(skip_serializing_if = "is_off")]
    pub corner_nudge: f64,
    #[serde(skip_serializing_if = "is_off")]
    pub integrator: Integrator,
}

fn is_off<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_one(value: &f64) -> bool {
    *value == 1.0
}

fn is_usual_launch(seconds: &f64) -> bool {
    *seconds == Feel::default().launch_time
}

impl Feel {
    pub fn has_wall_jump(&self) -> bool {
        self.wall_jump != [0.0; 2]
    }

    /// How many it has of an air jump, a dash and a wall jump.
    pub fn extra_moves(&self) -> usize {
        [self.air_jumps > 0, self.has_dash(), self.has_wall_jump()].into_iter().filter(|&has| has).count()
    }

    pub fn has_dash(&self) -> bool {
        self.dash_speed > 0.0 && self.dash_time > 0.0
    }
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
            fall_gravity: 1.0,
            air_jumps: 0,
            wall_slide: 0.0,
            wall_jump: [0.0; 2],
            launch_time: 0.15,
            dash_speed: 0.0,
            dash_time: 0.0,
            corner_nudge: 0.0,
            integrator: Integrator::VelocityFirst,
        }
    }
}
