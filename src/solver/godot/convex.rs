//! The convex shapes, each placed in the world: how far it reaches along an axis, and what it presents to a direction.

use glam::Vec2;

use super::numbers::{Bounds, across, unit, wide};

/// The cosine above which a direction is square on to a side.
const SQUARE_ON: f64 = 0.99998;

/// The point, or the two ends of the side, that lies furthest in a direction.
#[derive(Clone, Copy, Debug)]
pub enum Support {
    Point(Vec2),
    Side(Vec2, Vec2),
}

impl Support {
    #[inline(always)]
    pub fn moved(self, by: Vec2) -> Self {
        match self {
            Self::Point(point) => Self::Point(point + by),
            Self::Side(first, second) => Self::Side(first + by, second + by),
        }
    }

    /// What it becomes, in that `direction`, for a shape that is drawn out by `sweep`.
    pub fn swept(self, sweep: Vec2, direction: Vec2) -> Self {
        let is_alongside = wide(direction.dot(unit(sweep)).abs()) < (1.0 - SQUARE_ON * SQUARE_ON).sqrt();
        match self {
            Self::Point(point) if is_alongside => Self::Side(point, point + sweep),
            Self::Side(first, second) if is_alongside && (second - first).dot(sweep) > 0.0 => {
                Self::Side(first, second + sweep)
            }
            Self::Side(first, second) if is_alongside => Self::Side(first + sweep, second),
            _ if sweep.dot(direction) > 0.0 => self.moved(sweep),
            _ => self,
        }
    }
}

pub trait Convex: Copy {
    /// From where to where it lies along an axis.
    fn extent(self, axis: Vec2) -> (f32, f32);

    /// For a unit direction.
    fn support(self, direction: Vec2) -> Support;
}

#[inline(always)]
fn sorted(a: f32, b: f32) -> (f32, f32) {
    (lesser(a, b), greater(a, b))
}

/// One instruction, which `f32::min` is not.
#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// A shape that a character can have.
pub trait BodyForm: Convex {
    fn moved(self, by: Vec2) -> Self;

    fn bounds(self) -> Bounds;

    fn build(self) -> Build;
}

/// Any character's shape, as a box that is grown by a radius.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub centre: Vec2,
    /// Half the box's size.
    pub core: Vec2,
    pub radius: f32,
}

impl Build {
    /// From its centre, along a unit axis.
    #[inline(always)]
    pub fn reach(self, axis: Vec2) -> f32 {
        axis.abs().dot(self.core) + self.radius
    }

    /// No less than its reach on any axis.
    #[inline(always)]
    pub fn outer_radius(self) -> f32 {
        self.core.element_sum() + self.radius
    }

    /// From where to where along a side its centre can be while it rests on that side.
    #[inline(always)]
    pub fn range_over(self, normal: Vec2, [from, to]: [Vec2; 2]) -> (f32, f32) {
        let is_flat = normal.cmpeq(Vec2::ZERO);
        let flat = Vec2::select(is_flat, self.core, Vec2::ZERO).element_sum();
        let to_centre = Vec2::select(is_flat, Vec2::ZERO, self.core.copysign(normal));
        (normal.perp().dot(from + to_centre) - flat, normal.perp().dot(to + to_centre) + flat)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    pub centre: Vec2,
    pub half: Vec2,
}

impl Rectangle {
    /// The corner on the side of `point` on each axis.
    #[inline(always)]
    pub fn corner_facing(self, point: Vec2) -> Vec2 {
        Vec2::select((point - self.centre).cmplt(Vec2::ZERO), -self.half, self.half) + self.centre
    }

    #[inline(always)]
    pub fn corner_axis(self, point: Vec2) -> Vec2 {
        unit(self.corner_facing(point) - point)
    }
}

impl Convex for Rectangle {
    /// Rounding keeps order, so the least of four sums is the sum of the lesser terms.
    #[inline(always)]
    fn extent(self, axis: Vec2) -> (f32, f32) {
        let Bounds { min, max } = self.bounds();
        let (left, right) = sorted(axis.x * min.x, axis.x * max.x);
        let (top, bottom) = sorted(axis.y * min.y, axis.y * max.y);
        (left + top, right + bottom)
    }

    #[inline]
    fn support(self, direction: Vec2) -> Support {
        let Vec2 { x, y } = Vec2::select(direction.cmplt(Vec2::ZERO), -self.half, self.half);
        let local = if wide(direction.x.abs()) > SQUARE_ON {
            Support::Side(Vec2::new(x, self.half.y), Vec2::new(x, -self.half.y))
        } else if wide(direction.y.abs()) > SQUARE_ON {
            Support::Side(Vec2::new(self.half.x, y), Vec2::new(-self.half.x, y))
        } else {
            Support::Point(Vec2::new(x, y))
        };
        local.moved(self.centre)
    }
}

impl BodyForm for Rectangle {
    #[inline(always)]
    fn moved(self, by: Vec2) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        Bounds { min: self.centre - self.half, max: self.centre + self.half }
    }

