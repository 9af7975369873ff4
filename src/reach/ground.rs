//! A level's ground, cut into patches of one tile at most.

use std::ops::RangeInclusive;

use glam::{DVec2, I64Vec2};
use rustc_hash::FxHashMap;

use super::course::{MOST_GROUND, ReachError};
use crate::character::{Senses, depth_inside};
use crate::collision::{Among, Interval, Material, STEEPEST, Terrain};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Buckets, Face, Hull, Impact, Rect, Surface, cell_rect};
use crate::solver::Simulator;

/// Pixels of a foot that must be over a patch for it to rest there.
const LEAST_OVERLAP: f64 = 1e-6;

/// Pixels within which two patches meet, or a contact is on one.
const JOINED: f64 = 0.01;

/// Pixels of a patch that a toe is tried on.
const TOE: f64 = 0.25;

/// A piece of floor from left to right. In a top-down level it is a free cell, from corner to corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub a: DVec2,
    pub b: DVec2,
    /// Whether the body has room to stand on it unhurt, and not only to put a toe there.
    pub has_room: bool,
    /// Whether a toe at an end of it that cannot be walked to holds the body unhurt, as on a block under a spike.
    pub is_toehold: bool,
    /// The first of the patches that lie end to end with it.
    pub chain: u32,
    /// The same for as far as there is room on them all.
    pub floor: u32,
}

impl Patch {
    fn new(a: DVec2, b: DVec2) -> Self {
        Self { a, b, has_room: false, is_toehold: false, chain: 0, floor: 0 }
    }

    pub fn bounds(&self) -> Rect {
        Rect::between(self.a, self.b)
    }

    fn height_at(&self, x: f64) -> f64 {
        self.a.y + (self.b.y - self.a.y) * (x - self.a.x) / (self.b.x - self.a.x)
    }
}

#[derive(Debug)]
pub struct Ground {
    /// Chain by chain, each from left to right.
    pub patches: Vec<Patch>,
    index: Buckets,
}

impl Ground {
    pub fn new(simulator: &Simulator, hull: &Hull, gravity: f64) -> Result<Self, ReachError> {
        let terrain = simulator.terrain();
        let mut patches = if gravity == 0.0 { free_cells(terrain)? } else { chained(floors(terrain, gravity)?) };
        let fits = |position: DVec2| {
            let around = Among { fixed: terrain, platforms: terrain.platforms().during(Interval::default()) };
            terrain.holds(position + hull.size() / 2.0)
                && depth_inside(terrain, hull, position) <= JOINED
                && !Senses::new(around, hull, position, simulator.tolerance().margins()).hazard()
        };
        for index in 0..patches.len() {
            let patch = patches[index];
            let has_room = stands(&patch, hull.size(), gravity).any(fits);
            let before = patches[..index].last().filter(|it| it.chain == patch.chain && it.has_room && has_room);
            patches[index] = Patch { has_room, floor: before.map_or(index as u32, |it| it.floor), ..patch };
        }
        for index in (0..patches.len()).filter(|_| gravity != 0.0) {
            let patch = patches[index];
            let is_end =
                |beside: Option<usize>| beside.and_then(|it| patches.get(it)).is_none_or(|it| it.chain != patch.chain);
            let toes = [(index.checked_sub(1), patch.a.x + TOE - hull.size().x), (Some(index + 1), patch.b.x - TOE)];
            let holds = |(beside, x)| is_end(beside) && fits(standing_at(&patch, x, hull.size(), gravity));
            patches[index].is_toehold = !patch.has_room && toes.into_iter().any(holds);
        }
        Ok(Self { index: Buckets::new(patches.iter().map(Patch::bounds).collect(), terrain.tile()), patches })
    }

    /// The first and the last patch under a body that stands on `contact`. `None` if that is no part of the ground.
    pub fn under(&self, hull: &Hull, contact: &Impact) -> Option<[u32; 2]> {
        let body = hull.bounds(contact.position);
        let feet = if matches!(hull, Hull::Box { .. }) && contact.face.normal.x == 0.0 {
            let x = body.x + LEAST_OVERLAP;
            Rect { x, y: contact.face.a.y - JOINED, w: body.w - 2.0 * LEAST_OVERLAP, h: 2.0 * JOINED }
        } else {
            Rect::new(contact.face.nearest_to(contact.point(hull)), DVec2::ZERO).grown(JOINED)
        };
        let mut ends: Option<[usize; 2]> = None;
        self.index.for_each_touching(feet, |patch| {
            ends = Some(ends.map_or([patch; 2], |[first, last]| [first.min(patch), last.max(patch)]));
        });
        // On a slope the body touches at one point, which could step over a short patch.
        let [mut first, mut last] = ends?;
        let is_below = |patch: &Patch, beside: usize| {
            patch.chain == self.patches[beside].chain && patch.bounds().depths(&body).x > LEAST_OVERLAP
        };
        while self.patches[..first].last().is_some_and(|patch| is_below(patch, first)) {
            first -= 1;
        }
        while self.patches.get(last + 1).is_some_and(|patch| is_below(patch, last)) {
            last += 1;
        }
        Some([first as u32, last as u32])
    }

