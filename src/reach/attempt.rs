//! A fine search from some footholds to one aim, which looks only at states from which that might still be reached.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::field::Field;
use super::grain::Grain;
use super::graph::{Graph, Id, Leg};
use super::pilot::{Held, Node, Pilot};
use super::places::Place;
use super::route::{Branches, Move};
use super::seen::Seen;
use super::stage::{Stage, gap};
use crate::character::{Keys, Stance};
use crate::geometry::Rect;

/// Steps that one attempt may take, at each of the finer grains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort(pub [u64; 2]);

/// Some places near each other, any of which will do.
pub struct Aim<'a> {
    stage: &'a Stage,
    places: Vec<Place>,
    area: Rect,
    /// The depth along gravity that the feet must be at or above.
    depth: f64,
    /// Bits for the strides that it has been reached in already, and that are of no use.
    pub known_strides: u64,
    /// What it must cost less than.
    pub dearest: u32,
}

impl<'a> Aim<'a> {
    pub fn new(stage: &'a Stage, places: Vec<Place>) -> Self {
        let area = Rect::around(places.iter().flat_map(|&place| stage.places.areas[place as usize].corners()));
        let is_stood_on = places.iter().all(|&place| stage.places.is_stood_on(place));
        let depth = stage.envelope.depth_of_feet(area) + if is_stood_on { 0.0 } else { stage.hull().size().y + 0.5 };
        Self { stage, places, area, depth, known_strides: 0, dearest: u32::MAX }
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// Holds all that an attempt at it looks at.
    pub fn surroundings(&self) -> Rect {
        let corners = self.stage.envelope.around(self.area);
        Rect::new(corners.min(), corners.size() + self.stage.hull().size())
    }

    /// Where the middle of a body is when it is at one of its places.
    fn ends(&self) -> Vec<Rect> {
        let half = self.stage.hull().size() / 2.0;
        let gravity = self.stage.physics.gravity;
        let end = |&place: &Place| {
            let area = self.stage.places.areas[place as usize];
            match self.stage.places.is_stood_on(place) {
                true if gravity == 0.0 => area.grown(-0.01),
                true => {
                    let standing = area.moved(DVec2::Y * half.y.copysign(-gravity));
                    Rect { x: area.x - half.x + 0.01, w: area.w + 2.0 * half.x - 0.02, ..standing }
                }
                false => Rect::between(area.min() - half, area.max() + half),
            }
        };
        self.places.iter().map(end).collect()
    }

    /// Pixels by which a body is short of it.
    pub fn short_by(&self, body: Rect) -> f64 {
        if self.stage.physics.is_top_down() || !self.stage.places.is_stood_on(self.places[0]) {
            return gap(self.area, body);
        }
        let below = self.stage.envelope.depth_of_feet(body) - self.depth;
        // One that is a step's fall above it is as good as level with it.
        let above = -below - self.area.h - self.stage.grains.unit / 2.0;
        DVec2::new(-self.area.depths(&body).x, below.max(above)).max(DVec2::ZERO).length()
    }

    /// Whether a body could get there in one flight, going at least `across` sideways and rising to `highest`.
    fn is_in_flight(&self, body: Rect, stance: &Stance, across: f64, highest: f64) -> bool {
        let Stage { envelope, physics, grains, .. } = self.stage;
        if physics.is_top_down() {
            return true;
        }
        let flight = envelope.flight(body, stance);
        // On its feet it may first back off, or find a better place to jump from.
        let walk = if stance.has_footing() { grains.unit } else { 0.0 };
        let climb = if stance.is_at_ladder { grains.unit } else { 0.0 };
        let across = across.max(-self.area.depths(&body).x);
        flight.apex - climb <= self.depth.min(highest) && across <= envelope.across(&flight, self.depth + climb) + walk
    }

    /// How promising a state is, the lower the more. `None` if it is hopeless.
    fn rank(&self, field: &Field, body: Rect, stance: &Stance, cost: u32) -> Option<u32> {
        let way = field.way_from(body.centre())?;
        let tile = self.stage.simulator.terrain().tile();
        let across = (f64::from(way.columns) - 1.0) * tile.x;
        let physics = &self.stage.physics;
        let steps = across.max(-self.area.depths(&body).x) / physics.run_speed.max(physics.dash_speed()) * physics.hz;
        let is_in_time = self.dearest == u32::MAX || f64::from(cost) + steps.max(1.0) < f64::from(self.dearest);
        (is_in_time && self.is_in_flight(body, stance, across, f64::from(way.highest.next_up())))
            .then(|| (4.0 * (f64::from(way.cells) * tile.min_element() / 2.0 + self.short_by(body))) as u32)
    }
}

/// How an attempt got there.
pub struct Success {
    pub leg: Leg,
    pub cost: u32,
    pub end: End,
}

pub enum End {
    Touched(Place),
    /// At the coarse grain.
    Landed(Box<Node>),
}

/// States in the order of their ranks, each with the foothold and the branch that it came by.
#[derive(Default)]
pub struct Frontier {
    nodes: Vec<Option<(Node, Id, Option<u32>)>>,
    order: BinaryHeap<Reverse<(u32, u32, usize)>>,
    pub branches: Branches,
}

impl Frontier {
    pub fn push(&mut self, rank: u32, node: Node, from: Id, branch: Option<u32>) {
        self.order.push(Reverse((rank, node.cost, self.nodes.len())));
        self.nodes.push(Some((node, from, branch)));
    }

