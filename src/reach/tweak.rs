//! The least change to the player's speeds that gets it to something.

use super::course::{Course, ReachError};
use super::field::Distances;
use super::graph::Graph;
use super::places::Place;
use super::result::{Reach, Spot, run_of};
use super::search::{Quest, Search};
use super::stage::Stage;
use crate::limits;
use crate::progress::Progress;
use crate::sim::{Physics, Run};

/// The greatest multiple of a speed that is tried.
pub const MOST_RAISED: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    JumpSpeed,
    RunSpeed,
}

impl Speed {
    pub fn words(self) -> &'static str {
        match self {
            Self::JumpSpeed => "jump speed",
            Self::RunSpeed => "run speed",
        }
    }

    pub fn of(self, physics: &mut Physics) -> &mut f64 {
        match self {
            Self::JumpSpeed => &mut physics.jump_speed,
            Self::RunSpeed => &mut physics.run_speed,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tweak {
    pub speed: Speed,
    /// A whole number of pixels a second.
    pub value: f64,
    /// From the start to the place, at that speed.
    pub proof: Run,
    /// The first thing on that way that cannot be reached now.
    pub obstacle: Spot,
}

struct Trials<'a> {
    reach: &'a Reach,
    quest: Quest<'a>,
    progress: &'a Progress,
}

impl Tweak {
    /// `None` if the place is walled off, or neither speed gets there when raised as far as is tried.
    pub fn least(reach: &Reach, Spot(place): Spot, progress: &Progress) -> Result<Option<Self>, ReachError> {
        let stage = &reach.stage;
        let area = stage.places.areas[place as usize].grown(0.5);
        let distances = &Distances::new(stage.simulator.terrain(), area);
        if stage.physics.is_top_down() || distances.from(stage.start.bounds().centre()).is_none() {
            return Ok(None);
        }
        let trials = Trials { reach, quest: Quest { place, distances }, progress };
        let mut most = MOST_RAISED;
        let mut found = Vec::new();
        for speed in [Speed::JumpSpeed, Speed::RunSpeed] {
            let now = *speed.of(&mut stage.physics.clone());
            if let Some((value, obstacle)) = trials.bisect(speed, now, (now * most).min(*limits::SPEED.end()).floor())? {
                most = (value - 1.0) / now;
                found.push((speed, value, obstacle));
            }
        }
        // A trial sets out from where the old speeds got to, which the new ones may not do in just the same way.
        for (speed, least, obstacle) in found.into_iter().rev() {
            for value in [least, least + 1.0, (least * 1.02 + 2.0).ceil()] {
                if let Some(proof) = trials.prove(speed, value)? {
                    return Ok(Some(Self { speed, value, proof, obstacle: Spot(obstacle) }));
                }
            }
        }
        Ok(None)
    }
}

impl Trials<'_> {
    fn stage(&self, speed: Speed, value: f64) -> Result<Stage, ReachError> {
        let mut physics = self.reach.course.physics;
        *speed.of(&mut physics) = value.min(*limits::SPEED.end());
        self.reach.stage.tuned(&Course { physics, ..self.reach.course.clone() })
    }

    fn search(&self, stage: &Stage, begin: impl FnOnce(&mut Search)) -> Result<Graph, ReachError> {
        let mut search = Search::new(stage, self.progress);
        search.quest = Some(self.quest);
        begin(&mut search);
        search.run()?;
        Ok(search.graph)
    }

    /// The first obstacle on the way, if this speed gets there.
    fn try_out(&self, speed: Speed, value: f64) -> Result<Option<Place>, ReachError> {
        let stage = self.stage(speed, value)?;
        let known = &self.reach.graph;
        let graph = self.search(&stage, |search| search.go_on_from(known))?;
        let Some(arrival) = &graph.arrivals[self.quest.place as usize] else { return Ok(None) };
        let footings = graph.legs(&arrival.leg).map(|leg| graph.footholds[leg.from as usize].footing);
        let new = footings.flat_map(|footing| stage.places.of_footing(footing)).filter(|&it| !known.is_reached(it));
        Ok(new.last().or(Some(self.quest.place)))
    }

    fn bisect(&self, speed: Speed, now: f64, most: f64) -> Result<Option<(f64, Place)>, ReachError> {
        let mut fails = now.floor();
        let mut works = None;
        // Most levels are broken by a little, so small changes are tried first.
        let mut next = (now * 1.08).ceil().min(most);
        while next > fails {
            match self.try_out(speed, next)? {
                Some(obstacle) => works = Some((next, obstacle)),
                None => fails = next,
            }
            next = works.map_or((now + 3.5 * (fails - now)).min(most), |(works, _)| fails.midpoint(works)).floor();
        }
        Ok(works)
    }

    fn prove(&self, speed: Speed, value: f64) -> Result<Option<Run>, ReachError> {
        let stage = self.stage(speed, value)?;
        let route = self.search(&stage, |search| search.set_out())?.route_to(self.quest.place);
        Ok(route.map(|route| run_of(&route, self.reach.course.start, &stage.physics)))
    }
}
