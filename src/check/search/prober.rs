use crate::check::connected::{Connected, fall_speed};
use crate::check::probe::Bodies;
use crate::check::site::Site;
use crate::check::{EngineError, Stretch, Subject, obstacles};
use crate::referee::Fault;
use crate::sim::{Run, Runner};
use crate::solver::Simulator;

/// A subject made ready for probes.
pub(in crate::check) struct Prober<'a> {
    pub subject: &'a Subject,
    pub connected: &'a Connected,
    pub simulator: Simulator,
    pub bodies: Bodies,
}

impl<'a> Prober<'a> {
    pub fn new(subject: &'a Subject, connected: &'a Connected) -> Self {
        let simulator = subject.physics.simulator(&subject.terrain);
        let bodies = Bodies::new(&subject.physics, simulator.tolerance().skin);
        Self { subject, connected, simulator, bodies }
    }

    /// The reachable joints, each with the fastest fall there.
    pub fn sites(&self, stretch: &Stretch) -> Vec<(Site, f64)> {
        let terrain = self.simulator.terrain();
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

    /// The referee's faults, before review.
    pub fn play(&self, run: &Run) -> Result<Vec<Fault>, EngineError> {
        Runner::new(&self.simulator, run).map(Runner::finish).map_err(EngineError::new)
    }
}
