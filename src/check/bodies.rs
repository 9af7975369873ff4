//! The bodies that probes are made with, and where they may start.

use glam::DVec2;

use super::Subject;
use super::approach::{Approach, Effort, approaches};
use super::site::Site;
use crate::character::is_in_hazard;
use crate::collision::Terrain;
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{BodyShape, Hull, Rect};
use crate::referee::depth_inside;
use crate::sim::{Hold, Physics, Run};
use crate::solver::Pose;

/// How much of play is a long frame, relative to the same approach in a usual one.
const SPIKE_WEIGHT: f64 = 0.01;

#[derive(Clone, Debug)]
pub(super) struct Bodies {
    pub player: Physics,
    bullet: Physics,
    hulls: [Hull; 2],
    /// Pixels that the solver keeps between a body and a surface.
    pub skin: f64,
    /// Seconds in a frame that is longer than the usual step.
    pub spike: Option<f64>,
}

impl Bodies {
    pub fn new(subject: &Subject, skin: f64) -> Self {
        let player = subject.physics;
        let bullet = Physics {
            body: DVec2::splat(player.bullet_size),
            shape: BodyShape::Box,
            bevel: 0.0,
            gravity: 0.0,
            ..player
        };
        let spike = subject.spike.filter(|&seconds| seconds > player.dt());
        Self { player, bullet, hulls: [player.spec().hull(), bullet.spec().hull()], skin, spike }
    }

    pub fn hull(&self, approach: &Approach) -> &Hull {
        &self.hulls[usize::from(approach.bullet)]
    }

    pub fn physics(&self, approach: &Approach) -> &Physics {
        if approach.bullet { &self.bullet } else { &self.player }
    }

    /// The length of the approach's step.
    pub fn dt(&self, approach: &Approach) -> f64 {
        self.spike.filter(|_| approach.spike).unwrap_or(self.player.dt())
    }

    pub fn motion(&self, approach: &Approach) -> DVec2 {
        approach.velocity * self.dt(approach)
    }

    /// The approaches into a site, the commonest first. `fall` is the fastest fall there.
    pub fn approaches(&self, site: Site, fall: f64, effort: Effort) -> Vec<Approach> {
        let mut all = approaches(&self.player, site, fall, effort);
        if let Some(seconds) = self.spike {
            let long = approaches(&Physics { hz: 1.0 / seconds, ..self.player }, site, fall, Effort::Sparse);
            all.extend(long.into_iter().map(|one| Approach { spike: true, weight: one.weight * SPIKE_WEIGHT, ..one }));
        }
        all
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

    /// The part of the world that a body meeting this site keeps within: the map, and above or below it only what a
    /// body needs to stand there.
    pub fn room(&self, terrain: &Terrain, approach: &Approach, site: Site) -> Rect {
        let map = terrain.bounds();
        let standing = self.hull(approach).bounds(self.resting(approach, site, 0.0));
        let column = Rect { x: map.x, w: map.w, ..standing };
        if site.normal.y == 0.0 { map } else { map.union(&column) }.grown(NOTICEABLE)
    }

    pub fn can_start(&self, terrain: &Terrain, approach: &Approach, site: Site, position: DVec2) -> bool {
        let hull = self.hull(approach);
        let body = hull.bounds(position);
        let room = self.room(terrain, approach, site);
        room.contains(body.min()) && room.contains(body.max()) && is_free(terrain, hull, position)
    }
}

/// A run that keeps within the player's fall speed.
pub(super) fn player_run(physics: &Physics, start: Pose, holds: Vec<Hold>, steps: usize) -> Run {
    let rising = start.velocity.y * physics.gravity < 0.0;
    let limit = if rising { physics.max_fall.max(physics.jump_speed) } else { physics.max_fall };
    let limited = physics.max_fall > 0.0 && !physics.is_top_down();
    Run {
        max_velocity: limited.then_some(DVec2::new(physics.run_speed.max(physics.dash_speed()), limit)),
        ..Run::new(physics, start, holds, steps)
    }
}

pub(super) fn is_free(terrain: &Terrain, hull: &Hull, position: DVec2) -> bool {
    depth_inside(terrain, hull, position) == 0.0
}
