//! What `snag` and `sticky-wall` share: motion along a surface was lost with no face in the way.

use glam::DVec2;

use crate::collision::{Geometry, Material};
use crate::geometry::tolerance::PARALLEL;
use crate::geometry::{Face, Hull, Rect, Surface, first_impact, polygon};
use crate::referee::account::{ACROSS, direction};
use crate::referee::case::{Case, Sighting};
use crate::referee::{Account, Cause, Remedy, px, surface};
use crate::solver::{Contact, Flags, Gait, Response};

/// The share of its motion along a surface that a body must lose. A round body loses less at every seam without
/// anybody noticing.
const LEAST_LOSS: f64 = 0.2;

/// The share of its sideways motion below which a body on a slope has stalled.
const STALLED: f64 = 0.25;

/// Cosine of the angle within which a normal stands against the motion, and is not just a bend in the surface.
const OPPOSING: f64 = -0.01;

/// Cosine of the angle within which a real face ahead is a rise that slows the body, not an edge that catches it.
const GENTLE: f64 = -0.7;

/// Radians beyond a controller's own limit within which a stop is taken to be meant.
const NEARLY_HEAD_ON: f64 = 0.005;

/// Pixels that a controller may lose in the step in which it hits a surface.
const COARSE_IMPACT: f64 = 1.0;

/// Pixels. With less than this lost, what a catch took is the speed.
const WORTH_TELLING: f64 = 0.01;

/// Whether a surface with this normal is steeper than 45 degrees.
pub fn is_wall(normal: DVec2) -> bool {
    normal.y.abs() + PARALLEL < normal.x.abs()
}

/// Whether a surface with this normal is a slope that a player could walk up.
pub fn is_ramp(normal: DVec2, gravity: f64) -> bool {
    normal.x.abs() > PARALLEL && !is_wall(normal) && normal.y * gravity < 0.0
}