    #[inline(always)]
    fn build(self) -> Build {
        Build { centre: self.centre, core: self.half, radius: 0.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    pub centre: Vec2,
    pub radius: f32,
}

impl Convex for Circle {
    #[inline(always)]
    fn extent(self, axis: Vec2) -> (f32, f32) {
        let middle = axis.dot(self.centre);
        let reach = self.radius * axis.length();
        (middle - reach, middle + reach)
    }

    #[inline]
    fn support(self, direction: Vec2) -> Support {
        Support::Point(direction * self.radius + self.centre)
    }
}

impl BodyForm for Circle {
    #[inline(always)]
    fn moved(self, by: Vec2) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        Bounds { min: self.centre - self.radius, max: self.centre + self.radius }
    }

    #[inline(always)]
    fn build(self) -> Build {
        Build { centre: self.centre, core: Vec2::ZERO, radius: self.radius }
    }
}

/// Upright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub centre: Vec2,
    pub radius: f32,
    /// From its centre to the centre of either cap.
    pub stem: f32,
}

impl Capsule {
    /// The centres of its caps, the lower first.
    #[inline(always)]
    pub fn ends(self) -> [Vec2; 2] {
        [self.centre + Vec2::Y * self.stem, self.centre - Vec2::Y * self.stem]
    }

    /// From its centre.
    #[inline(always)]
    fn furthest(self, direction: Vec2) -> Vec2 {
        let rim = direction * self.radius;
        Vec2::new(rim.x, if rim.y > 0.0 { rim.y + self.stem } else { rim.y - self.stem })
    }
}

impl Convex for Capsule {
    #[inline(always)]
    fn extent(self, axis: Vec2) -> (f32, f32) {
        let furthest = self.furthest(unit(axis));
        sorted(axis.dot(self.centre - furthest), axis.dot(furthest + self.centre))
    }

    #[inline]
    fn support(self, direction: Vec2) -> Support {
        let local = if self.stem > 0.0 && wide(direction.x.abs()) > SQUARE_ON {
            let side = self.radius.copysign(direction.x);
            Support::Side(Vec2::new(side, self.stem), Vec2::new(side, -self.stem))
        } else {
            Support::Point(self.furthest(direction))
        };
        local.moved(self.centre)
    }
}

impl BodyForm for Capsule {
    #[inline(always)]
    fn moved(self, by: Vec2) -> Self {
        Self { centre: self.centre + by, ..self }
    }

    #[inline(always)]
    fn bounds(self) -> Bounds {
        let half = Vec2::new(self.radius, self.radius + self.stem);
        Bounds { min: self.centre - half, max: self.centre + half }
    }

    #[inline(always)]
    fn build(self) -> Build {
        Build { centre: self.centre, core: Vec2::new(0.0, self.stem), radius: self.radius }
    }
}

/// A point of a polygon, and the side that starts there. Godot works some things out from the polygon's own points and
/// others from those in the world, and they round differently.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    pub world: Vec2,
    /// Across the side, from the points in the world.
    pub axis: Vec2,
    local: Vec2,
    /// The same from its own points.
    normal: Vec2,
}

impl Corner {
    /// `points` run clockwise on screen, about `origin`.
    pub fn all_of(points: &[Vec2], origin: Vec2) -> impl Iterator<Item = Self> {
        points.iter().zip(points.iter().cycle().skip(1)).map(move |(&local, &next)| Self {
            world: local + origin,
            axis: across(unit((next + origin) - (local + origin))),
            local,
            normal: unit(across(next - local)),
        })
    }
}

/// At least three.
impl Convex for &[Corner] {
    #[inline(always)]
    fn extent(self, axis: Vec2) -> (f32, f32) {
        let along = self.iter().map(|corner| axis.dot(corner.world));
        along.fold((f32::INFINITY, f32::NEG_INFINITY), |(low, high), at| (lesser(low, at), greater(high, at)))
    }

    #[inline]
    fn support(self, direction: Vec2) -> Support {
        let mut furthest = &self[0];
        for (index, corner) in self.iter().enumerate() {
            if wide(corner.normal.dot(direction)) > SQUARE_ON {
                return Support::Side(corner.world, self.get(index + 1).unwrap_or(&self[0]).world);
            }
            if direction.dot(corner.local) > direction.dot(furthest.local) {
                furthest = corner;
            }
        }
        Support::Point(furthest.world)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    pub ends: [Vec2; 2],
}

impl Segment {
    #[inline(always)]
    pub fn axis(self) -> Vec2 {
        across(unit(self.ends[1] - self.ends[0]))
    }
}

impl Convex for Segment {
    #[inline(always)]
    fn extent(self, axis: Vec2) -> (f32, f32) {
        sorted(axis.dot(self.ends[0]), axis.dot(self.ends[1]))
    }

    fn support(self, direction: Vec2) -> Support {
        let [a, b] = self.ends;
        if wide(direction.dot(self.axis()).abs()) > SQUARE_ON {
            Support::Side(a, b)
        } else {
            Support::Point(if direction.dot(b - a) > 0.0 { b } else { a })
        }
    }
}
