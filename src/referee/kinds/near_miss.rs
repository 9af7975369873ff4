//! A `hop` in free air: a corner pushed a body that would have cleared it. Engines that look ahead for contacts do that.

use glam::DVec2;

use crate::geometry::{Face, Hull, Path, Surface, overlap, polygon, sweep};
use crate::referee::account::ACROSS;
use crate::referee::case::{Case, Sighting};
use crate::referee::{Account, Cause, px};

/// Pixels, besides the solver's own margins. A body that passes closer than this looks as if it had touched.
pub const LEAST_CLEARANCE: f64 = 0.4;

/// The share of its speed by which a body's velocity must change.
const LEAST_TURN: f64 = 0.05;

/// Pixels in a step. A slower fall has only just begun.
const LEAST_DROP: f64 = 2.0;

/// The share of a tile within which a corner can be to blame.
const NEAR: f64 = 0.25;

/// Cosine of the angle within which a push counts as coming from the corner.
const FROM_CORNER: f64 = 0.5;

pub(super) fn find(case: &Case) -> Option<Sighting> {
    let step = case.step;
    let tolerance = case.tolerance;
    let push = step.to.velocity - step.from.velocity;
    let is_turned = push.length() > tolerance.speed.max(LEAST_TURN * step.from.velocity.length());
    if tolerance.is_guessed
        || tolerance.gait.is_some()
        || !is_turned
        || !case.impacts.is_empty()
        || step.to.angle != 0.0
    {
        return None;
    }
    // An engine may hold up a body that rolls off a ledge for a step longer than the ledge does.
    let is_level = step.actual().y.abs() < LEAST_CLEARANCE && step.intended().y.abs() < LEAST_DROP;
    if is_level && push.x.abs() <= tolerance.speed {
        return None;
    }
    let clearance = tolerance.skin + tolerance.grid + LEAST_CLEARANCE;
    let near = clearance + tolerance.position.max(NEAR * case.terrain.tile().min_element());
    let body = case.hull.bounds(step.from.position);
    let swept = body.union(&body.moved(step.intended()));
    let comes_within = |face: &Face, distance: f64| {
        let path = Path { slack: -distance, ..Path::exact(case.hull, step.from.position, step.intended()) };
        let ends = [step.from.position, step.from.position + step.intended()];
        ends.into_iter().any(|end| overlap(case.hull, end, face).depth >= -distance) || sweep(&path, face).is_some()
    };
    // A solver that works an axis at a time can meet anything in the box that its step spans.
    let may_meet = |face: &Face| !tolerance.slides_on_slopes && face.bounds().touches(&swept.grown(clearance));
    let mut is_clear = true;
    let mut passed = Vec::new();
    case.terrain.faces_in(swept.grown(near), &mut |face| {
        is_clear &= !comes_within(&face, clearance) && !may_meet(&face);
        passed.extend((!face.one_way && comes_within(&face, near)).then_some(face));
    });
    let centre = body.centre();
    let away = |corner: DVec2| match case.hull {
        Hull::Box { .. } => body.nearest_to(corner) - corner,
        _ => centre - corner,
    };
    let pushes = |&(_, corner): &(Face, DVec2)| {
        swept.grown(near).contains(corner) && away(corner).normalize_or_zero().dot(push.normalize()) > FROM_CORNER
    };
    // Of the two faces at the corner, the finding belongs to the one that the body goes along.
    let rank = |&(face, corner): &(Face, DVec2)| {
        let off_path = polygon::nearest_on_segment(centre, centre + step.intended(), corner).distance(corner);
        [off_path, face.normal.dot(step.intended()).abs()]
    };
    let corners = passed.into_iter().flat_map(|face| [(face, face.a), (face, face.b)]).filter(pushes);
    let (face, corner) = corners.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))?;
    is_clear.then(|| Sighting::new(Cause::NearMiss, corner, face.normal))
}

pub(super) fn account(step: &Account, seen: Sighting) -> String {
    let tile = step.tile_at(seen.at - seen.normal * ACROSS);
    format!("Would have cleared the corner of {tile}, and was pushed {} off its path.", px(step.missed_by))
}
