//! Searching with a solver that remembers no contacts, for which one step from the right place stands for any run.

use std::collections::HashMap;

use rayon::prelude::*;

use super::Prober;
use crate::check::neighbourhood::{self, FOLLOW_THROUGH, Lead};
use crate::check::probe::Probe;
use crate::check::site::Site;
use crate::check::{Finding, Stretch};
use crate::geometry::Rect;
use crate::referee::Fault;

/// Steps of run-up that a witness gets, so that there is something to watch: the most for which it still faults.
/// At the default speeds an eighth would begin at the seam before, and snag there instead.
const RUN_UPS: [usize; 3] = [7, 3, 0];

fn plan_key(site: Site, fall: f64) -> [u64; 4] {
    [site.normal.x, site.normal.y, f64::from(site.kind as u8), fall].map(f64::to_bits)
}

/// What has been found in each kind of surroundings so far.
#[derive(Default)]
pub(super) struct Neighbourhoods {
    /// By the bits of a normal and a fall speed.
    plans: HashMap<[u64; 4], (Vec<Probe>, Rect)>,
    /// By fingerprint.
    leads: HashMap<u64, Vec<Lead>>,
}

impl Neighbourhoods {
    /// Fills `leads` for these sites, probing the first of each kind, and returns their fingerprints.
    pub fn probe_new(&mut self, prober: &Prober, sites: &[Vec<(Site, f64)>]) -> Vec<Vec<u64>> {
        for &(site, fall) in sites.iter().flatten() {
            self.plans.entry(plan_key(site, fall)).or_insert_with(|| {
                let probes = neighbourhood::probes_at(&prober.simulator, &prober.bodies, site, fall);
                let window = neighbourhood::window(&prober.simulator, &prober.bodies, site, &probes);
                (probes, window)
            });
        }
        let fingerprint = |&(site, fall): &(Site, f64)| {
            neighbourhood::fingerprint(&prober.simulator, site, fall, self.plans[&plan_key(site, fall)].1)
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
            (
                key,
                neighbourhood::leads_at(&prober.simulator, &prober.bodies, site, &self.plans[&plan_key(site, fall)].0),
            )
        };
        let found: Vec<_> = new.into_par_iter().map(probe).collect();
        self.leads.extend(found);
        fingerprints
    }

    /// Plays the best lead of each kind and cause where it really is, since it may have been found elsewhere.
    pub fn confirm(
        &self,
        prober: &Prober,
        stretch: &Stretch,
        sites: &[(Site, f64)],
        fingerprints: &[u64],
    ) -> Vec<Finding> {
        let terrain = prober.simulator.terrain();
        let mut findings = Vec::<Finding>::new();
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
            let share = prober.bodies.survival(terrain, &lead.probe.approach, lead.probe.start(&prober.bodies, site));
            lead.weight *= share;
            lead.probe.approach.weight *= share;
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
                    lead.probe.run(terrain, &prober.bodies, site, run_up, FOLLOW_THROUGH.min(lead.fault.step + 1))?;
                let start = run.start.position + run.spec.size / 2.0;
                let faults =
                    prober.play(&run).ok().filter(|_| run_up == 0 || prober.connected.holds(terrain, start))?;
                let mut shown = faults.iter().filter(|fault| same(fault.kind, fault.cause) && fault.step >= run_up);
                shown.find_map(|fault| Finding::witnessed(stretch, terrain.tile(), fault, &run, (site, lead.probe)))
            };
            findings.extend(
                RUN_UPS.into_iter().find_map(witnessed).map(|finding| Finding { score: lead.weight, ..finding }),
            );
        }
        findings
    }
}