    pub fn pop(&mut self) -> Option<(Node, Id, Option<u32>)> {
        self.nodes[self.order.pop()?.0.2].take()
    }
}

/// What the attempts of one search have in common.
#[derive(Default)]
pub struct Attempts {
    tried: Seen,
    /// For each aim, its group in `tried` and how often its attempts have been cut short.
    records: FxHashMap<usize, (u32, u32)>,
    groups: u32,
    choices: Vec<Keys>,
}

impl Attempts {
    /// Forgets what has failed, which other places or another effort may not.
    pub fn start_afresh(&mut self) {
        self.records.clear();
    }

    /// `number` tells the aim from others, so that later attempts at it go on from where this one failed.
    pub fn make(
        &mut self,
        pilot: &mut Pilot,
        graph: &Graph,
        (number, aim): (usize, &Aim),
        seeds: &[Id],
        effort: Effort,
    ) -> Option<Success> {
        let stage = pilot.stage;
        let is_near = |&id: &Id| {
            let foothold = &graph.footholds[id as usize];
            aim.is_in_flight(foothold.state.bounds(), &foothold.stance, 0.0, f64::INFINITY)
        };
        let seeds: Vec<_> = seeds.iter().copied().filter(is_near).collect();
        if seeds.is_empty() {
            return None;
        }
        let size = stage.hull().size();
        let field = Field::new(stage.simulator.terrain(), aim.surroundings(), &aim.ends(), size, stage.physics.gravity);
        let (group, mut cut_short) = *self.records.entry(number).or_insert_with(|| {
            self.groups += 2;
            (self.groups, 0)
        });
        for ((grain, steps), group) in
            stage.grains.finer.iter().zip(effort.0).zip(group..).filter(|((_, it), _)| *it > 0)
        {
            let mut frontier = Frontier::default();
            for &id in &seeds {
                let foothold = &graph.footholds[id as usize];
                if let Some(rank) = aim.rank(&field, foothold.state.bounds(), &foothold.stance, foothold.cost) {
                    let node = foothold.node(stage, grain);
                    if self.tried.admits(group, node.sight.key, 0, 0) {
                        frontier.push(rank, node, id, None);
                    }
                }
            }
            let until = pilot.spent + (steps >> (cut_short / 2).min(3));
            if let Some(success) = self.search(pilot, (aim, &field), &mut frontier, (grain, group), until) {
                self.records.remove(&number);
                return Some(success);
            }
            cut_short += u32::from(pilot.spent >= until);
        }
        self.records.insert(number, (group, cut_short));
        None
    }

    fn search(
        &mut self,
        pilot: &mut Pilot,
        (aim, field): (&Aim, &Field),
        frontier: &mut Frontier,
        (grain, group): (&Grain, u32),
        until: u64,
    ) -> Option<Success> {
        let stage = pilot.stage;
        while pilot.spent < until {
            let (from, id, branch) = frontier.pop()?;
            stage.choices(&from.state, &from.sight, &mut self.choices);
            for &keys in &self.choices {
                let Held { held, node } = pilot.hold(&from, keys, grain);
                let success = |last: Move, end| {
                    let leg = Leg { from: id, route: frontier.branches.route(branch, last) };
                    Some(Success { leg, cost: from.cost_after(last), end })
                };
                if let Some(&(place, steps)) = pilot.touched.iter().find(|(place, _)| aim.places.contains(place)) {
                    match success(Move { keys, steps }, End::Touched(place)).filter(|it| it.cost < aim.dearest) {
                        None => continue,
                        in_time => return in_time,
                    }
                }
                let Some(mut node) = node else { continue };
                if stage.places.of_footing(node.sight.footing).any(|place| aim.places.contains(&place)) {
                    node.sight = stage.sight(&node.state, &stage.grains.coarse);
                    if node.sight.key.stride_bit() & aim.known_strides == 0 {
                        return success(held, End::Landed(Box::new(node)));
                    }
                    continue;
                }
                if let Some(rank) = aim.rank(field, node.state.bounds(), &node.sight.stance, node.cost)
                    && self.tried.admits(group, node.sight.key, 0, 0)
                {
                    let branch = frontier.branches.add(branch, held);
                    frontier.push(rank, node, id, Some(branch));
                }
            }
        }
        None
    }
}
