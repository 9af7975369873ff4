//! The axes that are tried between each shape of body and each shape of the level, in Godot's order, which settles ties.

use glam::Vec2;

use super::convex::{BodyForm, Capsule, Circle, Convex, Corner, Rectangle, Segment};
use super::numbers::unit;

/// Which of a pair Godot tests as its first shape, and which then gets the margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Roles {
    BodyFirst,
    LevelFirst,
    /// Godot exchanges the margins twice for this pair, so the body's goes to the level's shape.
    LevelFirstWithMargin,
}

/// What is being asked of a pair, which decides some of its axes.
#[derive(Clone, Copy, Debug)]
pub enum Asked {
    /// Whether they touch, as they stand.
    Touching,
    /// Whether they touch within a margin.
    Near(f32),
    /// Whether they touch anywhere on this motion of the body, which is not zero.
    Sweeping(Vec2),
}

pub trait Meets<Other: Convex>: BodyForm {
    const ROLES: Roles = Roles::BodyFirst;

    /// Offers each axis for as long as the shapes overlap on it, and says whether they did on all.
    fn overlap_on_axes(self, other: Other, asked: Asked, overlap: impl FnMut(Vec2) -> bool) -> bool;
}

/// A body that can meet every shape of a level.
pub trait Character: for<'a> Meets<&'a [Corner]> + Meets<Rectangle> + Meets<Segment> {}

impl<T: for<'a> Meets<&'a [Corner]> + Meets<Rectangle> + Meets<Segment>> Character for T {}

/// Tries an axis from a point of the body, and then from where that point's sweep ends.
#[inline(always)]
fn at_both_ends(point: Vec2, asked: Asked, mut overlap: impl FnMut(Vec2) -> bool) -> bool {
    overlap(point) && if let Asked::Sweeping(sweep) = asked { overlap(point + sweep) } else { true }
}

impl Meets<&[Corner]> for Rectangle {
    #[inline(always)]
    fn overlap_on_axes(self, corners: &[Corner], asked: Asked, mut overlap: impl FnMut(Vec2) -> bool) -> bool {
        let has_margin = matches!(asked, Asked::Near(_));
        overlap(Vec2::X)
            && overlap(Vec2::Y)
            && corners
                .iter()
                .all(|corner| overlap(corner.axis) && (!has_margin || overlap(self.corner_axis(corner.world))))
    }
}

impl Meets<&[Corner]> for Circle {
    #[inline(always)]
    fn overlap_on_axes(self, corners: &[Corner], asked: Asked, mut overlap: impl FnMut(Vec2) -> bool) -> bool {
        corners.iter().all(|corner| {
            at_both_ends(self.centre, asked, |centre| overlap(unit(centre - corner.world))) && overlap(corner.axis)
        })
    }
}

impl Meets<&[Corner]> for Capsule {
    #[inline(always)]
    fn overlap_on_axes(self, corners: &[Corner], asked: Asked, mut overlap: impl FnMut(Vec2) -> bool) -> bool {
        overlap(Vec2::X)
            && corners.iter().all(|corner| {
                let mut towards = |end| at_both_ends(end, asked, |end| overlap(unit(end - corner.world)));
                self.ends().into_iter().all(&mut towards) && overlap(corner.axis)
            })
    }
}

impl Meets<Rectangle> for Rectangle {
    #[inline(always)]
    fn overlap_on_axes(self, other: Rectangle, asked: Asked, mut overlap: impl FnMut(Vec2) -> bool) -> bool {
        let between_corners = || unit(self.corner_facing(other.centre) - other.corner_facing(self.centre));
        overlap(Vec2::X) && overlap(Vec2::Y) && (!matches!(asked, Asked::Near(_)) || overlap(between_corners()))
    }
}

impl Meets<Rectangle> for Circle {
    #[inline(always)]
    fn overlap_on_axes(self, other: Rectangle, asked: Asked, mut overlap: impl FnMut(Vec2) -> bool) -> bool {
        overlap(Vec2::X)
            && overlap(Vec2::Y)
            && at_both_ends(self.centre, asked, |centre| overlap(other.corner_axis(centre)))
    }
}

impl Meets<Rectangle> for Capsule {
    const ROLES: Roles = Roles::LevelFirstWithMargin;

    #[inline(always)]
    fn overlap_on_axes(self, other: Rectangle, asked: Asked, mut overlap: impl FnMut(Vec2) -> bool) -> bool {
        overlap(Vec2::X)
            && overlap(Vec2::Y)
            && self.ends().into_iter().all(|end| at_both_ends(end, asked, |end| overlap(other.corner_axis(end))))
    }
}

impl Meets<Segment> for Rectangle {
    const ROLES: Roles = Roles::LevelFirst;

    fn overlap_on_axes(self, segment: Segment, asked: Asked, mut overlap: impl FnMut(Vec2) -> bool) -> bool {
        [segment.axis(), Vec2::X, Vec2::Y].into_iter().all(&mut overlap)
            && (!matches!(asked, Asked::Near(_)) || segment.ends.into_iter().all(|end| overlap(self.corner_axis(end))))
    }
}

impl Meets<Segment> for Circle {
    const ROLES: Roles = Roles::LevelFirst;

    fn overlap_on_axes(self, segment: Segment, asked: Asked, mut overlap: impl FnMut(Vec2) -> bool) -> bool {
        overlap(segment.axis())
            && segment
                .ends
                .into_iter()
                .all(|end| at_both_ends(self.centre, asked, |centre| overlap(unit(end - centre))))
    }
}

impl Meets<Segment> for Capsule {
    const ROLES: Roles = Roles::LevelFirst;

    fn overlap_on_axes(self, segment: Segment, asked: Asked, mut overlap: impl FnMut(Vec2) -> bool) -> bool {
        overlap(segment.axis())
            && overlap(Vec2::X)
            && segment
                .ends
                .into_iter()
                .all(|end| self.ends().into_iter().all(|cap| at_both_ends(cap, asked, |cap| overlap(unit(end - cap)))))
    }
}
