use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::collision::{Geometry, Interval, Terrain};
use crate::geometry::BodyShape;
use crate::geometry::tolerance::NOTICEABLE;
use crate::limits::{self, OutOfRange, within};
use crate::movement::{Feel, Movement};
use crate::solver::{BodySpec, Drive, Intent, OptionError, Setup, Simulator, Solver, SolverOptions, Tolerance};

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

/// A setting with a value that it cannot take.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum InvalidPhysics {
    #[error(transparent)]
    Value(#[from] OutOfRange),
    #[error(transparent)]
    Option(#[from] OptionError),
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
        let Movement { gravity, run_speed, jump_speed, max_fall, feel } = Movement::for_tile(tile);
        Self {
            solver: Solver::default(),
            geometry: Geometry::default(),
            options: SolverOptions::default(),
            hz: 60.0,
            substeps: 1,
            gravity,
            body: DVec2::new(12.0, 14.0) * scale,
            shape: BodyShape::Box,
            bevel: 0.0,
            run_speed,
            jump_speed,
            max_fall,
            bullet_size: 4.0 * scale.min_element(),
            bullet_speed: 0.0,
            feel,
        }
    }

    /// The player's body.
    pub fn spec(&self) -> BodySpec {
        let size = if self.shape == BodyShape::Circle { DVec2::splat(self.body.x) } else { self.body };
        BodySpec { shape: self.shape, size, bevel: self.bevel }
    }

    pub fn simulator(&self, terrain: &Terrain) -> Simulator {
        Simulator::new(terrain, self.setup())
    }

    pub fn setup(&self) -> Setup {
        Setup { solver: self.solver, geometry: self.geometry, options: self.options, substeps: self.substeps }
    }

    /// The same game with its collisions resolved another way.
    pub fn with_setup(&self, Setup { solver, geometry, options, substeps }: Setup) -> Self {
        Self { solver, geometry, options, substeps, ..*self }
    }

    pub fn movement(&self) -> Movement {
        let Self { gravity, run_speed, jump_speed, max_fall, feel, .. } = *self;
        Movement { gravity, run_speed, jump_speed, max_fall, feel }
    }

    pub fn with_movement(&self, Movement { gravity, run_speed, jump_speed, max_fall, feel }: Movement) -> Self {
        Self { gravity, run_speed, jump_speed, max_fall, feel, ..*self }
    }

    /// For the step of this number, since the platforms set off.
    #[inline]
    pub fn intent<'a>(&self, index: usize, drive: Drive<'a>) -> Intent<'a> {
        Intent { index, dt: self.dt(), time: Interval::of_step(index, self.hz), gravity: self.gravity, drive }
    }

    /// The length of one step.
    pub fn dt(&self) -> f64 {
        1.0 / self.hz
    }

    pub fn is_top_down(&self) -> bool {
        self.gravity == 0.0
    }

    /// 0 if the player has no dash.
    pub fn dash_speed(&self) -> f64 {
        if self.feel.has_dash() { self.feel.dash_speed } else { 0.0 }
    }

    /// Seconds from leaving the ground to the top of a full jump.
    pub fn time_to_apex(&self) -> f64 {
        self.jump_speed / self.gravity.abs()
    }

    /// The height of a full jump. It differs from `v² / 2g` by when in a step gravity is applied.
    pub fn jump_height(&self) -> f64 {
        (self.jump_speed * (self.time_to_apex() - self.seconds_lost()) / 2.0).max(0.0)
    }

    /// Pixels that a full jump at a run covers before it is as low as it began. It is given up after a minute.
    pub fn jump_length(&self) -> f64 {
        let movement = Movement { gravity: self.gravity.abs(), ..self.movement() };
        let falls = std::iter::successors(Some(DVec2::ZERO), |&before| Some(movement.fall(before, self.dt())));
        let depths =
            falls.scan(0.0, |depth, velocity| Some(*depth + velocity.y * self.dt()).inspect(|&it| *depth = it));
        let steps = depths.take((60.0 * self.hz) as usize).take_while(|&depth| depth < self.jump_height()).count();
        self.run_speed * (self.time_to_apex().min(60.0) + steps as f64 * self.dt())
    }

    /// Pixels between two level ledges that such a jump clears, from the last step on the first. Coyote time adds to it.
    pub fn widest_gap(&self) -> f64 {
        let sole = if self.shape == BodyShape::Box { (self.body.x - 2.0 * self.bevel).max(0.0) } else { 0.0 };
        // The take-off, the apex and the landing can each fall a step short.
        (self.jump_length() + sole - 3.0 * self.run_speed * self.dt()).max(0.0)
    }

    fn seconds_lost(&self) -> f64 {
        (1.0 - 2.0 * self.feel.integrator.share_after()) / self.hz
    }

    /// Sets the gravity and jump speed that give this jump.
    pub fn set_jump(&mut self, height: f64, time_to_apex: f64) {
        let seconds = time_to_apex.max(2.0 / self.hz);
        self.jump_speed = 2.0 * height / (seconds - self.seconds_lost());
        self.gravity = (self.jump_speed / seconds).copysign(self.gravity);
    }

    /// A sentence for each thing that `simulator`, made for these settings, does differently from what they ask.
    pub fn notes(&self, simulator: &Simulator) -> Vec<String> {
        let mut notes = simulator.notes(&self.spec());
        let Tolerance { grid, truncates, .. } = simulator.tolerance();
        if truncates {
            let substep = self.dt() / f64::from(self.substeps);
            let least = grid * self.hz * f64::from(self.substeps);
            let kept = (self.run_speed * substep / grid).trunc() * least;
            notes.extend((self.run_speed - kept > NOTICEABLE).then(|| {
                format!(
                    "Truncation rounds speeds down to a multiple of {least} px/s, so the run speed of {} comes to {kept}.",
                    self.run_speed
                )
            }));
        }
        notes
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
        let moves = if self.feel.has_dash() { format!("{moves}, dash {}", self.feel.dash_speed) } else { moves };
        let bullets = if bullet_speed > 0.0 {
            format!("{bullet_size} px bullets at {bullet_speed}")
        } else {
            "no bullets".into()
        };
        let is_bevelled = shape == BodyShape::Box && self.bevel > 0.0;
        let bevel = if is_bevelled { format!(" bevelled by {} px", self.bevel) } else { String::new() };
        format!("a {}x{} {shape}{bevel}, {moves}, {bullets}", body.x, body.y)
    }

    /// Names the first setting that is out of its range.
    pub fn validate(&self) -> Result<(), InvalidPhysics> {
        let ranges = [
            ("hz", self.hz, limits::HZ),
            ("substeps", f64::from(self.substeps), limits::SUBSTEPS),
            ("the body's width", self.body.x, limits::BODY_SIZE),
            ("the body's height", self.body.y, limits::BODY_SIZE),
            ("bevel", self.bevel, 0.0..=*limits::BODY_SIZE.end()),
            ("bullet_size", self.bullet_size, limits::BODY_SIZE),
            ("bullet_speed", self.bullet_speed, limits::SPEED),
        ];
        ranges.into_iter().try_for_each(|(name, value, range)| within(name, value, range))?;
        self.movement().validate()?;
        Ok(self.options.validate()?)
    }
}

/// The solver, geometry and rate, as a verdict quotes them: `arcade on outline at 60 Hz (tile_bias 32)`.
impl std::fmt::Display for Physics {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} on {} at {} Hz", self.solver, self.geometry, self.hz)?;
        let changed = self.options.changed(self.solver);
        let mut extras: Vec<_> = changed.map(|(option, value)| format!("{} {value}", option.name)).collect();
        extras.extend((self.substeps > 1).then(|| format!("{} substeps", self.substeps)));
        if extras.is_empty() { Ok(()) } else { write!(f, " ({})", extras.join(", ")) }
    }
}
