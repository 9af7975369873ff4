use std::collections::BinaryHeap;

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Sets a velocity before each step from `from` up to but excluding `to`. A later hold wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    pub from: usize,
    pub to: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vx: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub vy: Option<f64>,
    /// Whether one-ways let the body fall during these steps, whatever other holds say.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drop_through: bool,
}

impl Hold {
    /// One that sets nothing yet.
    pub fn during(steps: std::ops::Range<usize>) -> Self {
        Self { from: steps.start, to: steps.end, ..Self::default() }
    }
}

/// Each step at which the winning value changes.
#[derive(Clone, Debug, PartialEq)]
struct Changes<T>(Vec<(usize, Option<T>)>);

impl<T: Copy> Changes<T> {
    fn new(holds: &[Hold], value: impl Fn(&Hold) -> Option<T>) -> Self {
        let active = holds.iter().enumerate().filter(|(_, hold)| hold.from < hold.to && value(hold).is_some());
        let mut events: Vec<_> = active.flat_map(|(index, hold)| [(hold.from, Some(index)), (hold.to, None)]).collect();
        events.sort_unstable();
        let mut begun = BinaryHeap::new();
        let mut changes = Vec::new();
        for group in events.chunk_by(|a, b| a.0 == b.0) {
            let step = group[0].0;
            begun.extend(group.iter().filter_map(|&(_, index)| index));
            while begun.peek().is_some_and(|&index| holds[index].to <= step) {
                begun.pop();
            }
            changes.push((step, begun.peek().and_then(|&index| value(&holds[index]))));
        }
        Self(changes)
    }

    #[inline]
    fn at(&self, step: usize) -> Option<T> {
        self.0[..self.0.partition_point(|&(at, _)| at <= step)].last().and_then(|&(_, value)| value)
    }
}

/// A run's holds, resolved once so that a step costs one binary search however many there are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Holds {
    pub list: Vec<Hold>,
    vx: Changes<f64>,
    vy: Changes<f64>,
    drops: Changes<()>,
}

impl Holds {
    pub fn new(list: Vec<Hold>) -> Self {
        Self {
            vx: Changes::new(&list, |hold| hold.vx),
            vy: Changes::new(&list, |hold| hold.vy),
            drops: Changes::new(&list, |hold| hold.drop_through.then_some(())),
            list,
        }
    }

    #[inline]
    pub fn apply(&self, step: usize, velocity: DVec2) -> DVec2 {
        DVec2::new(self.vx.at(step).unwrap_or(velocity.x), self.vy.at(step).unwrap_or(velocity.y))
    }

    #[inline]
    pub fn drops_through(&self, step: usize) -> bool {
        self.drops.at(step).is_some()
    }
}
