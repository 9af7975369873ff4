//! A probe: one step that carries a body into a surface, at a chosen phase against one of its joints.
//!
//! A solver without memory does the same whenever it is given the same position and velocity, so one step from the
//! right place stands for every way of getting there. The places that matter are those where an edge of the body has
//! just crossed the joint.

use glam::DVec2;

use super::approach::{Approach, Effort};
use super::site::{Site, SiteKind};
use crate::character::is_in_hazard;
use crate::collision::Terrain;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};
use crate::geometry::{BodyShape, Hull, Path, Rect, first_impact};
use crate::referee::depth_inside;
use crate::sim::{Hold, Physics, Run};
use crate::solver::Pose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Probe {
    pub approach: Approach,
    /// Pixels along the surface from the joint to the body's centre, where the step would end if nothing were in the way.
    pub along: f64,
    /// The share of the step that is done before the body touches; 0 for a body already on the surface, and
    /// less for one that is partway through a one-way.
    pub gap: f64,
}

/// The bodies that probes are made with.
#[derive(Clone, Debug)]
pub(super) struct Bodies {
    pub player: Physics,
    bullet: Physics,
    hulls: [Hull; 2],
    /// Pixels that the solver keeps between a body and a surface.
    skin: f64,
}

impl Bodies {
    pub fn new(player: &Physics, skin: f64) -> Self {
        let bullet = Physics {
            body: DVec2::splat(player.bullet_size),
            shape: BodyShape::Box,
            bevel: 0.0,
            gravity: 0.0,
            ..*player
        };
        Self { player: *player, bullet, hulls: [player.spec().hull(), bullet.spec().hull()], skin }
    }

    pub fn hull(&self, approach: &Approach) -> &Hull {
        &self.hulls[usize::from(approach.bullet)]
    }

    pub fn physics(&self, approach: &Approach) -> &Physics {
        if approach.bullet { &self.bullet } else { &self.player }
    }

    pub fn motion(&self, approach: &Approach) -> DVec2 {
        approach.velocity / self.player.hz
    }

    /// The position at which the body rests on the surface with its centre `along` pixels from the joint.
    pub fn resting(&self, approach: &Approach, site: Site, along: f64) -> DVec2 {
        let hull = self.hull(approach);
        let tangent = site.normal.perp();
        site.joint
            + site.normal * (self.skin - hull.span(site.normal).0)
            + tangent * (along - (hull.size() / 2.0).dot(tangent))
    }

    /// How much a fault at `position` counts: next to nothing inside a hazard, where the player has other troubles.
    pub fn survival(&self, terrain: &Terrain, approach: &Approach, position: DVec2) -> f64 {
        if !approach.bullet && is_in_hazard(terrain, self.hull(approach).bounds(position)) { 1e-6 } else { 1.0 }
    }

    /// The probes worth trying for one approach, those that start on the surface first.
    pub fn probes(&self, approach: Approach, site: Site, tile: DVec2, effort: Effort) -> Vec<Probe> {
        let normal = site.normal;
        let hull = self.hull(&approach);
        let motion = self.motion(&approach);
        let tangent = normal.perp();
        let stride = motion.dot(tangent);
        let depth = -motion.dot(normal);
        if site.kind == SiteKind::Wedge {
            return [0.0, -0.3, 0.3].map(|offset| Probe { approach, along: stride + offset, gap: 0.0 }).into();
        }
        let forward = if stride < 0.0 { -1.0 } else { 1.0 };
        let stride = stride.abs();
        let (back, front) = footprint(hull, normal, tangent * forward);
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
                    stride + 0.22 * tile.min_element(),
                ]);
            }
            if front - back < NOTICEABLE {
                // A round body or a corner meets the next collider's vertex well before it is over it.
                let early = (hull.size().min_element() * depth).sqrt().min(hull.size().min_element() / 2.0);
                crossings.extend([-0.2 * early, -0.7 * early, -0.4 * stride, 0.5 * early]);
            }
            crossings.sort_by(|a, b| (*a != margin).cmp(&(*b != margin)).then(a.total_cmp(b)));
            crossings.dedup();
            probes.extend(crossings.into_iter().map(|crossed| Probe {
                approach,
                along: forward * (crossed - front),
                gap,
            }));
        }
        if site.kind == SiteKind::OneWay && !approach.bullet {
            // A body can be partway through a one-way when it begins to fall.
            let below = |share: f64| {
                [-0.5 * tile.x, 0.5 * tile.x, -0.9 * front, 0.9 * front].map(|along| Probe {
                    approach,
                    along,
                    gap: -share * tile.y / depth,
                })
            };
            probes.extend([0.22, 0.8].into_iter().flat_map(below));
        }
        probes
    }
}

