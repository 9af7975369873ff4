//! Godot's answers for a body and a polygon, without trying all of its axes.
//!
//! A step asks about the same few polygons dozens of times, from nearly the same place. Mostly the body is plainly
//! clear of one, or lies along one of its sides. Take a body whose contact is `k` pixels from both ends of a side: on an
//! axis at an angle to that side's normal it overlaps by about `k * sin(angle)` more. Where that is beyond rounding for
//! every axis that Godot tries, the side's own axis decides, and it alone is worked out. Anything doubtful is left to
//! the full test, so the results have the same bits.

use glam::Vec2;

use super::axes::{Asked, Character};
use super::convex::{Build, Convex, Corner, Support, greater, lesser};
use super::numbers::{Bounds, unit};
use super::pair::{Pair, Touch};

/// Twice what rounding can do to the overlaps on two axes together, as a share of the largest coordinate.
const DOUBT: f32 = 4e-6;

/// Pixels of a side that must be left beyond a contact.
const SPARE: f32 = 0.5;

/// How a body stands to a polygon. It holds wherever the body goes, but helps only nearby.
#[derive(Clone, Copy)]
pub struct Facing {
    /// Where the body's centre was when this was worked out.
    pub centre: Vec2,
    /// From the polygon to the body.
    normal: Vec2,
    /// How far along the normal the centre is when the two touch.
    level: f32,
    /// Pixels.
    doubt: f32,
    side: Option<Side>,
}

/// The side that the normal belongs to. Its ranges are of the body's centre, along the side.
#[derive(Clone, Copy)]
struct Side {
    /// In which the body's contact is on the side, with enough to spare.
    over: (f32, f32),
    /// In which no axis through a corner is nearly the normal.
    unrivalled: (f32, f32),
    /// The furthest that the body may be from touching, either way.
    furthest: f32,
    /// Pixels of the side that each pixel of that distance uses up.
    spread: f32,
    /// The polygon's, on the normal.
    extent: (f32, f32),
    support: Support,
    /// Against the normal, made a unit again as Godot does.
    inward: Vec2,
}

impl Facing {
    pub fn new(body: impl Character, corners: &[Corner], bounds: Bounds) -> Self {
        let build = body.build();
        let centre = build.centre;
        let doubt = DOUBT * (bounds.min.abs().max(bounds.max.abs()).max_element() + 2.0 * build.outer_radius());
        let mut nearest = (f32::NEG_INFINITY, 0);
        for (index, corner) in corners.iter().enumerate() {
            let gap = corner.axis.dot(centre - corner.world) - build.reach(corner.axis);
            nearest = if gap > nearest.0 { (gap, index) } else { nearest };
        }
        let from = &corners[nearest.1];
        let ends = [from.world, corners.get(nearest.1 + 1).unwrap_or(&corners[0]).world];
        let over = build.range_over(from.axis, ends);
        let along = from.axis.perp().dot(centre);
        let is_over = over.0 <= along && along <= over.1;
        let normal = if is_over || build.radius == 0.0 {
            from.axis
        } else {
            let corner = ends[usize::from(along > over.1)];
            unit(corner.clamp(centre - build.core, centre + build.core) - corner)
        };
        let extent = corners.extent(normal);
        let is_flush = || ends.iter().all(|&end| extent.1 - normal.dot(end) < doubt / 4.0);
        let side = if is_over && is_flush() { Side::new(build, corners, normal, over, extent, doubt) } else { None };
        Self { centre, normal, level: extent.1 + build.reach(normal), doubt, side }
    }

    #[inline(always)]
    fn gap(&self, centre: Vec2) -> f32 {
        self.normal.dot(centre) - self.level
    }