/// Looks only at a surface whose normal is `wanted`.
pub(super) fn on_surface(case: &Case, wanted: fn(DVec2) -> bool) -> Option<Sighting> {
    let (face, normal) = case.surface().filter(|&(_, normal)| wanted(normal))?;
    let step = case.step;
    let tolerance = case.tolerance;
    let forward = normal.perp() * step.intended().dot(normal.perp()).signum();
    let lost = |due: f64, got: f64, allowed: f64| due - got > allowed.max(LEAST_LOSS * due);
    let due = (case.exact.position - step.from.position).dot(forward).min(step.intended().dot(forward));
    let due_speed = case.exact.velocity.dot(forward).min(step.from.velocity.dot(forward));
    let (due, loses_speed) = match tolerance.gait {
        Some(gait) => {
            // At a corner a controller has rules of its own. It gives up its fall on the floor, and when it steps off
            // the floor into a wall.
            let stepped_off = |flags: Flags| !flags.ceiling && step.to.velocity == DVec2::ZERO && forward.y > 0.0;
            let is_standing = is_wall(normal) && step.flags.is_some_and(|flags| flags.floor || stepped_off(flags));
            let axis =
                kept_axis(&gait, step.from.velocity, normal).filter(|_| normal == face.normal && !is_standing)?;
            let kept = |vector: DVec2| (vector * axis).dot(forward);
            let loses_speed = lost(due_speed.min(kept(step.from.velocity)), kept(step.to.velocity), tolerance.speed);
            (due.min(kept(step.intended())), loses_speed)
        }
        None => (due, lost(due_speed, step.to.velocity.dot(forward), tolerance.speed)),
    };
    // On a slope, a push out to a wide margin can take nearly all of the step sideways and little of that along it.
    let sideways = |motion: DVec2| motion.x * forward.x.signum();
    let is_set_back = tolerance.gait.is_some_and(|gait| gait.is_floor(normal))
        && sideways(step.actual()) < (STALLED * sideways(forward * due)).min(sideways(forward * due) - case.slack());
    let stopped = loses_speed || is_set_back || lost(due, step.actual().dot(forward), case.slack());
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
        let (back, front) = case.hull.span(forward);
        let ends = [other.a, other.b].map(|end| end - step.from.position);
        let (low, high) = polygon::project(&ends, forward);
        other.normal.distance(normal) < PARALLEL && front.min(high) - back.max(low) > tolerance.position
    };
    let was_on_surface = || case.touching(step.from.position, under_body).is_some();
    let has_gait = tolerance.gait.is_some();
    let is_squeezed = has_gait && has_no_room(case, &face);
    // A body that arrives at a real corner from free air may end on either side of it, and a round one rolls over it.
    let is_at_corner = corner.is_some() && (!was_on_surface() || normal.distance(face.normal) > PARALLEL);
    let clips_one_way = has_gait && face.one_way && pusher.is_some_and(|contact| is_end_of_one_way(case, contact));
    if (is_at_corner && !is_squeezed) || clips_one_way {
        return None;
    }

    let goes_behind = |corner: &Face| [corner.a, corner.b].iter().any(|&end| (end - face.a).dot(face.normal) < -ACROSS);
    let shortfall = due - step.actual().dot(forward);
    // A controller's cast is coarse, so the step of an impact can lose a little on any surface.
    let is_coarse_impact = has_gait && !loses_speed && shortfall < COARSE_IMPACT && !was_on_surface();
    let is_within_margin = !loses_speed && shortfall <= tolerance.position;
    let cause = match (corner, pusher) {
        _ if is_squeezed => Cause::NoRoom,
        (None, None) if is_within_margin && case.slack() < tolerance.position => Cause::Margin,
        _ if is_coarse_impact => return None,
        (_, Some(contact)) if has_gait && contact.collider.one_way && !face.one_way => Cause::Corner,
        (Some(_), Some(contact)) if case.terrain.solid_at(contact.point + (contact.normal - normal) * case.reach()) => {
            Cause::BuriedFace
        }
        (Some(corner), _) if corner.normal.dot(forward) > GENTLE => return None,
        // A body touches a slope at one point, so it spans no gap there: what stops it is really in its way.
        (Some(_), _) if (normal.x * normal.y).abs() > PARALLEL => return None,
        // What stands out from the surface, as the wall at the end of a floor does, is no edge of a gap in it.
        (Some(corner), _) if !corner.one_way && !goes_behind(&corner) => Cause::Unknown,
        (Some(_), _) => Cause::Corner,
        (None, Some(contact)) if contact.normal.y == 0.0 && is_end_of_one_way(case, contact) => Cause::Corner,
        (None, Some(_)) => Cause::BuriedFace,
        (None, None) => Cause::Unknown,
    };
    let centre = step.to.position + case.hull.size() / 2.0;
    let front = centre + forward * (case.hull.span(forward).1 - (case.hull.size() / 2.0).dot(forward));
    let at = Case::on_surface(&face, pusher.map_or(front, |contact| contact.point));
    // A round body that is caught at the very end of a surface has its front past that end.
    let is_round = !matches!(case.hull, Hull::Box { .. });
    let is_past_end = pusher.is_none() && is_round && !case.terrain.solid_at(at - face.normal * ACROSS);
    Some(Sighting::new(cause, if is_past_end && !face.one_way { face.nearest_to(at) } else { at }, normal))
}

/// Whether a face looks back at this one, along the body's way, with less than a skin on each side to spare.
fn has_no_room(case: &Case, surface: &Face) -> bool {
    let (low, high) = case.hull.span(surface.normal);
    let needed = high - low + 2.0 * case.tolerance.skin;
    let body = case.hull.bounds(case.step.to.position);
    let mut found = false;
    case.terrain.faces_in(body.union(&body.moved(case.step.intended())).grown(case.reach()), &mut |other| {
        let width = (other.a - surface.a).dot(surface.normal);
        found |= other.normal.distance(-surface.normal) < PARALLEL && width > (high - low) / 2.0 && width < needed;
    });
    found
}

/// The axes of a velocity that a controller means to keep along a surface, as ones. `None` where it may stop a body.
fn kept_axis(gait: &Gait, velocity: DVec2, normal: DVec2) -> Option<DVec2> {
    let is_head_on = |direction: DVec2| velocity.angle_to(direction).abs() < gait.head_on + NEARLY_HEAD_ON;
    match () {
        () if gait.steepest_floor.is_none() => (!is_head_on(-normal)).then_some(DVec2::ONE),
        () if gait.is_floor(normal) => (!is_head_on(DVec2::Y)).then_some(DVec2::X),
        () if normal.y.abs() < PARALLEL => Some(DVec2::Y),
        () => (normal.x.abs() < PARALLEL && velocity.y < 0.0).then_some(DVec2::X),
    }
}