/// How far behind and ahead of its centre a body touches a flat surface.
pub(super) fn footprint(hull: &Hull, normal: DVec2, forward: DVec2) -> (f64, f64) {
    // The extremes along directions tilted slightly either way from straight down are the two ends of the touching side.
    const TILT: f64 = 1e-4;
    let reach = |direction: DVec2| hull.span(direction).1 - (hull.size() / 2.0).dot(direction);
    let end = |side: f64| side * (reach(-normal + forward * side * TILT) - reach(-normal)) / TILT;
    match hull {
        Hull::Circle { .. } => (0.0, 0.0),
        _ => ((end(-1.0) * 1e6).round() / 1e6, (end(1.0) * 1e6).round() / 1e6),
    }
}

impl Probe {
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
            - site.normal * motion.dot(site.normal) * self.gap
    }

    /// The step alone, if the body has room to start.
    pub fn step(&self, terrain: &Terrain, bodies: &Bodies, site: Site) -> Option<Run> {
        let physics = bodies.physics(&self.approach);
        let start = self.start(bodies, site);
        let before_gravity = self.approach.velocity - DVec2::Y * (physics.gravity * physics.dt());
        is_free(terrain, bodies.hull(&self.approach), start)
            .then(|| Run::new(physics, Pose::new(start, before_gravity), Vec::new(), 1))
    }

    /// The step with `before` more that lead up to it in a straight line and `after` more that follow, if there is room.
    pub fn run(&self, terrain: &Terrain, bodies: &Bodies, site: Site, before: usize, after: usize) -> Option<Run> {
        let physics = bodies.physics(&self.approach);
        let hull = bodies.hull(&self.approach);
        let motion = bodies.motion(&self.approach);
        let tangent = site.normal.perp();
        let at_step = self.start(bodies, site);
        let sliding = self.gap == 0.0 && !self.approach.bullet && motion.dot(tangent).abs() > PARALLEL;
        let start = at_step - if sliding { tangent * motion.dot(tangent) } else { motion } * before as f64;
        // It must get to the surface without passing through something else on the way.
        let to_surface = Path {
            slack: 0.45 * hull.size().min_element(),
            ..Path::exact(hull, start, at_step + motion * self.gap.max(0.0) - start)
        };
        if !is_free(terrain, hull, start) || first_impact(terrain, &to_surface).is_some() {
            return None;
        }
        let velocity = self.approach.velocity - DVec2::Y * (physics.gravity * physics.dt());
        let steps = before + 1 + after;
        if self.approach.bullet {
            return Some(Run::new(physics, Pose::new(start, velocity), Vec::new(), steps));
        }
        let mut holds = vec![Hold { vx: Some(velocity.x), ..Hold::during(0..steps) }];
        if velocity.y.abs() > PARALLEL {
            let until = if physics.is_top_down() { steps } else { before + 1 };
            holds.push(Hold { vy: Some(velocity.y), ..Hold::during(0..until) });
        }
        Some(player_run(physics, Pose::new(start, velocity), holds, steps))
    }

    /// Holds the body wherever the step takes it.
    pub fn sweep(&self, bodies: &Bodies, site: Site) -> Rect {
        let body = bodies.hull(&self.approach).bounds(self.start(bodies, site));
        body.union(&body.moved(bodies.motion(&self.approach)))
    }
}

/// A run that keeps within the player's fall speed.
pub(super) fn player_run(physics: &Physics, start: Pose, holds: Vec<Hold>, steps: usize) -> Run {
    let rising = start.velocity.y * physics.gravity < 0.0;
    let limit = if rising { physics.max_fall.max(physics.jump_speed) } else { physics.max_fall };
    let limited = physics.max_fall > 0.0 && !physics.is_top_down();
    Run {
        max_velocity: limited.then_some(DVec2::new(physics.run_speed, limit)),
        ..Run::new(physics, start, holds, steps)
    }
}

pub(super) fn is_free(terrain: &Terrain, hull: &Hull, position: DVec2) -> bool {
    depth_inside(terrain, hull, position) == 0.0
}
