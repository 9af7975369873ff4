//! Riding each moving platform, and getting on and off it, at many phases of its trip.

mod cost;
mod outside;
mod trips;

use rayon::prelude::*;

pub(super) use self::outside::{Knowledge, play as play_outside};
pub(super) use self::trips::Density;
use self::trips::{Trip, Trips};
use super::connected::Connected;
use super::finding::{Evidence, Manner, Ride};
use super::outside::{Stage, Take};
use super::toll::Toll;
use super::{EngineError, Finding, Subject};
use crate::collision::{Platform, Terrain};
use crate::geometry::{Face, Rect};
use crate::referee::{Cause, Fault};
use crate::sim::{Run, Runner};
use crate::solver::{Cost, Simulator};

/// Seconds that a witness goes on for after its fault, to show what comes of it.
const SHOWN_AFTER: f64 = 0.4;

/// A finding's score if it shows in every trip, which is that of a seam on a floor that is always walked.
const SCORE: f64 = 10.0;

const MAKE_ROOM: &str = "Leave it room there, or have the game kill a player that is caught.";

/// A subject with its platforms, and whatever plays runs on it.
pub(super) struct Rides<'a> {
    subject: &'a Subject,
    connected: &'a Connected,
    terrain: Terrain,
    simulator: Simulator,
    /// Somebody else's engine, and what it knows of platforms.
    outside: Option<(&'a Stage<'a>, Knowledge)>,
}

impl<'a> Rides<'a> {
    pub fn new(subject: &'a Subject, connected: &'a Connected, outside: Option<(&'a Stage<'a>, Knowledge)>) -> Self {
        let terrain = subject.whole_terrain();
        Self { subject, connected, simulator: subject.physics.simulator(&terrain), terrain, outside }
    }

    /// The findings of the platforms at these places among the level's.
    pub fn of_each(&self, platforms: &[usize]) -> Result<Vec<Finding>, EngineError> {
        let Self { subject, connected, ref terrain, ref simulator, outside } = *self;
        let found: Result<Vec<_>, _> = if outside.is_some() {
            platforms.iter().map(|&index| self.of(index, Density::Check)).collect()
        } else {
            // An outside engine is for one thread, and so is whatever could hold one.
            let own =
                || Rides { subject, connected, terrain: terrain.clone(), simulator: simulator.clone(), outside: None };
            platforms.par_iter().map(|&index| own().of(index, Density::Check)).collect()
        };
        Ok(found?.concat())
    }

    /// One for each kind and cause, with the witness that costs the player most.
    pub fn of(&self, index: usize, density: Density) -> Result<Vec<Finding>, EngineError> {
        let trips = self.trips(index, density);
        let mut worst: Vec<Seen> = Vec::new();
        for trip in &trips {
            let Some(take) = self.play(&trip.run)? else { continue };
            let mut own: Vec<_> = take.faults.iter().filter(|fault| fault.platform == Some(index as u32)).collect();
            own.sort_by_key(|fault| (fault.kind, fault.cause, fault.step));
            for alike in own.chunk_by(|a, b| (a.kind, a.cause) == (b.kind, b.cause)) {
                let (toll, pixels) = cost::of(&self.terrain, &trip.run, &take, alike);
                // A witness stops at its fault, and being left behind is seen only as it adds up.
                let is_gradual = alike[0].cause == Some(Cause::NotCarried);
                let last_shown = alike[0].step + if is_gradual { (SHOWN_AFTER * trip.run.hz) as usize } else { 0 };
                let fault = *alike[alike.partition_point(|fault| fault.step <= last_shown) - 1];
                let follows_another = take.faults[0] != *alike[0];
                let seen = Seen { trip, fault, follows_another, toll, pixels, manners: vec![trip.manner] };
                match worst
                    .iter_mut()
                    .find(|known| (known.fault.kind, known.fault.cause) == (seen.fault.kind, seen.fault.cause))
                {
                    Some(known) => known.take_in(seen),
                    None => worst.push(seen),
                }
            }
        }
        Ok(worst.iter().map(|seen| seen.finding(&self.subject.platforms.list()[index], &trips)).collect())
    }

