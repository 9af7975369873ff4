//! The platformer controller. It only ever sets velocity, so whatever goes wrong is the solver's doing.

use glam::DVec2;

use super::dash::{Dash, Dashing};
use super::senses::{MOST_RISE, Senses};
use super::{Input, Stance};
use crate::collision::Surroundings;
use crate::geometry::Impact;
use crate::geometry::tolerance::{PARALLEL, TOUCH};
use crate::movement::Movement;

/// Seconds for which one-ways are off after pressing Down on one: long enough to sink below its top.
const DROP_TIME: f64 = 0.08;

/// The multiple of a platform's speed within which a body that has been given that speed is not leaving it.
const LIKE_PLATFORM: f64 = 1.05;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controller {
    /// Seconds left in which a jump works though the ground has gone.
    coyote: f64,
    /// Seconds left in which an early press of jump still counts.
    buffer: f64,
    /// Seconds left of dropping through one-ways.
    dropping: f64,
    /// Seconds left in which the keys do not steer.
    unsteered: f64,
    jump_held: bool,
    /// In a jump that letting go can still cut short.
    rising: bool,
    climbing: bool,
    grounded: bool,
    on_spring: bool,
    /// Whether the latest step began with a jump, or with a spring's launch.
    jumped: bool,
    launched: bool,
    air_jumps_made: u32,
    dash: Dash,
    /// The unit vector along which it was last steered, or zero.
    facing: DVec2,
    /// The horizontal speed while following a slope, which the solver's push along the normal would wear away.
    slope_speed: Option<f64>,
    /// The part of the latest step's gravity that comes after its move.
    gravity_due: f64,
    /// The velocity to go on at after a step that was spent on getting round a corner.
    after_nudge: Option<DVec2>,
}

impl Controller {
    /// As the latest step began.
    pub fn is_grounded(&self) -> bool {
        self.grounded
    }

    pub fn is_climbing(&self) -> bool {
        self.climbing
    }

    pub fn is_dashing(&self) -> bool {
        self.dash.is_under_way()
    }

    pub fn has_jumped(&self) -> bool {
        self.jumped
    }

    pub fn was_launched(&self) -> bool {
        self.launched
    }

    /// A unit vector. It is to the right until a key says otherwise.
    pub fn facing(&self) -> DVec2 {
        if self.facing == DVec2::ZERO { DVec2::X } else { self.facing }
    }

    /// Whether one-ways should hold the body during this step.
    pub fn wants_one_ways(&self) -> bool {
        self.dropping <= 0.0 && !self.climbing
    }

    /// The body has been given a velocity from outside, which the keys do not steer for some `seconds`.
    pub fn give_way(&mut self, seconds: f64) {
        let Self { jump_held, on_spring, launched, air_jumps_made, mut dash, facing, .. } = *self;
        dash.stop();
        *self = Self {
            unsteered: seconds,
            jump_held,
            on_spring,
            launched,
            air_jumps_made,
            dash,
            facing,
            ..Self::default()
        };
    }

    /// Whether the next step will find the body on the ground.
    pub fn will_be_grounded(
        &self,
        movement: &Movement,
        senses: &Senses<impl Surroundings>,
        velocity: DVec2,
        dt: f64,
    ) -> bool {
        let velocity = self.after_nudge.unwrap_or(velocity) + DVec2::Y * self.gravity_due;
        !movement.is_top_down() && self.ground(&senses.with_gravity(movement.gravity), velocity, dt).is_some()
    }

