//! Closing a lip or a crack by moving one side of it onto the other.

use glam::DVec2;

use crate::check::{Finding, Stretch};
use crate::collision::Terrain;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Face, Rect, polygon};
use crate::referee::{ABOUT_A_PIXEL, Kind, ROUGHLY_IN_LINE};

/// Pixels. The farthest that a vertex is moved, which is the far end of a crack that widens inwards.
pub(super) const FARTHEST: f64 = 4.0;

/// Cosine of the flattest angle at which a vertex slides along its other edge to get there: 60 degrees from square on.
const STEEP_ENOUGH: f64 = 0.5;

/// Moves the vertices at the ends of one side of a shape onto the line of a neighbour's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SideSnap {
    pub side: Face,
    pub onto: Face,
    /// Where a lip is, if only the end of the side that is there moves.
    pub only_at: Option<DVec2>,
    /// Whether a vertex that lands beside one of the neighbour's corners goes on to it, and so leaves no lip.
    joins_corners: bool,
}

impl SideSnap {
    /// The ways of closing what is at a finding, likeliest first.
    pub fn candidates(terrain: &Terrain, finding: &Finding) -> Vec<Self> {
        let at = finding.at;
        let is_crack = finding.kind == Kind::Crack;
        let near = if is_crack { finding.area } else { Rect::new(at, DVec2::ZERO).grown(ABOUT_A_PIXEL) };
        let faces: Vec<_> = Stretch::all_in(terrain, near).into_iter().map(|stretch| stretch.face).collect();
        let mut snaps = Vec::new();
        for (&side, &onto) in faces.iter().flat_map(|side| faces.iter().map(move |onto| (side, onto))) {
            let whole = Self { side, onto, only_at: None, joins_corners: false };
            let is_in_line = side.normal.dot(onto.normal) > ROUGHLY_IN_LINE;
            if whole.is_across_a_crack() && finding.kind != Kind::Lip {
                snaps.extend([Self { joins_corners: true, ..whole }, whole]);
            } else if is_in_line && side != onto && !is_crack {
                snaps.extend((side.normal.distance(onto.normal) < PARALLEL).then_some(whole));
                snaps.push(Self { only_at: Some(at), ..whole });
            }
        }
        snaps.retain(|snap| !is_crack || [snap.side, snap.onto].contains(&finding.face));
        // Of the two sides, the one on the rounder number is the likelier to be where it was meant to be.
        snaps.sort_by_key(|snap| {
            let is_on = |step: DVec2| snap.line().is_some_and(|(axis, value)| value % step[axis] == 0.0);
            [terrain.tile(), DVec2::ONE].map(|step| !is_on(step))
        });
        snaps
    }

    pub fn is_across_a_crack(&self) -> bool {
        self.side.normal.dot(self.onto.normal) < -ROUGHLY_IN_LINE
    }

    /// The axis and the value on it that the vertices go to, unless the neighbour slants.
    pub fn line(&self) -> Option<(usize, f64)> {
        (0..2).find(|&axis| self.onto.normal[1 - axis] == 0.0).map(|axis| (axis, self.onto.a[axis]))
    }

    /// Where a vertex goes, given those before and after it in its shape.
    pub fn moved(&self, [before, vertex, after]: [DVec2; 3]) -> DVec2 {
        match () {
            () if self.is_along_side(vertex, after) => self.destination(vertex, before),
            () if self.is_along_side(vertex, before) => self.destination(vertex, after),
            () => vertex,
        }
    }

    fn is_along_side(&self, a: DVec2, b: DVec2) -> bool {
        let ends = [a - self.side.a, b - self.side.a];
        let (low, high) = polygon::project(&ends, self.side.normal.perp());
        ends.iter().all(|end| end.dot(self.side.normal).abs() < NOTICEABLE)
            && high.min(self.side.length()) - low.max(0.0) > NOTICEABLE
    }

    /// It slides along its edge to `other_end` where it can, so that closing a crack does not tilt the floor.
    fn destination(&self, vertex: DVec2, other_end: DVec2) -> DVec2 {
        let normal = self.onto.normal;
        let gap = (vertex - self.onto.a).dot(normal);
        // Across a crack, a vertex that is inside the neighbour leaves no gap.
        let off = if self.is_across_a_crack() { gap } else { gap.abs() };
        let is_elsewhere = self.only_at.is_some_and(|at| at.distance(vertex) > 2.0 * ABOUT_A_PIXEL);
        if off <= NOTICEABLE || off > FARTHEST || is_elsewhere {
            return vertex;
        }
        let edge = (other_end - vertex).normalize_or_zero();
        let way = if edge.dot(normal).abs() > STEEP_ENOUGH { edge } else { normal };
        let landed = vertex - way * (gap / way.dot(normal));
        let mut corners = [self.onto.a, self.onto.b].into_iter().filter(|_| self.joins_corners);
        tidy(corners.find(|corner| corner.distance(landed) <= ABOUT_A_PIXEL).unwrap_or(landed))
    }
}

/// Without the noise in its last digits, which would be saved with the level.
pub(super) fn tidy(point: DVec2) -> DVec2 {
    (point * 1e9).round() / 1e9 + 0.0
}
