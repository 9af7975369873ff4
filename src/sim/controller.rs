//! The platformer controller. It only ever sets velocity, so whatever goes wrong is the solver's doing.

use glam::DVec2;

use super::Physics;
use super::ground::{MOST_RISE, Senses};
use crate::geometry::Impact;
use crate::geometry::tolerance::PARALLEL;
use crate::solver::{Mover, Stage};

/// Seconds for which one-ways are off after pressing Down on one: long enough to sink below its top.
const DROP_TIME: f64 = 0.08;

/// The keys held during one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub jump: bool,
}

impl Input {
    fn direction(self) -> DVec2 {
        DVec2::new(f64::from(self.right) - f64::from(self.left), f64::from(self.down) - f64::from(self.up))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Controller {
    /// Seconds left in which a jump works though the ground has gone.
    coyote: f64,
    /// Seconds left in which an early press of jump still counts.
    buffer: f64,
    /// Seconds left of dropping through one-ways.
    dropping: f64,
    jump_held: bool,
    /// In a jump that letting go can still cut short.
    rising: bool,
    climbing: bool,
    grounded: bool,
    /// The horizontal speed while following a slope, which the solver's push along the normal would wear away.
    slope_speed: Option<f64>,
}

impl Controller {
    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    /// Whether one-ways should hold the body during this step.
    pub fn wants_one_ways(&self) -> bool {
        self.dropping <= 0.0 && !self.climbing
    }

    /// The velocity for the next step, with gravity and the fall limit applied.
    pub fn steer(&mut self, input: Input, physics: &Physics, stage: &Stage, mover: &Mover) -> DVec2 {
        let (dt, feel, pose) = (1.0 / physics.hz, physics.feel, mover.pose());
        let pace = |seconds: f64| if seconds > 0.0 { physics.run_speed * dt / seconds } else { f64::INFINITY };
        if physics.is_top_down() {
            let target = input.direction().normalize_or_zero() * physics.run_speed;
            let pace = pace(feel.acceleration_time);
            return DVec2::new(approach(pose.velocity.x, target.x, pace), approach(pose.velocity.y, target.y, pace));
        }
        let down = DVec2::Y * physics.gravity.signum();
        let senses = Senses { stage, hull: mover.hull(), position: pose.position, down };
        let mut velocity = DVec2::new(self.slope_speed.unwrap_or(pose.velocity.x), pose.velocity.y);

        let stride = self.slope_speed.take().map_or(0.0, |speed| speed.abs() * dt * MOST_RISE);
        let leaving = velocity.dot(down) < 0.0 && (self.rising || !self.grounded);
        let ground = senses.ground(DVec2::ZERO, stride, self.dropping <= 0.0).filter(|_| !leaving);
        self.grounded = ground.is_some();
        self.dropping -= dt;
        if input.down && feel.drop_through && ground.is_some_and(|ground| ground.face.one_way) {
            self.dropping = DROP_TIME.max(dt);
        }
        let wants_ladder = (input.up || input.down) && !(self.rising && input.jump);
        self.climbing = (wants_ladder || (self.climbing && !self.grounded)) && senses.ladder(DVec2::ZERO);

        let footing = self.grounded || self.climbing;
        let seconds = if footing { feel.acceleration_time } else { feel.air_acceleration_time };
        velocity.x = approach(velocity.x, input.direction().x * physics.run_speed, pace(seconds));

        if self.jumps(input, footing, physics) {
            velocity.y = -down.y * physics.jump_speed;
        } else if self.rising && (!input.jump || velocity.dot(down) >= 0.0) {
            self.rising = false;
            velocity.y *= if velocity.dot(down) < 0.0 { feel.jump_cut } else { 1.0 };
        } else if self.climbing {
            return DVec2::new(
                velocity.x,
                climb(&senses, input.direction().y * physics.run_speed * feel.climb * dt) / dt,
            );
        } else if let Some(ground) = ground.filter(|_| feel.follow_slopes) {
            if let Some(along) = along_slope(&senses, &ground, velocity.x * dt, physics.gravity.abs() * dt * dt) {
                self.slope_speed = Some(velocity.x);
                return along / dt;
            }
            // Speed left over from a slope would launch the body off its crest.
            velocity.y = if stride > 0.0 { 0.0 } else { velocity.y };
        }
        fall(velocity, physics)
    }

    fn jumps(&mut self, input: Input, footing: bool, physics: &Physics) -> bool {
        let (dt, pressed) = (1.0 / physics.hz, input.jump && !self.jump_held);
        self.jump_held = input.jump;
        self.buffer = if pressed { physics.feel.jump_buffer } else { self.buffer - dt };
        self.coyote = if footing { physics.feel.coyote_time } else { self.coyote - dt };
        let jumps = (pressed || self.buffer > 0.0) && (footing || self.coyote > 0.0) && self.dropping <= 0.0;
        if jumps {
            *self = Self { jump_held: input.jump, rising: true, ..Self::default() };
        }
        jumps
    }
}

/// A velocity after one step of gravity, within the fall limit.
pub(super) fn fall(velocity: DVec2, physics: &Physics) -> DVec2 {
    let (down, vy) = (physics.gravity.signum(), velocity.y + physics.gravity * (1.0 / physics.hz));
    let limited = physics.max_fall > 0.0 && !physics.is_top_down() && vy * down > physics.max_fall;
    DVec2::new(velocity.x, if limited { physics.max_fall * down } else { vy })
}

fn approach(value: f64, target: f64, pace: f64) -> f64 {
    if (target - value).abs() <= pace { target } else { value + pace.copysign(target - value) }
}

/// The distance to climb, stopping with the feet on the ladder's top rung.
fn climb(senses: &Senses, distance: f64) -> f64 {
    if distance >= 0.0 || senses.ladder(DVec2::Y * distance) {
        return distance;
    }
    let (feet, tile) = (senses.hull.bounds(senses.position).max().y, senses.stage.terrain().tile().y);
    (((feet + distance) / tile).ceil() * tile - feet).clamp(distance, 0.0)
}

/// The motion that keeps a body on the ground for a `stride` sideways, where the ground slopes here or there.
/// It presses in by `weight` along the normal, since pressing straight down would slide the body downhill.
fn along_slope(senses: &Senses, ground: &Impact, stride: f64, weight: f64) -> Option<DVec2> {
    let slopes = |ground: &Impact| ground.normal.x.abs() > PARALLEL;
    let land = |stride: f64| {
        let rise = stride.abs() * MOST_RISE;
        senses.ground(DVec2::X * stride - senses.down * rise, 2.0 * rise, true)
    };
    let mut ahead = land(stride).filter(|ahead| slopes(ground) || slopes(ahead))?;
    let tolerance = senses.stage.tolerance();
    // A solver that moves in x first must already be above the slope that it is about to climb.
    if !tolerance.slides_on_slopes && ahead.normal.x * stride < 0.0 {
        ahead = land(2.0 * stride).unwrap_or(ahead);
    }
    let press = if tolerance.slides_on_slopes { ahead.normal * weight } else { DVec2::ZERO };
    Some(DVec2::new(stride, ahead.position.y - senses.position.y) - press)
}
