//! Moving platforms. Where one is follows from the time alone, so rewinding and searching carry no state for them.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Collider;
use crate::geometry::{Buckets, Face, Hull, Path, Rect, Surface, first_impact, polygon};
use crate::limits::{self, OutOfRange, within};

/// The cosine of the steepest contact that can be stood on: 60 degrees.
pub(crate) const STEEPEST: f64 = 0.5;

/// A box that goes from its place through each offset of `path` and back the same way, setting off at time 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Platform {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
    #[serde(default)]
    pub one_way: bool,
    /// Each is from its own place, and not from the one before.
    pub path: Vec<[f64; 2]>,
    pub speed: f64,
    /// Seconds at rest at each end.
    #[serde(default)]
    pub wait: f64,
    /// The id of its object in the level, or 0.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub object: u64,
}

fn is_zero(id: &u64) -> bool {
    *id == 0
}

impl Platform {
    /// Where it is at time 0.
    pub fn home(&self) -> Rect {
        Rect { x: self.x, y: self.y, w: self.w, h: self.h }
    }

    /// The offsets that it passes through, beginning with none.
    pub fn stops(&self) -> impl Iterator<Item = DVec2> + Clone {
        std::iter::once(DVec2::ZERO).chain(self.path.iter().map(|&offset| offset.into()))
    }

    /// Holds it wherever it goes.
    pub fn travel(&self) -> Rect {
        self.stops().fold(self.home(), |all, offset| all.union(&self.home().moved(offset)))
    }

    /// Pixels along its path to each of its stops.
    fn distances(&self) -> Vec<f64> {
        let legs = self.stops().zip(self.stops().skip(1)).map(|(from, to)| from.distance(to));
        std::iter::once(0.0).chain(legs).scan(0.0, |sum, leg| Some(*sum + leg).inspect(|&it| *sum = it)).collect()
    }

    /// The seconds at which it sets off, turns or stops in one round trip, and last the end of that. Only 0 if it stands.
    pub fn turns(&self) -> Vec<f64> {
        let distances = self.distances();
        let length = distances[distances.len() - 1];
        if length == 0.0 || self.speed == 0.0 {
            return vec![0.0];
        }
        let back = length / self.speed + self.wait;
        let outward = distances.iter().map(|distance| distance / self.speed);
        let homeward = distances.iter().rev().map(|distance| back + (length - distance) / self.speed);
        let mut turns: Vec<_> = outward.chain(homeward).chain([2.0 * back]).collect();
        turns.dedup();
        turns
    }

    /// Names the first value that is out of its range.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        within("the number of points in a platform's path", self.path.len() as f64, limits::PATH_POINTS)?;
        within("a platform's x", self.x, limits::COORDINATE)?;
        within("a platform's y", self.y, limits::COORDINATE)?;
        within("a platform's width", self.w, limits::PLATFORM_SIZE)?;
        within("a platform's height", self.h, limits::PLATFORM_SIZE)?;
        within("a platform's speed", self.speed, limits::SPEED)?;
        within("a platform's wait", self.wait, 0.0..=3600.0)?;
        self.path.iter().flatten().try_for_each(|&it| within("an offset in a platform's path", it, limits::COORDINATE))
    }
}

/// The seconds at which a step, or a part of one, begins and ends.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    pub from: f64,
    pub to: f64,
}

impl Interval {
    #[inline]
    pub fn of_step(step: usize, hz: f64) -> Self {
        Self { from: step as f64 / hz, to: (step as f64 + 1.0) / hz }
    }

    pub fn instant(seconds: f64) -> Self {
        Self { from: seconds, to: seconds }
    }

    /// One as long that ends where this begins. Nothing moves before time 0.
    pub fn previous(self) -> Self {
        Self { from: (2.0 * self.from - self.to).max(0.0), to: self.from }
    }

    /// One of `count` equal parts.
    #[inline]
    pub fn part(self, index: u32, count: u32) -> Self {
        let at = |index: u32| match index {
            0 => self.from,
            _ if index == count => self.to,
            _ => self.from + (self.to - self.from) * f64::from(index) / f64::from(count),
        };
        Self { from: at(index), to: at(index + 1) }
    }
}

/// A level's platforms, by place.
#[derive(Clone, Debug, Default)]
pub struct Platforms {
    list: Vec<Platform>,
    distances: Vec<Vec<f64>>,
    travels: Buckets,
}

impl PartialEq for Platforms {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

impl Platforms {
    /// They must be valid.
    pub fn new(list: Vec<Platform>, tile: DVec2) -> Self {
        let distances = list.iter().map(Platform::distances).collect();
        Self { travels: Buckets::new(list.iter().map(Platform::travel).collect(), tile), distances, list }
    }

