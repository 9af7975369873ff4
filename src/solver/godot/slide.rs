//! `CharacterBody2D::move_and_slide`.

use glam::Vec2;

use super::axes::Character;
use super::motion::{Hit, Moved, Mover};
use super::numbers::{EPSILON, UP, angle, is_tiny, slid, unit, wide};
use super::options::Settings;
use crate::solver::interface::Flags;

/// How far from straight down a unit velocity can be for a body to stand still on a slope.
pub const STRAIGHT_DOWN: f64 = 0.01;

/// What lasts from step to step, besides the velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    pub centre: Vec2,
    pub flags: Flags,
    pub floor_normal: Vec2,
    /// The latest floor or wall that it met, if that was a moving platform. A wall so ends a ride.
    pub platform: Option<usize>,
}

/// One call, on one body.
pub struct Slide<'a, 'room, Body, Note> {
    pub mover: Mover<'a, 'room, Body>,
    pub settings: &'a Settings,
    pub footing: &'room mut Footing,
    pub velocity: Vec2,
    /// Told of each hit, with where the body then is.
    pub note: Note,
}

/// What the rounds of a grounded slide share.
struct Rounds {
    motion: Vec2,
    /// The sideways part of the step's whole motion.
    sideways: Vec2,
    was_on_floor: bool,
    is_rising: bool,
    may_slide: bool,
    may_keep_speed: bool,
    last_travel: Vec2,
    /// Of the step's first hit.
    first_normal: Option<Vec2>,
    /// Whether a platform overhead is driving the body down.
    is_driven_down: bool,
}

impl Rounds {
    fn may_snap(&self) -> bool {
        self.was_on_floor && !self.is_rising
    }
}

/// What a snap takes for ground.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Floors,
    FloorsAndWalls,
}

