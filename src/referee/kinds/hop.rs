//! `hop`: the body jumps by itself.

use super::{caught, near_miss};
use crate::geometry::tolerance::PARALLEL;
use crate::geometry::{Face, Impact, Rect, Surface};
use crate::referee::account::{ACROSS, direction};
use crate::referee::case::{Case, Sighting};
use crate::referee::rule::{Precedence, StepTest};
use crate::referee::{Account, Cause, Class, Detection, Look, Part, Remedy, Rule, px, surface};
use crate::solver::{Bias, Contact};

pub const RULE: Rule = Rule {
    title: "Hop",
    brief: "jumped by itself",
    class: Class::Thrown,
    detection: Detection::InPlay {
        tests: &[
            StepTest { precedence: Precedence::Thrown, test: thrown },
            StepTest { precedence: Precedence::Deflected, test: |case| bounced(case).filter(|_| was_deflected(case)) },
            StepTest { precedence: Precedence::Bounced, test: bounced },
            StepTest { precedence: Precedence::Repelled, test: near_miss::find },
        ],
        account,
    },
    problem: |cause| match cause {
        Some(Cause::BuriedFace) => "Hops at seams",
        Some(Cause::WrongAxis) => "Is pushed along the wrong axis",
        Some(Cause::NearMiss) => "Glances off corners that it clears",
        Some(cause) if cause.is_lift() => "Is lifted onto one-ways",
        Some(Cause::Squeezed) => "Is squeezed out from beside platforms",
        _ => "Hops",
    },
    sentence: |found| found.told("is thrown off its path at"),
    remedies: |cause| match cause {
        Some(Cause::OneWayLift) => Vec::new(),
        Some(cause) if cause.is_lift() => vec![Remedy::StrongerOption, Remedy::OtherSolver],
        _ => caught::remedies(cause),
    },
    look: Look {
        colour: 0xffe14d,
        marker: &[(Part::Regular { sides: 4, radius: 1.1, drop: 0.0 }, 0.0)],
        strip_depth: 5.5,
    },
};

/// The share of a tile, next to a corner, that counts as the corner.
const CORNER: f64 = 0.25;

/// Pixels. Nobody can see a hop smaller than this.
pub const LEAST_HOP: f64 = 0.25;

/// Tiles a second. Under a platformer's gravity, a body that leaves a floor more slowly rises a tenth of a pixel.
const LEAST_HOP_SPEED: f64 = 0.75;

/// The body was moved off its path by more than the whole of its own motion. Less than that is what rounding a corner
/// or climbing a slope takes.
fn thrown(case: &Case) -> Option<Sighting> {
    let push = case.unexplained();
    let snap = case.tolerance.gait.map_or(0.0, |gait| gait.snap);
    let explained = case.step.intended().length() + case.tolerance.position + case.start_depth + snap;
    if push.length() <= explained.max(LEAST_HOP) {
        return None;
    }
    // A body that arrives at a real corner from free air may end on either side of it.
    let at_corner = push.length() <= case.step.intended().length() + CORNER * case.terrain.tile().max_element();
    let arrived = || !case.impacts.is_empty() && case.touching(case.step.from.position, |_| true).is_none();
    if at_corner && case.end_depth <= case.tolerance.depth && arrived() {
        return None;
    }
    if let Some(face) = lifted_onto(case).filter(|_| push.y < 0.0) {
        return Some(Sighting::new(
            Cause::OneWayLift,
            face.nearest_to(case.hull.bounds(case.step.to.position).centre()),
            face.normal,
        ));
    }
    let along_push = |contact: &&Contact| contact.normal.dot(push) > 0.0;
    let culprit = case.contacts.iter().filter(along_push).max_by(|a, b| a.depth.total_cmp(&b.depth));
    let cause = culprit.map_or(Cause::Unknown, |contact| why_thrown(case, contact));
    // The face that it ran into is the one across the push: the wall that it climbed, or the floor that it slid off.
    let across = case.impacts.iter().min_by(|a, b| a.normal.dot(push).abs().total_cmp(&b.normal.dot(push).abs()));
    let (at, normal) = match (across, culprit) {
        (_, Some(contact)) if cause.is_lift() => (contact.point, contact.normal),
        (Some(impact), _) => (impact.point(case.hull), impact.face.normal),
        (None, Some(contact)) => (contact.point, contact.normal),
        (None, None) => {
            let end = case.step.to.position;
            let mut place = None;
            let centre = end + case.hull.size() / 2.0;
            case.terrain.faces_in(case.hull.bounds(end).grown(case.reach()), &mut |face| {
                place = place.or((face.normal.dot(push) > 0.0).then(|| (face.nearest_to(centre), face.normal)));
            });
            place.unwrap_or((centre, push.normalize()))
        }
    };
    Some(Sighting::new(cause, at, normal))
}

