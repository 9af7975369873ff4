//! A probe: one step that carries a body into a surface, at a chosen phase against one of its joints.
//!
//! A solver without memory does the same whenever it is given the same position and velocity, so one step from the
//! right place stands for every way of getting there. The places that matter are those where an edge of the body has
//! just crossed the joint.

use glam::DVec2;

use super::approach::{Approach, Effort};
use super::bodies::Bodies;
use super::moment::{Moment, Way};
use super::site::{Site, SiteKind};
use crate::collision::Terrain;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{Path, Rect, first_impact};
use crate::sim::Run;

/// The share of a tile by which a body overlaps the end of a face, and may be pushed round it.
pub(super) const SHALLOW: f64 = 0.22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Probe {
    pub approach: Approach,
    /// Pixels along the surface from the joint to the body's centre, where the step would end if nothing were in the way.
    pub along: f64,
    /// The share of the step that is done before the body touches; 0 for a body already on the surface, and
    /// less for one that is partway through a one-way.
    pub gap: f64,
    /// Pixels by which a body that does not press on the surface stays off it.
    pub clearance: f64,
}

impl Probe {
    pub fn new(approach: Approach, along: f64, gap: f64) -> Self {
        Self { approach, along, gap, clearance: 0.0 }
    }

    /// The probes worth trying for one approach, those that start on the surface first.
    pub fn all(bodies: &Bodies, approach: Approach, site: Site, tile: DVec2, effort: Effort) -> Vec<Self> {
        let normal = site.normal;
        let hull = bodies.hull(&approach);
        let motion = bodies.motion(&approach);
        let tangent = normal.perp();
        let stride = motion.dot(tangent);
        let depth = -motion.dot(normal);
        if site.kind == SiteKind::Wedge {
            return [0.0, -0.3, 0.3].map(|offset| Self::new(approach, stride + offset, 0.0)).into();
        }
        let forward = if stride < 0.0 { -1.0 } else { 1.0 };
        let stride = stride.abs();
        let (back, front) = hull.footprint(normal, tangent * forward);
        // A step that goes deep enough to reach a far side, or to be ignored, needs its depth swept finely.
        let deep = 2.0 * depth > hull.size().min(tile).min_element();
        let gaps: &[f64] = match (deep, effort) {
            (true, Effort::Dense) => &[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.97],
            (true, Effort::Sparse) => &[0.03, 0.3, 0.55, 0.8],
            (false, Effort::Dense) if depth > 1.0 => &[0.0, 0.6],
            (false, _) => &[0.0],
        };
        let mut probes = Vec::new();
        for &gap in gaps {
            // How far the leading edge has crossed the joint. Less than the body has sunk is the classic snag.
            let margin = (0.4 * depth * (1.0 - gap)).min(if stride > PARALLEL { 0.05 * stride } else { 0.1 });
            let mut crossings = vec![margin, front + 0.5 * tile.min_element()];
            if stride > PARALLEL {
                crossings.extend([0.4, 0.9].into_iter().map(|share| share * stride));
            }
            if effort == Effort::Dense {
                crossings.extend([
                    front - back - margin,
                    (front - back) / 2.0,
                    front - back + 0.5 * stride,
                    stride + SHALLOW * tile.min_element(),
                ]);
            }
            if front - back < NOTICEABLE {
                // A round body or a corner meets the next collider's vertex well before it is over it.
                let early = (hull.size().min_element() * depth).sqrt().min(hull.size().min_element() / 2.0);
                crossings.extend([-0.2 * early, -0.7 * early, -0.4 * stride, 0.5 * early]);
            }
            crossings.sort_by(|a, b| (*a != margin).cmp(&(*b != margin)).then(a.total_cmp(b)));
            crossings.dedup();
            probes.extend(crossings.into_iter().map(|crossed| Self::new(approach, forward * (crossed - front), gap)));
        }
        if site.kind == SiteKind::OneWay && !approach.bullet {
            // A body can be partway through a one-way when it begins to fall.
            let below = |share: f64| {
                [-0.5 * tile.x, 0.5 * tile.x, -0.9 * front, 0.9 * front]
                    .map(|along| Self::new(approach, along, -share * tile.y / depth))
            };
            probes.extend([0.22, 0.8].into_iter().flat_map(below));
        }
        probes
    }

    /// A step in which the body's front gets `crossed` pixels past the joint, from on the surface or `clearance` off it.
    pub fn crossing(bodies: &Bodies, approach: Approach, site: Site, crossed: f64, clearance: f64) -> Self {
        let tangent = site.normal.perp();
        let forward = bodies.motion(&approach).dot(tangent).signum();
        let (_, front) = bodies.hull(&approach).footprint(site.normal, tangent * forward);
        Self { clearance, ..Self::new(approach, forward * (crossed - front), 0.0) }
    }

    /// As a game would set it: a bullet's whole speed, or the player's on the axis that meets the surface.
    pub fn speed(&self, site: Site) -> f64 {
        let velocity = self.approach.velocity;
        if self.approach.bullet { velocity.length() } else { velocity[usize::from(site.normal.y != 0.0)].abs() }
    }

    /// Where the body is before the step.
    pub fn start(&self, bodies: &Bodies, site: Site) -> DVec2 {
        let motion = bodies.motion(&self.approach);
        let tangent = site.normal.perp();
        bodies.resting(&self.approach, site, self.along - motion.dot(tangent))
            + site.normal * (self.clearance - motion.dot(site.normal) * self.gap)
    }

    fn moment(&self, bodies: &Bodies, site: Site) -> Moment {
        let touches = self.gap == 0.0 && self.clearance == 0.0;
        Moment { approach: self.approach, site, position: self.start(bodies, site), touches }
    }

    /// The step alone, if the body has room to start.
    pub fn step(&self, terrain: &Terrain, bodies: &Bodies, site: Site) -> Option<Run> {
        self.moment(bodies, site).alone(terrain, bodies)
    }

    /// The step with up to `before` more that lead up to it and `after` more that follow, if there is room.
    pub fn run(&self, terrain: &Terrain, bodies: &Bodies, site: Site, before: usize, after: usize) -> Option<Run> {
        let hull = bodies.hull(&self.approach);
        let moment = self.moment(bodies, site);
        // It must get to the surface without passing through something else on the way.
        let to_surface = Path {
            slack: 0.45 * hull.size().min_element(),
            ..Path::exact(hull, moment.position, bodies.motion(&self.approach) * self.gap.max(0.0))
        };
        let run = moment.run(terrain, bodies, Way::Along { pace: 1.0 }, before, after)?;
        first_impact(terrain, &to_surface).is_none().then_some(run)
    }

    /// Holds the body wherever the step takes it.
    pub fn sweep(&self, bodies: &Bodies, site: Site) -> Rect {
        let body = bodies.hull(&self.approach).bounds(self.start(bodies, site));
        body.union(&body.moved(bodies.motion(&self.approach)))
    }
}
