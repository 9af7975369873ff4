//! The search. It tries footholds at the coarse grain, the cheapest first. A while after each, it looks again: whatever
//! is in range of it and has still not been reached gets a fine attempt. So a tight jump is found before the long way
//! round is.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::attempt::{Aim, Attempts, Effort, End, Success};
use super::course::{MOST_FOOTHOLDS, ReachError};
use super::earlier::Earlier;
use super::field::Distances;
use super::flights::{Flights, Merging};
use super::graph::{Foothold, Graph, Id, Onward};
use super::pilot::{Node, Pilot};
use super::places::Place;
use super::route::Route;
use super::stage::Stage;
use crate::progress::Progress;

const USUAL: Effort = Effort([4_000, 12_000]);
const BRIEF: Effort = Effort([1_200, 2_000]);

/// A quicker way to a goal is looked for if it would save one step in this many.
const WORTH_SAVING: u32 = 16;

/// Seconds' worth of footholds that are looked at again together.
const BATCH: f64 = 0.3;

/// The one place that a search is for. It tries the footholds nearest to that first, and ends on getting there.
#[derive(Clone, Copy)]
pub struct Quest<'a> {
    pub place: Place,
    pub distances: &'a Distances,
}

pub struct Search<'a> {
    pub pilot: Pilot<'a>,
    pub graph: Graph,
    pub earlier: Option<Earlier<'a>>,
    pub quest: Option<Quest<'a>>,
    /// For each place, whether it is taken as explored, so that no foothold on it is tried. It may be empty.
    settled: Vec<bool>,
    /// For each aim, whether it took an attempt, and so may not have been reached in every stride.
    was_hard: Vec<bool>,
    effort: Effort,
    progress: &'a Progress,
    pub attempts: Attempts,
    flights: Flights,
    queue: BinaryHeap<Reverse<(u32, Id)>>,
    /// The footholds to look at again, by when.
    reviews: BTreeMap<u32, Vec<Id>>,
}

impl<'a> Search<'a> {
    pub fn new(stage: &'a Stage, progress: &'a Progress) -> Self {
        Self {
            pilot: Pilot::new(stage),
            graph: Graph::new(&stage.places),
            earlier: None,
            quest: None,
            settled: Vec::new(),
            was_hard: vec![false; stage.places.aims.len()],
            effort: USUAL,
            progress,
            attempts: Attempts::default(),
            flights: Flights::default(),
            queue: BinaryHeap::new(),
            reviews: BTreeMap::new(),
        }
    }

    pub fn set_out(&mut self) {
        let start = self.pilot.start();
        self.arrive(None, start, Route::default());
    }

    /// Sets out from all that a search with other speeds has reached, and looks only for what lies beyond.
    pub fn go_on_from(&mut self, graph: &Graph) {
        // Most such searches fail, and a jump that takes more finding would be of no use to a player.
        self.effort = BRIEF;
        self.graph.arrivals.clone_from(&graph.arrivals);
        self.settled = graph.arrivals.iter().map(Option::is_some).collect();
        let bare =
            |it: &Foothold| Foothold { state: it.state.clone(), came: None, onward: Some(Onward::default()), ..*it };
        self.graph.footholds = graph.footholds.iter().map(bare).collect();
        (0..graph.footholds.len() as Id).for_each(|id| self.look_again_later(id));
    }

    fn arrive(&mut self, from: Option<Id>, node: Node, route: Route) {
        let new = self.graph.arrive(self.pilot.stage, from, node, || route);
        new.into_iter().for_each(|id| self.enqueue(id));
    }

    fn priority(&self, id: Id) -> u32 {
        let foothold = &self.graph.footholds[id as usize];
        let Some(Quest { distances, .. }) = self.quest else { return foothold.cost };
        let Stage { physics, simulator, .. } = self.pilot.stage;
        let per_cell = simulator.terrain().tile().x / (physics.run_speed * physics.dt()).max(0.1);
        distances
            .from(foothold.state.bounds().centre())
            .map_or(u32::MAX / 2, |cells| (f64::from(cells) * per_cell) as u32)
    }

    fn enqueue(&mut self, id: Id) {
        let mut places = self.pilot.stage.places.of_footing(self.graph.footholds[id as usize].footing).peekable();
        let is_settled = |place: Place| self.settled.get(place as usize) == Some(&true);
        if places.peek().is_none() || !places.all(is_settled) {
            self.queue.push(Reverse((self.priority(id), id)));
        }
    }

