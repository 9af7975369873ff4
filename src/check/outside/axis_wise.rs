//! Clears what comes of moving one axis at a time. Such a body goes round corners that the straight line hits, and meets
//! others that it clears. An engine does not say which way it went, so either order is taken for right.

use glam::DVec2;

use crate::collision::Terrain;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Hull, Path, first_impact};
use crate::referee::{Class, Fault, depth_inside};
use crate::solver::{StepReport, Tolerance};

pub(super) fn explains(terrain: &Terrain, hull: &Hull, tolerance: Tolerance, step: &StepReport, fault: &Fault) -> bool {
    let depth = [step.from, step.to].map(|pose| depth_inside(terrain, hull, pose.position));
    if depth[0].max(depth[1]) > tolerance.depth || fault.normal.x * fault.normal.y != 0.0 {
        return false;
    }
    let slack = depth[0].max(depth[1]) + NOTICEABLE;
    let is_open = |from: DVec2, motion: DVec2| {
        first_impact(terrain, &Path { slack, one_ways: step.one_ways, ..Path::exact(hull, from, motion) }).is_none()
    };
    let along = fault.normal.perp().abs();
    let is_sound = |first: DVec2| {
        let turn = step.from.position + step.actual() * first;
        let is_stopped = || {
            let end = if along == first { turn } else { step.to.position };
            let onward = along * step.intended().dot(along).signum();
            is_blocked(terrain, hull, tolerance, slack, (end, onward), (step.intended() - step.actual()).dot(onward))
        };
        let was_asked = (step.actual().abs() - step.intended().abs()).max_element() <= tolerance.position;
        is_open(step.from.position, turn - step.from.position)
            && is_open(turn, step.to.position - turn)
            && was_asked
            && (fault.class() != Class::Caught || is_stopped())
    };
    fault.class() != Class::Thrown && DVec2::AXES.into_iter().any(is_sound)
}

/// Whether a real face stands in the way of the rest of a leg. A body with a skin is that much larger on every side.
fn is_blocked(
    terrain: &Terrain,
    hull: &Hull,
    tolerance: Tolerance,
    slack: f64,
    (end, onward): (DVec2, DVec2),
    rest: f64,
) -> bool {
    let reach = rest.max(0.0) + tolerance.skin + tolerance.grid + 2.0 * slack;
    let aside = onward.perp() * (tolerance.skin - 2.0 * NOTICEABLE).max(0.0);
    let meets = |from: DVec2| {
        let hit = first_impact(terrain, &Path { slack, ..Path::exact(hull, from, onward * reach) });
        hit.is_some_and(|hit| hit.normal.dot(onward) < 0.0)
    };
    [end, end + aside, end - aside].into_iter().any(meets)
}
