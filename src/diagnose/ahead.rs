//! What lies at the front of a body that is going along an axis.

use glam::DVec2;

use super::motion::Motion;
use super::tolerance::*;
use crate::collision::Geometry;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Face, Rect, Surface, polygon};
use crate::referee::{Cause, Fault, Kind};

/// The four ways in which a body can be going.
pub(super) const WAYS: [DVec2; 4] = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];

/// A seam or a corner, on which no body should catch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Joint {
    pub at: DVec2,
    /// Of the surface that the body is going along.
    normal: DVec2,
    pub cause: Cause,
}

impl Joint {
    pub fn fault(self, row: usize) -> Fault {
        let kind = if self.normal.x == 0.0 { Kind::Snag } else { Kind::StickyWall };
        Fault { kind, cause: Some(self.cause), step: row, at: self.at + 0.0, normal: self.normal, platform: None }
    }
}

/// The leading edge of a body in one row.
pub(super) struct Front<'a> {
    motion: &'a Motion<'a>,
    row: usize,
    forward: DVec2,
    body: Rect,
}

impl<'a> Front<'a> {
    pub fn new(motion: &'a Motion, row: usize, forward: DVec2) -> Self {
        Self { motion, row, forward, body: motion.hull.bounds(motion.poses[row].position) }
    }

    fn edge(&self) -> f64 {
        polygon::project(&self.body.corners(), self.forward).1
    }

    /// The faces turned against the body within `reach` of its front, each with the pixels by which it is in the way
    /// of `breadth`: 0 for one that ends in line with its side.
    fn opposing(&self, breadth: Rect, reach: f64) -> Vec<(Face, f64)> {
        let side = self.forward.perp();
        let (left, right) = polygon::project(&breadth.corners(), side);
        let margin = self.motion.margin();
        let mut faces = Vec::new();
        let area = breadth.union(&breadth.moved(self.forward * reach)).grown(margin);
        self.motion.terrain.faces_in(area, &mut |face| {
            let (near, far) = polygon::project(&[face.a, face.b], self.forward);
            let (low, high) = polygon::project(&[face.a, face.b], side);
            let passed = self.edge() - self.motion.tolerance().depth - margin;
            if face.normal.dot(self.forward) < -PARALLEL && far >= passed && near <= self.edge() + reach + margin {
                faces.push((face, high.min(right) - low.max(left)));
            }
        });
        faces
    }

    /// Whether a real face could have stopped it. An engine may move along this axis before or after the other.
    pub fn is_blocked(&self, reach: f64) -> bool {
        let before = self.motion.hull.bounds(self.motion.poses[self.row.saturating_sub(1)].position);
        self.opposing(self.body.union(&before), reach).iter().any(|&(_, overlap)| overlap > NOTICEABLE)
    }

    /// A corner within `reach` that is in line with the body's side, so that they would meet at a single point.
    pub fn corner(&self, reach: f64) -> Option<Joint> {
        let side = self.forward.perp();
        let middle = self.body.centre().dot(side);
        let in_line = |&(_, overlap): &(Face, f64)| (-self.motion.coincidence()..=NOTICEABLE).contains(&overlap);
        let (face, _) = self.opposing(self.body, reach).into_iter().find(in_line)?;
        let off_middle = |end: DVec2| end.dot(side) - middle;
        let at = if off_middle(face.a).abs() < off_middle(face.b).abs() { face.a } else { face.b };
        Some(Joint { at, normal: side * -off_middle(at).signum() + 0.0, cause: Cause::Corner })
    }

    /// A seam beside the body, within `slack` of its front.
    pub fn seam(&self, slack: f64) -> Option<Joint> {
        let motion = self.motion;
        let beside = if motion.soft { motion.tolerance().depth } else { motion.coincidence().max(LEAST_DEPTH) };
        let seams = motion.terrain.seams_in(self.body.grown(slack.max(beside)), Geometry::Tiles);
        let seam = seams.into_iter().find(|seam| {
            let gap = polygon::project(&self.body.corners(), seam.normal).0 - seam.at.dot(seam.normal);
            seam.normal.dot(self.forward).abs() < PARALLEL && gap.abs() <= beside && self.is_level_with(seam.at, slack)
        })?;
        Some(Joint { at: seam.at, normal: seam.normal.round() + 0.0, cause: Cause::BuriedFace })
    }

    pub fn is_level_with(&self, point: DVec2, slack: f64) -> bool {
        (point.dot(self.forward) - self.edge()).abs() <= slack
    }
}
