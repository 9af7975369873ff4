//! A course made ready to search, and what a state on it amounts to.

use std::sync::Arc;

use glam::DVec2;

use super::course::{Course, ReachError};
use super::envelope::Envelope;
use super::grain::{FINEST, Grain, Grains, Key, is_instant};
use super::places::{Footing, Place, Places};
use crate::character::{Keys, Stance};
use crate::collision::{Interval, ObjectRole, Platform};
use crate::geometry::{Hull, Rect, cell_at};
use crate::movement::Movement;
use crate::sim::Physics;
use crate::solver::{BodyState, Pose, Simulator, Solver};

/// Units within which it matters where a platform is, to a body that can wait for it and to one in flight.
const NEAR_PLATFORM: f64 = 4.5;
const NEAR_IN_FLIGHT: f64 = 1.5;

/// Units of a round trip, at most, over which a platform is told apart as finely as a body is.
const LONGEST_TRIP: f64 = 96.0;

/// A body at a step.
#[derive(Debug)]
pub struct State {
    pub body: BodyState,
    /// Steps since the start, which is the platforms' clock.
    pub step: u32,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { body: self.body.try_clone().expect("a stage's solver is cloneable"), step: self.step }
    }
}

impl State {
    pub fn bounds(&self) -> Rect {
        Rect::new(self.body.pose().position, self.body.hull().size())
    }
}

/// What a state is to a search.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    pub stance: Stance,
    pub footing: Footing,
    pub key: Key,
}

#[derive(Debug)]
pub struct Stage {
    /// The course's, unless its solver cannot be cloned.
    pub physics: Physics,
    pub movement: Movement,
    pub simulator: Simulator,
    pub start: State,
    pub places: Arc<Places>,
    pub grains: Grains,
    pub envelope: Envelope,
    /// Holds all that a player could come back to.
    pub arena: Rect,
    /// Seconds in each platform's round trip; 0 if it stands.
    periods: Vec<f64>,
    /// Pixels in each step of a player that is at full speed at once.
    stride: Option<f64>,
}

impl Stage {
    pub fn new(course: &Course) -> Result<Self, ReachError> {
        Self::among(course, None)
    }

    /// The same with other speeds.
    pub fn tuned(&self, course: &Course) -> Result<Self, ReachError> {
        Self::among(course, Some(self))
    }

    fn among(course: &Course, alike: Option<&Self>) -> Result<Self, ReachError> {
        course.physics.validate()?;
        let solver = if course.physics.solver.cloneable { course.physics.solver } else { Solver::EXACT };
        let physics = Physics { solver, ..course.physics };
        let simulator = alike.map_or_else(|| physics.simulator(&course.terrain), |it| it.simulator.clone());
        let body = simulator.spawn(physics.spec(), Pose::new(course.start, DVec2::ZERO))?;
        let places = match alike {
            Some(alike) => alike.places.clone(),
            None => Arc::new(Places::new(&simulator, body.hull(), physics.gravity)?),
        };
        let grains = Grains::new(&physics, course.terrain.tile());
        let level = course.terrain.bounds().union(&body.hull().bounds(course.start));
        let period = |platform: &Platform| platform.turns().last().copied().unwrap_or(0.0);
        let stride = physics.run_speed * physics.dt();
        Ok(Self {
            movement: physics.movement(),
            envelope: Envelope::new(&simulator, &physics, body.hull(), grains.unit),
            arena: places.areas.iter().fold(level, |all, area| all.union(area)),
            periods: course.terrain.platforms().list().iter().map(period).collect(),
            stride: (is_instant(&physics) && !physics.is_top_down() && stride > FINEST).then_some(stride),
            start: State { body, step: 0 },
            physics,
            simulator,
            places,
            grains,
        })
    }

    pub fn hull(&self) -> &Hull {
        self.start.body.hull()
    }

    pub fn is_goal(&self, place: Place) -> bool {
        let triggers = self.simulator.terrain().triggers().list();
        self.places.trigger(place).is_some_and(|index| triggers[index].role == ObjectRole::Goal)
    }

    pub fn time(&self, state: &State) -> Interval {
        Interval::of_step(state.step as usize, self.physics.hz)
    }

    pub fn steps_in(&self, seconds: f64) -> u32 {
        (seconds * self.physics.hz).ceil() as u32
    }

