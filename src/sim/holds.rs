use std::collections::BinaryHeap;

use glam::DVec2;

use super::Hold;

/// A run's holds, resolved once so that a step costs one binary search however many there are.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Holds {
    pub list: Vec<Hold>,
    /// Per axis, each step at which the winning value changes.
    changes: [Vec<(usize, Option<f64>)>; 2],
}

impl Holds {
    pub fn new(list: Vec<Hold>) -> Self {
        Self { changes: [changes(&list, |hold| hold.vx), changes(&list, |hold| hold.vy)], list }
    }

    #[inline]
    pub fn apply(&self, step: usize, velocity: DVec2) -> DVec2 {
        let held = |axis: usize| {
            let changes = &self.changes[axis];
            changes[..changes.partition_point(|&(at, _)| at <= step)].last().and_then(|&(_, value)| value)
        };
        DVec2::new(held(0).unwrap_or(velocity.x), held(1).unwrap_or(velocity.y))
    }
}

fn changes(holds: &[Hold], value: impl Fn(&Hold) -> Option<f64>) -> Vec<(usize, Option<f64>)> {
    let active = holds.iter().enumerate().filter(|(_, hold)| hold.from < hold.to && value(hold).is_some());
    let mut events: Vec<_> = active.flat_map(|(index, hold)| [(hold.from, Some(index)), (hold.to, None)]).collect();
    events.sort_unstable();
    let (mut begun, mut changes) = (BinaryHeap::new(), Vec::new());
    for group in events.chunk_by(|a, b| a.0 == b.0) {
        let step = group[0].0;
        begun.extend(group.iter().filter_map(|&(_, index)| index));
        while begun.peek().is_some_and(|&index| holds[index].to <= step) {
            begun.pop();
        }
        changes.push((step, begun.peek().and_then(|&index| value(&holds[index]))));
    }
    changes
}