    /// For a body that is moving at `velocity`.
    pub fn stance(&self, movement: &Movement, senses: &Senses<impl Surroundings>, velocity: DVec2, dt: f64) -> Stance {
        let feel = &movement.feel;
        let is_side_on = !movement.is_top_down();
        let senses = senses.with_gravity(movement.gravity);
        let velocity = self.after_nudge.unwrap_or(velocity) + DVec2::Y * self.gravity_due;
        let ground = is_side_on.then(|| self.ground(&senses, velocity, dt)).flatten();
        let is_at_ladder = is_side_on && senses.ladder(DVec2::ZERO);
        let is_climbing = self.climbing && is_at_ladder;
        let has_landed = ground.is_some() || is_climbing || !is_side_on;
        let is_beside_wall = || senses.is_beside_wall(1.0) || senses.is_beside_wall(-1.0);
        Stance {
            ground,
            velocity: velocity.with_x(self.slope_speed.unwrap_or(velocity.x)),
            launch: senses.spring(),
            coyote: if has_landed { feel.coyote_time } else { (self.coyote - dt).max(0.0) },
            air_jumps_left: feel.air_jumps.saturating_sub(if has_landed { 0 } else { self.air_jumps_made }),
            has_dash: feel.has_dash() && !self.is_dashing() && (has_landed || !self.dash.is_spent()),
            is_dashing: self.is_dashing(),
            is_climbing,
            is_dropping: self.dropping > dt,
            is_rising: self.rising && feel.jump_cut < 1.0,
            is_steered: self.unsteered <= dt,
            is_at_ladder,
            is_at_wall: !has_landed && feel.has_wall_jump() && is_beside_wall(),
            is_jump_held: self.jump_held,
            is_dash_held: self.dash.is_key_held(),
        }
    }

    /// Pixels by which the ground may have dropped away while the body follows a slope.
    fn slope_reach(&self, dt: f64) -> f64 {
        self.slope_speed.map_or(0.0, |speed| speed.abs() * dt * MOST_RISE)
    }

    fn ground(&self, senses: &Senses<impl Surroundings>, velocity: DVec2, dt: f64) -> Option<Impact> {
        let feet = Senses { one_ways: self.dropping <= 0.0, ..*senses };
        // An engine gives a body the speed of the platform that it is on.
        let is_going_up = |fall: f64| fall < 0.0 && fall < LIKE_PLATFORM * feet.fall_of_platform();
        let is_leaving = (self.rising || !self.grounded) && is_going_up(velocity.dot(senses.down));
        if is_leaving { None } else { feet.ground(DVec2::ZERO, self.slope_reach(dt)) }
    }

    /// The velocity for the next `dt` seconds of a body that is moving at `velocity`, with gravity and the fall limit
    /// applied.
    pub fn steer(
        &mut self,
        input: Input,
        movement: &Movement,
        senses: Senses<impl Surroundings>,
        velocity: DVec2,
        dt: f64,
    ) -> DVec2 {
        let mut velocity = self.after_nudge.take().unwrap_or(velocity);
        if self.gravity_due != 0.0 {
            velocity.y += std::mem::take(&mut self.gravity_due);
        }
        self.unsteered = (self.unsteered - dt).max(0.0);
        self.jumped = false;
        if movement.is_top_down() {
            self.steer_top_down(input, movement, &senses, velocity, dt)
        } else {
            self.steer_side_on(input, movement, &senses.with_gravity(movement.gravity), velocity, dt)
        }
    }

    fn steer_top_down(
        &mut self,
        input: Input,
        movement: &Movement,
        senses: &Senses<impl Surroundings>,
        mut velocity: DVec2,
        dt: f64,
    ) -> DVec2 {
        self.face(input.direction().normalize_or_zero());
        self.dash.land(dt);
        match self.dash.advance(input, self.facing(), &movement.feel, dt) {
            Dashing::At(dash) => velocity = dash,
            Dashing::Over => velocity = velocity.clamp_length_max(movement.run_speed),
            Dashing::No => {}
        }
        if let Some(launched) = self.spring(movement, senses, velocity, dt) {
            return launched;
        }
        if self.unsteered > 0.0 || self.is_dashing() {
            return velocity;
        }
        let target = input.direction().normalize_or_zero() * movement.run_speed;
        let pace = pace(movement, movement.feel.acceleration_time, dt);
        DVec2::new(approach(velocity.x, target.x, pace), approach(velocity.y, target.y, pace))
    }

