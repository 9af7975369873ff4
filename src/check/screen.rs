//! Clears the probes that go exactly as they should, which is nearly all, at a fraction of what refereeing them costs.
//!
//! It rests on the referee's first rule: a step that matches the exact slide is clean. It finds no faults itself.

use glam::DVec2;

use super::approach::Approach;
use super::bodies::Bodies;
use super::probe::Probe;
use super::site::Site;
use crate::collision::Excerpt;
use crate::geometry::tolerance::ON_LINE;
use crate::geometry::{Path, Rect, slide};
use crate::sim::Run;
use crate::solver::{Contacts, Pose, Simulator, step};

/// For the probes of one site.
pub(super) struct Screen<'a> {
    simulator: &'a Simulator,
    bodies: &'a Bodies,
    site: Site,
    surface: Excerpt<'a>,
    contacts: Contacts,
    /// The step of the latest approach. Its probes differ only in where they start.
    latest: Option<(Approach, Run)>,
}

impl<'a> Screen<'a> {
    pub fn new(simulator: &'a Simulator, bodies: &'a Bodies, site: Site) -> Self {
        let terrain = simulator.terrain();
        // Enough for all but the fastest probes, which then ask the terrain.
        let reach = bodies.player.body.max_element() + terrain.tile().max_element();
        let surface = Excerpt::new(terrain, Rect::new(site.joint, DVec2::ZERO).grown(reach));
        Self { simulator, bodies, site, surface, contacts: Contacts::default(), latest: None }
    }

    /// Whether the probe has no fault, or no room to start. `false` says nothing.
    pub fn clears(&mut self, probe: &Probe) -> bool {
        let Self { simulator, bodies, site, .. } = *self;
        // A solver that keeps to a grid is hardly ever exact.
        if simulator.tolerance().grid > 0.0 {
            return false;
        }
        if self.latest.as_ref().is_none_or(|(approach, _)| *approach != probe.approach) {
            let Some(run) = probe.step(simulator.terrain(), bodies, site) else { return true };
            self.latest = Some((probe.approach, run));
        }
        let Some((_, run)) = &self.latest else { return false };
        let start = Pose { position: probe.start(bodies, site), ..run.start };
        let Ok(mut body) = simulator.spawn(run.spec, start) else { return false };
        if run.steps != 1 || body.pose() != start || body.hull() != bodies.hull(&probe.approach) {
            return false;
        }
        let intent = run.intent(0, simulator, &body);
        let made = step(simulator, &mut body, intent, &mut self.contacts);
        let path = Path { one_ways: made.one_ways, ..Path::exact(body.hull(), start.position, made.intended()) };
        let exact = slide(&self.surface, path, made.from.velocity, |_| {});
        // Much nearer than the referee asks, so that the body is sure to be as free as the slide leaves it.
        exact.position.abs_diff_eq(made.to.position, ON_LINE)
            && exact.velocity.distance(made.to.velocity) <= simulator.tolerance().speed
    }
}
