//! Playing keys on a stage.

use super::grain::Grain;
use super::places::{Footing, Place};
use super::route::{Move, Route};
use super::stage::{Sight, Stage, State};
use crate::character::Keys;
use crate::collision::ObjectRole;
use crate::solver::{Contacts, Drive, StepReport, step};

/// Steps that a jump or a dash counts for besides its own, so that a route has none that it does not need.
const PRESS_COST: u32 = 4;

/// Seconds for which keys are held in the hope of getting somewhere, as in a slow slide down a wall.
const LONGEST_HOLD: f64 = 10.0;

/// Units over the top of a level at which a player is given up, as under next to no gravity.
const HIGHEST: f64 = 200.0;

/// A state, with the keys that led to it.
#[derive(Clone, Debug)]
pub struct Node {
    pub state: State,
    pub sight: Sight,
    pub keys: Keys,
    /// The steps from the start, and a few more for each press.
    pub cost: u32,
}

/// What came of holding some keys.
pub struct Held {
    pub held: Move,
    /// `None` if the player died.
    pub node: Option<Node>,
}

pub struct Pilot<'a> {
    pub stage: &'a Stage,
    contacts: Contacts,
    /// The goals and pickups of the latest hold, each with the steps that it took to touch.
    pub touched: Vec<(Place, u32)>,
    is_on_spring: bool,
    /// Steps played so far.
    pub spent: u64,
}

impl Node {
    /// What it costs to have held these keys from here.
    pub fn cost_after(&self, Move { keys, steps }: Move) -> u32 {
        let is_pressed = |key| keys.contains(key) && !self.keys.contains(key);
        let presses = u32::from(is_pressed(Keys::JUMP)) + u32::from(is_pressed(Keys::DASH));
        self.cost + steps + u32::from(keys != self.keys) + PRESS_COST * presses
    }
}

impl<'a> Pilot<'a> {
    pub fn new(stage: &'a Stage) -> Self {
        Self { stage, contacts: Contacts::default(), touched: Vec::new(), is_on_spring: false, spent: 0 }
    }

    pub fn start(&self) -> Node {
        let state = self.stage.start.clone();
        Node { sight: self.stage.sight(&state, &self.stage.grains.coarse), state, keys: Keys::NONE, cost: 0 }
    }

    /// `None` if the player dies in it.
    #[inline]
    pub fn step(&mut self, state: &mut State, keys: Keys) -> Option<StepReport> {
        let stage = self.stage;
        let intent = stage.physics.intent(state.step as usize, Drive::Keys(keys.into(), &stage.movement));
        let report = step(&stage.simulator, &mut state.body, intent, &mut self.contacts);
        state.step += 1;
        self.spent += 1;
        let is_dead = self.contacts.is_crushed() || stage.simulator.senses(&state.body, report.time).hazard();
        (!is_dead).then_some(report)
    }

    /// The start, and the state after each step.
    pub fn play(&mut self, route: &Route) -> Vec<State> {
        let mut state = self.stage.start.clone();
        let mut states = vec![state.clone()];
        for keys in route.keys() {
            self.step(&mut state, keys);
            states.push(state.clone());
        }
        states
    }

    /// An attempt at something else may have passed through a target, and then the route to that can end there.
    pub fn cut_at(&mut self, route: Route, place: Place) -> Route {
        let Some(index) = self.stage.places.trigger(place) else { return route };
        let triggers = self.stage.simulator.terrain().triggers();
        let mut state = self.stage.start.clone();
        let touches = |keys| {
            self.step(&mut state, keys);
            triggers.indices_touched_by(state.bounds()).any(|touched| touched == index)
        };
        let steps = route.keys().position(touches).map_or(route.steps(), |last| last + 1);
        route.keys().take(steps).collect()
    }

    fn note_triggers(&mut self, state: &State, steps: u32) {
        let triggers = self.stage.simulator.terrain().triggers();
        self.is_on_spring = false;
        for index in triggers.indices_touched_by(state.body.hull().bounds(state.body.pose().position)) {
            let place = self.stage.places.of_trigger(index);
            match triggers.list()[index].role {
                ObjectRole::Spring => self.is_on_spring = true,
                ObjectRole::Checkpoint => {}
                _ if self.touched.iter().any(|&(known, _)| known == place) => {}
                _ => self.touched.push((place, steps)),
            }
        }
    }

