//! Collision that the solver's engine fails to build.

use super::{Finding, Subject};
use crate::geometry::Face;
use crate::referee::Kind;
use crate::solver::Loss;

/// Cells that a finding names.
const MOST_NAMED: usize = 4;

/// One for each loss, at the first cell to blame.
pub(super) fn findings(losses: &[Loss]) -> Vec<Finding> {
    let finding = |loss: &Loss| {
        let place = loss.blamed.first().map(|&(_, area)| area).or(loss.colliders.first().map(|first| first.bounds))?;
        let point = Face::new(place.centre(), place.centre());
        let flaw = Finding::flaw(Kind::LostCollision, point, place, loss.tiles as f64);
        Some(Finding { area: place, score: 1e4, remark: remark(loss).map(Into::into), ..flaw })
    };
    losses.iter().filter_map(finding).collect()
}

fn remark(loss: &Loss) -> Option<String> {
    let named: Vec<_> =
        loss.blamed.iter().take(MOST_NAMED).map(|(cell, _)| format!("({}, {})", cell.x, cell.y)).collect();
    let cells = match named.as_slice() {
        [] => return None,
        [only] => format!("The cell {only} touches"),
        _ => format!("The cells {} each touch", named.join(", ")),
    };
    Some(format!("{cells} another tile at a single point; redraw the tiles there so that they share a side or part."))
}

/// Why a change is no cure for a loss: any that it leaves or brings is as bad.
pub(super) fn left_in(changed: &Subject) -> Option<String> {
    let simulator = changed.physics.simulator(&changed.terrain);
    (!simulator.losses().is_empty()).then(|| "Some quadrant still gets no collision.".into())
}
