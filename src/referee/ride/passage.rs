//! A step beside moving platforms, with what an exact solver would have made of it.

use std::collections::BTreeSet;

use glam::DVec2;

use crate::character::{Moved, Stride, move_exactly};
use crate::collision::{Among, Interval, Motion, Moving, Terrain};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Hull, Path, first_impact};
use crate::referee::case::{RIM, Sighting};
use crate::referee::{Cause, Fault, Kind};
use crate::solver::{Contact, Contacts, StepReport, Tolerance};

/// Pixels beyond a solver's own margins within which a platform may have had a part in a step.
const NEAR: f64 = 1.0;

/// Seconds.
const LATELY: f64 = 0.1;

pub(in crate::referee) struct Passage<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) hull: &'a Hull,
    pub(super) tolerance: Tolerance,
    pub(super) step: &'a StepReport,
    pub(super) contacts: &'a [Contact],
    pub(super) is_told_of_crush: bool,
    platforms: Moving<'a>,
    /// Never empty.
    pub(super) near: Vec<Motion>,
    /// The one that the body began the step on.
    pub(super) support: Option<Motion>,
    pub(super) exact: Moved,
}

impl<'a> Passage<'a> {
    /// `None` if no platform is near.
    pub fn new(
        terrain: &'a Terrain,
        hull: &'a Hull,
        tolerance: Tolerance,
        step: &'a StepReport,
        contacts: &'a Contacts,
    ) -> Option<Self> {
        let from = step.from.position;
        let places = [from + step.intended(), step.to.position].map(|place| hull.bounds(place));
        let swept = places.iter().fold(hull.bounds(from), |all, body| all.union(body));
        let margin = NEAR + tolerance.position + tolerance.skin + tolerance.gait.map_or(0.0, |gait| gait.snap);
        let platforms = tolerance.platforms(terrain, step.time);
        // One that turns within the step may be near only between two substeps.
        let parts = (0..step.substeps).map(|part| platforms.at(step.time.part(part, step.substeps)));
        let met: BTreeSet<_> = parts.flat_map(|part| part.near(swept.grown(margin))).map(|it| it.index).collect();
        met.first()?;
        let near = met.into_iter().map(|index| platforms.motion(index)).collect();
        let feeler = Path { one_ways: step.one_ways, ..tolerance.feeler(hull, from, step.gravity) };
        let support = platforms.under(&feeler);

        // An engine keeps a rider a little off its platform, where the exact solver would not take it for one.
        let is_loose = tolerance.position > NOTICEABLE;
        let landed = support.filter(|_| is_loose).and_then(|support| first_impact(&support.before(), &feeler));
        let position = landed.map_or(from, |impact| impact.position);
        let mut exact = Moved { position, velocity: step.from.velocity, is_crushed: false };
        for part in 0..step.substeps {
            let stride = Stride {
                hull,
                position: exact.position,
                velocity: exact.velocity,
                dt: step.dt / f64::from(step.substeps),
                one_ways: step.one_ways,
                gravity: step.gravity,
                platforms: platforms.at(step.time.part(part, step.substeps)),
            };
            let moved = move_exactly(terrain, &stride, |_| {});
            exact = Moved { is_crushed: exact.is_crushed || moved.is_crushed, ..moved };
        }
        let is_told_of_crush = contacts.is_crushed();
        Some(Self {
            terrain,
            hull,
            tolerance,
            step,
            contacts: contacts.list(),
            is_told_of_crush,
            platforms,
            near,
            support,
            exact,
        })
    }

    pub(super) fn is_exact(&self) -> bool {
        self.exact.position.distance(self.step.to.position) <= NOTICEABLE
    }

    /// Whether the solver takes some steps to settle a body or to put it right.
    pub(super) fn is_soft(&self) -> bool {
        self.tolerance.depth > NOTICEABLE
    }

    pub(super) fn rim(&self) -> f64 {
        RIM * self.hull.size().min_element() / 2.0
    }

    /// Pixels within which a body counts as touching a face.
    pub(super) fn reach(&self) -> f64 {
        self.tolerance.position + self.tolerance.skin
    }

    pub(super) fn centre(&self, position: DVec2) -> DVec2 {
        position + self.hull.size() / 2.0
    }

    pub(super) fn platform(&self, index: usize) -> Motion {
        self.platforms.motion(index)
    }

    /// How far a platform went in the last few steps, which is as long as a body takes to show that it has left one.
    pub(super) fn shift_before(&self, index: usize) -> DVec2 {
        let from = (self.step.time.from - LATELY).max(0.0);
        self.platforms.at(Interval { from, to: self.step.time.from }).motion(index).shift()
    }

    fn feeler(&self, position: DVec2) -> Path<'a> {
        self.tolerance.feeler(self.hull, position, self.step.gravity)
    }

    pub(super) fn is_on_firm_ground(&self, position: DVec2) -> bool {
        first_impact(self.terrain, &self.feeler(position)).is_some()
    }

    pub(super) fn ends_in_the_air(&self) -> bool {
        let around = Among { fixed: self.terrain, platforms: self.platforms.at(Interval::instant(self.step.time.to)) };
        first_impact(&around, &self.feeler(self.step.to.position)).is_none()
    }

    /// At the point of a platform's side that is nearest to the body.
    pub(super) fn fault(&self, kind: Kind, cause: Cause, platform: &Motion, normal: DVec2) -> Fault {
        let beside = self.centre(self.step.to.position) + normal * platform.to.size().element_sum();
        self.fault_at(kind, Sighting::new(cause, platform.to.nearest_to(beside), normal), platform)
    }

    pub(super) fn fault_at(&self, kind: Kind, sighting: Sighting, platform: &Motion) -> Fault {
        Fault { platform: Some(platform.index as u32), ..Fault::new(kind, self.step.index, sighting) }
    }
}