    /// Once a plain jump from it would have landed.
    fn look_again_later(&mut self, id: Id) {
        let stage = self.pilot.stage;
        let batch = stage.steps_in(BATCH);
        let delay = stage.steps_in((2.0 * stage.physics.time_to_apex()).clamp(0.3, 1.5));
        // After an edit only the picture is wanted, to which a short cut makes no difference.
        let due = if self.earlier.is_some() {
            u32::MAX
        } else {
            self.priority(id).saturating_add(delay) / batch * batch + batch
        };
        self.reviews.entry(due).or_default().push(id);
    }

    pub fn stop_if_cancelled(&self) -> Result<(), ReachError> {
        if self.progress.is_cancelled() { Err(ReachError::Cancelled) } else { Ok(()) }
    }

    /// Until there is nothing left to try.
    pub fn run(&mut self) -> Result<(), ReachError> {
        while !self.quest.is_some_and(|quest| self.graph.is_reached(quest.place)) {
            self.stop_if_cancelled()?;
            let next = self.queue.peek().map(|&Reverse(next)| next);
            match (next, self.reviews.first_entry()) {
                (_, Some(review)) if next.is_none_or(|(priority, _)| *review.key() < priority) => {
                    let footholds = review.remove();
                    self.review(&footholds)?;
                }
                (Some((_, id)), _) => {
                    self.queue.pop();
                    if self.graph.footholds[id as usize].onward.is_none() {
                        self.try_out(id)?;
                    }
                }
                (None, _) => break,
            }
        }
        Ok(())
    }

    /// Tries some footholds again without the usual savings, and then whatever that finds.
    pub fn go_over(&mut self, footholds: impl IntoIterator<Item = Id>) -> Result<(), ReachError> {
        for id in footholds {
            self.stop_if_cancelled()?;
            self.fly(id, Merging::WithinFloor)?;
        }
        self.attempts.start_afresh();
        self.run()
    }

    /// Tries for every ledge in the strides that it has not been reached in, if the player has any.
    pub fn look_in_every_stride(&mut self) -> Result<(), ReachError> {
        if self.graph.strides.iter().fold(0, |all, strides| all | strides).count_ones() > 1 {
            self.was_hard.fill(true);
            self.review(&Vec::from_iter(0..self.graph.footholds.len() as Id))?;
        }
        self.run()
    }

    pub fn is_thorough(&self, id: Id) -> bool {
        self.graph.footholds[id as usize].onward.as_ref().is_some_and(|onward| onward.is_thorough)
    }

    fn try_out(&mut self, id: Id) -> Result<(), ReachError> {
        let foothold = &self.graph.footholds[id as usize];
        let places = self.pilot.stage.places.of_footing(foothold.footing);
        let is_first =
            |&place: &Place| self.graph.arrivals[place as usize].as_ref().is_some_and(|it| it.leg.from == id);
        self.progress.advance(places.filter(is_first).count());
        self.look_again_later(id);
        let foothold = &self.graph.footholds[id as usize];
        match self.earlier.as_ref().and_then(|earlier| Some((earlier.graph, earlier.onward(foothold)?))) {
            Some((graph, onward)) => self.take_over(id, graph, onward),
            None => self.fly(id, Merging::All)?,
        }
        Ok(())
    }

    fn fly(&mut self, id: Id, merging: Merging) -> Result<(), ReachError> {
        let mut found = Vec::new();
        self.flights.fly(&mut self.pilot, &mut self.graph, id, merging, &mut found);
        found.into_iter().for_each(|id| self.enqueue(id));
        if self.graph.footholds.len() > MOST_FOOTHOLDS { Err(ReachError::TooManyFootholds) } else { Ok(()) }
    }

    /// The states that it led to are real, but the keys to them are lost.
    fn take_over(&mut self, id: Id, earlier: &Graph, onward: &Onward) {
        let stage = self.pilot.stage;
        let cost = self.graph.footholds[id as usize].cost + 1;
        let mut links = Vec::with_capacity(onward.links.len());
        for old in onward.links.iter().map(|&old| &earlier.footholds[old as usize]) {
            if !self.graph.by_key.contains_key(&old.key) {
                let mut node = Node { cost, ..old.node(stage, &stage.grains.coarse) };
                node.sight.key = old.key;
                self.arrive(Some(id), node, Route::default());
            }
            links.extend(self.graph.by_key.get(&old.key));
        }
        *self.graph.onward(id) = Onward { links, touches: Vec::new(), ..*onward };
        for &old in &onward.touches {
            // Triggers are numbered last, and are the same as before.
            let place = old as usize + self.graph.arrivals.len() - earlier.arrivals.len();
            self.graph.touch(id, place as Place, cost, Route::default);
        }
    }