    pub fn sight(&self, state: &State, grain: &Grain) -> Sight {
        let senses = self.simulator.senses(&state.body, self.time(state));
        let stance =
            state.body.controller().stance(&self.movement, &senses, state.body.pose().velocity, self.physics.dt());
        let footing = self.footing(state, &stance);
        Sight { key: self.key(state, &stance, footing, grain), stance, footing }
    }

    fn footing(&self, state: &State, stance: &Stance) -> Footing {
        let body = state.bounds();
        let terrain = self.simulator.terrain();
        if self.physics.is_top_down() {
            return self
                .places
                .ground
                .holding(body.centre())
                .map_or(Footing::Perch, |patch| Footing::Ground([patch; 2]));
        }
        let platform = || {
            let tolerance = self.simulator.tolerance();
            let mut feeler = tolerance.feeler(self.hull(), body.min(), self.physics.gravity);
            feeler.motion += DVec2::Y * FINEST.copysign(self.physics.gravity);
            let under = tolerance.platforms(terrain, self.time(state)).under(&feeler)?;
            Some(Footing::Platform(self.places.of_platform(under.index)))
        };
        let spring = || {
            let is_spring = |&index: &usize| terrain.triggers().list()[index].role == ObjectRole::Spring;
            let index = terrain.triggers().indices_touched_by(body.grown(FINEST)).filter(is_spring).min()?;
            Some(Footing::Spring(self.places.of_trigger(index)))
        };
        match &stance.ground {
            Some(contact) => {
                let ground = self.places.ground.under(self.hull(), contact).map(Footing::Ground);
                ground.or_else(platform).unwrap_or(Footing::Perch)
            }
            None if stance.is_climbing => self.places.ladder_at(body).map_or(Footing::Perch, Footing::Ladder),
            None if stance.launch.is_some() => spring().unwrap_or(Footing::Air),
            None if stance.is_at_wall => Footing::Wall,
            None => Footing::Air,
        }
    }

    fn key(&self, state: &State, stance: &Stance, footing: Footing, grain: &Grain) -> Key {
        let body = state.bounds();
        let mut velocity = stance.velocity;
        let mut place = cell_at(body.min() + grain.position / 2.0, grain.position).to_array();
        let kind = match footing {
            Footing::Air => 0,
            Footing::Wall => 1,
            Footing::Perch => 2,
            Footing::Ground(_) => 3,
            Footing::Ladder(_) => 4,
            Footing::Platform(_) => 5,
            Footing::Spring(_) => 6,
        };
        if let (Footing::Ground(ends), true) = (footing, grain.goes_by_patches) {
            let [first, last] = ends.map(|patch| self.places.areas[patch as usize]);
            place = ((first.centre() + last.centre()) * 4.0).as_ivec2().to_array();
            velocity = if self.physics.is_top_down() { DVec2::ZERO } else { velocity };
        } else if let Footing::Platform(own) = footing
            && let Some(index) = self.places.platform(own)
        {
            let offset = self.simulator.terrain().platforms().offset(index, self.time(state).from);
            place = [cell_at(body.min() - offset, grain.position).x, index as i32];
        }
        if stance.has_footing() {
            velocity.y = 0.0;
        }
        let mut bins = cell_at(velocity + (grain.velocity / 2.0).min(DVec2::splat(1e9)), grain.velocity);
        if grain.velocity.x.is_infinite() && (!stance.is_steered || stance.is_dashing) {
            bins.x = velocity.x.signum() as i32;
        }
        let flags = [
            stance.has_dash,
            stance.is_dashing,
            stance.is_rising,
            stance.is_dropping,
            stance.is_steered,
            stance.coyote > 0.0,
            stance.is_jump_held && stance.can_jump_once_let_go(),
        ];
        let mode =
            flags.into_iter().fold(stance.air_jumps_left.min(15) as u16, |mode, flag| mode << 1 | u16::from(flag));
        let stride = self.stride.filter(|_| grain.position.x > FINEST).map_or(0.0, |stride| {
            let past = body.x + FINEST / 2.0;
            (past - stride * f64::from(cell_at(DVec2::splat(past), DVec2::splat(stride)).x)) / FINEST
        });
        Key {
            place,
            clock: self.clock(state, footing, grain),
            velocity: bins.to_array().map(|bin| bin as i16),
            mode: mode << 3 | kind,
            stride: stride as u16,
        }
    }

