//! Which cells make Godot fail to cut a group into convex parts.

use glam::{IVec2, Vec2};

use super::quadrant::Group;
use crate::geometry::polygon::{edges, nearest_on_segment};

/// Cells that are tried, each at the cost of a merge.
const MOST_TRIED: usize = 64;

/// Pixels within which a point is on an edge. Merging rounds to 1/128.
const ON_EDGE: f64 = 0.02;

/// Cells beside a pinch in the outline, without any one of which the group would merge. Where no one cell is enough,
/// all those beside a pinch. Shaped cells are preferred, since whole ones seldom fail by themselves.
pub fn cells_to_blame(group: &Group) -> Vec<IVec2> {
    let pinches = pinches(group);
    let is_at_pinch = |polygon: &[Vec2]| pinches.iter().any(|&pinch| edges_through(polygon, pinch) > 0);
    let is_slanted =
        |polygon: &[Vec2]| polygon.windows(2).any(|ends| ends[0].cmpne(ends[1]).all()) || polygon.len() == 3;
    let mut suspects: Vec<_> = group.polygons.iter().filter(|(_, polygon)| is_at_pinch(polygon)).collect();
    if suspects.iter().any(|(_, polygon)| is_slanted(polygon)) {
        suspects.retain(|(_, polygon)| is_slanted(polygon));
    }
    let mut suspects: Vec<_> = suspects.into_iter().map(|&(cell, _)| cell).take(MOST_TRIED).collect();
    suspects.dedup();
    let merges_without = |&cell: &IVec2| group.union(|other| other != cell).into_convex_parts().is_some();
    let proved: Vec<_> = suspects.iter().copied().filter(merges_without).collect();
    if proved.is_empty() { suspects } else { proved }
}

/// The points at which the outline touches itself.
fn pinches(group: &Group) -> Vec<Vec2> {
    let union = group.union(|_| true);
    let loops = [union.outer, union.holes].concat();
    // Any point of a loop is on two edges.
    let is_pinch = |&point: &Vec2| loops.iter().map(|points| edges_through(points, point)).sum::<usize>() > 2;
    loops.iter().flatten().copied().filter(is_pinch).collect()
}

fn edges_through(polygon: &[Vec2], point: Vec2) -> usize {
    let polygon: Vec<_> = polygon.iter().map(|point| point.as_dvec2()).collect();
    let point = point.as_dvec2();
    edges(&polygon).filter(|&(a, b)| nearest_on_segment(a, b, point).distance(point) < ON_EDGE).count()
}
