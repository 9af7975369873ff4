//! From stretches to findings.

use std::collections::HashMap;

use rayon::prelude::*;

use super::approach::{Effort, approaches};
use super::neighbourhood::{self, FOLLOW_THROUGH, Lead};
use super::probe::{Bodies, Probe, Site};
use super::reach::{Reach, fall_speed};
use super::{Engine, EngineError, Finding, Stretch, Subject, engine, flaws, obstacles, slides};
use crate::collision::map::CollisionMap;
use crate::geometry::Rect;
use crate::referee::{Cause, Fault};
use crate::sim::{Playing, Run, explain};
use crate::solver::Stage;

/// Steps of run-up that a witness gets, so that there is something to watch: the most for which it still faults.
/// At the default speeds an eighth would begin at the seam before, and snag there instead.
const RUN_UPS: [usize; 3] = [7, 3, 0];

/// Steps of run-up in which an engine's body settles.
const SETTLING: usize = 2;

/// Joints probed on one stretch with an engine, besides the slides that cross them all.
const ENGINE_JOINTS: usize = 3;

/// How often a kind and cause is played again for review on one stretch. More only repeats the answer.
const MOST_REVIEWS: usize = 4;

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

fn plan_key(site: Site, fall: f64) -> [u64; 4] {
    [site.normal.x, site.normal.y, f64::from(site.kind as u8), fall].map(f64::to_bits)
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

    /// Fills `leads` for these sites, probing the first of each kind, and returns their fingerprints.
    fn probe_new_neighbourhoods(&mut self, sites: &[Vec<(Site, f64)>]) -> Vec<Vec<u64>> {
        for &(site, fall) in sites.iter().flatten() {
            self.plans.entry(plan_key(site, fall)).or_insert_with(|| {
                let probes = neighbourhood::probes_at(&self.stage, &self.bodies, site, fall);
                let window = neighbourhood::window(&self.stage, &self.bodies, site, &probes);
                (probes, window)
            });
        }
        let fingerprint = |&(site, fall): &(Site, f64)| {
            neighbourhood::fingerprint(&self.stage, site, fall, self.plans[&plan_key(site, fall)].1)
        };
        let fingerprints: Vec<Vec<u64>> =
            sites.par_iter().map(|sites| sites.iter().map(fingerprint).collect()).collect();
        let mut new = HashMap::new();
        for (key, site) in
            fingerprints.iter().flatten().zip(sites.iter().flatten()).filter(|(key, _)| !self.leads.contains_key(key))
        {
            new.entry(*key).or_insert(*site);
        }
        let probe = |(key, (site, fall))| {
            (key, neighbourhood::leads_at(&self.stage, &self.bodies, site, &self.plans[&plan_key(site, fall)].0))
        };
        let found: Vec<_> = new.into_par_iter().map(probe).collect();
        self.leads.extend(found);
        fingerprints
    }

    /// Plays the best lead of each kind and cause where it really is, since it may have been found elsewhere.
    fn confirm(&self, stretch: &Stretch, sites: &[(Site, f64)], fingerprints: &[u64]) -> Vec<Finding> {
        let (terrain, mut findings) = (self.stage.terrain(), Vec::<Finding>::new());
        let leads = sites
            .iter()
            .zip(fingerprints)
            .flat_map(|((site, _), key)| self.leads[key].iter().map(move |lead| (*site, lead)));
        let on_stretch = |(site, lead): &(Site, &Lead)| {
            Finding::area_on(stretch, *site, terrain.tile(), &Fault { at: lead.fault.at + site.joint, ..lead.fault })
                .is_some()
        };
        let weighed = |(site, lead): (Site, &Lead)| {
            let mut lead = *lead;
            let share = self.bodies.survival(terrain, &lead.probe.approach, lead.probe.start(&self.bodies, site));
            (lead.weight, lead.probe.approach.weight) = (lead.weight * share, lead.probe.approach.weight * share);
            (site, lead)
        };
        let mut leads: Vec<_> = leads.filter(on_stretch).map(weighed).collect();
        // The commonest approach makes the best witness, and the middle of the stretch leaves room for a run-up.
        let off_centre = |site: &Site| site.joint.distance_squared((stretch.face.a + stretch.face.b) / 2.0);
        let order =
            |(site, lead): &(Site, Lead)| (lead.probe.approach.bullet, -lead.probe.approach.weight, off_centre(site));
        leads.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
        for (site, lead) in leads {
            let same = |kind, cause| (kind, cause) == (lead.fault.kind, lead.fault.cause);
            if let Some(known) = findings.iter_mut().find(|known| same(known.kind, known.cause)) {
                known.score += lead.weight;
                continue;
            }
            let witnessed = |run_up: usize| {
                let run =
                    lead.probe.run(terrain, &self.bodies, site, run_up, FOLLOW_THROUGH.min(lead.fault.step + 1))?;
                let start = run.start.position + run.form.size / 2.0;
                let faults = self.play(&run).ok().filter(|_| run_up == 0 || self.reach.holds(terrain, start))?;
                let mut shown = faults.iter().filter(|fault| same(fault.kind, fault.cause) && fault.step >= run_up);
                shown.find_map(|fault| Finding::witnessed(stretch, terrain.tile(), fault, &run, (site, lead.probe)))
            };
            findings.extend(
                RUN_UPS.into_iter().find_map(witnessed).map(|finding| Finding { score: lead.weight, ..finding }),
            );
        }
        findings
    }

    /// The referee's faults, before review.
    pub fn play(&self, run: &Run) -> Result<Vec<Fault>, EngineError> {
        let mut playing = Playing::new(&self.stage, run).map_err(EngineError::new)?;
        playing.by_ref().for_each(drop);
        Ok(playing.faults)
    }

    /// The runs that an engine is given for a stretch, with the probe that each is most like.
    fn engine_runs(&self, stretch: &Stretch, sites: &[(Site, f64)]) -> Vec<(Run, Site, Probe)> {
        let (terrain, physics) = (self.stage.terrain(), &self.subject.physics);
        let mut runs = Vec::new();
        let Some(&(middle, _)) = sites.get(sites.len() / 2) else { return runs };
        for approach in approaches(physics, Site::on(&stretch.face, middle.joint), 0.0, Effort::Sparse)
            .into_iter()
            .filter(|_| stretch.joints.len() > 2)
        {
            let slides = slides::slides(terrain, &self.bodies, stretch, approach, slides::PHASES);
            runs.extend(slides.into_iter().map(|run| (run, middle, Probe { approach, along: 0.0, gap: 0.0 })));
        }
        let deepest = sites
            .iter()
            .enumerate()
            .max_by(|a, b| a.1.1.total_cmp(&b.1.1))
            .filter(|(_, site)| site.1 > sites[sites.len() / 2].1);
        let mut chosen: Vec<_> = (0..ENGINE_JOINTS)
            .map(|i| i * sites.len() / (ENGINE_JOINTS - 1))
            .chain(deepest.map(|(i, _)| i))
            .map(|i| i.min(sites.len() - 1))
            .collect();
        chosen.sort_by_key(|&index| (index.abs_diff(sites.len() / 2), index));
        chosen.dedup();
        for (site, fall) in chosen.into_iter().map(|index| sites[index]) {
            for approach in approaches(physics, site, fall, Effort::Sparse) {
                for probe in self.bodies.probes(approach, site, terrain.tile(), Effort::Sparse) {
                    let run = [SETTLING, 0]
                        .into_iter()
                        .find_map(|before| probe.run(terrain, &self.bodies, site, before, FOLLOW_THROUGH));
                    runs.extend(run.map(|run| (run, site, probe)));
                }
            }
        }
        runs
    }

    fn with_engine(
        &self,
        stretch: &Stretch,
        sites: &[(Site, f64)],
        play: &mut dyn FnMut(&Run) -> Result<Vec<Fault>, EngineError>,
        can_review: bool,
    ) -> Result<Vec<Finding>, EngineError> {
        let (tile, mut findings) = (self.stage.terrain().tile(), Vec::<Finding>::new());
        let mut reviews: HashMap<_, usize> = HashMap::new();
        for (run, site, probe) in self.engine_runs(stretch, sites) {
            let mut faults = play(&run)?;
            faults.retain(|fault| Finding::area_on(stretch, site, tile, fault).is_some());
            let Some(first) = faults.first() else { continue };
            let resting = self.bodies.resting(&probe.approach, Site { joint: first.at, ..site }, 0.0);
            let weight = probe.approach.weight * self.bodies.survival(self.stage.terrain(), &probe.approach, resting);
            let reviewed = reviews
                .entry((first.kind, first.cause, probe.approach.velocity.to_array().map(f64::to_bits)))
                .or_default();
            *reviewed += 1;
            if can_review && *reviewed > MOST_REVIEWS {
                findings.iter_mut().filter(|known| known.kind == first.kind).for_each(|known| known.score += weight);
                continue;
            }
            faults.dedup_by_key(|fault| (fault.kind, fault.cause));
            for fault in faults {
                // It is reviewed as its witness will be when somebody replays it: cut off after the fault.
                let Some(finding) = Finding::witnessed(stretch, tile, &fault, &run, (site, probe)) else { continue };
                let Some(cause) = self.standing_cause(&finding, fault, can_review) else { continue };
                match findings.iter_mut().find(|known| (known.kind, known.cause) == (fault.kind, cause)) {
                    Some(known) => known.score += weight,
                    None => findings.push(Finding { cause, score: weight, ..finding }),
                }
            }
        }
        Ok(findings)
    }

    /// `None` if a second run shows that the fault is no fault.
    fn standing_cause(&self, finding: &Finding, fault: Fault, can_review: bool) -> Option<Option<Cause>> {
        match finding.witness().filter(|_| can_review) {
            Some(witness) => explain::review(&self.stage, witness, vec![fault]).first().map(|fault| fault.cause),
            None => Some(fault.cause),
        }
    }
}
