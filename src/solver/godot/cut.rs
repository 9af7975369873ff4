//! How Godot makes convex parts of a group of tiles: unite them, join each hole to the outside, cut off ears, and put
//! neighbouring triangles together again. Each seam that a body can meet comes from a choice made here.

use clipper2_rust::{FillRule, PathsD, PointD, is_positive, simplify_paths, union_subjects_d};
use glam::Vec2;

use super::numbers::unit;

/// Clockwise on screen, or the other way for a hole.
pub type Loop = Vec<Vec2>;

/// Decimal places, for which Clipper2 rounds to 1/128 px.
const PRECISION: i32 = 2;

/// Pixels from a straight line within which a point is dropped.
const STRAIGHTENING: f64 = 0.01;

/// The boundary of some polygons together.
pub struct Union {
    pub outer: Vec<Loop>,
    pub holes: Vec<Loop>,
}

impl Union {
    pub fn of<'a>(polygons: impl Iterator<Item = &'a Loop>) -> Self {
        let path = |polygon: &Loop| polygon.iter().map(|point| PointD::new(point.x.into(), point.y.into())).collect();
        let paths: PathsD = polygons.map(path).collect();
        let united = simplify_paths(&union_subjects_d(&paths, FillRule::NonZero, PRECISION), STRAIGHTENING, true);
        let (outer, holes): (PathsD, PathsD) = united.into_iter().partition(is_positive);
        let loops = |paths: PathsD| {
            paths
                .iter()
                .map(|path| path.iter().map(|point| Vec2::new(point.x as f32, point.y as f32)).collect())
                .collect()
        };
        Self { outer: loops(outer), holes: loops(holes) }
    }

    /// `None` where Godot logs "Convex decomposing failed!" and makes no shapes at all.
    pub fn into_convex_parts(mut self) -> Option<Vec<Loop>> {
        while !self.holes.is_empty() {
            self.join_a_hole()?;
        }
        let mut parts = Vec::new();
        for outline in self.outer {
            if (0..outline.len()).any(|index| turn(around(&outline, index)) < 0.0) {
                parts.extend(rejoined(triangles(&outline)?));
            } else if outline.len() >= 3 {
                parts.push(outline);
            }
        }
        Some(parts)
    }

    /// Bridges from the hole that reaches furthest right to the outer point that lies most nearly straight on.
    fn join_a_hole(&mut self) -> Option<()> {
        let (hole, start, from) =
            points_of(&self.holes).reduce(|best, next| if next.2.x > best.2.x { next } else { best })?;
        let heading = |point: Vec2| unit(point - from).x;
        let mut best: Option<(usize, usize, Vec2)> = None;
        for (outer, index, point) in points_of(&self.outer) {
            let is_better = point.x > from.x && best.is_none_or(|best| heading(best.2) <= heading(point));
            if is_better && opens_towards(around(&self.outer[outer], index), from) && self.is_clear(from, point) {
                best = Some((outer, index, point));
            }
        }
        let (outer, index, _) = best?;
        let hole = self.holes.remove(hole);
        let outer = self.outer.remove(outer);
        self.outer.push([&outer[..=index], &hole[start..], &hole[..=start], &outer[index..]].concat());
        Some(())
    }

    fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        let is_beside = |line: [Vec2; 2], ends: [Vec2; 2]| {
            let [first, second] = ends.map(|end| (end - line[0]).perp_dot(line[1] - line[0]));
            first * second > 0.0
        };
        points_of(&self.outer).all(|(outer, index, _)| {
            let [_, a, b] = around(&self.outer[outer], index);
            [a, b].iter().any(|end| [from, to].contains(end))
                || is_beside([from, to], [a, b])
                || is_beside([a, b], [from, to])
        })
    }
}

/// Each with the number of its loop and its place there.
fn points_of(loops: &[Loop]) -> impl Iterator<Item = (usize, usize, Vec2)> {
    let numbered = loops.iter().enumerate();
    numbered.flat_map(|(which, points)| points.iter().enumerate().map(move |(index, &point)| (which, index, point)))
}

/// A point between the one before it and the one after.
fn around(points: &[Vec2], index: usize) -> [Vec2; 3] {
    [points.len() - 1, 0, 1].map(|offset| points[(index + offset) % points.len()])
}

/// Above zero at a convex corner.
fn turn([a, b, c]: [Vec2; 3]) -> f32 {
    (c.y - a.y) * (b.x - a.x) - (c.x - a.x) * (b.y - a.y)
}

fn is_convex(corner: [Vec2; 3]) -> bool {
    turn(corner) > 0.0
}

/// Whether `point` lies within a corner's inside angle.
fn opens_towards([before, corner, after]: [Vec2; 3], point: Vec2) -> bool {
    let sides = [is_convex([before, corner, point]), is_convex([corner, after, point])];
    if is_convex([before, corner, after]) { sides == [true, true] } else { sides.contains(&true) }
}

/// How sharp a corner is, if it can be cut off without any other point of the loop.
fn ear(corner: [Vec2; 3], all: &[Vec2]) -> Option<f32> {
    let [a, b, c] = corner;
    let is_within = |&point: &Vec2| {
        !corner.contains(&point) && ![[a, point, b], [b, point, c], [c, point, a]].into_iter().any(is_convex)
    };
    (is_convex(corner) && !all.iter().any(is_within)).then(|| unit(a - b).dot(unit(c - b)))
}

fn triangles(outline: &[Vec2]) -> Option<Vec<Loop>> {
    let mut left = outline.to_vec();
    let mut ears: Vec<_> = (0..left.len()).map(|index| ear(around(&left, index), outline)).collect();
    let mut triangles = Vec::new();
    while left.len() > 3 {
        let candidates = ears.iter().enumerate().filter_map(|(index, ear)| Some((index, (*ear)?)));
        let (sharpest, _) = candidates.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        triangles.push(around(&left, sharpest).to_vec());
        left.remove(sharpest);
        ears.remove(sharpest);
        for neighbour in [sharpest + left.len() - 1, sharpest].map(|index| index % left.len()) {
            ears[neighbour] = ear(around(&left, neighbour), outline);
        }
    }
    triangles.push(around(&left, 0).to_vec());
    Some(triangles)
}

/// Takes out each cut that leaves a convex part.
fn rejoined(mut parts: Vec<Loop>) -> Vec<Loop> {
    let mut first = 0;
    while first < parts.len() {
        match (0..parts[first].len()).find_map(|side| joined_across(&parts, first, side)) {
            Some((second, joined)) => {
                parts.remove(second);
                parts[first] = joined;
            }
            None => first += 1,
        }
    }
    parts
}

/// The later part that shares this side, and the two as one, if that is convex.
fn joined_across(parts: &[Loop], first: usize, side: usize) -> Option<(usize, Loop)> {
    let own = &parts[first];
    let [before, near, far] = around(own, side);
    let shared = |other: &Loop| (0..other.len()).find(|&index| other[index] == far && around(other, index)[2] == near);
    let (second, at) = (first + 1..parts.len()).find_map(|second| Some((second, shared(&parts[second])?)))?;
    let other = &parts[second];
    let stays_convex = is_convex([before, near, around(other, at + 1)[2]])
        && is_convex([around(other, at)[0], far, around(own, side + 1)[2]]);
    let from =
        |part: &Loop, start: usize| Vec::from_iter(part.iter().copied().cycle().skip(start).take(part.len() - 1));
    stays_convex.then(|| (second, [from(own, side + 1), from(other, at + 1)].concat()))
}
