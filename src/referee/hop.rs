//! `hop`: the body jumps by itself.

use super::step::Case;
use super::{Cause, Fault, Kind};
use crate::geometry::tolerance::PARALLEL;
use crate::geometry::{Face, Surface};
use crate::solver::Contact;

/// The share of a tile, next to a corner, that counts as the corner.
const CORNER: f64 = 0.25;

/// The body was moved off its path by more than the whole of its own motion. Less than that is what rounding a corner
/// or climbing a slope takes.
pub(super) fn thrown(case: &Case) -> Option<Fault> {
    let push = case.unexplained();
    if push.length() <= case.step.intended().length() + case.tolerance.position + case.start_depth {
        return None;
    }
    // A body that arrives at a real corner from free air may end on either side of it.
    let at_corner = push.length() <= case.step.intended().length() + CORNER * case.terrain.tile().max_element();
    let arrived = || !case.impacts.is_empty() && case.touching(case.step.from.position, |_| true).is_none();
    if at_corner && case.end_depth <= case.tolerance.depth && arrived() {
        return None;
    }
    let along_push = |contact: &&Contact| contact.normal.dot(push) > 0.0;
    let culprit = case.contacts.iter().filter(along_push).max_by(|a, b| a.depth.total_cmp(&b.depth));
    let cause = match culprit {
        Some(contact) if contact.depth > contact.depths().min_element() + case.tolerance.position => Cause::WrongAxis,
        Some(contact) if case.terrain.solid_at(contact.point + contact.normal * case.reach()) => Cause::BuriedFace,
        Some(_) => Cause::WrongAxis,
        None => Cause::Unknown,
    };
    // The face that it ran into is the one across the push: the wall that it climbed, or the floor that it slid off.
    let across = case.impacts.iter().min_by(|a, b| a.normal.dot(push).abs().total_cmp(&b.normal.dot(push).abs()));
    let (at, normal) = match (across, culprit) {
        (Some(impact), _) => (impact.point(case.hull), impact.face.normal),
        (None, Some(contact)) => (contact.point, contact.normal),
        (None, None) => {
            let (end, mut place) = (case.step.to.position, None);
            let centre = end + case.hull.size() / 2.0;
            case.terrain.faces_in(case.hull.bounds(end).grown(case.reach()), &mut |face| {
                place = place.or((face.normal.dot(push) > 0.0).then(|| (face.nearest_to(centre), face.normal)));
            });
            place.unwrap_or((centre, push.normalize()))
        }
    };
    Some(case.fault(Kind::Hop, cause, at, normal))
}

/// The body left a straight surface with speed that it did not bring.
pub(super) fn bounced(case: &Case) -> Option<Fault> {
    let (face, normal) = case.surface()?;
    let (from, to) = (case.step.from, case.step.to);
    if to.velocity.dot(normal) <= from.velocity.dot(normal).max(0.0) + case.tolerance.speed {
        return None;
    }
    let bends = |other: &Face| other.normal.distance(normal) > PARALLEL;
    let places = [from.position, to.position, from.position + case.step.intended()];
    if case.impacts.iter().any(|impact| bends(&impact.face))
        || places.iter().any(|&at| case.touching(at, bends).is_some())
    {
        return None;
    }
    let tilted = case
        .contacts
        .iter()
        .find(|contact| contact.normal != glam::DVec2::ZERO && contact.normal.distance(normal) > PARALLEL);
    let point = tilted.map_or(to.position + case.hull.size() / 2.0, |contact| contact.point);
    let cause = if tilted.is_some() { Cause::BuriedFace } else { Cause::Unknown };
    Some(case.fault(Kind::Hop, cause, Case::on_surface(&face, point), normal))
}

/// Whether a slanting contact turned the body's motion away from the surface, as a bevel or a ball does at a seam. A
/// soft engine also lifts a body a little when it stops it dead, and then the stop is the fault.
pub(super) fn was_deflected(case: &Case) -> bool {
    let slant = |contact: &Contact, normal| (0.3..1.0 - PARALLEL).contains(&contact.normal.dot(normal));
    case.surface().is_some_and(|(_, normal)| case.contacts.iter().any(|contact| slant(contact, normal)))
}