    /// The side, if it alone decides for a body that is here.
    #[inline(always)]
    fn side_for(&self, centre: Vec2) -> Option<&Side> {
        let side = self.side.as_ref()?;
        let distance = self.gap(centre).abs();
        let along = self.normal.perp().dot(centre);
        let used = distance * side.spread;
        let low = greater(side.over.0 + used, side.unrivalled.0);
        let high = lesser(side.over.1 - used, side.unrivalled.1);
        ((distance < side.furthest) & (low < along) & (along < high)).then_some(side)
    }

    /// Gives the contacts within a margin, and says whether it could tell.
    #[inline(always)]
    pub fn contacts(&self, body: impl Character, corners: &[Corner], margin: f32, found: &mut impl FnMut(Touch)) -> bool {
        let centre = body.build().centre;
        let gap = self.gap(centre) - margin;
        if gap > self.doubt {
            return true;
        }
        let Some(side) = self.side_for(centre) else { return false };
        let pair = Pair { body, other: corners, asked: Asked::Near(margin) };
        if gap < -self.doubt || pair.ways_out_of(side.extent, self.normal).is_some() {
            pair.contacts_with(side.support, self.normal, side.inward, found);
        }
        true
    }

    /// Whether they touch anywhere on a motion, if it can tell. Any hint must lie along the motion.
    #[inline(always)]
    pub fn touches(&self, body: impl Character, corners: &[Corner], sweep: Vec2) -> Option<bool> {
        let centre = body.build().centre;
        let gap = lesser(self.gap(centre), self.gap(centre + sweep));
        if gap > self.doubt {
            return Some(false);
        }
        let side = self.side_for(centre).and(self.side_for(centre + sweep))?;
        if gap < -self.doubt {
            return Some(true);
        }
        // Godot also tries the axes along the motion and across it.
        let slant = lesser(sweep.dot(self.normal).abs(), sweep.perp_dot(self.normal).abs());
        let pair = Pair { body, other: corners, asked: Asked::Sweeping(sweep) };
        (slant > self.doubt / SPARE * sweep.abs().element_sum()).then(|| pair.ways_out_of(side.extent, self.normal).is_some())
    }
}

impl Side {
    /// `None` if some other axis may be as good as the normal, for the body where it is.
    fn new(build: Build, corners: &[Corner], normal: Vec2, over: (f32, f32), extent: (f32, f32), doubt: f32) -> Option<Self> {
        let least_sine = doubt / SPARE;
        let inner_radius = build.core.min_element() + build.radius;
        let spread = 2.0 * build.outer_radius() / inner_radius;
        let is_rival = |axis: Vec2| axis.perp_dot(normal).abs() <= least_sine && axis != normal && axis != -normal;
        if inner_radius < SPARE || least_sine * spread > 0.5 || is_rival(Vec2::X) || is_rival(Vec2::Y) {
            return None;
        }
        // The other axes go from each corner to a corner of the body's core.
        let tangent = normal.perp();
        let along = tangent.dot(build.centre);
        let offsets = [tangent.dot(build.core), tangent.dot(build.core * Vec2::new(-1.0, 1.0))];
        let width = least_sine * (extent.1 - extent.0 + 3.0 * build.outer_radius()) + doubt;
        let mut unrivalled = (f32::NEG_INFINITY, f32::INFINITY);
        for corner in corners {
            if is_rival(corner.axis) {
                return None;
            }
            let place = tangent.dot(corner.world);
            for in_line in [place - offsets[0], place + offsets[0], place - offsets[1], place + offsets[1]] {
                unrivalled.0 = greater(unrivalled.0, if in_line < along { in_line } else { f32::NEG_INFINITY });
                unrivalled.1 = lesser(unrivalled.1, if in_line < along { f32::INFINITY } else { in_line });
            }
        }
        Some(Self {
            over: (over.0 + SPARE, over.1 - SPARE),
            unrivalled: (unrivalled.0 + width, unrivalled.1 - width),
            furthest: inner_radius / 2.0,
            spread,
            extent,
            support: corners.support(unit(normal)),
            inward: unit(-normal),
        })
    }
}