    pub fn list(&self) -> &[Platform] {
        &self.list
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Those that touch `area` at some time, if only by the bounds of their paths.
    pub fn passing(&self, area: Rect) -> impl Iterator<Item = usize> {
        self.travels.touching(area)
    }

    /// How far one is from its own place at a time.
    pub fn offset(&self, index: usize, seconds: f64) -> DVec2 {
        let Platform { ref path, speed, wait, .. } = self.list[index];
        let distances = &self.distances[index];
        let length = distances[path.len()];
        if length == 0.0 || speed == 0.0 {
            return DVec2::ZERO;
        }
        let one_way = length / speed;
        let into_trip = seconds % (2.0 * (one_way + wait));
        let distance = if into_trip < one_way + wait {
            into_trip * speed
        } else {
            length - (into_trip - (one_way + wait)) * speed
        };
        let stop = |number: usize| number.checked_sub(1).map_or(DVec2::ZERO, |point| path[point].into());
        match distances.partition_point(|&passed| passed <= distance) {
            0 => DVec2::ZERO,
            next if next > path.len() => stop(path.len()),
            next => {
                let share = (distance - distances[next - 1]) / (distances[next] - distances[next - 1]);
                stop(next - 1) + (stop(next) - stop(next - 1)) * share
            }
        }
    }

    #[inline]
    pub fn during(&self, time: Interval) -> Moving<'_> {
        Moving { platforms: self, time, grid: 0.0, left_out: None }
    }
}

/// The platforms during an interval.
#[derive(Clone, Copy, Debug)]
pub struct Moving<'a> {
    platforms: &'a Platforms,
    pub time: Interval,
    /// Pixels between the places that they can have; 0 for any.
    pub grid: f64,
    /// One that is not there.
    pub left_out: Option<usize>,
}

impl<'a> Moving<'a> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.platforms.is_empty()
    }

    pub(super) fn extent(&self) -> Rect {
        self.platforms.travels.extent().grown(self.grid)
    }

    /// The same at another time.
    pub fn at(self, time: Interval) -> Self {
        Self { time, ..self }
    }

    pub fn motion(&self, index: usize) -> Motion {
        let platform = &self.platforms.list[index];
        let place = |seconds| {
            let exact = platform.home().moved(self.platforms.offset(index, seconds));
            if self.grid > 0.0 { Rect::new((exact.min() / self.grid).round() * self.grid, exact.size()) } else { exact }
        };
        Motion { index, from: place(self.time.from), to: place(self.time.to), one_way: platform.one_way }
    }

    /// Those that touch `area` on their way.
    #[inline]
    pub fn near(self, area: Rect) -> impl Iterator<Item = Motion> + 'a {
        let passing = self.platforms.passing(area.grown(self.grid)).filter(move |&index| self.left_out != Some(index));
        passing.map(move |index| self.motion(index)).filter(move |it| it.from.union(&it.to).touches(&area))
    }

    /// Adds those that end up touching `area`, in the level's order.
    #[inline]
    pub fn add_colliders(self, area: Rect, found: &mut Vec<Collider>) {
        if !self.is_empty() {
            found.extend(self.in_order(area).iter().filter(|it| it.to.touches(&area)).map(Motion::collider));
        }
    }

    /// Those that touch `area` on their way, in the level's order.
    pub fn in_order(self, area: Rect) -> Vec<Motion> {
        let mut near: Vec<_> = self.near(area).collect();
        near.sort_unstable_by_key(|motion| motion.index);
        near
    }

    /// The one that a body stands on as the interval begins, or of several the one that most of it is over. `feeler`
    /// leads from the body along gravity, as far as still counts as standing.
    pub fn under(self, feeler: &Path) -> Option<Motion> {
        let body = feeler.hull.bounds(feeler.from);
        let down = feeler.motion.try_normalize()?;
        let is_under = |motion: &Motion| {
            first_impact(&motion.before(), feeler).is_some_and(|hit| -hit.normal.dot(down) >= STEEPEST)
        };
        let share = |motion: &Motion| motion.from.depths(&body).x;
        let near = self.near(body.grown(feeler.motion.length())).filter(is_under);
        near.max_by(|a, b| share(a).total_cmp(&share(b)).then(b.index.cmp(&a.index)))
    }
}

/// Where one platform goes in an interval. As a surface, it is where it ends up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// Among the level's platforms.
    pub index: usize,
    pub from: Rect,
    pub to: Rect,
    pub one_way: bool,
}

impl Motion {
    pub fn shift(&self) -> DVec2 {
        self.to.min() - self.from.min()
    }

    /// Standing where it began.
    pub fn before(&self) -> Self {
        Self { to: self.from, ..*self }
    }

    pub fn collider(&self) -> Collider {
        Collider { one_way: self.one_way, ..Collider::solid(self.to) }
    }

    /// How deep a body is in it; negative when they are apart.
    pub fn depth(&self, hull: &Hull, position: DVec2) -> f64 {
        super::separation::depth(hull, position, &self.collider())
    }
}

impl Surface for Motion {
    fn extent(&self) -> Rect {
        self.to
    }

    fn faces_in(&self, _: Rect, visit: &mut impl FnMut(Face)) {
        let normals = [DVec2::NEG_Y, DVec2::X, DVec2::Y, DVec2::NEG_X];
        let corners = self.to.corners();
        let sides = polygon::edges(&corners).zip(normals).take(if self.one_way { 1 } else { 4 });
        sides.for_each(|((a, b), normal)| visit(Face { a, b, normal, one_way: self.one_way }));
    }
}
