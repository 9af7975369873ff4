//! Everything that can be done from one foothold, at the coarse grain.

use std::collections::VecDeque;

use super::envelope::LONGEST_FALL;
use super::graph::{Graph, Id};
use super::pilot::{Held, Node, Pilot};
use super::places::Footing;
use super::route::{Branches, Move};
use super::seen::Seen;
use crate::character::Keys;

/// Seconds after which a flight is taken up afresh from where it has got to.
const LONGEST_FLIGHT: f64 = 4.0;

/// In a key's mode: the last state on the ground before an edge or a hazard, on the left or on the right.
const AT_LIP: [u16; 2] = [1 << 14, 1 << 15];

/// Which flights are merged with which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merging {
    /// It finds where the player can get to, but not all the ways there.
    All,
    WithinFloor,
}

#[derive(Default)]
pub struct Flights {
    air: Seen,
    choices: Vec<Keys>,
    /// Each with the branch that led to it, and whether it is the longest jump from a lip or the highest from a wall,
    /// which are never merged.
    queue: VecDeque<(Node, Option<u32>, bool)>,
}

impl Flights {
    /// Adds to `found` the footholds that are then to be tried.
    pub fn fly(&mut self, pilot: &mut Pilot, graph: &mut Graph, id: Id, merging: Merging, found: &mut Vec<Id>) {
        let stage = pilot.stage;
        let grain = &stage.grains.coarse;
        let foothold = &graph.footholds[id as usize];
        let root = foothold.node(stage, grain);
        let mut sides = AT_LIP.into_iter().zip([Keys::LEFT, Keys::RIGHT]);
        let outward = sides.find(|(lip, _)| foothold.key.mode & lip != 0).map(|(_, way)| way);
        let group = match (merging, root.sight.footing) {
            (Merging::All, _) => 0,
            (_, Footing::Ground([first, _])) => 2 + stage.places.ground.patches[first as usize].floor,
            (_, footing) => stage.places.of_footing(footing).next().map_or(1, |place| 2 + place),
        };
        let depth = stage.envelope.depth_of_feet(root.state.bounds());
        let deepest = depth + LONGEST_FALL * stage.grains.unit;
        let is_longest = outward.is_some() || root.sight.footing == Footing::Wall;
        let latest = root.state.step + stage.steps_in(LONGEST_FLIGHT);
        let mut seen = graph.onward(id).seen;
        let mut branches = Branches::default();
        self.queue.push_back((root, None, is_longest));
        while let Some((from, branch, is_longest)) = self.queue.pop_front() {
            stage.choices(&from.state, &from.sight, &mut self.choices);
            // Once it has turned, turning this way and that does for letting go.
            let may_let_go =
                merging == Merging::WithinFloor || from.keys.way() == Keys::NONE || from.sight.stance.is_dashing;
            if !may_let_go && branches.has_turned(branch) {
                self.choices.retain(|&keys| keys.way() != Keys::NONE || keys.contains(Keys::UP));
            }
            // Of two states that are merged the first is kept, and that should be the one with fewer presses.
            if let Some(same) = self.choices.iter().position(|&keys| keys == from.keys) {
                self.choices[..=same].rotate_right(1);
            }
            for &keys in &self.choices {
                let Held { held, node } = pilot.hold(&from, keys, grain);
                for &(place, steps) in &pilot.touched {
                    let part = Move { keys, steps };
                    graph.touch(id, place, from.cost_after(part), || branches.route(branch, part));
                }
                let has_left = node.as_ref().is_none_or(|node| node.sight.footing == Footing::Air);
                let side = [Keys::LEFT, Keys::RIGHT].iter().position(|&way| way == keys);
                if let Some(side) = side.filter(|_| has_left && from.sight.footing.is_firm()) {
                    let last = Move { keys, steps: held.steps - 1 };
                    let lip = match last.steps {
                        0 => Some(from.clone()),
                        steps => pilot.hold_at_most(&from, keys, grain, steps).node,
                    };
                    if let Some(mut lip) = lip {
                        lip.sight.key.mode |= AT_LIP[side];
                        found.extend(graph.arrive(stage, Some(id), lip, || branches.route(branch, last)));
                    }
                }
                let Some(node) = node else {
                    graph.onward(id).can_die = true;
                    continue;
                };
                let body = node.state.bounds();
                seen = seen.union(&body);
                let is_straight = match branch {
                    None => keys.contains(Keys::JUMP) || outward.is_some(),
                    Some(_) => {
                        keys.way() == from.keys.way() && keys.contains(Keys::JUMP) == from.sight.stance.is_rising
                    }
                };
                let leads_on = outward.map_or(stage.envelope.depth_of_feet(body) < depth, |way| keys.contains(way));
                let is_longest = is_longest && is_straight && leads_on && !keys.contains(Keys::DASH);
                let is_flying = node.sight.footing == Footing::Air;
                if is_flying && !self.air.admits(group, node.sight.key, node.cost, 3 * grain.hold) && !is_longest {
                    continue;
                }
                graph.visit(body.centre(), stage.simulator.terrain().tile());
                if is_flying && stage.envelope.depth_of_feet(body) < deepest && node.state.step < latest {
                    self.queue.push_back((node, Some(branches.add(branch, held)), is_longest));
                } else {
                    found.extend(graph.arrive(stage, Some(id), node, || branches.route(branch, held)));
                }
            }
        }
        let onward = graph.onward(id);
        onward.seen = seen;
        onward.is_thorough = merging == Merging::WithinFloor;
    }
}