    fn review(&mut self, footholds: &[Id]) -> Result<(), ReachError> {
        let stage = self.pilot.stage;
        let places = &stage.places;
        let mut seeds = BTreeMap::<usize, Vec<Id>>::new();
        for &id in footholds {
            places.aims_in(stage.envelope.range_of(self.graph.footholds[id as usize].state.bounds()), |aim| {
                let is_open = |place: Place| !self.graph.is_reached(place) || stage.is_goal(place);
                if self.was_hard[aim] || places.aims[aim].clone().any(is_open) {
                    seeds.entry(aim).or_default().push(id);
                }
            });
        }
        for (number, seeds) in seeds {
            self.stop_if_cancelled()?;
            self.was_hard[number] |= self.try_for_first(number, seeds.clone()).is_some();
            if self.earlier.is_none() && self.quest.is_none() {
                while self.try_for_more(number, &seeds).is_some() {}
            }
        }
        Ok(())
    }

    /// At those of an aim's places that have not been reached.
    fn try_for_first(&mut self, number: usize, mut seeds: Vec<Id>) -> Option<Id> {
        let stage = self.pilot.stage;
        let wanted: Vec<_> = stage.places.aims[number].clone().filter(|&place| !self.graph.is_reached(place)).collect();
        let was_missed = |earlier: &&Earlier| wanted.iter().all(|&place| earlier.has_missed(stage.places.name(place)));
        let earlier = self.earlier.as_ref().filter(was_missed);
        let aim = Aim::new(stage, Some(wanted).filter(|wanted| !wanted.is_empty())?);
        if let Some(earlier) = earlier.filter(|earlier| earlier.is_untouched(&aim)) {
            seeds.retain(|&id| !earlier.had(&self.graph.footholds[id as usize]));
        }
        self.attempt(number, &aim, &seeds, self.effort)
    }

    /// At an aim that has been reached: a goal sooner, or a ledge in another stride, on which a later jump may hang.
    fn try_for_more(&mut self, number: usize, seeds: &[Id]) -> Option<Id> {
        let stage = self.pilot.stage;
        let reached: Vec<_> = stage.places.aims[number].clone().filter(|&place| self.graph.is_reached(place)).collect();
        let first = *reached.first()?;
        let mut aim = Aim::new(stage, reached.clone());
        if stage.is_goal(first) {
            let cost = self.graph.arrivals[first as usize].as_ref()?.cost;
            aim.dearest = cost - (cost / WORTH_SAVING).max(1).min(cost);
        } else if self.was_hard[number] && stage.places.is_stood_on(first) {
            aim.known_strides = reached.iter().fold(0, |all, &place| all | self.graph.strides[place as usize]);
        } else {
            return None;
        }
        let is_of_use = |id: &Id| self.graph.footholds[*id as usize].key.stride_bit() & aim.known_strides == 0;
        let seeds: Vec<_> = seeds.iter().copied().filter(is_of_use).collect();
        let from = self.attempt(stage.places.aims.len() + number, &aim, &seeds, BRIEF)?;
        // An arrival that was merged with an earlier one has added nothing.
        let is_new = |&place: &Place| self.graph.strides[place as usize] & !aim.known_strides != 0;
        Some(from).filter(|_| stage.is_goal(first) || reached.iter().any(is_new))
    }

    /// Returns the foothold that it succeeded from.
    pub fn attempt(&mut self, number: usize, aim: &Aim, seeds: &[Id], effort: Effort) -> Option<Id> {
        let Success { leg, cost, end } =
            self.attempts.make(&mut self.pilot, &self.graph, (number, aim), seeds, effort)?;
        let onward = self.graph.onward(leg.from);
        onward.seen = onward.seen.union(&aim.surroundings());
        match end {
            End::Touched(place) => self.graph.touch(leg.from, place, cost, || leg.route),
            End::Landed(node) => self.arrive(Some(leg.from), *node, leg.route),
        }
        Some(leg.from)
    }
}
