//! What a game asks of its level besides moving the player.

use glam::DVec2;

use super::{Stride, depth_inside, move_exactly};
use crate::collision::map::{Body, CollisionMap, Ground, Hit, Units, array};
use crate::collision::{Among, Interval, Motion, Platforms};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Hull, Path, first_impact};

/// A map with its platforms where they are after some steps, to ask about. Lengths are in the map's units, and no
/// query allocates once the first has been made.
///
/// ```
/// let map = snagless::CollisionMap::load("examples/cliff/pixels.ron")?;
/// let now = map.after(0);
///
/// // What does a guard see to its right?
/// let wall = now.cast_ray([32.0, 36.0], [1000.0, 0.0]).ok_or("nothing")?;
/// assert_eq!(wall.normal(), [-1.0, 0.0]);
///
/// let mut coin = snagless::Body::circle(wall.point(), 4.0);
/// assert!(now.overlaps(&coin));
/// now.push_out(&mut coin);
/// assert!(!now.overlaps(&coin));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Snapshot<'a> {
    map: &'a CollisionMap,
    seconds: f64,
}

impl CollisionMap {
    /// The level after this many steps, such as [`Player::steps`](crate::Player::steps). Only its platforms differ.
    pub fn after(&self, steps: usize) -> Snapshot<'_> {
        Snapshot { map: self, seconds: steps as f64 / self.hz() }
    }
}

impl<'a> Snapshot<'a> {
    fn level(&self) -> Among<'a, Ground> {
        Among {
            fixed: self.map.ground(),
            platforms: self.map.pixel_platforms().during(Interval::instant(self.seconds)),
        }
    }

    fn units(&self) -> Units {
        self.map.data().units()
    }

    /// `None` for one that is not finite.
    fn in_pixels(&self, body: &Body) -> Option<(Hull, DVec2)> {
        Some(body.in_pixels(self.units())).filter(|(hull, position)| (position + hull.size()).is_finite())
    }

    /// The moving platforms, in the level's order.
    pub fn platforms(&self) -> impl Iterator<Item = MovingPlatform> + use<'a> {
        MovingPlatform::each(self.map.pixel_platforms(), self.seconds, self.units())
    }

    /// Whether a body is in a solid, or in a platform that is not one-way. Touching is not enough.
    pub fn overlaps(&self, body: &Body) -> bool {
        let Some((hull, position)) = self.in_pixels(body) else { return false };
        let Among { fixed, platforms } = self.level();
        let holds = |platform: Motion| !platform.one_way && platform.depth(&hull, position) >= NOTICEABLE;
        depth_inside(fixed, &hull, position) >= NOTICEABLE || platforms.near(hull.bounds(position)).any(holds)
    }

    /// Where a line from a point first enters a solid, or comes down on a one-way.
    pub fn cast_ray(&self, from: [f64; 2], motion: [f64; 2]) -> Option<Hit> {
        let [from, motion] = [from, motion].map(|vector| self.units().point_to_pixels(vector));
        // A point would slip between two tiles, and one that starts on a surface would be in it already.
        let speck = Hull::Box { size: DVec2::splat(NOTICEABLE) };
        let run_up = motion.try_normalize().filter(|_| from.is_finite())? * 100.0 * NOTICEABLE;
        let path = Path::exact(&speck, from - speck.size() / 2.0 - run_up, motion + run_up);
        let impact = first_impact(&self.level(), &path)?;
        let normal = impact.face.normal;
        let exact = (impact.face.a - from).dot(normal) / motion.dot(normal);
        // A ray that all but runs along a face meets it at its end.
        let time =
            if (exact - impact.time).abs() * motion.length() < 1.0 { exact } else { impact.time }.clamp(0.0, 1.0);
        let mut met = impact;
        met.time = time;
        met.position = from + motion * time;
        met.normal = normal;
        Some(Hit::new(&met, &Hull::Box { size: DVec2::ZERO }, self.units()))
    }

    /// The first thing that a body would meet on a straight move. It is not moved, and passes what it is in already.
    pub fn cast_body(&self, body: &Body, motion: [f64; 2]) -> Option<Hit> {
        let (hull, from) = self.in_pixels(body)?;
        let motion = Some(self.units().point_to_pixels(motion)).filter(|motion| motion.is_finite())?;
        let path = Path { one_ways: !body.drops_through, ..Path::exact(&hull, from, motion) };
        first_impact(&self.level(), &path).map(|impact| Hit::new(&impact, &hull, self.units()))
    }

    /// Moves a body out of whatever it is in, by a short way and upwards for choice. Returns whether it is now free.
    pub fn push_out(&self, body: &mut Body) -> bool {
        if let Some((hull, position)) = self.in_pixels(body).filter(|_| self.overlaps(body)) {
            let Among { fixed, platforms } = self.level();
            let velocity = DVec2::ZERO;
            let stride = Stride { hull: &hull, position, velocity, dt: 0.0, one_ways: false, gravity: 0.0, platforms };
            body.place(move_exactly(fixed, &stride, |_| {}).position, self.units());
        }
        !self.overlaps(body)
    }
}

/// A moving platform at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MovingPlatform {
    bounds: [f64; 4],
    offset: [f64; 2],
    one_way: bool,
    object: u64,
}

impl MovingPlatform {
    pub(crate) fn each(platforms: &Platforms, seconds: f64, units: Units) -> impl Iterator<Item = Self> {
        platforms.list().iter().enumerate().map(move |(index, platform)| {
            let offset = platforms.offset(index, seconds);
            Self {
                bounds: array(&units.rect_from_pixels(platform.home().moved(offset))),
                offset: units.point_from_pixels(offset),
                one_way: platform.one_way,
                object: platform.object,
            }
        })
    }

    /// `[x, y, width, height]`.
    pub fn bounds(&self) -> [f64; 4] {
        self.bounds
    }

    /// How far it is from where it started, and so where to draw its art.
    pub fn offset(&self) -> [f64; 2] {
        self.offset
    }

    /// Whether it stops a body only from above.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }

    /// The [id](crate::MapObject::id) of its object.
    pub fn object(&self) -> Option<u64> {
        (self.object != 0).then_some(self.object)
    }
}
