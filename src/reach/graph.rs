//! What a search has found: footholds, each a real state with the keys that lead to it, and the links between them.

use glam::{DVec2, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::grain::{Grain, Key};
use super::pilot::Node;
use super::places::{Footing, Place, Places};
use super::route::Route;
use super::stage::{Sight, Stage, State};
use crate::character::{Keys, Stance};
use crate::geometry::{Rect, cell_at};

pub type Id = u32;

/// Units by which a hold on a wall must be higher than one like it to count.
const LEAST_GAIN: f64 = 0.1;

/// Keys from a foothold.
#[derive(Clone, Debug)]
pub struct Leg {
    pub from: Id,
    pub route: Route,
}

/// Where flights begin and end.
#[derive(Clone, Debug)]
pub struct Foothold {
    pub key: Key,
    pub state: State,
    pub stance: Stance,
    pub footing: Footing,
    pub keys: Keys,
    pub cost: u32,
    /// `None` for the start.
    pub came: Option<Leg>,
    /// `None` until it has been tried.
    pub onward: Option<Onward>,
}

/// What a foothold leads to.
#[derive(Clone, Debug, Default)]
pub struct Onward {
    pub links: Vec<Id>,
    /// Goals and pickups.
    pub touches: Vec<Place>,
    pub can_die: bool,
    /// Whether it has been tried with no flight merged with those of other floors.
    pub is_thorough: bool,
    /// Holds all that this depends on.
    pub seen: Rect,
}

/// The cheapest way to a place.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub cost: u32,
    pub leg: Leg,
}

#[derive(Debug)]
pub struct Graph {
    pub footholds: Vec<Foothold>,
    pub by_key: FxHashMap<Key, Id>,
    /// For each place.
    pub arrivals: Vec<Option<Arrival>>,
    /// For each place, a bit for each way that strides have fallen on it.
    pub strides: Vec<u64>,
    /// The cells that the middle of the body was seen in.
    pub visited: FxHashSet<IVec2>,
}

impl Foothold {
    pub fn node(&self, stage: &Stage, grain: &Grain) -> Node {
        Node { state: self.state.clone(), sight: stage.sight(&self.state, grain), keys: self.keys, cost: self.cost }
    }
}

impl Graph {
    pub fn new(places: &Places) -> Self {
        let arrivals = vec![None; places.areas.len()];
        Self {
            footholds: Vec::new(),
            by_key: FxHashMap::default(),
            strides: vec![0; arrivals.len()],
            arrivals,
            visited: FxHashSet::default(),
        }
    }

    pub fn is_reached(&self, place: Place) -> bool {
        self.arrivals[place as usize].is_some()
    }

    pub fn visit(&mut self, point: DVec2, tile: DVec2) {
        self.visited.insert(cell_at(point, tile));
    }

    pub fn onward(&mut self, id: Id) -> &mut Onward {
        let foothold = &mut self.footholds[id as usize];
        foothold.onward.get_or_insert_with(|| Onward { seen: foothold.state.bounds(), ..Onward::default() })
    }

    /// Links `from` to the foothold with the node's key. Returns that if it is new or now better, and so to be tried.
    pub fn arrive(&mut self, stage: &Stage, from: Option<Id>, node: Node, route: impl FnOnce() -> Route) -> Option<Id> {
        let Node { state, sight, keys, cost } = node;
        let count = self.footholds.len() as Id;
        let slot = self.by_key.entry(sight.key).or_insert(count);
        let known = self.footholds.get(*slot as usize);
        // A climb by wall jumps may gain less than a grain with each, so on a wall height counts before cost.
        let depth = |state: &State| stage.envelope.depth_of_feet(state.bounds());
        let gain = known.filter(|_| sight.footing == Footing::Wall).map_or(0.0, |it| depth(&it.state) - depth(&state));
        let is_higher = gain > LEAST_GAIN * stage.grains.unit;
        // Others have set out from one that has been tried, so it must stay as it is.
        let is_tried = known.is_some_and(|known| known.onward.is_some());
        let is_cheaper = known.is_none_or(|known| cost < known.cost && known.footing == sight.footing && gain >= 0.0);
        if is_higher && is_tried {
            *slot = count;
        }
        let id = *slot;
        if let Some(from) = from.filter(|&from| from != id) {
            add_once(&mut self.onward(from).links, id);
        }
        if !is_higher && (is_tried || !is_cheaper) {
            return None;
        }
        let came = from.map(|from| Leg { from, route: route() });
        let Sight { stance, footing, key } = sight;
        let foothold = Foothold { key, state, stance, footing, keys, cost, came, onward: None };
        match self.footholds.get_mut(id as usize) {
            Some(known) => *known = foothold,
            None => self.footholds.push(foothold),
        }
        for place in stage.places.of_footing(footing) {
            self.strides[place as usize] |= key.stride_bit();
            self.reach(place, cost, id, Route::default);
        }
        Some(id)
    }

    pub fn touch(&mut self, from: Id, place: Place, cost: u32, route: impl FnOnce() -> Route) {
        add_once(&mut self.onward(from).touches, place);
        self.reach(place, cost, from, route);
    }

    fn reach(&mut self, place: Place, cost: u32, from: Id, route: impl FnOnce() -> Route) {
        let known = &mut self.arrivals[place as usize];
        if known.as_ref().is_none_or(|known| cost < known.cost) {
            *known = Some(Arrival { cost, leg: Leg { from, route: route() } });
        }
    }

    /// The legs from the start to the end of `last`, the last first.
    pub fn legs<'a>(&'a self, last: &'a Leg) -> impl Iterator<Item = &'a Leg> {
        std::iter::successors(Some(last), |leg| self.footholds[leg.from as usize].came.as_ref())
    }

    pub fn route(&self, last: &Leg) -> Route {
        let legs: Vec<_> = self.legs(last).collect();
        legs.into_iter().rev().flat_map(|leg| leg.route.moves()).copied().collect()
    }

    pub fn route_to(&self, place: Place) -> Option<Route> {
        self.arrivals[place as usize].as_ref().map(|arrival| self.route(&arrival.leg))
    }
}

fn add_once(list: &mut Vec<u32>, item: u32) {
    if !list.contains(&item) {
        list.push(item);
    }
}