    fn steer_side_on(
        &mut self,
        input: Input,
        movement: &Movement,
        senses: &Senses<impl Surroundings>,
        mut velocity: DVec2,
        dt: f64,
    ) -> DVec2 {
        let feel = &movement.feel;
        let down = senses.down;
        velocity.x = self.slope_speed.unwrap_or(velocity.x);
        let ground = self.find_footing(input, movement, senses, &mut velocity, dt);
        let was_on_slope = self.slope_speed.take().is_some_and(|speed| speed != 0.0);

        self.face(input.direction() * DVec2::X);
        match self.dash.advance(input, self.facing(), feel, dt) {
            Dashing::At(dash) => {
                velocity = dash;
                *self = Self { rising: false, climbing: false, unsteered: 0.0, ..*self };
            }
            Dashing::Over => velocity = DVec2::X * velocity.x.clamp(-movement.run_speed, movement.run_speed),
            Dashing::No => {}
        }
        if self.unsteered <= 0.0 && !self.is_dashing() {
            let seconds = if self.has_footing() { feel.acceleration_time } else { feel.air_acceleration_time };
            velocity.x = approach(velocity.x, input.direction().x * movement.run_speed, pace(movement, seconds, dt));
        }

        let jump = self.jump(input, movement, senses, velocity, dt);
        if let Some(leaving) = self.spring(movement, senses, jump.unwrap_or(velocity), dt).or(jump) {
            velocity = leaving;
        } else if self.rising && (!input.jump || velocity.dot(down) >= 0.0) {
            self.rising = false;
            velocity.y *= if velocity.dot(down) < 0.0 { feel.jump_cut } else { 1.0 };
        } else if self.climbing {
            let distance = climb(senses, input.direction().y * movement.run_speed * feel.climb * dt);
            return DVec2::new(velocity.x, distance / dt);
        } else if let Some(ground) = ground.filter(|_| feel.follow_slopes && !senses.margins.sees_to_slopes) {
            if let Some(along) = along_slope(senses, &ground, velocity.x * dt, movement.gravity.abs() * dt * dt) {
                self.slope_speed = Some(velocity.x);
                return along / dt;
            }
            // Speed left over from a slope would launch the body off its crest.
            velocity.y = if was_on_slope { 0.0 } else { velocity.y };
        }
        match () {
            () if self.is_dashing() => velocity,
            () if self.grounded => movement.fall(velocity, dt),
            () => self.fly(input, movement, senses, velocity, dt),
        }
    }

    fn face(&mut self, way: DVec2) {
        if way != DVec2::ZERO && self.unsteered <= 0.0 {
            self.facing = way;
        }
    }

    fn has_footing(&self) -> bool {
        self.grounded || self.climbing
    }

    /// Feels for the ground and for a ladder, and starts a drop through a one-way.
    fn find_footing(
        &mut self,
        input: Input,
        movement: &Movement,
        senses: &Senses<impl Surroundings>,
        velocity: &mut DVec2,
        dt: f64,
    ) -> Option<Impact> {
        let ground = self.ground(senses, *velocity, dt);
        self.grounded = ground.is_some();
        self.dropping -= dt;
        if input.down && movement.feel.drop_through && ground.is_some_and(|ground| ground.face.one_way) {
            self.dropping = DROP_TIME.max(dt);
            // A platform on its way down would otherwise get under the body again.
            let fall = senses.fall_of_platform();
            velocity.y = if fall > 0.0 { velocity.y.max(fall) } else { velocity.y };
        }
        let wants_ladder = (input.up || input.down) && !(self.rising && input.jump);
        self.climbing = (wants_ladder || (self.climbing && !self.grounded)) && senses.ladder(DVec2::ZERO);
        if self.has_footing() {
            self.land(dt);
        }
        ground
    }

    /// Gives back the moves that it has once between landings.
    fn land(&mut self, dt: f64) {
        self.air_jumps_made = 0;
        self.dash.land(dt);
    }

