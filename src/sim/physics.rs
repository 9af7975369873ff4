use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::collision::{Geometry, Terrain};
use crate::geometry::BodyShape;
use crate::limits::{self, within};
use crate::solver::{Form, Solver, SolverOptions, Stage};

/// How a game moves its player: the settings that a level stores and that every verdict holds for.
/// Lengths are in pixels and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Physics {
    pub solver: Solver,
    pub geometry: Geometry,
    pub options: SolverOptions,
    pub hz: f64,
    pub substeps: u32,
    /// With none, the player moves top-down.
    pub gravity: f64,
    /// The player's size, where the level has no player sprite to take it from.
    pub body: DVec2,
    pub shape: BodyShape,
    pub bevel: f64,
    pub run_speed: f64,
    pub jump_speed: f64,
    /// 0 for no limit.
    pub max_fall: f64,
    pub bullet_size: f64,
    /// 0 when the game has no bullets.
    pub bullet_speed: f64,
    pub feel: Feel,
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

impl Default for Physics {
    fn default() -> Self {
        Self::for_tile(DVec2::splat(16.0))
    }
}

impl Physics {
    /// The defaults, scaled from those for 16 px tiles.
    pub fn for_tile(tile: DVec2) -> Self {
        let scale = tile / 16.0;
        Self {
            solver: Solver::default(),
            geometry: Geometry::default(),
            options: SolverOptions::default(),
            hz: 60.0,
            substeps: 1,
            gravity: 900.0 * scale.y,
            body: DVec2::new(12.0, 14.0) * scale,
            shape: BodyShape::Box,
            bevel: 0.0,
            run_speed: 120.0 * scale.x,
            jump_speed: 320.0 * scale.y,
            max_fall: 600.0 * scale.y,
            bullet_size: 4.0 * scale.min_element(),
            bullet_speed: 0.0,
            feel: Feel::default(),
        }
    }

    /// The player's body.
    pub fn form(&self) -> Form {
        let size = if self.shape == BodyShape::Circle { DVec2::splat(self.body.x) } else { self.body };
        Form { shape: self.shape, size, bevel: self.bevel }
    }

    pub fn stage(&self, terrain: &Terrain) -> Stage {
        Stage::new(terrain, self.solver, self.geometry, self.options)
    }

    pub fn is_top_down(&self) -> bool {
        self.gravity == 0.0
    }

    /// The body and its speeds, as a verdict quotes them.
    pub fn describe_player(&self) -> String {
        let Self { body, shape, gravity, run_speed, jump_speed, max_fall, bullet_size, bullet_speed, .. } = *self;
        let fall = if max_fall > 0.0 { format!("fall {max_fall}") } else { "no fall limit".into() };
        let moves = if self.is_top_down() {
            format!("top-down, run {run_speed}")
        } else {
            format!("gravity {gravity}, run {run_speed}, jump {jump_speed}, {fall}")
        };
        let bullets = if bullet_speed > 0.0 {
            format!("{bullet_size} px bullets at {bullet_speed}")
        } else {
            "no bullets".into()
        };
        format!("a {}x{} {shape}, {moves}, {bullets}", body.x, body.y)
    }

    /// Names the first setting that is out of its range.
    pub fn validate(&self) -> Result<(), String> {
        let Feel { acceleration_time, air_acceleration_time, jump_cut, coyote_time, jump_buffer, climb, .. } =
            self.feel;
        let ranges = [
            ("hz", self.hz, limits::HZ),
            ("substeps", f64::from(self.substeps), limits::SUBSTEPS),
            ("gravity", self.gravity, limits::GRAVITY),
            ("the body's width", self.body.x, limits::BODY_SIZE),
            ("the body's height", self.body.y, limits::BODY_SIZE),
            ("bevel", self.bevel, 0.0..=*limits::BODY_SIZE.end()),
            ("run_speed", self.run_speed, limits::SPEED),
            ("jump_speed", self.jump_speed, limits::SPEED),
            ("max_fall", self.max_fall, limits::SPEED),
            ("bullet_size", self.bullet_size, limits::BODY_SIZE),
            ("bullet_speed", self.bullet_speed, limits::SPEED),
            ("acceleration_time", acceleration_time, 0.0..=60.0),
            ("air_acceleration_time", air_acceleration_time, 0.0..=60.0),
            ("jump_cut", jump_cut, 0.0..=1.0),
            ("coyote_time", coyote_time, 0.0..=60.0),
            ("jump_buffer", jump_buffer, 0.0..=60.0),
            ("climb", climb, 0.0..=10.0),
        ];
        ranges.into_iter().try_for_each(|(name, value, range)| within(name, value, range))?;
        self.options.validate()
    }
}

/// The solver, geometry and rate, as a verdict quotes them: `arcade on outline at 60 Hz (tile_bias 32)`.
impl std::fmt::Display for Physics {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} on {} at {} Hz", self.solver, self.geometry, self.hz)?;
        let mut extras = self.options.changed(self.solver);
        extras.extend((self.substeps > 1).then(|| format!("{} substeps", self.substeps)));
        if extras.is_empty() { Ok(()) } else { write!(f, " ({})", extras.join(", ")) }
    }
}
