use std::collections::BinaryHeap;
use std::sync::Arc;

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

/// No more than this many holds are quicker to go through than to resolve, and a check makes millions of such runs.
const FEW: usize = 8;

/// Each step at which the winning value changes.
#[derive(Clone, Debug, PartialEq)]
struct Changes<T> {
    list: Vec<(usize, Option<T>)>,
    /// For each block of steps, how many changes come before it. There are about as many blocks as changes.
    before: Vec<usize>,
    /// A step's block is its number without this many bits.
    shift: u32,
}

impl<T: Copy> Changes<T> {
    fn new(holds: &[Hold], value: impl Fn(&Hold) -> Option<T>) -> Self {
        let active = holds.iter().enumerate().filter(|(_, hold)| hold.from < hold.to && value(hold).is_some());
        let latest = active.clone().map(|(_, hold)| hold.from).max().unwrap_or(0);
        let mut events: Vec<_> = active.flat_map(|(index, hold)| [(hold.from, Some(index)), (hold.to, None)]).collect();
        events.sort_unstable();
        let mut begun = BinaryHeap::new();
        let mut list = Vec::new();
        for group in events.chunk_by(|a, b| a.0 == b.0) {
            let step = group[0].0;
            begun.extend(group.iter().filter_map(|&(_, index)| index));
            while begun.peek().is_some_and(|&index| holds[index].to <= step) {
                begun.pop();
            }
            list.push((step, begun.peek().and_then(|&index| value(&holds[index]))));
        }
        let shift = (latest / list.len().max(1)).max(1).ilog2();
        let before = (0..=latest >> shift).map(|block| list.partition_point(|&(at, _)| at < block << shift));
        Self { before: before.chain([list.len()]).collect(), list, shift }
    }

    #[inline]
    fn at(&self, step: usize) -> Option<T> {
        let block = (step >> self.shift).min(self.before.len() - 2);
        let first = self.before[block];
        let passed = first + self.list[first..self.before[block + 1]].partition_point(|&(at, _)| at <= step);
        self.list[..passed].last().and_then(|&(_, value)| value)
    }
}

#[derive(Debug, PartialEq)]
struct Resolved {
    vx: Changes<f64>,
    vy: Changes<f64>,
    drops: Changes<()>,
}

/// A run's holds. A step costs about the same however many there are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Holds {
    pub list: Box<[Hold]>,
    /// Unless they are few.
    resolved: Option<Arc<Resolved>>,
}

impl Holds {
    pub fn new(list: Vec<Hold>) -> Self {
        let resolve = || Resolved {
            vx: Changes::new(&list, |hold| hold.vx),
            vy: Changes::new(&list, |hold| hold.vy),
            drops: Changes::new(&list, |hold| hold.drop_through.then_some(())),
        };
        Self { resolved: (list.len() > FEW).then(|| Arc::new(resolve())), list: list.into() }
    }

    #[inline]
    fn during(&self, step: usize) -> impl Iterator<Item = &Hold> {
        self.list.iter().filter(move |hold| (hold.from..hold.to).contains(&step))
    }

    #[inline]
    pub fn apply(&self, step: usize, velocity: DVec2) -> DVec2 {
        let set = |old: DVec2, vx: Option<f64>, vy: Option<f64>| DVec2::new(vx.unwrap_or(old.x), vy.unwrap_or(old.y));
        match &self.resolved {
            Some(resolved) => set(velocity, resolved.vx.at(step), resolved.vy.at(step)),
            None => self.during(step).fold(velocity, |old, hold| set(old, hold.vx, hold.vy)),
        }
    }

    #[inline]
    pub fn drops_through(&self, step: usize) -> bool {
        match &self.resolved {
            Some(resolved) => resolved.drops.at(step).is_some(),
            None => self.during(step).any(|hold| hold.drop_through),
        }
    }
}