    /// Every patch of a pair from [`under`](Self::under). A body may bridge two chains.
    pub fn spanned(&self, [first, last]: [u32; 2]) -> [RangeInclusive<u32>; 2] {
        let is_one_chain = self.patches[first as usize].chain == self.patches[last as usize].chain;
        [first..=if is_one_chain { last } else { first }, last + u32::from(is_one_chain)..=last]
    }

    pub fn holding(&self, point: DVec2) -> Option<u32> {
        self.index.at(point).next().map(|patch| patch as u32)
    }

    pub fn touching(&self, area: Rect) -> impl Iterator<Item = usize> {
        self.index.touching(area)
    }
}

/// The places at which to try a body on a patch: in its middle, flush with each end, and hanging over each.
fn stands(patch: &Patch, size: DVec2, gravity: f64) -> impl Iterator<Item = DVec2> {
    let along = |from: f64, to: f64, size: f64| {
        let toe = size.min(to - from) / 4.0;
        [(from + to - size) / 2.0, from, to - size, from + toe - size, to - toe]
    };
    let rows = along(patch.a.y, patch.b.y, size.y).into_iter().take(if gravity == 0.0 { 3 } else { 1 });
    let columns = along(patch.a.x, patch.b.x, size.x).into_iter().take(if gravity == 0.0 { 3 } else { 5 });
    let at = move |x, row| if gravity == 0.0 { DVec2::new(x, row) } else { standing_at(patch, x, size, gravity) };
    rows.flat_map(move |row| columns.clone().map(move |x| at(x, row)))
}

fn standing_at(patch: &Patch, x: f64, size: DVec2, gravity: f64) -> DVec2 {
    let [left, right] = [x, x + size.x].map(|x| patch.height_at(x));
    DVec2::new(x, if gravity > 0.0 { left.min(right) - size.y } else { left.max(right) })
}

fn free_cells(terrain: &Terrain) -> Result<Vec<Patch>, ReachError> {
    let mut patches: Vec<Patch> = Vec::new();
    for cell in terrain.cells().cells().filter(|&cell| !terrain.is(cell, Material::Solid)) {
        if patches.len() == MOST_GROUND {
            return Err(ReachError::TooMuchGround);
        }
        let area = cell_rect(cell, terrain.tile());
        let before = patches.last().filter(|it| it.a.y == area.y && (it.b.x - area.x).abs() < JOINED);
        let chain = before.map_or(patches.len() as u32, |it| it.chain);
        patches.push(Patch { chain, ..Patch::new(area.min(), area.max()) });
    }
    Ok(patches)
}

/// Cut at every column, with those that lie on one another made one.
fn floors(terrain: &Terrain, gravity: f64) -> Result<Vec<Patch>, ReachError> {
    let width = terrain.tile().x;
    let mut found: Vec<(i64, Patch)> = Vec::new();
    terrain.faces_in(terrain.bounds(), &mut |Face { a, b, normal, .. }| {
        if -normal.y * gravity.signum() < STEEPEST || (a.x - b.x).abs() < NOTICEABLE {
            return;
        }
        let whole = if a.x < b.x { Patch::new(a, b) } else { Patch::new(b, a) };
        let columns =
            ((whole.a.x + NOTICEABLE) / width).floor() as i64..((whole.b.x - NOTICEABLE) / width).ceil() as i64;
        let part = |column: i64| {
            let ends = [column, column + 1].map(|side| (side as f64 * width).clamp(whole.a.x, whole.b.x));
            let [a, b] = ends.map(|x| DVec2::new(x, whole.height_at(x)));
            (column, Patch::new(a, b))
        };
        found.extend(columns.take((MOST_GROUND + 1).saturating_sub(found.len())).map(part));
    });
    if found.len() > MOST_GROUND {
        return Err(ReachError::TooMuchGround);
    }
    let order = |(column, patch): &(i64, Patch)| (*column, spot(patch.a).y, spot(patch.b).y, spot(patch.a).x);
    found.sort_by_key(order);
    found.dedup_by(|(column, next), (own_column, patch)| {
        let is_in_line = [next.a, next.b].iter().all(|end| (patch.height_at(end.x) - end.y).abs() < NOTICEABLE);
        let is_same = column == own_column && is_in_line && next.a.x <= patch.b.x + NOTICEABLE;
        if is_same && next.b.x > patch.b.x {
            patch.b = next.b;
        }
        is_same
    });
    Ok(found.into_iter().map(|(_, patch)| patch).collect())
}

fn spot(point: DVec2) -> I64Vec2 {
    (point / JOINED).round().as_i64vec2()
}

/// Puts each patch after the one that ends where it begins.
fn chained(mut loose: Vec<Patch>) -> Vec<Patch> {
    loose.sort_by_key(|patch| spot(patch.a).to_array());
    let by_start: FxHashMap<_, _> = loose.iter().enumerate().map(|(index, patch)| (spot(patch.a), index)).collect();
    let mut is_taken = vec![false; loose.len()];
    let mut patches = Vec::with_capacity(loose.len());
    for head in 0..loose.len() {
        let chain = patches.len() as u32;
        let mut next = Some(head);
        while let Some(index) = next.filter(|&index| !is_taken[index]) {
            is_taken[index] = true;
            patches.push(Patch { chain, ..loose[index] });
            next = by_start.get(&spot(loose[index].b)).copied();
        }
    }
    patches
}
