//! Cutting shapes that overlap, so that no area counts twice. A shape that overlaps nothing stays as it is.

use std::collections::BTreeMap;

use glam::DVec2;

use super::pieces::PieceIndex;
use super::rectangles::{self, Ruler};
use super::regions::{self, Loop};
use super::{Material, Piece};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{CellRect, Rect, polygon};

/// The grid that pieces lie on, by which their neighbours are found.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub tile: DVec2,
    pub cells: CellRect,
}

impl Layout {
    /// A piece's serial is its place in the list.
    fn index(self, pieces: &[Piece]) -> PieceIndex {
        let mut index = PieceIndex::new(self.tile, self.cells);
        pieces.iter().for_each(|piece| index.insert(piece.clone()));
        index
    }

    /// The places in the list of each set of pieces whose bounds overlap, directly or through others.
    fn groups(self, pieces: &[Piece]) -> Vec<Vec<usize>> {
        let index = self.index(pieces);
        let mut is_grouped = vec![false; pieces.len()];
        let mut groups = Vec::new();
        for first in 0..pieces.len() {
            let mut group = Vec::new();
            let mut waiting = Vec::from_iter((!std::mem::replace(&mut is_grouped[first], true)).then_some(first));
            while let Some(place) = waiting.pop() {
                group.push(place);
                let near = index.overlapping(pieces[place].bounds());
                waiting.extend(near.filter(|&other| !std::mem::replace(&mut is_grouped[other], true)));
            }
            group.sort_unstable();
            groups.extend((!group.is_empty()).then_some(group));
        }
        groups
    }
}

fn outline(piece: &Piece) -> Loop {
    piece.collider.with_points(<[_]>::to_vec)
}

/// Whether two convex, clockwise outlines share area.
fn overlap(a: &Loop, b: &Loop) -> bool {
    let is_clear = |one: &Loop, other: &Loop| {
        polygon::edges(one).any(|(from, to)| {
            let outward = polygon::outward(from, to);
            other.iter().all(|&point| (point - from).dot(outward) >= -TOUCH)
        })
    };
    !is_clear(a, b) && !is_clear(b, a)
}

fn cut(boundary: &[Loop], material: Material) -> impl Iterator<Item = Piece> + use<> {
    rectangles::parts(boundary, material).into_iter().map(move |part| Piece::convex(&part, material))
}

/// The area of these pieces of one material, less that of the whole cells which `cells_in` finds within some bounds.
/// Rectangles that overlap are merged into rows, and a polygon gives way to them and to the polygons before it.
pub(super) fn without_overlaps(pieces: Vec<Piece>, layout: Layout, cells_in: impl Fn(Rect) -> Vec<Loop>) -> Vec<Piece> {
    let (mut kept, areas): (Vec<_>, Vec<_>) = pieces.into_iter().partition(|piece| piece.collider.is_line());
    let (mut boxes, polygons): (Vec<_>, Vec<_>) = areas.into_iter().partition(|piece| piece.collider.polygon.is_none());
    let box_index = layout.index(&boxes);
    let cover = |bounds: Rect| {
        let mut cover = cells_in(bounds);
        cover.extend(box_index.overlapping(bounds).map(|place| outline(&boxes[place])));
        cover
    };
    let (more_boxes, slanted): (Vec<_>, Vec<_>) =
        uncovered_polygons(&polygons, layout, cover).into_iter().partition(|piece| piece.collider.polygon.is_none());
    kept.extend(slanted);
    boxes.extend(more_boxes);
    for group in layout.groups(&boxes) {
        let first = &boxes[group[0]];
        let cells: Vec<_> = group.iter().flat_map(|&place| cells_in(boxes[place].bounds())).collect();
        if group.len() == 1 && cells.is_empty() {
            kept.push(first.clone());
        } else {
            let outlines: Vec<_> = group.iter().map(|&place| outline(&boxes[place])).collect();
            kept.extend(cut(&regions::difference(&outlines, &cells), first.material));
        }
    }
    kept
}

fn uncovered_polygons(polygons: &[Piece], layout: Layout, cover: impl Fn(Rect) -> Vec<Loop>) -> Vec<Piece> {
    let index = layout.index(polygons);
    let outlines: Vec<_> = polygons.iter().map(outline).collect();
    let mut left = Vec::new();
    for group in layout.groups(polygons) {
        let material = polygons[group[0]].material;
        let over = |&place: &usize| -> Vec<_> {
            cover(polygons[place].bounds()).into_iter().filter(|other| overlap(other, &outlines[place])).collect()
        };
        let covers: Vec<_> = group.iter().map(over).collect();
        if group.len() > 1 {
            // Slanted edges may all be buried in each other, as in a square that is drawn as two triangles.
            let all: Vec<_> = group.iter().map(|&place| outlines[place].clone()).collect();
            let together = regions::difference(&all, &covers.concat());
            if rectangles::is_boxy(&together) {
                left.extend(cut(&together, material));
                continue;
            }
        }
        for (place, mut cover) in group.into_iter().zip(covers) {
            let earlier = index.overlapping(polygons[place].bounds()).filter(|&other| other < place);
            let earlier = earlier.map(|other| &outlines[other]).filter(|other| overlap(other, &outlines[place]));
            cover.extend(earlier.cloned());
            if cover.is_empty() {
                left.push(polygons[place].clone());
            } else {
                left.extend(cut(&regions::difference(&outlines[place..=place], &cover), material));
            }
        }
    }
    left
}

/// The same for one-way rectangles. Every top holds a body up, even one inside another one-way, so each is kept and
/// none is added: a rectangle ends where the next one below it begins.
pub(super) fn one_ways_without_overlaps(platforms: &[Rect], layout: Layout) -> Vec<Rect> {
    let pieces: Vec<_> =
        platforms.iter().map(|platform| Piece::convex(&platform.corners(), Material::OneWay)).collect();
    let recut = |group: Vec<usize>| match group[..] {
        [only] => vec![platforms[only]],
        _ => under_each_top(group.iter().map(|&place| platforms[place]).collect()),
    };
    layout.groups(&pieces).into_iter().flat_map(recut).collect()
}

fn under_each_top(mut platforms: Vec<Rect>) -> Vec<Rect> {
    let [xs, ys] = [0, 1].map(|axis| Ruler::new(platforms.iter().flat_map(|it| [it.min()[axis], it.max()[axis]])));
    platforms.sort_by(|a, b| b.x.total_cmp(&a.x));
    let mut done = Vec::new();
    let mut here = Vec::new();
    // The left end of each rectangle that is still going right, by its top and bottom.
    let mut open: BTreeMap<[usize; 2], f64> = BTreeMap::new();
    for (column, &x) in xs.0.iter().enumerate() {
        here.extend(std::iter::from_fn(|| platforms.pop_if(|platform| xs.place(platform.x) == column)));
        here.retain(|platform| xs.place(platform.max().x) > column);
        here.sort_by(|a, b| a.y.total_cmp(&b.y));
        let mut spans = BTreeMap::new();
        let mut lowest = 0;
        for (place, platform) in here.iter().enumerate() {
            lowest = ys.place(platform.max().y).max(lowest);
            let span = [ys.place(platform.y), here.get(place + 1).map_or(lowest, |next| ys.place(next.y).min(lowest))];
            if span[0] < span[1] {
                spans.insert(span, open.remove(&span).unwrap_or(x));
            }
        }
        for ([top, bottom], left) in std::mem::replace(&mut open, spans) {
            done.push(Rect::between(DVec2::new(left, ys.0[top]), DVec2::new(x, ys.0[bottom])));
        }
    }
    done
}
