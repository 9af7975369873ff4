//! The least change to the player's speeds that gets it to something.

use super::attempt::Aim;
use super::closest::Closest;
use super::course::{Course, ReachError};
use super::field::Distances;
use super::graph::{Foothold, Graph};
use super::pilot::Pilot;
use super::places::Place;
use super::result::{Reach, Spot, run_of};
use super::search::{Quest, Search};
use super::stage::{Stage, gap};
use crate::collision::ObjectRole;
use crate::geometry::Rect;
use crate::limits;
use crate::progress::Progress;
use crate::sim::{Physics, Run};

/// The greatest multiple of a speed that is tried.
pub(super) const MOST_RAISED: f64 = 2.0;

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
    /// The first ledge on that way that cannot be reached now. `None` if there is none before the place itself.
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    pub area: Rect,
    /// At today's speeds.
    pub closest: Closest,
}

/// Where a trial first leaves what is reached now.
#[derive(Clone, Copy)]
struct Crossing {
    take_off: Rect,
    to: Option<Place>,
}

struct Trials<'a> {
    reach: &'a Reach,
    quest: Quest<'a>,
    progress: &'a Progress,
}

impl Tweak {
    /// `None` if neither speed gets there when raised as far as is tried.
    pub(super) fn least(
        reach: &Reach,
        Spot(place): Spot,
        distances: &Distances,
        progress: &Progress,
    ) -> Result<Option<Self>, ReachError> {
        let stage = &reach.stage;
        let trials = Trials { reach, quest: Quest { place, distances }, progress };
        let mut most = MOST_RAISED;
        let mut found = Vec::new();
        for speed in [Speed::JumpSpeed, Speed::RunSpeed] {
            let now = *speed.of(&mut stage.physics.clone());
            if let Some((value, crossing)) =
                trials.bisect(speed, now, (now * most).min(*limits::SPEED.end()).floor())?
            {
                most = (value - 1.0) / now;
                found.push((speed, value, crossing));
            }
        }
        // A trial sets out from where the old speeds got to, which the new ones may not do in just the same way.
        for (speed, least, crossing) in found.into_iter().rev() {
            for value in [least, least + 1.0, (least * 1.02 + 2.0).ceil()] {
                if let Some(proof) = trials.prove(speed, value)? {
                    return Ok(Some(Self { speed, value, proof, obstacle: trials.obstacle(crossing) }));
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

    fn obstacle(&self, Crossing { take_off, to }: Crossing) -> Option<Obstacle> {
        let Reach { stage, graph, .. } = self.reach;
        let ledge = stage.places.aim_of(to?).map_or(to?..to? + 1, |aim| stage.places.aims[aim].clone());
        let aim = Aim::new(stage, ledge.filter(|&place| !graph.is_reached(place)).collect());
        let closest = Closest::setting_out(self.reach, &aim, |body| gap(body, take_off))?;
        Some(Obstacle { area: aim.area(), closest })
    }

    /// `None` unless this speed gets there.
    fn try_out(&self, speed: Speed, value: f64) -> Result<Option<Crossing>, ReachError> {
        let stage = self.stage(speed, value)?;
        let known = &self.reach.graph;
        let graph = match self.has_only_jumps() {
            true => self.search(&stage, |search| search.go_on_from(known))?,
            false => self.search(&stage, |search| search.set_out())?,
        };
        let Some(arrival) = &graph.arrivals[self.quest.place as usize] else { return Ok(None) };
        let way: Vec<_> = graph.legs(&arrival.leg).map(|leg| &graph.footholds[leg.from as usize]).collect();
        let new_under =
            |foothold: &Foothold| stage.places.of_footing(foothold.footing).find(|&it| !known.is_reached(it));
        let first_new = way.iter().rposition(|foothold| new_under(foothold).is_some());
        let before = way[first_new.map_or(0, |new| new + 1)..].iter().find(|foothold| foothold.footing.is_firm());
        let take_off = before.map_or(&stage.start, |foothold| &foothold.state).bounds();
        Ok(Some(Crossing { take_off, to: first_new.and_then(|new| new_under(way[new])) }))
    }

    /// Then every new place is one flight from an old one, and what is known need not be searched again.
    fn has_only_jumps(&self) -> bool {
        let Course { terrain, physics, .. } = &self.reach.course;
        let has_spring = terrain.triggers().list().iter().any(|trigger| trigger.role == ObjectRole::Spring);
        physics.feel.extra_moves() == 0 && terrain.platforms().is_empty() && !has_spring
    }

    fn bisect(&self, speed: Speed, now: f64, most: f64) -> Result<Option<(f64, Crossing)>, ReachError> {
        let mut fails = now.floor();
        let mut works = None;
        // Most levels are broken by a little, so small changes are tried first.
        let mut next = (now * 1.08).ceil().min(most);
        while next > fails {
            match self.try_out(speed, next)? {
                Some(crossing) => works = Some((next, crossing)),
                None => fails = next,
            }
            next = works.map_or((now + 3.5 * (fails - now)).min(most), |(works, _)| fails.midpoint(works)).floor();
        }
        Ok(works)
    }

    fn prove(&self, speed: Speed, value: f64) -> Result<Option<Run>, ReachError> {
        let stage = self.stage(speed, value)?;
        let route = self.search(&stage, |search| search.set_out())?.route_to(self.quest.place);
        let route = route.map(|route| Pilot::new(&stage).cut_at(route, self.quest.place));
        Ok(route.map(|route| run_of(&route, self.reach.course.start, &stage.physics)))
    }
}