    /// Whether it has left the level for good.
    pub fn is_lost(&self, state: &State, sight: &Sight) -> bool {
        let Stage { arena, envelope, physics, grains, .. } = self.stage;
        let body = state.bounds();
        if arena.touches(&body) {
            false
        } else if physics.is_top_down() {
            !arena.grown(grains.unit).touches(&body)
        } else {
            envelope.flight(body, &sight.stance).apex - body.h > envelope.depth_of_feet(*arena)
                || arena.depths(&body).x < -envelope.range[0]
                || arena.depths(&body).y < -HIGHEST * grains.unit
        }
    }

    /// Holds keys until the player is somewhere else at this grain, or takes hold of something, or lets go, or dies.
    pub fn hold(&mut self, from: &Node, keys: Keys, grain: &Grain) -> Held {
        self.hold_at_most(from, keys, grain, u32::MAX)
    }

    pub fn hold_at_most(&mut self, from: &Node, keys: Keys, grain: &Grain, most: u32) -> Held {
        let stage = self.stage;
        let before = &from.sight;
        let is_flying = !before.footing.is_firm() || keys.contains(Keys::JUMP);
        let is_waiting = !is_flying && keys == Keys::NONE;
        let patience = if is_waiting { stage.patience(&from.state) } else { 0 };
        let most = most.min(if is_flying { stage.steps_in(LONGEST_HOLD) } else { patience.max(self.longest_walk()) });
        // A solver of whole pixels saves up a slow move over some steps.
        let most_still = patience.max(if stage.simulator.tolerance().grid > 0.0 { 8 } else { 1 });
        // In a narrow shaft, the jump key is let go only to be pressed again.
        let lets_go = before.footing == Footing::Wall && before.stance.is_jump_held && !keys.contains(Keys::JUMP);
        let least = if lets_go { 1 } else { grain.hold };
        let mut state = from.state.clone();
        let mut held = Move { keys, steps: 0 };
        let mut still = 0;
        self.touched.clear();
        loop {
            held.steps += 1;
            let pose = state.body.pose();
            let Some(StepReport { from: asked, to, .. }) = self.step(&mut state, keys) else {
                return Held { held, node: None };
            };
            self.note_triggers(&state, held.steps);
            let controller = state.body.controller();
            let has_met = asked.velocity.y != to.velocity.y
                || (asked.velocity.x != to.velocity.x && stage.physics.feel.has_wall_jump())
                || (controller.is_grounded() && !controller.has_jumped())
                || controller.is_climbing()
                || self.is_on_spring;
            let is_due = held.steps >= least.min(most);
            if is_flying && !has_met && !is_due {
                continue;
            }
            let sight = stage.sight(&state, grain);
            if self.is_lost(&state, &sight) {
                return Held { held, node: None };
            }
            still = if to == pose { still + 1 } else { 0 };
            let is_over = if is_flying {
                let has_caught = sight.footing.is_firm() || ![Footing::Air, before.footing].contains(&sight.footing);
                has_caught || (is_due && (sight.key != before.key || still >= most_still))
            } else {
                let has_moved = sight.key.place != before.key.place || sight.footing != before.footing;
                has_moved || still >= most_still || (is_waiting && sight.key.clock != before.key.clock)
            };
            if is_over || held.steps >= most {
                return Held { held, node: Some(Node { state, sight, keys, cost: from.cost_after(held) }) };
            }
        }
    }

    /// Steps in which a player that gets anywhere has crossed a tile, on foot or on a ladder.
    fn longest_walk(&self) -> u32 {
        let Stage { physics, simulator, grains, .. } = self.stage;
        let slowest = physics.run_speed * physics.feel.climb.clamp(0.1, 1.0);
        let seconds = 2.0 * simulator.terrain().tile().max_element().max(grains.coarse.position.x) / slowest;
        self.stage.steps_in((seconds + 2.0 * physics.feel.acceleration_time).min(LONGEST_HOLD))
    }
}
