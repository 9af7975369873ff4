//! Keys from the start.

use crate::character::Keys;
use crate::sim::{Key, Press};

const NAMES: [(Keys, Key); 6] = [
    (Keys::LEFT, Key::Left),
    (Keys::RIGHT, Key::Right),
    (Keys::UP, Key::Up),
    (Keys::DOWN, Key::Down),
    (Keys::JUMP, Key::Jump),
    (Keys::DASH, Key::Dash),
];

/// Keys that are held for some steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub keys: Keys,
    pub steps: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// No two in a row have the same keys.
    moves: Vec<Move>,
}

impl Route {
    pub fn steps(&self) -> usize {
        self.moves.iter().map(|held| held.steps as usize).sum()
    }

    /// For each step.
    pub fn keys(&self) -> impl Iterator<Item = Keys> + '_ {
        self.moves.iter().flat_map(|held| std::iter::repeat_n(held.keys, held.steps as usize))
    }

    pub fn presses(&self) -> Vec<Press> {
        let mut to = 0;
        let press = |held: &Move| {
            let from = to;
            to += held.steps as usize;
            let down = NAMES.iter().filter(|(keys, _)| held.keys.contains(*keys)).map(|&(_, key)| key).collect();
            (held.keys != Keys::NONE).then_some(Press { from, to, down })
        };
        self.moves.iter().filter_map(press).collect()
    }

    pub(super) fn moves(&self) -> &[Move] {
        &self.moves
    }
}

impl FromIterator<Move> for Route {
    fn from_iter<I: IntoIterator<Item = Move>>(all: I) -> Self {
        let mut moves: Vec<Move> = Vec::new();
        for held in all.into_iter().filter(|held| held.steps > 0) {
            match moves.last_mut().filter(|last| last.keys == held.keys) {
                Some(last) => last.steps += held.steps,
                None => moves.push(held),
            }
        }
        moves.shrink_to_fit();
        Self { moves }
    }
}

impl FromIterator<Keys> for Route {
    fn from_iter<I: IntoIterator<Item = Keys>>(each_step: I) -> Self {
        each_step.into_iter().map(|keys| Move { keys, steps: 1 }).collect()
    }
}

/// The moves of a search that branches, each after the one that it follows.
#[derive(Debug, Default)]
pub(super) struct Branches(Vec<(Option<u32>, Move)>);

impl Branches {
    pub fn add(&mut self, after: Option<u32>, held: Move) -> u32 {
        self.0.push((after, held));
        self.0.len() as u32 - 1
    }

    /// The last first.
    fn moves(&self, last: Option<u32>) -> impl Iterator<Item = Move> {
        std::iter::successors(last, |&branch| self.0[branch as usize].0).map(|branch| self.0[branch as usize].1)
    }

    pub fn has_turned(&self, last: Option<u32>) -> bool {
        let mut ways = self.moves(last).map(|held| held.keys.way());
        ways.next().is_some_and(|latest| ways.any(|way| way != latest))
    }

    /// From the root, through `after`, and then `last`.
    pub fn route(&self, after: Option<u32>, last: Move) -> Route {
        let backwards: Vec<_> = std::iter::once(last).chain(self.moves(after)).collect();
        backwards.into_iter().rev().collect()
    }
}
