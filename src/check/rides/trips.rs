//! The runs that a platform is tried with. Like every probe, each holds only what keys can.

use glam::DVec2;

use crate::character::{is_in_hazard, push_out};
use crate::check::bodies::{is_free, player_run};
use crate::check::connected::{Connected, fall_speed};
use crate::check::finding::Manner;
use crate::collision::{Interval, Motion, Terrain};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Hull, Path, Rect, first_impact};
use crate::sim::{Hold, Physics, Run};
use crate::solver::{Cost, Pose, Tolerance};

/// Seconds that a trip lasts, at least.
const SECONDS: f64 = 1.0;

/// Seconds of one that has to begin at time 0, at most.
const LONGEST: f64 = 20.0;

/// The turns of a platform's path at which trips are aimed, at most.
const MOST_TURNS: usize = 10;

/// Seconds by which a trip begins before a turn. The first suits a step across, and the others a ride into it.
const LEADS: [f64; 3] = [0.04, 0.3, 0.7];

/// Seconds in which the player gets to a platform's end, or the platform to the player.
const APPROACH: f64 = 0.25;

/// The share of its run speed at which a player that is setting off meets a join. A slow body is the easiest to catch.
const CREEP: f64 = 0.1;

/// Steps for which a rider stands before it jumps.
const PAUSE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::check) enum Density {
    Check,
    /// A fix can move a fault between the check's phases.
    Proof,
}

pub(super) struct Trip {
    pub manner: Manner,
    pub run: Run,
}

pub(super) struct Trips<'a> {
    pub terrain: &'a Terrain,
    pub connected: &'a Connected,
    pub physics: &'a Physics,
    pub tolerance: Tolerance,
    /// The platform's place among the level's.
    pub index: usize,
}

impl Trips<'_> {
    fn turns(&self) -> Vec<f64> {
        self.terrain.platforms().list()[self.index].turns()
    }

    pub fn at_many_phases(&self, density: Density, cost: Cost) -> Vec<Trip> {
        let turns = self.turns();
        let period = turns[turns.len() - 1];
        let count = cost.choose(8_u32, 4) * if density == Density::Proof { 3 } else { 1 };
        let even = (0..count).map(|phase| period * f64::from(phase) / f64::from(count));
        let aimed = turns[1..].iter().step_by(turns.len().div_ceil(MOST_TURNS));
        let leads = &LEADS[..cost.choose(3, 2)];
        let before_turns = aimed.flat_map(|turn| leads.iter().map(move |lead| (turn - lead).rem_euclid(period)));
        let mut steps: Vec<_> =
            even.chain(before_turns).map(|seconds| (seconds * self.physics.hz).min(1e12) as usize).collect();
        steps.sort_unstable();
        steps.dedup();
        steps.into_iter().flat_map(|step| self.at(step, SECONDS)).collect()
    }

    /// For an engine that cannot begin later. The trips last for a whole round instead.
    pub fn at_time_zero(&self) -> Vec<Trip> {
        self.at(0, (self.turns().pop().unwrap_or(0.0) + SECONDS).min(LONGEST))
    }

    fn at(&self, step: usize, seconds: f64) -> Vec<Trip> {
        let phase =
            Phase { trips: self, hull: self.physics.spec().hull(), step, steps: (seconds * self.physics.hz) as usize };
        let mut all = Vec::new();
        if !self.physics.is_top_down() {
            all.extend(phase.standing().into_iter().chain(phase.jumping()).chain(phase.landing()));
            let velocities = [-1.0, 1.0, -CREEP, CREEP].map(|share| share * self.physics.run_speed);
            all.extend(velocities.into_iter().flat_map(|vx| [phase.walking_off(vx), phase.walking_on(vx)]).flatten());
        }
        all.extend(phase.in_its_way());
        all
    }
}

/// The trips that begin at one step of the platform's.
struct Phase<'a> {
    trips: &'a Trips<'a>,
    hull: Hull,
    step: usize,
    steps: usize,
}

