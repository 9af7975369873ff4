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

/// More than rounding can do to the overlaps on two axes together, as a share of the largest coordinate: each is out by
/// less than 8 of its last bits.
const DOUBT: f32 = 2.5e-6;

/// Pixels of a side that must be left beyond a contact, at the least, and the share of what is left that is counted on.
const SPARE: (f32, f32) = (0.25, 0.4);

/// Pixels. A thinner body always gets the full test.
const LEAST_RADIUS: f32 = 0.5;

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
    /// Of the angle between the normal and any axis that cannot be as good.
    least_sine: f32,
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

    /// The side, if a body that is here lies along it.
    #[inline(always)]
    fn side_under(&self, centre: Vec2) -> Option<&Side> {
        let side = self.side.as_ref()?;
        let distance = self.gap(centre).abs();
        let along = self.normal.perp().dot(centre);
        let used = distance * side.spread;
        ((distance < side.furthest) & (side.over.0 + used < along) & (along < side.over.1 - used)).then_some(side)
    }

    #[inline(always)]
    fn is_unrivalled(&self, side: &Side, centre: Vec2) -> bool {
        let along = self.normal.perp().dot(centre);
        (side.unrivalled.0 < along) & (along < side.unrivalled.1)
    }

    /// Gives the contacts within a margin, and says whether it could tell.
    #[inline(always)]
    pub fn contacts(
        &self,
        body: impl Character,
        corners: &[Corner],
        margin: f32,
        found: &mut impl FnMut(Touch),
    ) -> bool {
        let centre = body.build().centre;
        let gap = self.gap(centre) - margin;
        if gap > self.doubt {
            return true;
        }
        let Some(side) = self.side_under(centre).filter(|side| self.is_unrivalled(side, centre)) else { return false };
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
        let end = centre + sweep;
        let [start_gap, end_gap] = [self.gap(centre), self.gap(end)];
        let gap = lesser(start_gap, end_gap);
        if gap > self.doubt {
            return Some(false);
        }
        let side = self.side_under(if end_gap < start_gap { end } else { centre })?;
        if gap < -self.doubt {
            return Some(true);
        }
        if (Pair { body, other: corners, asked: Asked::Sweeping(sweep) })
            .ways_out_of(side.extent, self.normal)
            .is_none()
        {
            return Some(false);
        }
        // Godot also tries the axes along the motion and across it, and for a round body those through the corners.
        let slant = lesser(sweep.dot(self.normal).abs(), sweep.perp_dot(self.normal).abs());
        let is_clear_at = |place| self.side_under(place).is_some() && self.is_unrivalled(side, place);
        let has_no_rival = body.build().radius == 0.0 || (is_clear_at(centre) && is_clear_at(end));
        (has_no_rival && slant > side.least_sine * sweep.abs().element_sum()).then_some(true)
    }
}

impl Side {
    /// `None` if some other axis may be as good as the normal, for the body where it is.
    fn new(
        build: Build,
        corners: &[Corner],
        normal: Vec2,
        over: (f32, f32),
        extent: (f32, f32),
        doubt: f32,
    ) -> Option<Self> {
        let tangent = normal.perp();
        let along = tangent.dot(build.centre);
        let spare = greater(SPARE.0, SPARE.1 * lesser(along - over.0, over.1 - along));
        let least_sine = doubt / spare;
        let inner_radius = build.core.min_element() + build.radius;
        let spread = 2.0 * build.outer_radius() / inner_radius;
        let is_rival = |axis: Vec2| axis.perp_dot(normal).abs() <= least_sine && axis != normal && axis != -normal;
        if inner_radius < LEAST_RADIUS || least_sine * spread > 0.5 || is_rival(Vec2::X) || is_rival(Vec2::Y) {
            return None;
        }
        // The other axes go from each corner to a corner of the body's core.
        let offsets = [tangent.dot(build.core), tangent.dot(build.core * Vec2::new(-1.0, 1.0))];
        let width = least_sine * (extent.1 - extent.0 + 2.5 * build.reach(normal)) + doubt;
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
            over: (over.0 + spare, over.1 - spare),
            unrivalled: (unrivalled.0 + width, unrivalled.1 - width),
            least_sine,
            furthest: inner_radius / 2.0,
            spread,
            extent,
            support: corners.support(unit(normal)),
            inward: unit(-normal),
        })
    }
}
