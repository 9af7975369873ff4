//! How a body and a collider overlap, by their separating axes.

use glam::DVec2;

use crate::collision::Collider;
use crate::geometry::{Hull, polygon};

/// Visits the normal and depth of the push along each separating axis: every side of the collider, and the body's own.
pub fn for_each_push(hull: &Hull, position: DVec2, collider: &Collider, mut visit: impl FnMut(DVec2, f64)) {
    collider.with_points(|points| {
        let mut try_axis = |normal: DVec2| {
            let depth = polygon::project(points, normal).1 - position.dot(normal) - hull.span(normal).0;
            visit(normal, depth);
        };
        polygon::edges(points).for_each(|(a, b)| try_axis(polygon::outward(a, b)));
        hull.for_each_axis(|axis| [-axis + 0.0, axis].into_iter().for_each(&mut try_axis));
        if let Hull::Circle { radius } = hull {
            let offsets = points.iter().map(|&vertex| position + *radius - vertex);
            let nearest = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
            nearest.and_then(DVec2::try_normalize).into_iter().for_each(try_axis);
        }
    });
}

/// How deep the body is in the collider; negative when they are apart.
pub fn depth(hull: &Hull, position: DVec2, collider: &Collider) -> f64 {
    let mut least = f64::INFINITY;
    for_each_push(hull, position, collider, |_, depth| least = least.min(depth));
    least
}
