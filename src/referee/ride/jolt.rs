//! A body that a platform throws, or stops on its way on or off.

use glam::DVec2;

use super::Passage;
use crate::collision::Motion;
use crate::geometry::Rect;
use crate::referee::case::Sighting;
use crate::referee::{Cause, Fault, Kind};
use crate::solver::Contact;

/// The share of a tile by which a body may be pushed round a corner.
const CORNER: f64 = 0.25;

/// The share of its speed that a caught body has lost.
const STOPPED: f64 = 0.5;

fn is_with(contact: &Contact, platform: &Motion) -> bool {
    [platform.from, platform.to].iter().any(|place| place.centre().distance(contact.collider.bounds.centre()) < 0.01)
}

/// It ended further from anywhere that it and the platforms were going than all their motion explains. `pressure` is
/// the cause if the body had no room.
pub(super) fn thrown(passage: &Passage, pressure: Option<Cause>) -> Option<Fault> {
    let step = passage.step;
    let intended = step.intended();
    let shifts = || passage.near.iter().map(Motion::shift);
    let ends = shifts().flat_map(|shift| [shift, shift + intended]);
    let explained = Rect::around(ends.chain([DVec2::ZERO, intended, passage.exact.position - step.from.position]));
    let push = step.actual() - explained.nearest_to(step.actual());
    let allowed = intended.length()
        + shifts().map(DVec2::length).fold(0.0, f64::max)
        + passage.reach()
        + passage.tolerance.gait.map_or(0.0, |gait| gait.snap)
        + CORNER * passage.terrain.tile().max_element();
    if push.length() <= allowed {
        return None;
    }
    let has_pushed = |platform: &&Motion| match passage.contacts {
        [] => platform.depth(passage.hull, step.from.position + intended) > 0.0,
        contacts => contacts.iter().any(|it| is_with(it, platform) && it.normal.dot(push) > 0.0) || pressure.is_some(),
    };
    let platform = passage.near.iter().find(has_pushed)?;
    let cause = pressure.unwrap_or(if passage.contacts.is_empty() { Cause::Unknown } else { Cause::WrongAxis });
    let centre = passage.centre(step.from.position);
    let at = platform.to.nearest_to(centre);
    Some(passage.fault_at(Kind::Hop, Sighting::new(cause, at, (centre - at).normalize_or(DVec2::NEG_Y)), platform))
}

/// A body that was walking was stopped by the side of something that is no higher than its feet.
pub(super) fn caught(passage: &Passage) -> Option<Fault> {
    let step = passage.step;
    let speed = step.from.velocity.x;
    let is_stopped = step.to.velocity.x * speed.signum() < (1.0 - STOPPED) * speed.abs();
    let is_walking = passage.support.is_some() || passage.is_on_firm_ground(step.from.position);
    if step.gravity <= 0.0 || speed.abs() <= passage.tolerance.speed || !is_stopped || !is_walking {
        return None;
    }
    let feet = passage.hull.bounds(step.from.position).max().y;
    let is_trip = |contact: &&Contact| {
        contact.normal.x * speed.signum() < -STOPPED && contact.collider.bounds.y >= feet - passage.tolerance.position
    };
    let contact = passage.contacts.iter().find(is_trip).filter(|_| passage.exact.velocity.x == speed)?;
    let platform = passage.near.iter().find(|platform| is_with(contact, platform)).or(passage.support.as_ref())?;
    let at = contact.point.with_y(contact.collider.bounds.y);
    Some(passage.fault_at(Kind::Snag, Sighting::new(Cause::Join, at, DVec2::NEG_Y), platform))
}
