//! How a body and a collider overlap, by their separating axes.

use glam::DVec2;

use super::Collider;
use crate::geometry::{Hull, Overlap, polygon};

/// Visits the normal and depth of the push along each separating axis: every side of the collider, and the body's own.
#[inline]
pub fn for_each_push(hull: &Hull, position: DVec2, collider: &Collider, mut visit: impl FnMut(DVec2, f64)) {
    collider.with_points(|points| {
        for (a, b) in polygon::edges(points) {
            let normal = polygon::outward(a, b);
            visit(normal, depth_along(hull, position, points, normal));
        }
        hull.for_each_axis(|axis| {
            visit(-axis + 0.0, depth_along(hull, position, points, -axis + 0.0));
            visit(axis, depth_along(hull, position, points, axis));
        });
        if let Hull::Circle { radius } = hull {
            let offsets = points.iter().map(|&vertex| position + *radius - vertex);
            let nearest = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            if let Some(normal) = nearest.and_then(DVec2::try_normalize) {
                visit(normal, depth_along(hull, position, points, normal));
            }
        }
    });
}

#[inline(always)]
fn depth_along(hull: &Hull, position: DVec2, points: &[DVec2], normal: DVec2) -> f64 {
    polygon::project(points, normal).1 - position.dot(normal) - hull.span(normal).0
}

/// How deep the body is in the collider; negative when they are apart.
pub fn depth(hull: &Hull, position: DVec2, collider: &Collider) -> f64 {
    let mut least = f64::INFINITY;
    for_each_push(hull, position, collider, |_, depth| least = if depth < least { depth } else { least });
    least
}

/// The shortest way out of the collider.
pub fn least(hull: &Hull, position: DVec2, collider: &Collider) -> Overlap {
    let mut least = Overlap { depth: f64::INFINITY, normal: DVec2::ZERO };
    for_each_push(hull, position, collider, |normal, depth| {
        if depth < least.depth {
            least = Overlap { depth, normal };
        }
    });
    least
}
