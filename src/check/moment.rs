//! The step in which a body meets a surface, and the ways in which a player could have come to it.
//!
//! A run-up is worked out backwards, so that it ends in just that place at just that velocity. It holds only what keys
//! can: a speed sideways, or in a top-down game any heading. Gravity does the rest.

use glam::DVec2;

use super::approach::Approach;
use super::bodies::{Bodies, player_run};
use super::site::Site;
use super::take_off;
use crate::collision::Terrain;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Path, first_impact};
use crate::sim::{Hold, Physics, Run, Spike};
use crate::solver::Pose;

/// Steps past the end of a run for which its keys stay held, since a review plays on.
const HELD_ON: usize = 8;

/// Steps of falling in a run-up that drops onto a floor too short to run along.
const DROP_STEPS: usize = 10;

/// Steps between reaching a wall and jumping.
const PAUSE: usize = 4;

/// A pace that shares no period with the usual tiles and speeds.
pub(super) const OFF_BEAT: f64 = 0.93;

#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub approach: Approach,
    pub site: Site,
    /// Before the step.
    pub position: DVec2,
    /// Whether the body is then on the surface.
    pub touches: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Way {
    /// On the surface where a body can stay on it, at this share of the speed. Another pace crosses the earlier seams
    /// at other phases.
    Along {
        pace: f64,
    },
    ThroughAir,
    /// Beside a wall without pressing on it.
    Beside,
}

impl Moment {
    /// The step by itself, with no keys held.
    pub fn alone(&self, terrain: &Terrain, bodies: &Bodies) -> Option<Run> {
        let start = Pose::new(self.position, self.carried(bodies));
        let run = || Run::new(bodies.physics(&self.approach), start, Vec::new(), 1);
        let can_start = bodies.can_start(terrain, &self.approach, self.site, self.position);
        can_start.then(|| Run { spike: self.spike_at(bodies, 0), ..run() })
    }

    /// The step with as many as there is room for of `before` that lead up to it, and `after` that follow.
    pub fn run(&self, terrain: &Terrain, bodies: &Bodies, way: Way, before: usize, after: usize) -> Option<Run> {
        if !bodies.can_start(terrain, &self.approach, self.site, self.position) {
            return None;
        }
        let physics = bodies.physics(&self.approach);
        let mut moves = Rewind::new(self, terrain, bodies, way).take(before).collect::<Vec<_>>();
        moves.reverse();
        let start = match moves.first() {
            Some(first) => Pose::new(first.position, first.velocity - DVec2::Y * (physics.gravity * physics.dt())),
            None => Pose::new(self.position, self.carried(bodies)),
        };
        let spike = self.spike_at(bodies, moves.len());
        let steps = moves.len() + 1 + after;
        if self.approach.bullet {
            return Some(Run { spike, ..Run::new(physics, start, Vec::new(), steps) });
        }
        let velocities = moves.iter().map(|pose| pose.velocity).chain([self.approach.velocity]);
        Some(Run { spike, ..player_run(physics, start, holds(physics, velocities, steps + HELD_ON), steps) })
    }

    /// Another way up to the same part of a wall: a run along the floor below it, and a jump from its foot.
    pub fn jump_from_floor(&self, terrain: &Terrain, bodies: &Bodies, before: usize, after: usize) -> Option<Run> {
        let Self { approach, site, position, .. } = *self;
        let physics = &bodies.player;
        if approach.bullet || approach.spike || site.normal.y != 0.0 || approach.velocity.y * physics.gravity >= 0.0 {
            return None;
        }
        let down = DVec2::Y * physics.gravity.signum();
        let hull = bodies.hull(&approach);
        let floor = first_impact(terrain, &Path::exact(hull, position, down * physics.jump_height()))?;
        let standing = Self {
            approach: Approach { velocity: approach.velocity.with_y(physics.gravity * physics.dt()), ..approach },
            site: Site::on(&floor.face, floor.point(hull)),
            position: floor.position - down * bodies.skin,
            touches: true,
        };
        let rest = PAUSE + (physics.jump_speed / physics.gravity.abs() / physics.dt()) as usize + after;
        let run = standing.run(terrain, bodies, Way::Along { pace: OFF_BEAT }, before, rest)?;
        let take_off = run.steps - rest + PAUSE;
        let jump = Hold { vy: Some(-down.y * physics.jump_speed), ..Hold::during(take_off..take_off + 1) };
        Some(Run { steps: run.steps, ..run.holding(jump) })
    }

    /// Whether the body can have come along the surface. If not, every way is through the air.
    pub fn can_slide(&self, bodies: &Bodies) -> bool {
        let is_beside = bodies.physics(&self.approach).is_top_down() || self.site.normal.y == 0.0;
        self.touches && !self.approach.bullet && (is_beside || self.is_standing(bodies))
    }

    fn is_standing(&self, bodies: &Bodies) -> bool {
        let normal = self.site.normal;
        let is_floor = normal.x == 0.0 && normal.y * bodies.physics(&self.approach).gravity < 0.0;
        is_floor && self.carried(bodies).y.abs() < PARALLEL
    }

    fn spike_at(&self, bodies: &Bodies, step: usize) -> Option<Spike> {
        self.approach.spike.then(|| Spike { step, seconds: bodies.dt(&self.approach) })
    }