/// The one-way that a controller's body began the step partway through, and ended it on top of.
fn lifted_onto(case: &Case) -> Option<Face> {
    case.tolerance.gait?;
    let [from, to] = [case.step.from, case.step.to].map(|pose| case.hull.bounds(pose.position));
    let mut found = None;
    case.terrain.faces_in(from.grown(case.reach()), &mut |face| {
        let sunk = |body: Rect| body.max().y - face.a.y.min(face.b.y);
        found = found.or((face.one_way && sunk(from) > 0.0 && sunk(to) < sunk(from) / 2.0).then_some(face));
    });
    found
}

fn why_thrown(case: &Case, contact: &Contact) -> Cause {
    let against_motion = |impact: &Impact| impact.normal != contact.normal;
    match case.tolerance.bias {
        Some(Bias::Tile) if contact.collider.one_way => Cause::TileBias,
        Some(Bias::Overlap) if contact.collider.one_way => Cause::OverlapBias,
        // A one-way has only one axis.
        _ if contact.collider.one_way => Cause::Unknown,
        _ if contact.depth > contact.depths().min_element() + case.tolerance.position => Cause::WrongAxis,
        _ if case.terrain.solid_at(contact.point + contact.normal * case.reach()) => Cause::BuriedFace,
        _ if case.impacts.iter().any(against_motion) => Cause::WrongAxis,
        _ => Cause::Unknown,
    }
}

/// The body left a straight surface with speed that it did not bring.
fn bounced(case: &Case) -> Option<Sighting> {
    // A controller sets the velocity by its own rules, and adds none.
    let (face, normal) = case.surface().filter(|_| case.tolerance.gait.is_none())?;
    let from = case.step.from;
    let to = case.step.to;
    let least = case.tolerance.speed.max(LEAST_HOP_SPEED * case.terrain.tile().min_element());
    if to.velocity.dot(normal) <= from.velocity.dot(normal).max(0.0) + least {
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
    Some(Sighting::new(cause, Case::on_surface(&face, point), normal))
}

/// Whether a slanting contact turned the body's motion away from the surface, as a bevel or a ball does at a seam. A
/// soft engine also lifts a body a little when it stops it dead, and then the stop is the fault.
fn was_deflected(case: &Case) -> bool {
    let slant = |contact: &Contact, normal| (0.3..1.0 - PARALLEL).contains(&contact.normal.dot(normal));
    case.surface().is_some_and(|(_, normal)| case.contacts.iter().any(|contact| slant(contact, normal)))
}

fn account(step: &Account, seen: Sighting) -> String {
    match step.culprit {
        _ if seen.cause == Some(Cause::NearMiss) => near_miss::account(step, seen),
        _ if seen.cause == Some(Cause::OneWayLift) => {
            format!(
                "Was within the one-way's margin of the top of {}, and was lifted onto it.",
                step.tile_at(seen.at - seen.normal * ACROSS)
            )
        }
        Some(contact) if contact.collider.one_way => {
            format!("Fell {} short of the top of {}, and was lifted onto it.", px(contact.depth), step.tile_of(contact))
        }
        Some(contact) if seen.cause == Some(Cause::WrongAxis) => format!(
            "Overlapped {} by {} across and {} down, and the solver pushed it {} {} instead of back the way it came.",
            step.tile_of(contact),
            px(contact.depths().x),
            px(contact.depths().y),
            px(contact.depth),
            direction(contact.normal),
        ),
        Some(contact) if seen.cause == Some(Cause::BuriedFace) => format!(
            "Was thrown off its path by a corner of {} that is buried in the {}.",
            step.tile_of(contact),
            surface(seen.normal)
        ),
        _ => format!("Ended {} from where its own motion leads, with nothing in the way.", px(step.missed_by)),
    }
}
