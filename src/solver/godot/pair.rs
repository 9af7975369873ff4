//! A body against one convex shape: whether an axis parts them, and if not where they are in contact.

use glam::Vec2;

use super::axes::{Asked, Meets, Roles};
use super::convex::{Convex, Support, greater, lesser};
use super::numbers::{EPSILON, across, is_tiny, unit, wide};

/// Two points that overlap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    pub on_body: Vec2,
    pub on_shape: Vec2,
    /// The way out for the body that the axes gave, before the points' rounding bends it.
    pub way_out: Vec2,
}

#[derive(Clone, Copy)]
pub struct Pair<Body, Other> {
    pub body: Body,
    pub other: Other,
    pub asked: Asked,
}

impl<Body: Meets<Other>, Other: Convex> Pair<Body, Other> {
    /// The margins of the body and of the other.
    #[inline(always)]
    fn margins(&self) -> [f32; 2] {
        match self.asked {
            Asked::Near(margin) if Body::ROLES == Roles::LevelFirstWithMargin => [0.0, margin],
            Asked::Near(margin) => [margin, 0.0],
            _ => [0.0, 0.0],
        }
    }

    /// How far the first shape must go to clear the second, backwards (at most 0) and forwards, unless it has cleared it.
    #[inline(always)]
    fn ways_out(&self, axis: Vec2) -> Option<(f32, f32)> {
        self.ways_out_of(self.other.extent(axis), axis)
    }

    /// The same, given the other's extent on the axis.
    #[inline(always)]
    pub fn ways_out_of(&self, mut other: (f32, f32), axis: Vec2) -> Option<(f32, f32)> {
        let mut body = self.body.extent(axis);
        match self.asked {
            Asked::Touching => {}
            Asked::Sweeping(sweep) => {
                let (low, high) = self.body.moved(sweep).extent(axis);
                body = (lesser(body.0, low), greater(body.1, high));
            }
            Asked::Near(margin) => {
                let widened = if Body::ROLES == Roles::LevelFirstWithMargin { &mut other } else { &mut body };
                *widened = (widened.0 - margin, widened.1 + margin);
            }
        }
        let (first, second) = if Body::ROLES == Roles::BodyFirst { (body, other) } else { (other, body) };
        let half = (first.1 - first.0) * 0.5;
        let middle = (first.0 + first.1) * 0.5;
        let back = (second.0 - half) - middle;
        let forth = (second.1 + half) - middle;
        (back <= 0.0 && forth >= 0.0).then_some((back, forth))
    }

    /// `hint` is tried first unless it is zero. If another axis parts them, that becomes the hint.
    #[inline(always)]
    fn overlaps_on_all(&self, hint: &mut Vec2, mut measured: impl FnMut(Vec2, f32, f32)) -> bool {
        let first = *hint;
        let mut tried = [Vec2::ZERO; 2];
        let mut overlap = |axis: Vec2| {
            let axis = if is_tiny(axis) { Vec2::Y } else { axis };
            // An axis that has been tried, either way round, cannot do better. Tiles have these two again and again.
            if axis.x == 0.0 || axis.y == 0.0 {
                let upright = axis.abs();
                if std::mem::replace(&mut tried[usize::from(axis.x == 0.0)], upright) == upright {
                    return true;
                }
            }
            match self.ways_out(axis) {
                Some((back, forth)) => measured(axis, back, forth),
                None => {
                    *hint = axis;
                    return false;
                }
            }
            true
        };
        if first != Vec2::ZERO && !overlap(first) {
            return false;
        }
        if let Asked::Sweeping(sweep) = self.asked
            && !(overlap(unit(sweep)) && overlap(across(unit(sweep))))
        {
            return false;
        }
        self.body.overlap_on_axes(self.other, self.asked, overlap)
    }

    #[inline(always)]
    pub fn overlaps(&self, hint: &mut Vec2) -> bool {
        self.overlaps_on_all(hint, |_, _, _| {})
    }

    /// Gives up to two contacts, on the axis of least overlap.
    #[inline(always)]
    pub fn contacts(&self, hint: &mut Vec2, found: &mut impl FnMut(Touch)) {
        let mut least = f32::INFINITY;
        let mut normal = Vec2::ZERO;
        let overlaps = self.overlaps_on_all(hint, |axis, back, forth| {
            let (depth, way) = if forth < back.abs() { (forth, axis) } else { (back.abs(), -axis) };
            if depth < least {
                least = depth;
                normal = way;
            }
        });
        if overlaps {
            *hint = Vec2::ZERO;
            self.contacts_along(normal, found);
        }
    }

    /// `normal` is the way out for the first shape.
    fn contacts_along(&self, normal: Vec2, found: &mut impl FnMut(Touch)) {
        let way_out = if Body::ROLES == Roles::BodyFirst { normal } else { -normal };
        self.contacts_with(self.other.support(unit(way_out)), normal, unit(-way_out), found);
    }

    /// The same, given what the other presents, and the unit direction from the body to it.
    #[inline(always)]
    pub fn contacts_with(&self, other: Support, normal: Vec2, inward: Vec2, found: &mut impl FnMut(Touch)) {
        let way_out = if Body::ROLES == Roles::BodyFirst { normal } else { -normal };
        let [body_margin, other_margin] = self.margins();
        let mut body = self.body.support(inward);
        if let Asked::Sweeping(sweep) = self.asked {
            body = body.swept(sweep, -way_out);
        }
        let body = body.moved(-way_out * body_margin);
        let other = other.moved(way_out * other_margin);
        if Body::ROLES == Roles::BodyFirst {
            pair_up(body, other, normal, |on_body, on_shape| found(Touch { on_body, on_shape, way_out }));
        } else {
            pair_up(other, body, normal, |on_shape, on_body| found(Touch { on_body, on_shape, way_out }));
        }
    }
}

/// The foot of a point on the whole line through a side.
#[inline]
fn foot(point: Vec2, from: Vec2, to: Vec2) -> Vec2 {
    let side = to - from;
    let squared = side.length_squared();
    if squared < 1e-20 { from } else { from + side * (side.dot(point - from) / squared) }
}

#[inline(always)]
fn pair_up(first: Support, second: Support, normal: Vec2, mut found: impl FnMut(Vec2, Vec2)) {
    match (first, second) {
        (Support::Point(a), Support::Point(b)) => found(a, b),
        (Support::Point(a), Support::Side(from, to)) => found(a, foot(a, from, to)),
        (Support::Side(from, to), Support::Point(b)) => found(foot(b, from, to), b),
        (Support::Side(a, a_end), Support::Side(b, b_end)) => {
            // Of the four ends in order along the sides, the middle two bound the part that they share.
            let points = [a, a_end, b, b_end];
            let along = points.map(|point| across(normal).dot(point));
            let mut order = [0; 4];
            for (index, &at) in along.iter().enumerate() {
                let before = |&(other, &there): &(usize, &f32)| there < at || (there == at && other < index);
                order[along.iter().enumerate().filter(before).count()] = index;
            }
            let onto = |point: Vec2, side: Vec2| point - normal * (normal.dot(point) - normal.dot(side));
            for index in [order[1], order[2]] {
                let end = points[index];
                let (on_first, on_second) = if index < 2 { (end, onto(end, b)) } else { (onto(end, a), end) };
                if wide(normal.dot(on_first)) <= wide(normal.dot(on_second)) - EPSILON {
                    found(on_first, on_second);
                }
            }
        }
    }
}
