//! A level's shapes in the order in which Godot tests them, and those that are near a body.

use glam::{UVec2, Vec2};

use super::asker::Near;
use super::numbers::Bounds;
use super::order;
use super::shape::Shape;

/// Pixels added to a query for the rounding of the tests, and as a share of its coordinates.
const SLACK: (f32, f32) = (0.01, 1e-6);

/// Pixels by which the area gathered exceeds the one asked for, so that most of a step's queries need no more.
const SPARE: f32 = 1.5;

/// Buckets for each shape, at most.
const DENSITY: f32 = 16.0;

#[derive(Debug)]
pub struct Space {
    shapes: Vec<Shape>,
    grid: Grid,
    /// Where each bucket's shapes begin in `listed`, and where the last's end.
    starts: Vec<u32>,
    listed: Vec<u32>,
}

/// The outermost buckets reach to infinity.
#[derive(Clone, Copy, Debug)]
struct Grid {
    origin: Vec2,
    per_pixel: Vec2,
    size: UVec2,
}

impl Grid {
    #[inline]
    fn buckets(self, area: Bounds) -> impl Iterator<Item = std::ops::Range<usize>> {
        let bucket =
            |point: Vec2| ((point - self.origin) * self.per_pixel).as_uvec2().min(self.size - 1).as_usizevec2();
        let first = bucket(area.min);
        let last = bucket(area.max);
        let width = self.size.x as usize;
        (first.y..=last.y).map(move |row| row * width + first.x..row * width + last.x + 1)
    }
}

impl Space {
    /// `shapes` are in the order of their creation, and most lie within `level`.
    pub fn new(shapes: Vec<Shape>, level: Bounds, tile: Vec2) -> Self {
        let order = order::as_listed(&Vec::from_iter(shapes.iter().map(|shape| shape.bounds)));
        let mut shapes: Vec<_> = shapes.into_iter().map(Some).collect();
        let shapes: Vec<_> = order.into_iter().filter_map(|shape| shapes[shape].take()).collect();

        let cells = (level.size() / tile).max(Vec2::ONE);
        let side = (cells.element_product() / (DENSITY * shapes.len().max(1) as f32)).sqrt().max(1.0);
        let grid = Grid { origin: level.min, per_pixel: 1.0 / (tile * side), size: (cells / side).ceil().as_uvec2() };
        let mut listings: Vec<(u32, u32)> = Vec::new();
        for (index, shape) in (0..).zip(&shapes) {
            listings.extend(grid.buckets(shape.bounds).flatten().map(|bucket| (bucket as u32, index)));
        }
        listings.sort_unstable();
        let mut starts = vec![0; grid.size.element_product() as usize + 1];
        listings.iter().for_each(|&(bucket, _)| starts[bucket as usize + 1] += 1);
        (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        Self { shapes, grid, starts, listed: listings.into_iter().map(|(_, shape)| shape).collect() }
    }
}

/// A number that looks random, and is the same on every machine.
fn scrambled(seed: u64, number: u64) -> u64 {
    let stir = |bits: u64| (bits ^ (bits >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    stir(stir(stir(seed) ^ number))
}

/// The shapes around one body during one step.
pub struct Nearby<'a, 'room> {
    space: &'a Space,
    /// 0 to leave Godot's order as it is.
    shuffle: u64,
    /// Off while the body drops through one-ways.
    pub one_ways: bool,
    /// Those that the body could reach. They are numbered after the level's shapes, and tested after them too.
    pub platforms: &'a [Shape],
    /// The place among the level's of a platform that is not there.
    pub left_out: Option<usize>,
    gathered: &'room mut Vec<u32>,
    /// All the shapes that touch this have been gathered.
    area: Bounds,
}

impl<'a, 'room> Nearby<'a, 'room> {
    pub fn new(space: &'a Space, shuffle: u64, room: &'room mut Vec<u32>) -> Self {
        Self {
            space,
            shuffle,
            one_ways: true,
            platforms: &[],
            left_out: None,
            gathered: room,
            area: Bounds::around([]),
        }
    }

    /// Makes later queries within `area` cheap.
    pub fn gather(&mut self, area: Bounds) {
        let Space { shapes, grid, starts, listed } = self.space;
        self.area = area.grown(SPARE);
        self.gathered.clear();
        for buckets in grid.buckets(self.area) {
            let is_wanted = |&&index: &&u32| {
                let shape = &shapes[index as usize];
                shape.bounds.touches(self.area) && (self.one_ways || !shape.one_way)
            };
            self.gathered
                .extend(listed[starts[buckets.start] as usize..starts[buckets.end] as usize].iter().filter(is_wanted));
        }
        self.gathered.sort_unstable();
        self.gathered.dedup();
        if self.shuffle != 0 {
            self.gathered.sort_unstable_by_key(|&index| scrambled(self.shuffle, index.into()));
        }
        let platforms =
            (shapes.len() as u32..).zip(self.platforms).filter(|(_, shape)| self.one_ways || !shape.one_way);
        self.gathered.extend(platforms.map(|(number, _)| number));
    }

    /// In Godot's order.
    #[inline(always)]
    pub fn touching(&mut self, area: Bounds) -> impl Iterator<Item = Near<'a>> {
        let area = area.grown(SLACK.0 + SLACK.1 * area.max.abs().max_element());
        if !self.area.holds(area) {
            self.gather(area);
        }
        let Self { space: Space { shapes, .. }, platforms, left_out, .. } = *self;
        let shape = move |number: usize| shapes.get(number).unwrap_or_else(|| &platforms[number - shapes.len()]);
        let near = move |(place, &number): (usize, &u32)| Near { shape: shape(number as usize), number, place };
        let is_there = move |shape: &Shape| left_out.is_none() || shape.platform_index() != left_out;
        self.gathered
            .iter()
            .enumerate()
            .map(near)
            .filter(move |near| near.shape.bounds.touches(area) && is_there(near.shape))
    }
}
