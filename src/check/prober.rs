use glam::DVec2;

use super::bodies::Bodies;
use super::connected::{Connected, fall_speed};
use super::outside::Habits;
use super::site::Site;
use super::{Stretch, Subject, obstacles};
use crate::collision::{Collider, Terrain};
use crate::geometry::Rect;
use crate::geometry::tolerance::NOTICEABLE;
use crate::solver::{Parts, Simulator, Tolerance};

/// A subject made ready for probes.
pub(super) struct Prober<'a> {
    pub subject: &'a Subject,
    pub connected: &'a Connected,
    pub simulator: Simulator,
    pub bodies: Bodies,
    /// For the player.
    pub tolerance: Tolerance,
}

impl<'a> Prober<'a> {
    /// `habits` are those of somebody else's engine, if that is to play the probes.
    pub fn new(subject: &'a Subject, connected: &'a Connected, habits: Option<&Habits>) -> Self {
        let simulator = subject.physics.simulator(&subject.terrain);
        let tolerance = habits.map_or(simulator.tolerance(), |habits| habits.tolerance(subject.physics.spec().size));
        Self { subject, connected, simulator, bodies: Bodies::new(subject, tolerance.skin), tolerance }
    }

    /// As the solver sees it.
    pub fn terrain(&self) -> &Terrain {
        self.simulator.terrain()
    }

    pub fn has_seam_at(&self, point: DVec2) -> bool {
        !self.simulator.seams_in(Rect::new(point, DVec2::ZERO).grown(NOTICEABLE)).is_empty()
    }

    /// At a seam, or at a bend between two colliders.
    pub fn colliders_meet_at(&self, point: DVec2) -> bool {
        let place = Rect::new(point, DVec2::ZERO).grown(Parts::ROUNDED);
        let colliders = self.simulator.parts_in(place).map(|parts| parts.colliders).unwrap_or_else(|| {
            let mut near = Vec::new();
            self.terrain().colliders_in(place, self.simulator.geometry(), &mut near);
            near
        });
        let has_corner_there =
            |collider: &&Collider| collider.with_points(|all| all.iter().any(|&it| place.contains(it)));
        colliders.iter().filter(has_corner_there).count() > 1
    }

    /// The same with the solver's colliders in another order, if that drifts.
    pub fn shuffled(&self, order: usize) -> Option<Self> {
        Some(Self { simulator: self.simulator.shuffled(order)?, bodies: self.bodies.clone(), ..*self })
    }

    /// The reachable joints, each with the fastest fall there.
    pub fn sites(&self, stretch: &Stretch) -> Vec<(Site, f64)> {
        let terrain = self.terrain();
        let physics = &self.subject.physics;
        let normal = stretch.face.normal;
        let with_fall = |site: Site| {
            let joint = site.joint;
            let fallen_onto = !physics.is_top_down() && normal.y * physics.gravity <= 0.0;
            let inward = ((stretch.face.a + stretch.face.b) / 2.0 - joint).normalize_or_zero();
            let fall = if fallen_onto { fall_speed(terrain, physics, joint + (normal + inward) * 0.01) } else { 0.0 };
            (site, fall)
        };
        let mut sites: Vec<_> =
            self.connected.joints(terrain, stretch).into_iter().map(|joint| Site::on(&stretch.face, joint)).collect();
        if !sites.is_empty() {
            sites.extend(obstacles::beside(terrain, stretch, &physics.spec().hull()));
        }
        sites.into_iter().map(with_fall).collect()
    }
}