    /// The velocity that the body brings to the step, before gravity.
    fn carried(&self, bodies: &Bodies) -> DVec2 {
        let physics = bodies.physics(&self.approach);
        self.approach.velocity - DVec2::Y * (physics.gravity * bodies.dt(&self.approach))
    }
}

/// What the keys do in steps with these velocities. The last is held until `end`.
fn holds(physics: &Physics, velocities: impl Iterator<Item = DVec2>, end: usize) -> Vec<Hold> {
    let mut holds: Vec<Hold> = Vec::new();
    for (step, velocity) in velocities.enumerate() {
        let vy = physics.is_top_down().then_some(velocity.y);
        let hold = Hold { vx: Some(velocity.x), vy, ..Hold::during(step..end) };
        match holds.last_mut() {
            Some(last) if (last.vx, last.vy) == (hold.vx, hold.vy) => continue,
            Some(last) => last.to = step,
            None => {}
        }
        holds.push(hold);
    }
    holds
}

/// Each earlier step in turn, as its start and the velocity that it is given, for as long as the way is open.
struct Rewind<'a> {
    moment: &'a Moment,
    terrain: &'a Terrain,
    bodies: &'a Bodies,
    way: Way,
    /// Where the step that is wanted next must end, and with what speed up or down.
    position: DVec2,
    vy: f64,
}

impl<'a> Rewind<'a> {
    fn new(moment: &'a Moment, terrain: &'a Terrain, bodies: &'a Bodies, way: Way) -> Self {
        let is_open = moment.can_slide(bodies) && !(way == Way::Beside && moment.is_standing(bodies));
        let way = if is_open { way } else { Way::ThroughAir };
        Self { moment, terrain, bodies, way, position: moment.position, vy: moment.carried(bodies).y }
    }

    fn is_on_surface(&self, position: DVec2) -> bool {
        let hull = self.bodies.hull(&self.moment.approach);
        let normal = self.moment.site.normal;
        let press = Path::exact(hull, position, -normal * (self.bodies.skin + 100.0 * NOTICEABLE));
        first_impact(self.terrain, &press).is_some_and(|impact| impact.normal.distance(normal) < PARALLEL)
    }

    /// The velocity that the earlier step is given, and how far that moves the body.
    fn step_back(&mut self, physics: &Physics) -> (DVec2, DVec2) {
        let dt = physics.dt();
        let normal = self.moment.site.normal;
        let free = DVec2::new(self.moment.approach.velocity.x, self.vy);
        let alongside = |velocity: DVec2| velocity - normal * velocity.dot(normal);
        let pace = match self.way {
            Way::ThroughAir => return (free, free * dt),
            Way::Beside => return (alongside(free), alongside(free) * dt),
            Way::Along { pace } => pace,
        };
        let sink = physics.gravity * dt;
        let is_floor = !physics.is_top_down() && normal.y != 0.0;
        let pressing = match () {
            () if physics.is_top_down() => free * pace,
            () => DVec2::new(free.x * pace, if is_floor { sink } else { free.y }),
        };
        let slid = alongside(pressing) * dt;
        if self.is_on_surface(self.position - slid) && self.is_on_surface(self.position) {
            (pressing, slid)
        } else if is_floor {
            self.way = Way::ThroughAir;
            let landing = DVec2::new(free.x, sink * DROP_STEPS as f64);
            (landing, landing * DVec2::new(dt, dt / 2.0))
        } else {
            (alongside(pressing), slid)
        }
    }

    /// Whether a player can be moving up or down at this speed on the way to the moment.
    fn is_possible(&self, physics: &Physics, vy: f64) -> bool {
        let down = physics.gravity.signum();
        let is_capped = physics.max_fall > 0.0;
        // A run has one limit for both ways, so a jump faster than it would lift the cap on the fall that follows.
        let lifts_cap =
            is_capped && physics.max_fall < physics.jump_speed && self.moment.approach.velocity.y * down > 0.0;
        let fastest_rise = if lifts_cap { 0.0 } else { physics.jump_speed };
        let brought = vy * down - physics.gravity.abs() * physics.dt();
        physics.is_top_down() || (-brought <= fastest_rise + PARALLEL && (!is_capped || vy * down <= physics.max_fall))
    }
}

impl Iterator for Rewind<'_> {
    type Item = Pose;

    fn next(&mut self) -> Option<Pose> {
        let Moment { approach, site, .. } = self.moment;
        let physics = self.bodies.physics(approach);
        let (velocity, moved) = self.step_back(physics);
        let start = self.position - moved;
        let path = Path::exact(self.bodies.hull(approach), start, moved);
        let brought = Pose::new(start, velocity - DVec2::Y * (physics.gravity * physics.dt()));
        if !self.is_possible(physics, velocity.y)
            || take_off::in_place_of(self.terrain, self.bodies, approach, brought).is_some()
            || !self.bodies.can_start(self.terrain, approach, *site, start)
            || first_impact(self.terrain, &path).is_some()
        {
            return None;
        }
        self.position = start;
        if !physics.is_top_down() {
            self.vy = velocity.y - physics.gravity * physics.dt();
        }
        Some(Pose::new(start, velocity))
    }
}
