//! From stretches to findings.

mod engines;
mod stateless;

use std::collections::HashMap;

use rayon::prelude::*;

use super::neighbourhood::Lead;
use super::probe::{Bodies, Probe, Site};
use super::reach::{Reach, fall_speed};
use super::{Engine, EngineError, Finding, Stretch, Subject, engine, flaws, obstacles};
use crate::collision::map::CollisionMap;
use crate::geometry::Rect;
use crate::referee::Fault;
use crate::sim::{Playing, Run};
use crate::solver::Stage;

/// Somebody else's physics, and the map that it is given.
pub(super) type Foreign<'a> = (&'a CollisionMap, &'a mut dyn Engine);

pub(super) struct Search<'a> {
    subject: &'a Subject,
    reach: &'a Reach,
    pub stage: Stage,
    pub bodies: Bodies,
    /// By the bits of a normal and a fall speed.
    plans: HashMap<[u64; 4], (Vec<Probe>, Rect)>,
    /// By fingerprint.
    leads: HashMap<u64, Vec<Lead>>,
}

impl<'a> Search<'a> {
    pub fn new(subject: &'a Subject, reach: &'a Reach) -> Self {
        let stage = subject.physics.stage(&subject.terrain);
        let bodies = Bodies::new(&subject.physics, stage.tolerance().skin);
        Self { subject, reach, stage, bodies, plans: HashMap::new(), leads: HashMap::new() }
    }

    /// For each stretch its findings, or `None` if no body can get to it. The threads share nothing but read-only data,
    /// so the result does not depend on how many there are.
    pub fn run(
        &mut self,
        stretches: &[Stretch],
        foreign: Option<&mut Foreign>,
    ) -> Result<Vec<Option<Vec<Finding>>>, EngineError> {
        let sites: Vec<_> = stretches.par_iter().map(|stretch| self.sites(stretch)).collect();
        let probed: Vec<Vec<Finding>> = if let Some((map, engine)) = foreign {
            let mut play = |run: &Run| engine::play(&self.subject.terrain, map, *engine, run);
            stretches
                .iter()
                .zip(&sites)
                .map(|(stretch, sites)| self.with_engine(stretch, sites, &mut play, false))
                .collect::<Result<_, _>>()?
        } else if self.stage.solver().is_embedded() {
            let probe =
                |(stretch, sites): (_, &Vec<_>)| self.with_engine(stretch, sites, &mut |run| self.play(run), true);
            stretches.par_iter().zip(&sites).map(probe).collect::<Result<_, _>>()?
        } else {
            let fingerprints = self.probe_new_neighbourhoods(&sites);
            stretches
                .par_iter()
                .zip(&sites)
                .zip(&fingerprints)
                .map(|((stretch, sites), keys)| self.confirm(stretch, sites, keys))
                .collect()
        };
        let (player, skin) = (self.subject.physics.form().hull(), self.stage.tolerance().skin);
        let with_flaws = |((stretch, sites), mut findings): ((&Stretch, &Vec<_>), Vec<Finding>)| {
            findings.extend(flaws::on_stretch(self.stage.terrain(), stretch, &player, skin));
            (!sites.is_empty()).then_some(findings)
        };
        Ok(stretches.par_iter().zip(&sites).zip(probed).map(with_flaws).collect())
    }

    /// The reachable joints, each with the fastest fall there.
    fn sites(&self, stretch: &Stretch) -> Vec<(Site, f64)> {
        let (terrain, physics, normal) = (self.stage.terrain(), &self.subject.physics, stretch.face.normal);
        let with_fall = |site: Site| {
            let joint = site.joint;
            let fallen_onto = !physics.is_top_down() && normal.y * physics.gravity <= 0.0;
            let inward = ((stretch.face.a + stretch.face.b) / 2.0 - joint).normalize_or_zero();
            let fall = if fallen_onto { fall_speed(terrain, physics, joint + (normal + inward) * 0.01) } else { 0.0 };
            (site, fall)
        };
        let mut sites: Vec<_> =
            self.reach.joints(terrain, stretch).into_iter().map(|joint| Site::on(&stretch.face, joint)).collect();
        if !sites.is_empty() {
            sites.extend(obstacles::beside(terrain, stretch, &physics.form().hull()));
        }
        sites.into_iter().map(with_fall).collect()
    }

    /// The referee's faults, before review.
    pub fn play(&self, run: &Run) -> Result<Vec<Fault>, EngineError> {
        let mut playing = Playing::new(&self.stage, run).map_err(EngineError::new)?;
        playing.by_ref().for_each(drop);
        Ok(playing.faults)
    }
}