    fn trips(&self, index: usize, density: Density) -> Vec<Trip> {
        let physics = &self.subject.physics;
        let (tolerance, cost, knowledge) = match self.outside {
            Some((stage, knowledge)) => (stage.habits.tolerance(physics.spec().size), Cost::Heavy, knowledge),
            None => (self.simulator.tolerance(), physics.solver.cost, Knowledge::AnyStep),
        };
        let falls_through = self.outside.is_some_and(|(stage, _)| stage.habits.falls_through_one_ways);
        if falls_through && self.subject.platforms.list()[index].one_way {
            return Vec::new();
        }
        let terrain = if self.outside.is_some() { &self.terrain } else { self.simulator.terrain() };
        let trips = Trips { terrain, connected: self.connected, physics, tolerance, index };
        let all = match knowledge {
            Knowledge::Nothing => Vec::new(),
            Knowledge::FromStart => trips.at_time_zero(),
            Knowledge::AnyStep => trips.at_many_phases(density, cost),
        };
        let Some((stage, _)) = self.outside else { return all };
        all.into_iter().filter_map(|trip| Some(Trip { run: stage.admit(trip.run)?, ..trip })).collect()
    }

    /// `None` if the body cannot start there.
    fn play(&self, run: &Run) -> Result<Option<Take>, EngineError> {
        if let Some((stage, _)) = self.outside {
            return outside::play(stage, &self.terrain, run).map(Some);
        }
        let Ok(mut runner) = Runner::new(&self.simulator, run) else { return Ok(None) };
        Ok(Some(Take { steps: runner.by_ref().collect(), faults: runner.faults, after: Vec::new() }))
    }
}

/// One kind and cause, in the trip where it is worst.
struct Seen<'a> {
    trip: &'a Trip,
    fault: Fault,
    /// Whether the trip had a fault of some other sort first.
    follows_another: bool,
    toll: Toll,
    pixels: f64,
    /// Of each trip that showed it.
    manners: Vec<Manner>,
}

impl Seen<'_> {
    /// Among those that are as severe, a trip that shows it first wins, and then the plainest manner.
    fn take_in(&mut self, other: Self) {
        let rank = |seen: &Self| (seen.toll.severity, seen.follows_another, seen.trip.manner, -seen.pixels.round());
        let manners = [&self.manners[..], &other.manners[..]].concat();
        if rank(&other) < rank(self) {
            *self = other;
        }
        self.manners = manners;
    }

    fn finding(&self, platform: &Platform, trips: &[Trip]) -> Finding {
        let Self { trip: Trip { manner, run }, fault, toll, .. } = *self;
        let faulty = self.manners.iter().filter(|seen| *seen == manner).count();
        let tried = trips.iter().filter(|trip| trip.manner == *manner).count();
        let witness = Run { steps: run.steps.min(fault.step + 1 + (SHOWN_AFTER * run.hz) as usize), ..run.clone() };
        let [left, right, ..] = platform.home().corners();
        let place = platform.travel().union(&Rect::new(fault.at, Default::default()));
        Finding {
            cause: fault.cause,
            at: fault.at,
            toll,
            remark: matches!(fault.cause, Some(Cause::Squeezed | Cause::Crushed)).then(|| MAKE_ROOM.into()),
            score: SCORE * self.manners.len() as f64 / trips.len() as f64,
            evidence: Some(Box::new(Evidence { witness, step: fault.step, probe: None })),
            ride: Some(Box::new(Ride { platform: platform.clone(), manner: *manner, faulty, tried })),
            ..Finding::flaw(fault.kind, Face::new(left, right), place, 0.0)
        }
    }
}
