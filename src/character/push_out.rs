//! Getting a body out of a solid that it was placed in, or that was painted on it. A sweep cannot see such a face.

use glam::DVec2;

use crate::collision::Surroundings;
use crate::geometry::tolerance::{NOTICEABLE, TOUCH};
use crate::geometry::{Face, Hull, Path, Rect, SIDES, overlap, sweep};

/// Faces that a body which is only partly in may be pushed off in turn.
const MOST_PUSHES: usize = 8;

/// What a way out costs for each pixel: up, right, down and left. Through the floor is the last that anybody wants.
const COSTS: [f64; 4] = [1.0, 1.5, 4.0, 1.5];

/// How deep a body is in the solids, in pixels: 0 when free or touching, and at least half its size once its centre is in.
#[inline]
pub fn depth_inside(level: &impl Surroundings, hull: &Hull, position: DVec2) -> f64 {
    let mut depth = if level.is_solid_at(position + hull.size() / 2.0) { hull.size().min_element() / 2.0 } else { 0.0 };
    level.faces_in(hull.bounds(position), &mut |face| {
        let is_behind = || (face.a - position).dot(face.normal) - hull.span(face.normal).0 > TOUCH / 2.0;
        if !face.one_way && (matches!(hull, Hull::Circle { .. }) || is_behind()) {
            depth = overlap(hull, position, &face).depth.max(depth);
        }
    });
    if depth <= 2.0 * TOUCH { 0.0 } else { depth }
}

/// Where a body is once it is out. `note` is told where it was before each push, the face and the depth.
#[inline]
pub fn push_out(level: &impl Surroundings, hull: &Hull, start: DVec2, mut note: impl FnMut(DVec2, Face, f64)) -> DVec2 {
    let is_free = |position| depth_inside(level, hull, position) < NOTICEABLE;
    if is_free(start) {
        return start;
    }
    let mut pushes = [None; MOST_PUSHES];
    let mut position = start;
    for push in &mut pushes {
        let Some((face, depth)) = shallowest(level, hull, position) else { break };
        *push = Some((position, face, depth));
        position += face.normal * depth;
    }
    if (!is_free(position) || is_off_the_level(level, hull, position))
        && let Some((free, face)) = nearest_free(level, hull, start)
    {
        note(start, face, start.distance(free));
        return free;
    }
    pushes.into_iter().flatten().for_each(|(from, face, depth)| note(from, face, depth));
    position
}

/// Of the faces that the body's centre is still in front of, the one with the shortest way out, and its length.
fn shallowest(level: &impl Surroundings, hull: &Hull, position: DVec2) -> Option<(Face, f64)> {
    let mut best: Option<(Face, f64)> = None;
    level.faces_in(hull.bounds(position).grown(-NOTICEABLE), &mut |face| {
        let (low, high) = hull.span(face.normal);
        let depth = (face.a - position).dot(face.normal) - low;
        let is_way_out = || {
            let least = overlap(hull, position, &face).depth;
            least >= NOTICEABLE && (least >= depth - TOUCH || has_tip_behind(hull, position, &face))
        };
        let is_best = |(other, least): (Face, f64)| depth < least || (depth == least && level.prefers(&face, &other));
        if !face.one_way && depth < (high - low) / 2.0 && best.is_none_or(is_best) && is_way_out() {
            best = Some((face, depth));
        }
    });
    best
}

/// Whether the deepest part of a polygon is straight behind the face. Near a seam, a slanting side gives a shorter way
/// out of each face alone, but that way leads into the next one.
fn has_tip_behind(hull: &Hull, position: DVec2, face: &Face) -> bool {
    let Hull::Polygon { points, .. } = hull else { return false };
    let (deepest, _) = hull.span(face.normal);
    let tip = Rect::around(points.iter().copied().filter(|point| point.dot(face.normal) <= deepest + TOUCH)).centre();
    (-TOUCH..=face.length() + TOUCH).contains(&(position + tip - face.a).dot(face.normal.perp()))
}

/// Above the level is as good as in it.
fn is_off_the_level(level: &impl Surroundings, hull: &Hull, position: DVec2) -> bool {
    let centre = position + hull.size() / 2.0;
    let extent = level.extent();
    centre.x < extent.x || centre.x > extent.max().x || centre.y > extent.max().y
}

/// The cheapest free place on the level that is straight up, down or sideways, and the face that it is against.
fn nearest_free(level: &impl Surroundings, hull: &Hull, start: DVec2) -> Option<(DVec2, Face)> {
    let body = hull.bounds(start);
    let farthest = COSTS[2] * (level.extent().union(&body).size() + body.size()).max_element();
    let mut budget = 2.0 * body.size().max(level.tile()).max_element();
    loop {
        let mut best: Option<(f64, DVec2, Face)> = None;
        for (side, each) in SIDES.into_iter().zip(COSTS) {
            let out = side.as_dvec2() * budget / each;
            // Coming back from further out, the body touches a face just where it would have cleared it.
            let back = Path { one_ways: false, ..Path::exact(hull, start + out, -out) };
            level.faces_in(body.union(&body.moved(out)), &mut |face| {
                let Some(place) = sweep(&back, &face).map(|impact| impact.position) else { return };
                let cost = each * place.distance(start);
                let is_best = best.is_none_or(|(least, other, _)| (cost, place.y, place.x) < (least, other.y, other.x));
                if is_best && !is_off_the_level(level, hull, place) && depth_inside(level, hull, place) < NOTICEABLE {
                    best = Some((cost, place, face));
                }
            });
        }
        if best.is_some() || budget > farthest {
            return best.map(|(_, place, face)| (place, face));
        }
        budget *= 2.0;
    }
}
