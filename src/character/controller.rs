//! The platformer controller. It only ever sets velocity, so whatever goes wrong is the solver's doing.

use glam::DVec2;

use super::senses::{MOST_RISE, Senses};
use super::{Input, Movement, Surroundings};
use crate::geometry::Impact;
use crate::geometry::tolerance::{PARALLEL, TOUCH};

/// Seconds for which one-ways are off after pressing Down on one: long enough to sink below its top.
const DROP_TIME: f64 = 0.08;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

    /// The velocity for the next `dt` seconds of a body that is moving at `velocity`, with gravity and the fall limit
    /// applied.
    pub fn steer(
        &mut self,
        input: Input,
        movement: &Movement,
        senses: Senses<impl Surroundings>,
        mut velocity: DVec2,
        dt: f64,
    ) -> DVec2 {
        let feel = movement.feel;
        let pace = |seconds: f64| if seconds > 0.0 { movement.run_speed * dt / seconds } else { f64::INFINITY };
        if movement.is_top_down() {
            let target = input.direction().normalize_or_zero() * movement.run_speed;
            let pace = pace(feel.acceleration_time);
            return DVec2::new(approach(velocity.x, target.x, pace), approach(velocity.y, target.y, pace));
        }
        let down = DVec2::Y * movement.gravity.signum();
        let senses = Senses { down, ..senses };
        velocity.x = self.slope_speed.unwrap_or(velocity.x);

        let stride = self.slope_speed.take().map_or(0.0, |speed| speed.abs() * dt * MOST_RISE);
        let leaving = velocity.dot(down) < 0.0 && (self.rising || !self.grounded);
        let feet = Senses { one_ways: self.dropping <= 0.0, ..senses };
        let ground = feet.ground(DVec2::ZERO, stride).filter(|_| !leaving);
        self.grounded = ground.is_some();
        self.dropping -= dt;
        if input.down && feel.drop_through && ground.is_some_and(|ground| ground.face.one_way) {
            self.dropping = DROP_TIME.max(dt);
        }
        let wants_ladder = (input.up || input.down) && !(self.rising && input.jump);
        self.climbing = (wants_ladder || (self.climbing && !self.grounded)) && senses.ladder(DVec2::ZERO);

        let seconds = if self.has_footing() { feel.acceleration_time } else { feel.air_acceleration_time };
        velocity.x = approach(velocity.x, input.direction().x * movement.run_speed, pace(seconds));

        if self.jumps(input, movement, dt) {
            velocity.y = -down.y * movement.jump_speed;
        } else if self.rising && (!input.jump || velocity.dot(down) >= 0.0) {
            self.rising = false;
            velocity.y *= if velocity.dot(down) < 0.0 { feel.jump_cut } else { 1.0 };
        } else if self.climbing {
            let distance = climb(&senses, input.direction().y * movement.run_speed * feel.climb * dt);
            return DVec2::new(velocity.x, distance / dt);
        } else if let Some(ground) = ground.filter(|_| feel.follow_slopes && !senses.margins.sees_to_slopes) {
            if let Some(along) = along_slope(&senses, &ground, velocity.x * dt, movement.gravity.abs() * dt * dt) {
                self.slope_speed = Some(velocity.x);
                return along / dt;
            }
            // Speed left over from a slope would launch the body off its crest.
            velocity.y = if stride > 0.0 { 0.0 } else { velocity.y };
        }
        movement.fall(velocity, dt)
    }

    fn has_footing(&self) -> bool {
        self.grounded || self.climbing
    }

    fn jumps(&mut self, input: Input, movement: &Movement, dt: f64) -> bool {
        let pressed = input.jump && !self.jump_held;
        let footing = self.has_footing();
        self.jump_held = input.jump;
        self.buffer = if pressed { movement.feel.jump_buffer } else { self.buffer - dt };
        self.coyote = if footing { movement.feel.coyote_time } else { self.coyote - dt };
        let jumps = (pressed || self.buffer > 0.0) && (footing || self.coyote > 0.0) && self.dropping <= 0.0;
        if jumps {
            *self = Self { jump_held: input.jump, rising: true, ..Self::default() };
        }
        jumps
    }
}

fn approach(value: f64, target: f64, pace: f64) -> f64 {
    if (target - value).abs() <= pace { target } else { value + pace.copysign(target - value) }
}

/// The distance to climb, stopping with the feet on the ladder's top rung.
fn climb(senses: &Senses<impl Surroundings>, distance: f64) -> f64 {
    let grid = senses.margins.grid;
    let rounded_furthest = distance - grid;
    if distance >= 0.0 || senses.ladder(DVec2::Y * rounded_furthest) {
        return distance;
    }
    let feet = senses.hull.bounds(senses.position).max().y;
    let tile = senses.surroundings.tile().y;
    let mut to_top = ((feet + rounded_furthest) / tile).ceil() * tile - feet;
    if grid > 0.0 {
        // The first place at or above the rung, and a hair more so that truncating cannot lose the last step.
        to_top = (to_top / grid + TOUCH).floor() * grid * (1.0 + TOUCH);
    }
    to_top.clamp(distance, 0.0)
}

/// The motion that keeps a body on the ground for a `stride` sideways, where the ground slopes here or there.
/// It presses in by `weight` along the normal, since pressing straight down would slide the body downhill.
fn along_slope(senses: &Senses<impl Surroundings>, ground: &Impact, stride: f64, weight: f64) -> Option<DVec2> {
    let slopes = |ground: &Impact| ground.normal.x.abs() > PARALLEL;
    let land = |stride: f64| {
        let rise = stride.abs() * MOST_RISE;
        senses.ground(DVec2::X * stride - senses.down * rise, 2.0 * rise)
    };
    let mut ahead = land(stride).filter(|ahead| slopes(ground) || slopes(ahead))?;
    if senses.margins.climbs_slopes && ahead.position.y < senses.position.y {
        return Some(DVec2::X * stride);
    }
    let slides = senses.margins.slides_on_slopes;
    // A solver that moves in x first must already be above the slope that it is about to climb.
    if !slides && ahead.normal.x * stride < 0.0 {
        ahead = land(2.0 * stride).unwrap_or(ahead);
    }
    let press = if slides { ahead.normal * weight } else { DVec2::ZERO };
    Some(DVec2::new(stride, ahead.position.y - senses.position.y) - press)
}
