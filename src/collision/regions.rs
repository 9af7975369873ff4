//! Booleans and convex parts of arbitrary polygons, by a polygon library.

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use i_triangle::float::convex::ConvexSplitStrategy;
use i_triangle::float::triangulatable::Triangulatable;

use crate::geometry::polygon;

/// A closed loop: clockwise on screen around a solid, the other way around a hole.
pub type Loop = Vec<DVec2>;

/// The library works on its own integer grid. Rounding its results to this many parts of a pixel gives back the
/// decimal coordinates that went in.
const PARTS_OF_A_PIXEL: f64 = 1e9;

fn to_library(loops: &[Loop]) -> Vec<Vec<[f64; 2]>> {
    loops.iter().map(|points| points.iter().map(DVec2::to_array).collect()).collect()
}

fn from_library(points: &[[f64; 2]]) -> Loop {
    let round = |point: &[f64; 2]| (DVec2::from(*point) * PARTS_OF_A_PIXEL).round() / PARTS_OF_A_PIXEL + 0.0;
    polygon::simplified(&points.iter().map(round).collect::<Vec<_>>())
}

/// The boundary of each connected part of the result.
fn combine(subject: &[Loop], clip: &[Loop], rule: OverlayRule) -> Vec<Vec<Loop>> {
    let shapes = to_library(subject).overlay_as::<i64>(&to_library(clip), rule, FillRule::NonZero);
    let boundary = |shape: &Vec<Vec<[f64; 2]>>| {
        shape.iter().map(|points| from_library(points)).filter(|points| points.len() >= 3).collect()
    };
    shapes.iter().map(boundary).collect()
}

/// The boundary of everything that the loops enclose.
pub fn union(loops: &[Loop]) -> Vec<Loop> {
    combine(loops, &[], OverlayRule::Subject).concat()
}

/// The boundary of what `subject` encloses and `clip` does not.
pub fn difference(subject: &[Loop], clip: &[Loop]) -> Vec<Loop> {
    combine(subject, clip, OverlayRule::Difference).concat()
}

/// The boundary of each connected part of what both enclose.
pub(super) fn shared_islands(subject: &[Loop], clip: &[Loop]) -> Vec<Vec<Loop>> {
    combine(subject, clip, OverlayRule::Intersect)
}

/// The polygon itself, clockwise, if it is convex and has at most `most_vertices`.
pub(super) fn as_convex(points: &[DVec2], most_vertices: usize) -> Option<Loop> {
    let points = clockwise(polygon::simplified(points));
    ((3..=most_vertices).contains(&points.len()) && polygon::is_convex(&points)).then_some(points)
}

/// Convex, clockwise polygons of at most `most_vertices` each that tile what the loops enclose.
pub fn convex_parts(loops: &[Loop], most_vertices: usize) -> Vec<Loop> {
    if let [only] = loops
        && let Some(only) = as_convex(only, most_vertices)
    {
        return vec![only];
    }
    let mesh = to_library(loops).triangulate_as::<i64>().into_delaunay();
    let parts = mesh.to_convex_polygons_with_max_vertices(most_vertices, ConvexSplitStrategy::default());
    parts.iter().map(|points| clockwise(from_library(points))).filter(|points| points.len() >= 3).collect()
}

fn clockwise(mut points: Loop) -> Loop {
    if polygon::signed_area(&points) < 0.0 {
        points.reverse();
    }
    points
}