    fn moving_near(&self, body: Rect) -> impl Iterator<Item = usize> {
        let passing = self.simulator.terrain().platforms().passing(body.grown(NEAR_PLATFORM * self.grains.unit));
        passing.filter(|&index| self.periods[index] > 0.0)
    }

    /// How far through their trips the platform that it rides and the nearest other are.
    fn clock(&self, state: &State, footing: Footing, grain: &Grain) -> u32 {
        if self.periods.is_empty() {
            return 0;
        }
        let platforms = self.simulator.terrain().platforms();
        let unit = self.grains.unit;
        let seconds = self.time(state).from;
        let body = state.bounds();
        let own = if let Footing::Platform(place) = footing { self.places.platform(place) } else { None };
        let within = unit * if footing.is_firm() { NEAR_PLATFORM } else { NEAR_IN_FLIGHT };
        let distance = |index: usize| gap(platforms.list()[index].home().moved(platforms.offset(index, seconds)), body);
        let others = self.moving_near(body).filter(|&index| Some(index) != own).map(|index| (distance(index), index));
        let nearest = others.filter(|&(distance, _)| distance < within).min_by(|a, b| a.0.total_cmp(&b.0));
        let phase = |index: usize| {
            let period = self.periods[index];
            let size = 1.5 * grain.position.x.max(unit / 16.0);
            let phases = (period * platforms.list()[index].speed).min(LONGEST_TRIP * unit) / size;
            let phase = ((seconds / period).fract() * phases.max(4.0).ceil()) as u32;
            // Spread out, so that two platforms' phases seldom add up alike.
            (phase + 1).wrapping_mul((index as u32).wrapping_mul(0x9e37_79b9) | 1)
        };
        own.into_iter().chain(nearest.map(|(_, index)| index)).map(phase).fold(0, u32::wrapping_add)
    }

    /// Steps for which it may be worth waiting here for a platform; 0 if there is none.
    pub fn patience(&self, state: &State) -> u32 {
        const LONGEST: f64 = 120.0;
        let periods = self.moving_near(state.bounds()).map(|index| self.periods[index]);
        self.steps_in(periods.fold(0.0, f64::max).min(LONGEST))
    }

    /// Replaces `choices` with the keys that make a difference.
    pub fn choices(&self, state: &State, sight: &Sight, choices: &mut Vec<Keys>) {
        const WAYS: [Keys; 3] = [Keys::RIGHT, Keys::LEFT, Keys::NONE];
        let stance = &sight.stance;
        let steered = if stance.is_dashing { &WAYS[2..] } else { &WAYS[..] };
        choices.clear();
        let mut add = |ways: &[Keys], with: Keys| choices.extend(ways.iter().map(|&way| way | with));
        let is_top_down = self.physics.is_top_down();
        if stance.is_rising {
            add(steered, Keys::JUMP);
        }
        let is_at_rest = sight.footing.is_firm() && !stance.is_dashing && !stance.is_jump_held;
        let is_idle = is_at_rest && stance.launch.is_none() && self.patience(state) == 0;
        add(if is_idle { &WAYS[..2] } else { steered }, Keys::NONE);
        if stance.can_jump() && !is_top_down {
            add(&WAYS, Keys::JUMP);
        }
        if is_top_down || stance.is_climbing {
            add(steered, Keys::UP);
            add(steered, Keys::DOWN);
        } else if stance.is_at_ladder {
            add(&[Keys::UP, Keys::DOWN][..1 + usize::from(stance.ground.is_some())], Keys::NONE);
        } else if self.physics.feel.drop_through && stance.ground.is_some_and(|ground| ground.face.one_way) {
            add(&WAYS[2..], Keys::DOWN);
        }
        if stance.has_dash && !stance.is_dash_held {
            add(&WAYS[..2], Keys::DASH);
            add(if is_top_down { &[Keys::UP, Keys::DOWN] } else { &[] }, Keys::DASH);
        }
    }
}

/// Pixels between two rectangles.
pub fn gap(a: Rect, b: Rect) -> f64 {
    a.depths(&b).min(DVec2::ZERO).length()
}
