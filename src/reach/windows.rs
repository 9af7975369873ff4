//! How much room there is for each press on a route.

use std::ops::Range;

use glam::DVec2;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::pilot::Pilot;
use super::places::{Footing, Place};
use super::result::{Reach, Spot};
use super::route::Route;
use super::stage::State;
use crate::character::Keys;

/// Seconds. A press that has this much room is not tight.
const ROOMY: f64 = 0.25;

/// Seconds for which a flight is followed after the route's own has ended.
const GRACE: f64 = 0.5;

/// A jump or a dash that is tight.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Window {
    /// On which the route presses it.
    pub step: usize,
    /// The consecutive steps on which it could be pressed, and still take the player to the same ground.
    pub window: usize,
    /// The earliest of them.
    pub first: usize,
    pub key: &'static str,
    /// The middle of the body.
    pub at: DVec2,
    /// The step on which the flight ends.
    #[serde(skip)]
    pub until: usize,
}

/// Reads on from "this jump": "has a 3-step window".
impl std::fmt::Display for Window {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let article = if [8, 11, 18].contains(&self.window) { "an" } else { "a" };
        write!(f, "has {article} {}-step window", self.window)
    }
}

/// Routes from one search share their beginnings, and so most of their windows.
pub struct Windows<'a> {
    pilot: Pilot<'a>,
    known: FxHashMap<Flight, Range<usize>>,
}

/// One press of a route, and what it must bring about.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Flight {
    key: Keys,
    held: Range<usize>,
    until: usize,
    end: End,
    /// The next other footing on the route, which does as well.
    then: Option<End>,
    /// The bits of the positions at the press and at the end, which tell two routes' flights apart.
    places: [[u64; 2]; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum End {
    /// On this floor, ladder or platform.
    On(Option<Place>),
    Touching(Place),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Steering {
    AsPlayed,
    /// As a player would, who sees that the jump is early or late.
    AtTheEnd,
}

impl<'a> Windows<'a> {
    pub fn new(reach: &'a Reach) -> Self {
        Self { pilot: Pilot::new(&reach.stage), known: FxHashMap::default() }
    }

    /// Those of a route to `spot`, in order.
    pub fn of(&mut self, route: &Route, Spot(spot): Spot) -> Vec<Window> {
        let keys: Vec<_> = route.keys().collect();
        let states = self.pilot.play(route);
        let roomy = self.pilot.stage.steps_in(ROOMY) as usize;
        let mut windows = Vec::new();
        for (step, (key, name)) in
            (0..keys.len()).flat_map(|step| [(Keys::JUMP, "jump"), (Keys::DASH, "dash")].map(|it| (step, it)))
        {
            if !keys[step].contains(key) || keys[..step].last().is_some_and(|before| before.contains(key)) {
                continue;
            }
            let landing = (step + 1..states.len()).find_map(|after| Some((after, self.footing(&states[after])?)));
            let (until, end) = landing.unwrap_or((keys.len(), End::Touching(spot)));
            let held = step..step + keys[step..].iter().take_while(|it| it.contains(key)).count();
            let places = [step, until].map(|at| states[at].bounds().min().to_array().map(f64::to_bits));
            let mut later = states[until..].iter().take(4 * roomy).filter_map(|state| self.footing(state));
            let then = later.find(|&other| other != end && Some(other) != self.footing(&states[step]));
            let flight = Flight { key, held, until, end, then, places };
            let steps =
                self.known.get(&flight).cloned().unwrap_or_else(|| self.measure(&flight, &keys, &states, roomy));
            if steps.len() < roomy {
                let at = states[step].bounds().centre();
                windows.push(Window { step, window: steps.len(), first: steps.start, key: name, at, until });
            }
            self.known.insert(flight, steps);
        }
        windows
    }

    fn footing(&self, state: &State) -> Option<End> {
        let stage = self.pilot.stage;
        let sight = stage.sight(state, &stage.grains.coarse);
        let floor = |place: Place| stage.places.ground.patches.get(place as usize).map_or(place, |patch| patch.floor);
        let mut places = stage.places.of_footing(sight.footing).filter(|&place| stage.places.has_room(place));
        let is_over = !matches!(sight.footing, Footing::Air | Footing::Wall) && !sight.stance.is_dashing;
        is_over.then(|| End::On(places.next().map(floor).filter(|_| !stage.physics.is_top_down())))
    }

    fn measure(&mut self, flight: &Flight, keys: &[Keys], states: &[State], most: usize) -> Range<usize> {
        let mut works = |step: usize| {
            [Steering::AsPlayed, Steering::AtTheEnd].into_iter().any(|how| self.works(flight, step, how, keys, states))
        };
        let mut steps = flight.held.start..flight.held.start + 1;
        while steps.len() < most && works(steps.end) {
            steps.end += 1;
        }
        while steps.len() < most && steps.start > 0 && works(steps.start - 1) {
            steps.start -= 1;
        }
        steps
    }

    /// Whether the flight ends as it should with its key pressed on `step`.
    fn works(&mut self, flight: &Flight, step: usize, steering: Steering, keys: &[Keys], states: &[State]) -> bool {
        let stage = self.pilot.stage;
        let held = step..step + flight.held.len();
        let first = step.min(flight.held.start);
        let aim = states[flight.until].bounds().x;
        let stride = stage.physics.run_speed * stage.physics.dt();
        let mut state = states[first].clone();
        for now in first..flight.until.max(step) + stage.steps_in(GRACE) as usize {
            let played = now.min(flight.until - 1);
            let mut down = if flight.held.contains(&played) { keys[played].without(flight.key) } else { keys[played] };
            if held.contains(&now) {
                down |= flight.key;
            }
            if steering == Steering::AtTheEnd && now >= step {
                let ahead = aim - state.bounds().x;
                let way = if ahead > 0.0 { Keys::RIGHT } else { Keys::LEFT };
                down = down.without(down.way()) | if ahead.abs() < stride { Keys::NONE } else { way };
            }
            if self.pilot.step(&mut state, down).is_none() {
                return false;
            }
            let mut touched = stage.simulator.terrain().triggers().indices_touched_by(state.bounds());
            if touched.any(|index| flight.end == End::Touching(stage.places.of_trigger(index))) {
                return true;
            }
            // A player who lands short of a target can run on to it.
            let may_end = now >= step && !matches!(flight.end, End::Touching(_));
            if let Some(end) = may_end.then(|| self.footing(&state)).flatten() {
                return end == flight.end || Some(end) == flight.then;
            }
        }
        false
    }
}
