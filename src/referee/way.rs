//! Clears a step whose solver shows the way that it took. One that walks an axis at a time goes round corners that the
//! straight line hits, and meets others that it clears. Neither is a fault, so long as the way was really open.

use glam::DVec2;

use super::case::Case;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Path, first_impact};
use crate::solver::Contact;

/// Whether the way leads to where the step ended and crosses no face, and on each axis the body either moved as it was
/// asked to or was stopped by an exposed face. `false` says nothing.
pub(super) fn is_sound(case: &Case, way: &[DVec2]) -> bool {
    let mut legs = std::iter::once(&case.step.from.position).chain(way).zip(way);
    way.last() == Some(&case.step.to.position)
        && legs.all(|(&from, &to)| is_open(case, from, to - from))
        && (0..2).all(|axis| went_as_asked(case, axis) || case.contacts.iter().any(|met| is_real_stop(case, met, axis)))
}

fn is_open(case: &Case, from: DVec2, motion: DVec2) -> bool {
    let exact = Path { one_ways: case.step.one_ways, ..Path::exact(case.hull, from, motion) };
    // Between two places on its grid, a round body can graze a corner unseen.
    let slack = (case.tolerance.grid / 2.0).clamp(exact.slack, case.rim().max(exact.slack));
    first_impact(case.terrain, &exact).is_none_or(|hit| {
        !hit.face.one_way && first_impact(case.terrain, &Path { slack, one_ways: false, ..exact }).is_none()
    })
}

fn went_as_asked(case: &Case, axis: usize) -> bool {
    let step = case.step;
    let climb = DVec2::Y * case.tolerance.climb * step.actual().x.abs();
    let allowed = -case.tolerance.position - climb[axis]..=case.tolerance.position;
    step.to.velocity[axis] == step.from.velocity[axis] && allowed.contains(&(step.actual() - step.intended())[axis])
}

fn is_real_stop(case: &Case, contact: &Contact, axis: usize) -> bool {
    let onward = -contact.normal * (case.tolerance.grid + NOTICEABLE);
    let path = Path { one_ways: case.step.one_ways, ..Path::exact(case.hull, contact.body.min(), onward) };
    contact.normal[axis] * case.step.intended()[axis] <= 0.0
        && contact.normal[axis] != 0.0
        && first_impact(case.terrain, &path).is_some()
}
