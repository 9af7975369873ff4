//! Slides along a stretch, for engines that remember their contacts from step to step. What such an engine does at a
//! seam depends on how the body has settled, which a single step cannot set up.

use glam::DVec2;

use super::Stretch;
use super::approach::Approach;
use super::bodies::{Bodies, player_run};
use super::site::Site;
use super::toll::STUCK_STEPS;
use crate::collision::Terrain;
use crate::geometry::tolerance::PARALLEL;
use crate::sim::{Hold, Run};
use crate::solver::Pose;

/// Steps in one slide. A long stretch takes several, each from where the last got to.
const MOST_STEPS: f64 = 48.0;

/// Strides in which a body settles before the place that a slide is to cross.
const LEAD_IN: f64 = 4.0;

/// One way of sliding along one stretch.
pub(super) struct Slide<'a> {
    terrain: &'a Terrain,
    bodies: &'a Bodies,
    approach: Approach,
    /// The end that it comes from.
    site: Site,
    pub forward: DVec2,
    /// Pixels a step, at first.
    pub stride: f64,
    /// Pixels from one end to the other, for a body that stays wholly on the stretch.
    pub length: f64,
    least_steps: f64,
}

impl<'a> Slide<'a> {
    /// `None` unless keys alone keep a body on the stretch, and moving along it.
    pub fn new(terrain: &'a Terrain, bodies: &'a Bodies, stretch: &Stretch, approach: Approach) -> Option<Self> {
        let physics = &bodies.player;
        let normal = stretch.face.normal;
        let stride = bodies.motion(&approach).dot(stretch.along());
        let is_standing = (approach.velocity.y - physics.gravity * physics.dt()).abs() < PARALLEL;
        let stays_on = physics.is_top_down() || normal.y == 0.0 || (normal.y * physics.gravity < 0.0 && is_standing);
        let forward = stretch.along() * stride.signum();
        let (back, front) = bodies.hull(&approach).footprint(normal, forward);
        (stays_on && !approach.bullet && !approach.spike && stride.abs() >= PARALLEL).then(|| Self {
            terrain,
            bodies,
            approach,
            site: Site::on(&stretch.face, if stride > 0.0 { stretch.face.a } else { stretch.face.b }),
            forward,
            stride: stride.abs(),
            length: (stretch.face.length() - (front - back)).max(0.0),
            least_steps: 0.0,
        })
    }

    /// For an engine that takes more steps over it than the speed suggests.
    pub fn unhurried(self) -> Self {
        Self { least_steps: MOST_STEPS, ..self }
    }

    /// One run for each start phase, from `done` pixels along.
    pub fn runs(&self, done: f64, phases: usize) -> Vec<Run> {
        let hull = self.bodies.hull(&self.approach);
        let steps = (self.steps_to_cover(self.length - done) + 2.0).clamp(self.least_steps, MOST_STEPS) as usize;
        let clear = hull.span(self.forward).1 - (hull.size() / 2.0).dot(self.forward);
        let slide = |phase: usize| {
            let lead = self.stride.max(1.0) * (phase as f64 + 0.5) / phases as f64 + hull.size().min_element() / 16.0;
            self.run(done + lead + clear, steps)
        };
        (0..phases).filter_map(slide).collect()
    }

    /// Short runs in which the body's foot crosses a point of the surface. Their phases span the whole of a step's motion, since a
    /// controller may keep up its speed on a slope.
    pub fn runs_over(&self, point: DVec2, phases: usize) -> Vec<Run> {
        let (_, front) = self.bodies.hull(&self.approach).footprint(self.site.normal, self.forward);
        let reached = (point - self.site.joint).dot(self.forward) - front;
        let motion = self.bodies.motion(&self.approach).length();
        let steps = (LEAD_IN * motion / self.stride + 2.0).min(MOST_STEPS) as usize;
        let short = |phase: usize| motion * (LEAD_IN - (phase as f64 + 0.5) / phases as f64);
        (0..phases).filter_map(|phase| self.run(reached - short(phase), steps)).collect()
    }

    /// With the body's centre `along` pixels from the end that it comes from, if it has room there.
    fn run(&self, along: f64, steps: usize) -> Option<Run> {
        let Self { terrain, bodies, approach, site, forward, .. } = *self;
        let physics = &bodies.player;
        let velocity = approach.velocity - DVec2::Y * (physics.gravity * physics.dt());
        let vy = physics.is_top_down().then_some(velocity.y);
        let hold = Hold { vx: Some(velocity.x), vy, ..Hold::during(0..steps + STUCK_STEPS) };
        let start = bodies.resting(&approach, site, forward.dot(site.normal.perp()) * along);
        let run = || player_run(physics, Pose::new(start, velocity), vec![hold], steps);
        bodies.can_start(terrain, &approach, site, start).then(run)
    }

    /// The same from a few steps before a point of the stretch.
    pub fn runs_across(&self, point: DVec2, phases: usize) -> Vec<Run> {
        let size = self.bodies.hull(&self.approach).size().dot(self.forward.abs());
        let done = (point - self.site.joint).dot(self.forward) - size - LEAD_IN * self.stride.max(1.0);
        self.runs(done.max(0.0), phases)
    }

    /// On a wall gravity has its way: a fall speeds up, and a rise ends at its top.
    fn steps_to_cover(&self, distance: f64) -> f64 {
        let physics = &self.bodies.player;
        let steady = distance.max(0.0) / self.stride;
        let gain = physics.gravity * self.forward.y * physics.dt() * physics.dt();
        match () {
            () if self.forward.x != 0.0 || gain == 0.0 => steady,
            () if gain > 0.0 => steady.min((2.0 * distance.max(0.0) / gain).sqrt()),
            () => (2.0 * steady).min(self.stride / -gain),
        }
    }
}