    /// The velocity after a jump, if there is one: from the ground, or else from a wall, or else in the air.
    fn jump(
        &mut self,
        input: Input,
        movement: &Movement,
        senses: &Senses<impl Surroundings>,
        velocity: DVec2,
        dt: f64,
    ) -> Option<DVec2> {
        let feel = &movement.feel;
        let pressed = input.jump && !self.jump_held;
        let footing = self.has_footing();
        self.jump_held = input.jump;
        self.buffer = if pressed { feel.jump_buffer } else { self.buffer - dt };
        self.coyote = if footing { feel.coyote_time } else { self.coyote - dt };
        if !(pressed || self.buffer > 0.0) || self.dropping > 0.0 || self.is_dashing() {
            return None;
        }
        let up = -senses.down.y;
        let mut after = DVec2::new(velocity.x, up * movement.jump_speed);
        let wall = || [self.facing().x, -self.facing().x].into_iter().find(|&side| senses.is_beside_wall(side));
        if !footing && self.coyote <= 0.0 {
            if let Some(side) = feel.has_wall_jump().then(wall).flatten() {
                after = DVec2::new(-side, up) * DVec2::from(feel.wall_jump);
                *self = Self { facing: DVec2::X * -side, unsteered: feel.launch_time, ..*self };
            } else if pressed && self.air_jumps_made < feel.air_jumps {
                self.air_jumps_made += 1;
            } else {
                return None;
            }
        }
        self.give_way(self.unsteered);
        self.rising = true;
        self.jumped = true;
        Some(after)
    }

    /// The velocity after a spring's launch, which comes on reaching one and again on falling back onto it. It counts
    /// as a landing.
    fn spring(
        &mut self,
        movement: &Movement,
        senses: &Senses<impl Surroundings>,
        velocity: DVec2,
        dt: f64,
    ) -> Option<DVec2> {
        let launch = senses.spring();
        let was_on_one = std::mem::replace(&mut self.on_spring, launch.is_some());
        let launch = launch.filter(|launch| !was_on_one || velocity.dot(*launch) <= 0.0);
        self.launched = launch.is_some();
        let launch = launch?;
        let is_steered = launch.x == 0.0 && !movement.is_top_down();
        self.give_way(if is_steered { 0.0 } else { movement.feel.launch_time });
        self.land(dt);
        let kept = velocity.with_x(velocity.x.clamp(-movement.run_speed, movement.run_speed));
        Some(DVec2::select(launch.cmpeq(DVec2::ZERO), kept, launch))
    }

    /// One step in the air.
    fn fly(
        &mut self,
        input: Input,
        movement: &Movement,
        senses: &Senses<impl Surroundings>,
        mut before: DVec2,
        dt: f64,
    ) -> DVec2 {
        let feel = &movement.feel;
        let down = senses.down.y;
        let pressed = input.direction().x;
        let mut after = movement.fall(before, dt);
        if feel.wall_slide > 0.0 && after.y * down > feel.wall_slide && pressed != 0.0 && senses.is_beside_wall(pressed)
        {
            after.y = feel.wall_slide * down;
        }
        if before.y * down > after.y * down {
            before.y = after.y;
        }
        let due = (after.y - before.y) * feel.integrator.share_after();
        let moving = after.with_y(after.y - due);
        let is_rising = moving.y * down < 0.0 && feel.corner_nudge > 0.0;
        let Some(round) = is_rising.then(|| senses.way_round_corner(moving * dt, feel.corner_nudge)).flatten() else {
            self.gravity_due = due;
            return moving;
        };
        // Only part of the step goes into rising, so only that part of gravity is taken, and the jump is as high.
        self.after_nudge = Some(before.lerp(after, round.y / (moving.y * dt)));
        round / dt
    }
}

/// The most that the speed can change in a step.
fn pace(movement: &Movement, seconds: f64, dt: f64) -> f64 {
    if seconds > 0.0 { movement.run_speed * dt / seconds } else { f64::INFINITY }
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
    let tile = senses.around.fixed.tile().y;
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
    if !slopes(ground) && !senses.may_meet_slope(DVec2::new(1.0, MOST_RISE) * stride) {
        return None;
    }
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
