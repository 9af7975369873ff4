use glam::DVec2;

use super::Cause;
use crate::collision::Terrain;
use crate::geometry::tolerance::{NOTICEABLE, TOUCH};
use crate::geometry::{Face, Hull, Impact, Path, Slide, Surface, overlap, slide};
use crate::solver::{Contact, StepReport, Tolerance};

/// The share of a body's half size that is its rim. The rim may cut a corner between two steps; the core may not.
pub(super) const RIM: f64 = 0.98;

/// What a test found: all of a fault but its kind and its step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub(super) cause: Option<Cause>,
    pub(super) at: DVec2,
    pub(super) normal: DVec2,
}

impl Sighting {
    pub(super) fn new(cause: Cause, at: DVec2, normal: DVec2) -> Self {
        Self { cause: Some(cause), at, normal }
    }
}

/// A step, with what an exact solver would have made of it.
pub(super) struct Case<'a> {
    pub terrain: &'a Terrain,
    pub hull: &'a Hull,
    pub tolerance: Tolerance,
    pub step: &'a StepReport,
    pub contacts: &'a [Contact],
    pub start_depth: f64,
    pub end_depth: f64,
    /// Where the intended motion should have ended.
    pub exact: Slide,
    /// The faces that were in its way, in order.
    pub impacts: Vec<Impact>,
}

impl<'a> Case<'a> {
    /// `None` if the body began so deep in a solid that no motion is the right one.
    pub fn new(
        terrain: &'a Terrain,
        hull: &'a Hull,
        tolerance: Tolerance,
        step: &'a StepReport,
        contacts: &'a [Contact],
        start_depth: f64,
        end_depth: f64,
    ) -> Option<Self> {
        let exact = Slide { position: step.from.position, velocity: step.from.velocity };
        let mut case =
            Self { terrain, hull, tolerance, step, contacts, start_depth, end_depth, exact, impacts: Vec::new() };
        (start_depth < case.rim()).then(|| {
            let path = case.path(step.from.position, step.intended(), start_depth + TOUCH);
            case.exact = slide(terrain, path, step.from.velocity, |impact| case.impacts.push(impact));
            case
        })
    }

    pub fn rim(&self) -> f64 {
        RIM * self.hull.size().min_element() / 2.0
    }

    pub fn path(&self, from: DVec2, motion: DVec2, slack: f64) -> Path<'a> {
        Path { hull: self.hull, from, motion, slack, one_ways: self.step.one_ways }
    }

    /// Pixels of its motion along a surface that the body may lose.
    pub fn slack(&self) -> f64 {
        self.tolerance.gait.map_or(self.tolerance.position, |gait| gait.slack)
    }

    fn matches(&self, exact: Slide) -> bool {
        exact.position.distance(self.step.to.position) <= self.slack()
            && exact.velocity.distance(self.step.to.velocity) <= self.tolerance.speed
    }

    pub fn is_exact(&self) -> bool {
        self.matches(self.exact)
    }

    /// Glancing off corners magnifies rounding, so a long slide taken in parts can end elsewhere and be just as right.
    pub fn is_exact_in_substeps(&self) -> bool {
        let StepReport { from, dt, substeps, .. } = *self.step;
        let part = |now: Slide, _| {
            let path = self.path(now.position, now.velocity * (dt / f64::from(substeps)), self.start_depth + TOUCH);
            slide(self.terrain, path, now.velocity, |_| {})
        };
        substeps > 1
            && self.matches((0..substeps).fold(Slide { position: from.position, velocity: from.velocity }, part))
    }

    /// Pixels within which a body counts as touching a face.
    pub fn reach(&self) -> f64 {
        self.tolerance.position + self.tolerance.skin
    }

    /// Whether the body began the step on the side of this face where it can be stopped by it.
    pub fn can_stop(&self, face: &Face) -> bool {
        let height = (self.step.from.position - face.a).dot(face.normal) + self.hull.span(face.normal).0;
        !face.one_way || (self.step.one_ways && height >= -self.tolerance.depth - NOTICEABLE)
    }

    /// The first exposed face that is `wanted` and that the body touches or overlaps when at `position`.
    pub fn touching(&self, position: DVec2, wanted: impl Fn(&Face) -> bool) -> Option<Face> {
        let mut found = None;
        self.terrain.faces_in(self.hull.bounds(position).grown(self.reach()), &mut |face| {
            let touches = || self.can_stop(&face) && overlap(self.hull, position, &face).depth >= -self.reach();
            if found.is_none() && wanted(&face) && touches() {
                found = Some(face);
            }
        });
        found
    }

    /// The surface that the body is moving along or into, and its normal at the body.
    pub fn surface(&self) -> Option<(Face, DVec2)> {
        let alongside = |face: &Face| self.step.intended().dot(face.normal).abs() <= self.tolerance.position;
        let (face, normal) = match self.impacts.first() {
            Some(impact) => (impact.face, impact.normal),
            None => self.touching(self.step.from.position, alongside).map(|face| (face, face.normal))?,
        };
        let settled = self.start_depth.max(self.end_depth) <= self.tolerance.depth;
        (settled && (self.tolerance.slides_on_slopes || normal.x * normal.y == 0.0)).then_some((face, normal))
    }

    /// The point of the surface that `face` is part of, straight below `point`.
    pub fn on_surface(face: &Face, point: DVec2) -> DVec2 {
        point - face.normal * (point - face.a).dot(face.normal)
    }

    /// The part of the actual motion that lies outside the box spanned by the intended one.
    pub fn unexplained(&self) -> DVec2 {
        let intended = self.step.intended();
        let actual = self.step.actual();
        actual - actual.max(intended.min(DVec2::ZERO)).min(intended.max(DVec2::ZERO))
    }
}
