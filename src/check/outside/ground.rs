//! Where an engine is measured: a room made for that, or failing that the longest surfaces of the level itself.

use glam::DVec2;

use crate::check::{EngineError, Stretch, Subject};
use crate::collision::map::data::MapData;
use crate::collision::map::{CollisionMap, MapOptions};
use crate::collision::{Geometry, Terrain};
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Face, Rect, Surface};

/// Steps of running or falling that there is room for, from the middle of a surface either way.
pub(super) const LONGEST_RUN: usize = 48;

/// Cells along a side of the room, at most.
const LARGEST: f64 = 400.0;

/// The share of a tile by which a body's front has passed a tile's edge when a control step begins. An engine that reads
/// the grid has seams there, and a step of up to the rest of a tile then crosses none.
const PAST_EDGE: f64 = 0.25;

pub(super) const SIDES: [DVec2; 4] = [DVec2::NEG_Y, DVec2::Y, DVec2::X, DVec2::NEG_X];

#[derive(Debug)]
pub(super) struct Ground {
    pub map: CollisionMap,
    pub terrain: Terrain,
    /// At most one for each of the [`SIDES`].
    faces: Vec<Face>,
    /// Only the room has them, and a slope or a one-way only if the level does.
    pub things: Things,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Things {
    /// The top-left corner of a block in free air.
    pub corner: Option<DVec2>,
    /// The foot of a slope that rises to the right.
    pub slope: Option<DVec2>,
    /// The middle of the top of a one-way.
    pub one_way: Option<DVec2>,
}

impl Ground {
    /// A closed room of four rectangles, with the other things in a bay beside it.
    pub fn room(subject: &Subject, stretches: &[Stretch]) -> Result<Self, EngineError> {
        let physics = &subject.physics;
        let tile = subject.terrain.tile();
        let cells = |pixels: f64| (pixels / tile.min_element()).ceil().clamp(1.0, LARGEST) as usize;
        let seconds = LONGEST_RUN as f64 * physics.dt();
        let fastest = [physics.run_speed, physics.jump_speed, physics.max_fall, physics.bullet_speed];
        let reaches = [physics.run_speed * seconds, physics.gravity.abs() * seconds * seconds / 2.0];
        let reach = fastest.map(|speed| 6.0 * speed * physics.dt()).into_iter().chain(reaches).fold(0.0, f64::max);
        let body = cells(physics.body.max_element()) + 2;
        let inside = cells(2.0 * reach) + 6 * body;
        let ramp = cells(physics.run_speed * seconds / 4.0).min(inside / 4) + body;
        let bay = 2 * body + inside;
        let width = bay + 7 * body + ramp;
        let floor = body + inside;
        let is_slope = |face: &Face| !face.one_way && face.normal.x.abs() > PARALLEL && face.normal.y < -PARALLEL;
        let has_slopes = stretches.iter().any(|stretch| is_slope(&stretch.face)) && physics.gravity >= 0.0;
        let has_one_ways = stretches.iter().any(|stretch| stretch.face.one_way) && physics.gravity > 0.0;
        let symbol = |x: usize, y: usize| match () {
            () if y < body || y >= floor || x < body || (body + inside..bay).contains(&x) => '#',
            () if (bay + 2 * body..bay + 3 * body).contains(&x) && (3 * body..4 * body).contains(&y) => '#',
            () if has_one_ways && (bay + 4 * body..bay + 6 * body).contains(&x) && y == 3 * body => '-',
            () if has_slopes && x + y + ramp + 1 == width + floor => '/',
            () if has_slopes && x + y + ramp + 1 > width + floor => '#',
            () => '.',
        };
        let rows: Vec<String> = (0..floor + body).map(|y| (0..width).map(|x| symbol(x, y)).collect()).collect();
        let terrain = Terrain::from_rows(tile, &rows);
        let at = |x: usize, y: usize| DVec2::new(x as f64, y as f64) * tile;
        let [a, b, c, d] = Rect::between(at(body, body), at(body + inside, floor)).corners();
        let geometry = if physics.geometry == Geometry::Tiles { Geometry::Merged } else { physics.geometry };
        let data = MapData::from_terrain("seamless room", &terrain, MapOptions::new(geometry));
        Ok(Self {
            map: data.try_into().map_err(EngineError::new)?,
            terrain,
            faces: vec![Face::new(b, a), Face::new(c, b), Face::new(d, c), Face::new(a, d)],
            things: Things {
                corner: Some(at(bay + 2 * body, 3 * body)),
                slope: has_slopes.then(|| at(width - ramp, floor)),
                one_way: has_one_ways.then(|| at(bay + 5 * body, 3 * body)),
            },
        })
    }

    pub fn level(subject: &Subject, map: &CollisionMap, stretches: &[Stretch]) -> Self {
        let terrain = subject.terrain.clone();
        let is_inside = |face: &Face| terrain.bounds().contains(face.a.midpoint(face.b) + face.normal);
        let longest = |normal: DVec2| {
            let faces = stretches.iter().map(|stretch| stretch.face);
            let faces = faces.filter(|face| face.normal == normal && !face.one_way && is_inside(face));
            faces.max_by(|a, b| a.length().total_cmp(&b.length()))
        };
        let faces = SIDES.into_iter().filter_map(longest).collect();
        Self { map: map.clone(), terrain, faces, things: Things::default() }
    }

    pub fn face(&self, normal: DVec2) -> Option<Face> {
        self.faces.iter().copied().find(|face| face.normal.distance(normal) < PARALLEL)
    }

    /// Where a body is `gap` pixels off the middle of a face, with its front just past the edge of a tile.
    pub fn place(&self, face: &Face, size: DVec2, gap: f64, forward: DVec2) -> DVec2 {
        let tile = self.terrain.tile();
        let middle = face.a.midpoint(face.b);
        let along = face.normal.perp().abs();
        let edge = (middle / tile).round() * tile * along + middle * face.normal.abs();
        let front = edge + forward * (PAST_EDGE * tile.dot(along)).ceil();
        let corner = front - forward.max(DVec2::ZERO) * size;
        corner + face.normal * gap + face.normal.min(DVec2::ZERO) * size
    }

    /// Whether a body that keeps within `area` can meet nothing, or nothing but this face, which runs all along it.
    pub fn is_clear(&self, area: Rect, face: Option<&Face>) -> bool {
        let in_line = |other: &Face| {
            face.is_some_and(|face| {
                other.normal == face.normal && (other.a - face.a).dot(face.normal).abs() < NOTICEABLE
            })
        };
        let mut is_clear = face.is_some() || !self.terrain.solid_at(area.centre());
        self.terrain.faces_in(area, &mut |other| is_clear &= in_line(&other) || !other.bounds().touches(&area));
        let spans = |face: &Face| {
            area.corners().iter().all(|&at| (at - face.nearest_to(at)).perp_dot(face.normal).abs() < NOTICEABLE)
        };
        is_clear && face.is_none_or(spans)
    }

    /// A place with `room` pixels free on every side of a body.
    pub fn air(&self, size: DVec2, room: f64) -> Option<DVec2> {
        let off = |face: &Face| {
            (self.place(face, size, room + 2.0, face.normal.perp()) / 8.0).round() * 8.0 + face.normal * 8.0
        };
        self.faces.iter().map(off).find(|&place| self.is_clear(Rect::new(place, size).grown(room), None))
    }
}