pub(super) fn account(step: &Account, seen: Sighting) -> String {
    let along = surface(seen.normal);
    let lost = (step.intended - step.actual).dot(seen.normal.perp()).abs();
    let loss = if lost > WORTH_TELLING { format!("Lost {} of its motion", px(lost)) } else { "Lost its speed".into() };
    let contact = match (seen.cause, step.culprit) {
        (Some(Cause::Friction), _) => return format!("{loss} to friction, because it is pressed against the {along}."),
        (Some(Cause::Bend), _) => return format!("Has got no further for several steps where the {along} bends."),
        (Some(Cause::Controller), _) => {
            return format!("{loss} along the {along}, as this solver also does with no seam there.");
        }
        (Some(Cause::Rounding), _) => {
            return format!("{loss} along the {along}, because rounding turned a contact's normal against it.");
        }
        (Some(Cause::NoRoom), _) => {
            return format!(
                "{loss} along the {along}, pushed from both sides of an opening with no room for the margin."
            );
        }
        (Some(Cause::Margin), _) => {
            return format!("{loss} along the {along}, as the solver pushed it back out to its margin.");
        }
        (Some(Cause::Segments), _) => {
            return format!("{loss} along the {along}: it rests right on a segment, and spends its slides there.");
        }
        (_, None) => {
            let tile = step.tile_at(seen.at - seen.normal * ACROSS);
            return format!("{loss} along the {along} at {tile}, with no face in the way.");
        }
        (_, Some(contact)) => contact,
    };
    let face = match seen.cause {
        Some(Cause::Corner) if contact.collider.one_way => "the end of a one-way".into(),
        Some(Cause::Corner) => "the edge of a gap that the body spans".into(),
        _ if step.is_buried(contact) => step.face_of(contact),
        _ => "a corner buried in the seam".into(),
    };
    let tile = step.tile_of(contact);
    let entered = contact.depth;
    let sunk = contact.depths().dot(seen.normal.abs());
    if contact.response != Response::Pushed || entered <= 0.0 || sunk <= 0.0 {
        return format!("Met {tile} while sliding along the {along}, and the solver stopped it on {face}.");
    }
    format!(
        "Entered {tile} by {} while sunk {} into the {along}, {} the solver pushed {}, off {face}.",
        px(entered),
        px(sunk),
        if entered <= sunk { "so" } else { "and" },
        direction(contact.normal),
    )
}

/// A one-way has no faces at its ends, but a solver that takes it for a whole box can still stop a body there.
fn is_end_of_one_way(case: &Case, contact: &Contact) -> bool {
    let beside =
        Rect::new(contact.point + DVec2::new(contact.normal.x.signum(), 1.0) * ACROSS, DVec2::ZERO).grown(ACROSS / 2.0);
    let is_buried = [Material::OneWay, Material::Solid].into_iter().any(|it| case.terrain.overlaps(beside, it));
    contact.collider.one_way && !is_buried
}

/// Whatever a seam does to a body, these are what people try.
pub(super) fn remedies(cause: Option<Cause>) -> Vec<Remedy> {
    let mut remedies = vec![Remedy::WholeSize, Remedy::FewerSeams, Remedy::SolverOption, Remedy::StrongerOption];
    match cause {
        Some(Cause::NoRoom) => return vec![Remedy::SmallerBody],
        Some(Cause::Margin) => return vec![Remedy::SolverOption],
        Some(Cause::Rounding) => remedies.push(Remedy::NearerOrigin),
        Some(Cause::Segments) => remedies.push(Remedy::Geometry(Geometry::Merged)),
        _ => remedies.extend([Remedy::Bevel, Remedy::Capsule]),
    }
    if cause == Some(Cause::Unknown) {
        remedies.extend([Remedy::SnapVertices, Remedy::SmallerBody]);
    }
    remedies.push(Remedy::OtherSolver);
    remedies
}
