//! Searching with whole runs, for a solver that remembers its contacts or for the user's own engine.

use std::collections::HashMap;

use super::Prober;
use crate::check::approach::{Effort, approaches};
use crate::check::neighbourhood::FOLLOW_THROUGH;
use crate::check::probe::Probe;
use crate::check::site::Site;
use crate::check::{EngineError, Finding, Stretch, slides};
use crate::referee::{Cause, Fault};
use crate::sim::{Run, review};

/// Steps of run-up in which an engine's body settles.
const SETTLING: usize = 2;

/// Joints probed on one stretch with an engine, besides the slides that cross them all.
const ENGINE_JOINTS: usize = 3;

/// How often a kind and cause is played again for review on one stretch. More only repeats the answer.
const MOST_REVIEWS: usize = 4;

/// How a fault is made sure of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Review {
    /// Somebody else's engine cannot be given another geometry or setting.
    None,
    ByControlRun,
}

/// The runs that an engine is given for a stretch, with the probe that each is most like.
fn runs_for(prober: &Prober, stretch: &Stretch, sites: &[(Site, f64)]) -> Vec<(Run, Site, Probe)> {
    let terrain = prober.simulator.terrain();
    let physics = &prober.subject.physics;
    let mut runs = Vec::new();
    let Some(&(middle, _)) = sites.get(sites.len() / 2) else { return runs };
    for approach in approaches(physics, Site::on(&stretch.face, middle.joint), 0.0, Effort::Sparse)
        .into_iter()
        .filter(|_| stretch.joints.len() > 2)
    {
        let slides = slides::slides(terrain, &prober.bodies, stretch, approach, slides::PHASES);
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
            for probe in prober.bodies.probes(approach, site, terrain.tile(), Effort::Sparse) {
                let run = [SETTLING, 0]
                    .into_iter()
                    .find_map(|before| probe.run(terrain, &prober.bodies, site, before, FOLLOW_THROUGH));
                runs.extend(run.map(|run| (run, site, probe)));
            }
        }
    }
    runs
}

pub(super) fn search(
    prober: &Prober,
    stretch: &Stretch,
    sites: &[(Site, f64)],
    play: &mut dyn FnMut(&Run) -> Result<Vec<Fault>, EngineError>,
    how: Review,
) -> Result<Vec<Finding>, EngineError> {
    let tile = prober.simulator.terrain().tile();
    let mut findings = Vec::<Finding>::new();
    let mut reviews: HashMap<_, usize> = HashMap::new();
    for (run, site, probe) in runs_for(prober, stretch, sites) {
        let mut faults = play(&run)?;
        faults.retain(|fault| Finding::area_on(stretch, site, tile, fault).is_some());
        let Some(first) = faults.first() else { continue };
        let resting = prober.bodies.resting(&probe.approach, Site { joint: first.at, ..site }, 0.0);
        let weight =
            probe.approach.weight * prober.bodies.survival(prober.simulator.terrain(), &probe.approach, resting);
        let reviewed =
            reviews.entry((first.kind, first.cause, probe.approach.velocity.to_array().map(f64::to_bits))).or_default();
        *reviewed += 1;
        if how == Review::ByControlRun && *reviewed > MOST_REVIEWS {
            findings.iter_mut().filter(|known| known.kind == first.kind).for_each(|known| known.score += weight);
            continue;
        }
        faults.dedup_by_key(|fault| (fault.kind, fault.cause));
        for fault in faults {
            // It is reviewed as its witness will be when somebody replays it: cut off after the fault.
            let Some(finding) = Finding::witnessed(stretch, tile, &fault, &run, (site, probe)) else { continue };
            let Some(cause) = standing_cause(prober, &finding, fault, how) else { continue };
            match findings.iter_mut().find(|known| (known.kind, known.cause) == (fault.kind, cause)) {
                Some(known) => known.score += weight,
                None => findings.push(Finding { cause, score: weight, ..finding }),
            }
        }
    }
    Ok(findings)
}

/// `None` if a second run shows that the fault is no fault.
fn standing_cause(prober: &Prober, finding: &Finding, fault: Fault, how: Review) -> Option<Option<Cause>> {
    match finding.witness().filter(|_| how == Review::ByControlRun) {
        Some(witness) => review(&prober.simulator, witness, vec![fault]).first().map(|fault| fault.cause),
        None => Some(fault.cause),
    }
}
