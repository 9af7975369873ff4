//! `snag` and `sticky-wall`: motion along a surface was lost with no face in the way.

use super::step::Case;
use super::{Cause, Fault, Kind};
use crate::geometry::tolerance::PARALLEL;
use crate::geometry::{Face, first_impact, polygon};
use crate::solver::Contact;

/// The share of its motion along a surface that a body must lose. A round body loses less at every seam without
/// anybody noticing.
const LEAST_LOSS: f64 = 0.2;

/// Cosine of the angle within which a normal stands against the motion, and is not just a bend in the surface.
const OPPOSING: f64 = -0.01;

/// Cosine of the angle within which a real face ahead is a rise that slows the body, not an edge that catches it.
const GENTLE: f64 = -0.7;

pub(super) fn on_surface(case: &Case) -> Option<Fault> {
    let (face, normal) = case.surface()?;
    let (step, tolerance) = (case.step, case.tolerance);
    let forward = normal.perp() * step.intended().dot(normal.perp()).signum();
    let lost = |due: f64, got: f64, allowed: f64| due - got > allowed.max(LEAST_LOSS * due);
    let due = (case.exact.position - step.from.position).dot(forward).min(step.intended().dot(forward));
    let due_speed = case.exact.velocity.dot(forward).min(step.from.velocity.dot(forward));
    let stopped = lost(due, step.actual().dot(forward), tolerance.position)
        || lost(due_speed, step.to.velocity.dot(forward), tolerance.speed);
    if !stopped || due <= PARALLEL || case.impacts.iter().any(|impact| impact.normal.dot(forward) < OPPOSING) {
        return None;
    }

    let slack = case.end_depth + tolerance.position.min(tolerance.depth) / 10.0;
    let onward = case.path(step.to.position, forward * (2.0 * slack + case.reach()), slack);
    if first_impact(case.terrain, &onward).is_some() {
        return None;
    }
    let ahead = |other: &Face| {
        let passed = (other.a - step.from.position).dot(other.normal) - case.hull.span(other.normal).0;
        other.normal.dot(forward) < OPPOSING && passed <= case.reach() + case.start_depth
    };
    let pusher = case.contacts.iter().find(|contact| contact.normal.dot(forward) < OPPOSING);
    let places = [step.to.position, step.from.position + step.intended()].into_iter();
    let corner = places.chain(pusher.map(|contact| contact.body.min())).find_map(|at| case.touching(at, ahead));
    let pushed_by = |contact: &Contact| {
        let pushes = |other: &Face| {
            other.normal == contact.normal && other.nearest_to(contact.point).distance(contact.point) <= case.reach()
        };
        case.touching(contact.body.min(), pushes)
    };
    let corner = corner.or_else(|| pusher.and_then(pushed_by));
    // A solver that works an axis at a time takes a path of its own, which can meet a corner that the exact one clears.
    let corner = corner.or_else(|| {
        first_impact(case.terrain, &case.path(step.from.position, forward * due, slack)).map(|hit| hit.face)
    });
    let under_body = |other: &Face| {
        let ((back, front), ends) = (case.hull.span(forward), [other.a, other.b].map(|end| end - step.from.position));
        let (low, high) = polygon::project(&ends, forward);
        other.normal.distance(normal) < PARALLEL && front.min(high) - back.max(low) > tolerance.position
    };
    let was_on_surface = || case.touching(step.from.position, under_body).is_some();
    // A body that arrives at a real corner from free air may end on either side of it, and a round one rolls over it.
    if corner.is_some() && (!was_on_surface() || normal.distance(face.normal) > PARALLEL) {
        return None;
    }

    let cause = match (corner, pusher) {
        (Some(_), Some(contact)) if case.terrain.solid_at(contact.point + (contact.normal - normal) * case.reach()) => {
            Cause::BuriedFace
        }
        (Some(corner), _) if corner.normal.dot(forward) > GENTLE => return None,
        (Some(_), _) => Cause::Corner,
        (None, Some(_)) => Cause::BuriedFace,
        (None, None) => Cause::Unknown,
    };
    let centre = step.to.position + case.hull.size() / 2.0;
    let front = centre + forward * (case.hull.span(forward).1 - (case.hull.size() / 2.0).dot(forward));
    let at = Case::on_surface(&face, pusher.map_or(front, |contact| contact.point));
    let kind = if normal.y.abs() + PARALLEL >= normal.x.abs() { Kind::Snag } else { Kind::StickyWall };
    Some(case.fault(kind, cause, at, normal))
}