impl Phase<'_> {
    fn down(&self) -> DVec2 {
        DVec2::Y * self.trips.physics.gravity.signum()
    }

    /// From the trip's start until some seconds later.
    fn motion(&self, seconds: f64) -> Motion {
        let Trips { terrain, physics, tolerance, index, .. } = *self.trips;
        let from = Interval::of_step(self.step, physics.hz).from;
        tolerance.platforms(terrain, Interval { from, to: from + seconds }).motion(index)
    }

    /// With its middle at `x`, on a platform that is at `place`.
    fn on_top(&self, place: Rect, x: f64) -> DVec2 {
        let size = self.hull.size();
        let y = if self.down().y > 0.0 { place.y - size.y } else { place.max().y };
        DVec2::new(x - size.x / 2.0, y) - self.down() * self.trips.tolerance.skin
    }

    /// On the level's own floor within `distance` below.
    fn on_floor(&self, from: DVec2, distance: f64) -> Option<DVec2> {
        let floor = first_impact(self.trips.terrain, &Path::exact(&self.hull, from, self.down() * distance))?;
        (floor.normal == -self.down()).then(|| floor.position - self.down() * self.trips.tolerance.skin)
    }

    fn trip(&self, manner: Manner, start: Pose, more: Option<Hold>) -> Option<Trip> {
        let Trips { terrain, connected, physics, tolerance, .. } = *self.trips;
        let body = self.hull.bounds(start.position);
        let now = tolerance.platforms(terrain, Interval::instant(Interval::of_step(self.step, physics.hz).from));
        let is_in = |platform: Motion| !platform.one_way && platform.depth(&self.hull, start.position) > NOTICEABLE;
        let map = terrain.bounds();
        let is_in_sky = (map.x..=map.max().x).contains(&body.centre().x)
            && !map.contains(body.centre())
            && (map.centre() - body.centre()).y * physics.gravity > 0.0;
        let can_start = is_free(terrain, &self.hull, start.position)
            && !now.near(body).any(is_in)
            && !is_in_hazard(terrain, body)
            && (is_in_sky || (map.contains(body.centre()) && connected.holds(terrain, body.centre())));
        let vy = physics.is_top_down().then_some(0.0);
        let keys = Hold { vx: Some(start.velocity.x), vy, ..Hold::during(0..self.steps) };
        let run = || player_run(physics, start, [keys].into_iter().chain(more).collect(), self.steps);
        // A platform that is faster than the player runs still pushes it at its own speed.
        let freed =
            |run: Run| Run { max_velocity: run.max_velocity.map(|it| it.with_x(*crate::limits::SPEED.end())), ..run };
        can_start.then(|| Trip { manner, run: Run { first_step: Some(self.step), ..freed(run()) } })
    }

    fn at_rest(&self) -> Pose {
        let place = self.motion(0.0).from;
        Pose::new(self.on_top(place, place.centre().x), DVec2::ZERO)
    }

    fn standing(&self) -> Option<Trip> {
        self.trip(Manner::Standing, self.at_rest(), None)
    }

    fn jumping(&self) -> Option<Trip> {
        let jump = Hold { vy: Some(-self.down().y * self.trips.physics.jump_speed), ..Hold::during(PAUSE..PAUSE + 1) };
        self.trip(Manner::Jumping, self.at_rest(), Some(jump))
    }

    /// As fast as the room above lets the player fall.
    fn landing(&self) -> Option<Trip> {
        let Trips { terrain, physics, .. } = *self.trips;
        // The share of a step differs from phase to phase, and with it the depth of the landing.
        let seconds = (2.0 + (self.step as f64 * 0.618).fract()) * physics.dt();
        let place = self.motion(seconds).to;
        let end = self.on_top(place, place.centre().x);
        let feet = self.hull.bounds(end).centre() + self.down() * self.hull.size() / 2.0;
        let speed = fall_speed(terrain, physics, feet) - physics.gravity.abs() * (seconds + physics.dt());
        let velocity = self.down() * speed.max(0.0);
        self.trip(Manner::Landing, Pose::new(end - velocity * seconds, velocity), None).filter(|_| speed > 0.0)
    }

    fn walking_off(&self, vx: f64) -> Option<Trip> {
        let place = self.motion(0.0).from;
        let x = place.centre().x + vx.signum() * ((place.w - self.hull.size().x) / 2.0 - vx.abs() * APPROACH).max(0.0);
        self.trip(Manner::WalkingOff, Pose::new(self.on_top(place, x), DVec2::X * vx), None)
    }

    /// From ground that is level with the platform or a step above it.
    fn walking_on(&self, vx: f64) -> Option<Trip> {
        let terrain = self.trips.terrain;
        let side = -vx.signum();
        let place = self.motion(APPROACH / 4.0).to;
        let stride = vx.abs() * APPROACH / 4.0;
        let level = self.on_top(place, place.centre().x + side * ((place.w + self.hull.size().x) / 2.0 + stride));
        let tile = terrain.tile().y;
        let start = self.on_floor(level - self.down() * tile, 1.25 * tile)?;
        self.trip(Manner::WalkingOn, Pose::new(start, DVec2::X * vx), None)
    }

    /// Just ahead of where each leading side will soon be, or as near that as the level leaves room. A lift is also tried
    /// at both its ends, where a body on a ledge may lean into its shaft.
    fn in_its_way(&self) -> Vec<Trip> {
        let Trips { terrain, physics, tolerance, .. } = *self.trips;
        let soon = self.motion(APPROACH);
        let size = self.hull.size();
        let ahead = |(axis, aside): (usize, f64)| {
            let way = DVec2::AXES[axis] * Some(soon.shift()[axis]).filter(|&shift| shift != 0.0)?.signum();
            let wanted = soon.to.centre() - size / 2.0 + way * (soon.to.size() + size) / 2.0;
            let wanted = wanted + DVec2::X * aside;
            let free = push_out(terrain, &self.hull, wanted, |_, _, _| {});
            let free = free + (free - wanted).normalize_or_zero() * tolerance.skin;
            let start = if physics.is_top_down() { free } else { self.on_floor(free, (soon.to.h + size.y) / 2.0)? };
            self.trip(Manner::InItsWay, Pose::new(start, DVec2::ZERO), None)
        };
        let leaning =
            [-1.0, 1.0].map(|out| soon.to.w / 2.0 + out * size.x / 4.0).into_iter().flat_map(|x| [(1, -x), (1, x)]);
        [(0, 0.0), (1, 0.0)].into_iter().chain(leaning).filter(|_| !soon.one_way).filter_map(ahead).collect()
    }
}
