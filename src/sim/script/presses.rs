//! The keys of a run.

use serde::{Deserialize, Serialize};

use crate::character::Input;
use crate::movement::Movement;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Key {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Dash,
}

crate::named!(Key, "key", { Left => "left", Right => "right", Up => "up", Down => "down", Jump => "jump", Dash => "dash" });

/// Keys that are down from step `from` up to but excluding `to`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Press {
    pub from: usize,
    pub to: usize,
    pub down: Vec<Key>,
}

/// A run's presses, resolved once so that a step costs one binary search however many there are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Presses {
    pub list: Vec<Press>,
    pub movement: Movement,
    /// Each step at which the keys may change.
    changes: Vec<(usize, Input)>,
}

impl Presses {
    pub fn new(list: Vec<Press>, movement: Movement) -> Self {
        let keys =
            list.iter().filter(|press| press.from < press.to).flat_map(|it| it.down.iter().map(move |&key| (it, key)));
        let mut edges: Vec<_> =
            keys.flat_map(|(it, key)| [(it.from, key as usize, 1), (it.to, key as usize, -1)]).collect();
        edges.sort_unstable();
        let mut counts = [0_i64; Key::ALL.len()];
        let change = |at_once: &[(usize, usize, i64)]| {
            at_once.iter().for_each(|&(_, key, by)| counts[key] += by);
            let [left, right, up, down, jump, dash] = counts.map(|count| count > 0);
            (at_once[0].0, Input { left, right, up, down, jump, dash })
        };
        Self { changes: edges.chunk_by(|a, b| a.0 == b.0).map(change).collect(), list, movement }
    }

    #[inline]
    pub fn at(&self, step: usize) -> Input {
        self.changes[..self.changes.partition_point(|&(at, _)| at <= step)]
            .last()
            .map(|&(_, it)| it)
            .unwrap_or_default()
    }
}
