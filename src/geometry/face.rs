use glam::DVec2;

use super::tolerance::{NOTICEABLE, ON_LINE, TOUCH};
use super::{Rect, cell_at, polygon};

/// A straight piece of surface. The solid is on the right when going from `a` to `b` on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    pub a: DVec2,
    pub b: DVec2,
    /// Unit length, pointing into free space.
    pub normal: DVec2,
    /// Stops only what lands on it from above.
    pub one_way: bool,
}

impl Face {
    pub fn new(a: DVec2, b: DVec2) -> Self {
        Self { a, b, normal: polygon::outward(a, b), one_way: false }
    }

    /// The faces of a wall with no thickness: its two sides, and a point at each end for what meets it end on.
    pub fn of_line(a: DVec2, b: DVec2) -> [Self; 4] {
        let front = Self::new(a, b);
        let end = |at, normal| Self { a: at, b: at, normal, one_way: false };
        [front, Self::new(b, a), end(b, front.normal.perp()), end(a, -front.normal.perp())]
    }

    /// The one-way face of a line, on whichever side is up.
    pub fn platform(a: DVec2, b: DVec2) -> Self {
        Self { one_way: true, ..if a.x <= b.x { Self::new(a, b) } else { Self::new(b, a) } }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::between(self.a, self.b)
    }

    pub fn length(&self) -> f64 {
        self.a.distance(self.b)
    }

    #[inline]
    pub fn nearest_to(&self, point: DVec2) -> DVec2 {
        polygon::nearest_on_segment(self.a, self.b, point)
    }

    /// Shapes come before whole cells, cells in reading order, and the sides of one clockwise from its top.
    pub fn is_listed_before(&self, other: &Self, tile: DVec2) -> bool {
        let place = |face: &Self| {
            let DVec2 { x, y } = face.normal;
            let is_whole_side = (face.b - face.a).abs() == DVec2::new(y, x).abs() * tile && x * y == 0.0;
            let cell = cell_at(face.a.midpoint(face.b) - face.normal * NOTICEABLE, tile);
            (is_whole_side, cell.y, cell.x)
        };
        let within_cell = |face: &Self| {
            let turn = if face.normal.x >= 0.0 { face.normal.y } else { 2.0 - face.normal.y };
            [turn, face.a.y, face.a.x, face.length(), face.one_way.into()]
        };
        let order = place(self).cmp(&place(other));
        order.is_lt() || (order.is_eq() && within_cell(self) < within_cell(other))
    }

    /// The stretch between two fractions of its length.
    pub fn part(&self, from: f64, to: f64) -> Self {
        let at = |fraction: f64| if fraction >= 1.0 { self.b } else { self.a + (self.b - self.a) * fraction };
        Self { a: at(from), b: at(to), ..*self }
    }

    /// The fractions of its length between which a convex solid lies directly in front of it.
    pub fn covered_by(&self, solid: &[DVec2]) -> Option<(f64, f64)> {
        let mut from = 0.0_f64;
        let mut to = 1.0_f64;
        for (corner, next) in polygon::edges(solid) {
            let outward = polygon::outward(corner, next);
            let a = (self.a - corner).dot(outward);
            let b = (self.b - corner).dot(outward);
            if a.abs() <= ON_LINE && b.abs() <= ON_LINE {
                // The face lies along this side, so the solid is either against it or behind it.
                if outward.dot(self.normal) > 0.0 {
                    return None;
                }
            } else if a >= -ON_LINE && b >= -ON_LINE {
                return None;
            } else if a > ON_LINE {
                from = from.max(a / (a - b));
            } else if b > ON_LINE {
                to = to.min(a / (a - b));
            }
        }
        (from < to).then_some((from, to))
    }

    /// Visits, from `a` to `b`, the stretches that lie between none of these pairs of fractions.
    pub fn parts_outside(&self, mut buried: Vec<(f64, f64)>, visit: &mut impl FnMut(Self)) {
        if buried.is_empty() {
            return visit(*self);
        }
        buried.sort_by(|a, b| a.0.total_cmp(&b.0));
        let length = self.length();
        let mut from = 0.0;
        for (start, end) in buried.into_iter().chain([(1.0, 1.0)]) {
            if (start - from) * length > TOUCH {
                visit(self.part(from, start));
            }
            from = end.max(from);
        }
    }
}

/// Anything that can list its exposed faces.
pub trait Surface {
    /// Holds every face.
    fn extent(&self) -> Rect;

    /// A few faces that include all between two corners, if it has such a list at hand.
    #[inline]
    fn few_around(&self, _corners: [DVec2; 2]) -> Option<&[Face]> {
        None
    }

    /// Visits at least every exposed face that touches `area`.
    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face));

    /// Whether, of two faces that are met at once, the one that was visited `later` counts. A surface that must give
    /// the same result however it lists its faces says so here.
    fn prefers(&self, _later: &Face, _earlier: &Face) -> bool {
        false
    }
}