impl<'a, Body: Character, Note: FnMut(Vec2, &Hit)> Slide<'a, '_, Body, Note> {
    /// `carried` is the velocity of the platform that the body is on.
    pub fn run(&mut self, carried: Vec2, dt: f32) {
        let was_on_floor = std::mem::take(&mut self.footing.flags).floor;
        let mut first_normal = None;
        if !is_tiny(carried) {
            let moved = self.mover.test_without(self.footing.platform, self.footing.centre, carried * dt);
            self.commit(&moved);
            first_normal = moved.hit.map(|hit| hit.normal);
        }
        self.footing.platform = None;
        let old_normal = std::mem::take(&mut self.footing.floor_normal);
        let motion = self.velocity * dt;
        if self.settings.is_floating {
            return self.float(motion);
        }
        let may_slide = !self.settings.stops_on_slopes;
        let rounds = Rounds {
            motion,
            sideways: Vec2::new(motion.x, 0.0),
            was_on_floor,
            is_rising: self.velocity.y < 0.0,
            may_slide,
            may_keep_speed: may_slide,
            last_travel: Vec2::ZERO,
            first_normal,
            is_driven_down: false,
        };
        self.walk(rounds, old_normal);
        if carried != Vec2::ZERO && !self.footing.flags.floor && !self.footing.flags.wall {
            self.velocity += carried;
        }
    }

    fn commit(&mut self, moved: &Moved) {
        self.footing.centre += moved.travel;
        let Some(hit) = &moved.hit else { return };
        (self.note)(self.footing.centre, hit);
        let Settings { is_floating, floor_limit, .. } = *self.settings;
        if !is_floating && angle(hit.normal, UP) <= floor_limit {
            self.footing.flags.floor = true;
            self.footing.floor_normal = hit.normal;
            self.footing.platform = hit.shape.platform_index();
        } else if !is_floating && angle(hit.normal, -UP) <= floor_limit {
            self.footing.flags.ceiling = true;
        } else {
            self.footing.flags.wall = true;
            self.footing.platform = hit.shape.platform_index();
        }
    }

    fn walk(&mut self, mut rounds: Rounds, old_normal: Vec2) {
        for round in 0..self.settings.max_slides {
            let start = self.footing.centre;
            let mut moved = self.mover.test(start, rounds.motion);
            if !rounds.may_slide {
                moved.straighten(rounds.motion, self.settings.margin);
            }
            self.commit(&moved);
            if let Some(hit) = moved.hit {
                rounds.first_normal.get_or_insert(hit.normal);
                self.give_way_to_ceiling(&mut rounds, &hit);
                let Some(motion) = self.after_hit(&mut rounds, &moved, hit.normal) else { break };
                rounds.motion = motion;
                rounds.last_travel = moved.travel;
            } else if self.settings.keeps_speed
                && round == 0
                && rounds.may_snap()
                && self.ground_below(Ground::Floors).is_some()
            {
                self.footing.centre = start;
                rounds.may_slide = true;
                rounds.motion = unit(slid(rounds.motion, old_normal)) * rounds.sideways.length();
            } else {
                break;
            }
            rounds.may_keep_speed = !rounds.may_keep_speed && !rounds.may_slide;
            rounds.may_slide = true;
            if is_tiny(rounds.motion) {
                break;
            }
        }
        if rounds.may_snap() && !self.footing.flags.floor {
            self.snap(Ground::Floors);
        }
        let is_on_wall_only = self.footing.flags == Flags { wall: true, ..Flags::default() };
        if let Some(normal) = rounds.first_normal.filter(|&normal| is_on_wall_only && rounds.sideways.dot(normal) < 0.0)
        {
            let along = slid(self.velocity, normal);
            self.velocity.x = if rounds.sideways.dot(along) < 0.0 { 0.0 } else { along.x };
        }
        if self.footing.flags.floor && !rounds.is_rising {
            self.velocity.y = 0.0;
        }
    }

    /// A platform that comes down on the body gives it at least its own speed.
    fn give_way_to_ceiling(&mut self, rounds: &mut Rounds, hit: &Hit) {
        let fall = hit.shape.velocity().y;
        let is_square_on = || wide((hit.normal + UP).length()) < STRAIGHT_DOWN;
        let gives_way = || !self.settings.slides_on_ceilings || rounds.motion.y < 0.0 || is_square_on();
        if fall > 0.0 && self.footing.flags.ceiling && gives_way() {
            rounds.is_driven_down = true;
            self.velocity.y = self.velocity.y.max(fall);
        }
    }

    /// The motion to go on with, if any.
    fn after_hit(&mut self, rounds: &mut Rounds, moved: &Moved, normal: Vec2) -> Option<Vec2> {
        let settings = self.settings;
        let flags = self.footing.flags;
        let rest = moved.rest;
        if flags.floor && settings.stops_on_slopes && wide((unit(self.velocity) + UP).length()) < STRAIGHT_DOWN {
            self.halt(moved.travel);
            return None;
        }
        if is_tiny(rest) {
            return None;
        }
        if settings.blocks_on_walls && flags.wall && rounds.sideways.dot(normal) <= 0.0 {
            if rounds.may_snap() && !flags.floor {
                self.halt(moved.travel);
                self.snap(Ground::FloorsAndWalls);
                return None;
            }
            return Some(if flags.floor { rest } else { slid(Vec2::new(0.0, rest.y), normal) });
        }
        let is_on_floor_only = flags == Flags { floor: true, ..Flags::default() };
        let is_climbing = is_on_floor_only && rounds.was_on_floor && rounds.motion.dot(normal) < 0.0;
        if settings.keeps_speed && rounds.may_keep_speed && is_climbing {
            rounds.may_keep_speed = false;
            let width = |travel: Vec2| Vec2::new(travel.x, 0.0).length();
            let left = rounds.sideways.length() - width(moved.travel) - width(rounds.last_travel);
            return Some(unit(slid(rest, normal)) * left);
        }
        if flags.ceiling && rounds.is_rising && !settings.slides_on_ceilings {
            self.velocity.y = 0.0;
            return Some(Vec2::new(rest.x, 0.0));
        }
        if (flags.floor && !rounds.may_slide) || rounds.is_driven_down {
            return Some(rest);
        }
        let along = slid(rest, normal);
        let motion = if along.dot(self.velocity) > 0.0 { along } else { Vec2::ZERO };
        if flags.ceiling && settings.slides_on_ceilings {
            self.velocity = if rounds.is_rising { slid(self.velocity, normal) } else { self.velocity.with_x(0.0) };
        }
        Some(motion)
    }

    /// Stops the body, and takes back a travel that is no more than recovery.
    fn halt(&mut self, travel: Vec2) {
        if wide(travel.length()) <= wide(self.settings.margin) + EPSILON {
            self.footing.centre -= travel;
        }
        self.velocity = Vec2::ZERO;
    }

    /// The travel down to it, and the hit there.
    fn ground_below(&mut self, ground: Ground) -> Option<(Vec2, Hit<'a>)> {
        let Settings { snap_length, margin, floor_limit, .. } = *self.settings;
        let moved = self.mover.test(self.footing.centre, Vec2::new(0.0, snap_length.max(margin)));
        let hit @ Hit { normal, .. } = moved.hit?;
        let is_wall = || angle(normal, -UP) > floor_limit;
        (angle(normal, UP) <= floor_limit || (ground == Ground::FloorsAndWalls && is_wall()))
            .then_some((moved.travel, hit))
    }

    fn snap(&mut self, ground: Ground) {
        let Some((travel, hit)) = self.ground_below(ground) else { return };
        self.footing.flags.floor = true;
        self.footing.floor_normal = hit.normal;
        self.footing.platform = hit.shape.platform_index();
        if travel.length() > self.settings.margin {
            self.footing.centre.y += travel.y;
        }
    }

    fn float(&mut self, mut motion: Vec2) {
        for round in 0..self.settings.max_slides {
            let moved = self.mover.test(self.footing.centre, motion);
            self.commit(&moved);
            let Some(Hit { normal, .. }) = moved.hit else { break };
            if is_tiny(moved.rest)
                || self.settings.head_on_limit.is_some_and(|it| angle(normal, -unit(self.velocity)) < it)
            {
                break;
            }
            let along = slid(moved.rest, normal);
            motion = if round == 0 { unit(along) * (motion.length() - moved.travel.length()) } else { along };
            if motion.dot(self.velocity) <= 0.0 || is_tiny(motion) {
                break;
            }
        }
    }
}
