//! Everything that can be done from one foothold, at the coarse grain.

use std::collections::VecDeque;

use super::envelope::LONGEST_FALL;
use super::graph::{Foothold, Graph, Id};
use super::pilot::{Held, Node, Pilot};
use super::places::{Footing, Places};
use super::route::{Branches, Move};
use super::seen::Seen;
use super::stage::Stage;
use crate::character::Keys;

/// Seconds after which a flight is taken up afresh from where it has got to.
const LONGEST_FLIGHT: f64 = 4.0;

/// The bits in a key's mode for the last state on the ground before an edge or a hazard, going each way.
const AT_LIP: [(Keys, u16); 2] = [(Keys::LEFT, 1 << 14), (Keys::RIGHT, 1 << 15)];

/// Which flights are merged with which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merging {
    /// It finds where the player can get to, but not all the ways there.
    All,
    WithinFloor,
}

impl Merging {
    /// Flights are merged only with those of the same group.
    fn group(self, places: &Places, from: Footing) -> u32 {
        match (self, from) {
            (Self::All, _) => 0,
            (_, Footing::Ground([first, _])) => 2 + places.ground.patches[first as usize].floor,
            (_, footing) => places.of_footing(footing).next().map_or(1, |place| 2 + place),
        }
    }
}

/// A flight that is never merged with another, since a pixel of it may count.
#[derive(Clone, Copy)]
enum Extreme {
    /// From a lip, with this key held.
    Longest(Keys),
    /// From a wall, for as long as the feet are above this depth.
    Highest(f64),
}

impl Extreme {
    fn of(stage: &Stage, foothold: &Foothold) -> Option<Self> {
        let outward =
            AT_LIP.into_iter().find(|(_, bit)| foothold.key.mode & bit != 0).map(|(way, _)| Self::Longest(way));
        let depth = stage.envelope.depth_of_feet(foothold.state.bounds());
        outward.or((foothold.footing == Footing::Wall).then_some(Self::Highest(depth)))
    }

    /// Whether a flight is still it. `before` is `None` for its first keys.
    fn goes_on(self, stage: &Stage, before: Option<&Node>, now: &Node) -> bool {
        let keys = now.keys;
        let is_steady = |before: &Node| {
            keys.way() == before.keys.way() && keys.contains(Keys::JUMP) == before.sight.stance.is_rising
        };
        let leads_on = match self {
            Self::Longest(way) => keys.contains(way),
            Self::Highest(depth) => {
                (before.is_some() || keys.contains(Keys::JUMP))
                    && stage.envelope.depth_of_feet(now.state.bounds()) < depth
            }
        };
        leads_on && before.is_none_or(is_steady) && !keys.contains(Keys::DASH)
    }
}

#[derive(Default)]
pub struct Flights {
    air: Seen,
    choices: Vec<Keys>,
    /// Each with the branch that led to it.
    queue: VecDeque<(Node, Option<u32>, Option<Extreme>)>,
}

impl Flights {
    /// Adds to `found` the footholds that are then to be tried.
    pub fn fly(&mut self, pilot: &mut Pilot, graph: &mut Graph, id: Id, merging: Merging, found: &mut Vec<Id>) {
        let stage = pilot.stage;
        let grain = &stage.grains.coarse;
        let root = &graph.footholds[id as usize];
        let group = merging.group(&stage.places, root.footing);
        let deepest = stage.envelope.depth_of_feet(root.state.bounds()) + LONGEST_FALL * stage.grains.unit;
        let latest = root.state.step + stage.steps_in(LONGEST_FLIGHT);
        self.queue.push_back((root.node(stage, grain), None, Extreme::of(stage, root)));
        let mut seen = graph.onward(id).seen;
        let mut branches = Branches::default();
        while let Some((from, branch, extreme)) = self.queue.pop_front() {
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
                let outcome = pilot.hold(&from, keys, grain);
                for &(place, steps) in &pilot.touched {
                    let part = Move { keys, steps };
                    graph.touch(id, place, from.cost_after(part), || branches.route(branch, part));
                }
                if let Some((lip, last)) = lip(pilot, &from, &outcome) {
                    found.extend(graph.arrive(stage, Some(id), lip, || branches.route(branch, last)));
                }
                let Held { held, node: Some(node) } = outcome else {
                    graph.onward(id).can_die = true;
                    continue;
                };
                let body = node.state.bounds();
                seen = seen.union(&body);
                let extreme = extreme.filter(|it| it.goes_on(stage, branch.map(|_| &from), &node));
                let is_flying = node.sight.footing == Footing::Air;
                if is_flying && !self.air.admits(group, node.sight.key, node.cost, 3 * grain.hold) && extreme.is_none()
                {
                    continue;
                }
                graph.visit(body.centre(), stage.simulator.terrain().tile());
                if is_flying && stage.envelope.depth_of_feet(body) < deepest && node.state.step < latest {
                    self.queue.push_back((node, Some(branches.add(branch, held)), extreme));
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

/// The last state of a walk that ended in the air or in death, and the keys to it.
fn lip(pilot: &mut Pilot, from: &Node, Held { held, node }: &Held) -> Option<(Node, Move)> {
    let has_left = from.sight.footing.is_firm() && node.as_ref().is_none_or(|node| node.sight.footing == Footing::Air);
    let (_, bit) = AT_LIP.into_iter().find(|&(way, _)| has_left && way == held.keys)?;
    let last = Move { steps: held.steps - 1, ..*held };
    let mut lip = match last.steps {
        0 => from.clone(),
        steps => pilot.hold_at_most(from, held.keys, &pilot.stage.grains.coarse, steps).node?,
    };
    lip.sight.key.mode |= bit;
    Some((lip, last))
}
