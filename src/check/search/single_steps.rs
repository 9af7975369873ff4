//! Searching with a solver that remembers no contacts, for which one step from the right place stands for any run.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::gather::Gathered;
use crate::check::neighbourhood::{self, FOLLOW_THROUGH, Lead};
use crate::check::probe::Probe;
use crate::check::prober::Prober;
use crate::check::site::Site;
use crate::check::{EngineError, Finding};
use crate::geometry::Rect;
use crate::geometry::tolerance::PARALLEL;
use crate::referee::Fault;

fn plan_key(site: Site, fall: f64) -> [u64; 4] {
    [site.normal.x, site.normal.y, f64::from(site.kind as u8), fall].map(f64::to_bits)
}

/// The probes of one sort of site.
#[derive(Clone, Debug)]
struct Plan {
    all: Vec<Probe>,
    /// For a site among free shapes.
    sample: Vec<Probe>,
    window: Rect,
}

/// What has been found in each kind of surroundings so far. It holds for any level under the same physics.
#[derive(Clone, Debug, Default)]
pub(in crate::check) struct Neighbourhoods {
    /// By the bits of a normal and a fall speed.
    plans: HashMap<[u64; 4], Arc<Plan>>,
    /// By fingerprint.
    leads: HashMap<u64, Vec<Lead>>,
}

impl Neighbourhoods {
    /// Fills `leads` for these sites, probing the first of each kind, and returns their fingerprints.
    pub(super) fn probe_new(&mut self, prober: &Prober, sites: &[Vec<(Site, f64)>]) -> Vec<Vec<u64>> {
        for &(site, fall) in sites.iter().flatten() {
            self.plans.entry(plan_key(site, fall)).or_insert_with(|| {
                let probes = neighbourhood::probes_at(&prober.simulator, &prober.bodies, site, fall);
                let window = neighbourhood::window(&prober.simulator, &prober.bodies, site, &probes);
                Arc::new(Plan { sample: neighbourhood::sample(&probes), all: probes, window })
            });
        }
        let fingerprint = |&(site, fall): &(Site, f64)| {
            neighbourhood::fingerprint(&prober.simulator, site, fall, self.plans[&plan_key(site, fall)].window)
        };
        let fingerprints: Vec<Vec<u64>> =
            sites.par_iter().map(|sites| sites.iter().map(fingerprint).collect()).collect();
        let mut new = HashMap::new();
        for (key, site) in
            fingerprints.iter().flatten().zip(sites.iter().flatten()).filter(|(key, _)| !self.leads.contains_key(key))
        {
            new.entry(*key).or_insert(*site);
        }
        let probe = |(key, (site, fall)): (u64, (Site, f64))| {
            let plan = &self.plans[&plan_key(site, fall)];
            let is_free_form = neighbourhood::has_free_shapes(prober.terrain(), plan.window.moved(site.joint));
            let probes = if is_free_form { &plan.sample } else { &plan.all };
            (key, neighbourhood::leads_at(&prober.simulator, &prober.bodies, site, probes))
        };
        let found: Vec<_> = new.into_par_iter().map(probe).collect();
        self.leads.extend(found);
        fingerprints
    }

    /// Plays the best lead of each kind and cause where it really is, since it may have been found elsewhere.
    pub(super) fn confirm<'s>(
        &'s self,
        gathered: &mut Gathered,
        sites: &[(Site, f64)],
        fingerprints: &[u64],
    ) -> Result<(), EngineError> {
        let prober = gathered.rig.prober;
        let stretch = gathered.stretch;
        let terrain = prober.terrain();
        let physics = &prober.subject.physics;
        let leads = sites
            .iter()
            .zip(fingerprints)
            .flat_map(|((site, _), key)| self.leads[key].iter().map(move |lead| (*site, lead)));
        let on_stretch = |(site, lead): &(Site, &Lead)| {
            Finding::area_on(stretch, *site, terrain.tile(), &Fault { at: lead.fault.at + site.joint, ..lead.fault })
                .is_some()
        };
        let survival = |site: Site, probe: &Probe| {
            prober.bodies.survival(terrain, &probe.approach, probe.start(&prober.bodies, site))
        };
        // The commonest approach makes the best witness, and the middle of the stretch leaves room for a run-up.
        let ordered = |(site, lead): (Site, &'s Lead)| {
            let approach = lead.probe.approach;
            let off_centre = site.joint.distance_squared((stretch.face.a + stretch.face.b) / 2.0);
            let share = survival(site, &lead.probe);
            // Nothing leads up to the first step of a jump.
            let rise = -approach.velocity.y * physics.gravity.signum() + physics.gravity.abs() * physics.dt();
            let is_take_off = !physics.is_top_down() && !approach.bullet && rise >= physics.jump_speed - PARALLEL;
            (
                (approach.spike, approach.bullet, !lead.buries, is_take_off, -approach.weight * share, off_centre),
                share,
                site,
                lead,
            )
        };
        let mut leads: Vec<_> = leads.filter(on_stretch).map(ordered).collect();
        leads.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
        // Of several with one velocity, the later are seldom a better witness than the first of the next.
        let mut seen = Vec::new();
        let (firsts, repeats): (Vec<_>, Vec<_>) = leads.into_iter().partition(|(.., lead)| {
            let sort = (lead.fault.kind, lead.fault.cause, lead.probe.approach.velocity);
            let is_new = !seen.contains(&sort);
            seen.extend(is_new.then_some(sort));
            is_new
        });
        for (_, share, site, lead) in firsts.into_iter().chain(repeats) {
            if !gathered.counts(&lead.fault, lead.weight * share)
                && let Some(run) = lead.probe.run(terrain, &prober.bodies, site, 0, FOLLOW_THROUGH)
            {
                gathered.play(run, (site, lead.probe), lead.weight)?;
            }
        }
        Ok(())
    }
}
