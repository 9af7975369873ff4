//! Cutting an area into rectangles, as far as its edges are level and upright.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, Vec2Swizzles};

use super::Material;
use super::regions::{self, Loop};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{Rect, polygon};

/// Pixels. A slant that rises or leans less than this would leave a sliver, with a rectangle's corner just beneath it.
const LEAST_SLANT: f64 = 2.0;

fn is_slanted(&(a, b): &(DVec2, DVec2)) -> bool {
    (b - a).abs().min_element() > TOUCH
}

fn edges(loops: &[Loop]) -> impl Iterator<Item = (DVec2, DVec2)> + '_ {
    loops.iter().flat_map(|points| polygon::edges(points))
}

/// Whether every edge is level or upright.
pub(super) fn is_boxy(loops: &[Loop]) -> bool {
    !edges(loops).any(|edge| is_slanted(&edge))
}

/// Convex, clockwise parts of what a boundary encloses. It is all rectangles if it has no slanted edge. If it has a few,
/// only what lies within the box around each of those is polygons.
pub(super) fn parts(boundary: &[Loop], material: Material) -> Vec<Loop> {
    if is_boxy(boundary) {
        return rectangles(boundary, material);
    }
    let slants: Vec<_> = edges(boundary).filter(is_slanted).map(|(a, b)| Rect::between(a, b)).collect();
    let is_whole = matches!(boundary, [only] if polygon::is_convex(only));
    let is_mostly_boxy = 2 * slants.len() <= edges(boundary).count();
    if is_whole || !is_mostly_boxy || slants.iter().any(|slant| slant.size().min_element() < LEAST_SLANT) {
        return regions::convex_parts(boundary, usize::MAX);
    }
    let boxes: Vec<_> = slants.iter().map(|slant| slant.corners().to_vec()).collect();
    let cut = |island: &[Loop]| match is_boxy(island) {
        true => rectangles(island, material),
        false => regions::convex_parts(island, usize::MAX),
    };
    let mut parts = cut(&regions::difference(boundary, &boxes));
    parts.extend(regions::shared_islands(boundary, &boxes).iter().flat_map(|island| cut(island)));
    parts
}

/// Rows leave no seam in a floor. A one-way is cut into columns, since the top of every row would hold a body up.
fn rectangles(boundary: &[Loop], material: Material) -> Vec<Loop> {
    let corners = |[min, max]: [DVec2; 2]| vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)];
    if material != Material::OneWay {
        return rows(boundary).into_iter().map(corners).collect();
    }
    let turned: Vec<Loop> = boundary.iter().map(|points| points.iter().map(|point| point.yx()).collect()).collect();
    rows(&turned).into_iter().map(|ends| corners(ends.map(|end| end.yx()))).collect()
}

/// The different values along one axis, in order. Those that differ only by rounding are one.
pub(super) struct Ruler(pub Vec<f64>);

impl Ruler {
    pub fn new(values: impl Iterator<Item = f64>) -> Self {
        let mut marks: Vec<_> = values.collect();
        marks.sort_by(f64::total_cmp);
        let mut last = f64::NEG_INFINITY;
        marks.retain(|&mark| mark - std::mem::replace(&mut last, mark) > TOUCH);
        Self(marks)
    }

    /// The place of one of the values that it was made from.
    pub fn place(&self, value: f64) -> usize {
        self.0.partition_point(|&mark| mark <= value).saturating_sub(1)
    }
}

/// The least and greatest corner of each of the widest runs, with equal runs stacked, as whole cells are merged.
fn rows(boundary: &[Loop]) -> Vec<[DVec2; 2]> {
    let [xs, ys] = [0, 1].map(|axis| Ruler::new(boundary.iter().flatten().map(|point| point[axis])));
    let mut level_edges = vec![Vec::new(); ys.0.len()];
    for (a, b) in edges(boundary).filter(|(a, b)| xs.place(a.x) != xs.place(b.x)) {
        level_edges[ys.place(a.y)].push([xs.place(a.x.min(b.x)), xs.place(a.x.max(b.x))]);
    }
    let mut done = Vec::new();
    // The right end and the top of each run that is still going down, by its left end.
    let mut open: BTreeMap<usize, (usize, f64)> = BTreeMap::new();
    for (&y, level_edges) in ys.0.iter().zip(level_edges) {
        // Along a level edge, inside and outside change places. So an end that comes up twice is no end.
        let mut ends = BTreeSet::new();
        let mut toggle = |pair: [usize; 2]| pair.into_iter().for_each(|end| _ = ends.insert(end) || ends.remove(&end));
        for [from, to] in level_edges {
            toggle([from, to]);
            while let Some((&left, &(right, top))) = open.range(..=to).next_back().filter(|(_, run)| run.0 >= from) {
                open.remove(&left);
                toggle([left, right]);
                done.push([DVec2::new(xs.0[left], top), DVec2::new(xs.0[right], y)]);
            }
        }
        open.extend(Vec::from_iter(ends).chunks_exact(2).map(|run| (run[0], (run[1], y))));
    }
    done
}
