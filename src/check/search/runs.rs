//! Searching with whole runs, for a solver that remembers its contacts or for the user's own engine.

use super::gather::{Gathered, Witnesses};
use super::slope_seams;
use crate::check::approach::{Approach, Effort};
use crate::check::neighbourhood::FOLLOW_THROUGH;
use crate::check::probe::{Probe, SHALLOW};
use crate::check::site::Site;
use crate::check::slides::Slide;
use crate::check::{EngineError, take_off};
use crate::geometry::tolerance::PARALLEL;

/// Steps of run-up in which an engine's body settles.
const SETTLING: usize = 2;

/// Start phases of a stretch's first slide, and of those that carry on from it. A frictionless box on per-tile boxes
/// catches in about one of sixteen, at any seam; a seam that is worse than the rest catches in most.
const PHASES: (usize, usize) = (16, 4);

/// The same when a fix is tried under an erratic solver. What a fix leaves of rounding may show once in thousands of steps.
/// Odd multiples take in the usual phases.
const TRIAL_PHASES: (usize, usize) = (13 * PHASES.0, 25 * PHASES.1);

/// How far short of a seam and off the surface a body's corner begins a step, in an engine's margins.
const CORNER_OFFSETS: [[f64; 2]; 3] = [[0.25, 0.25], [0.6, 0.25], [0.25, 0.12]];

/// `sites` are each with the fastest fall there.
pub(super) fn search(gathered: &mut Gathered, sites: &[(Site, f64)]) -> Result<(), EngineError> {
    let middle = sites.len() / 2;
    let is_erratic_slope = gathered.rig.is_erratic() && !gathered.stretch.is_upright();
    if is_erratic_slope {
        slope_seams::search(gathered)?;
    }
    if gathered.stretch.joints.len() > 2 || is_erratic_slope {
        let site = Site::on(&gathered.stretch.face, sites[middle].0.joint);
        for approach in gathered.rig.prober.bodies.approaches(site, 0.0, Effort::Sparse) {
            slide_all_along(gathered, site, approach)?;
        }
    }
    let deepest = (0..sites.len()).max_by(|&a, &b| sites[a].1.total_cmp(&sites[b].1));
    let mut order: Vec<_> = (0..sites.len()).collect();
    order.sort_by_key(|&index| (index.abs_diff(middle), index));
    for index in order {
        let (site, fall) = sites[index];
        let [a, b] = [gathered.stretch.face.a, gathered.stretch.face.b];
        let is_inner = site.joint != a && site.joint != b && gathered.stretch.joints.contains(&site.joint);
        let is_typical = index == middle || (Some(index) == deepest && fall > sites[middle].1);
        let mut probes =
            if is_inner && !is_typical { few_probes(gathered, site, fall) } else { all_probes(gathered, site, fall) };
        match is_inner {
            true if is_typical => probes.extend(corner_to_corner(gathered, site, fall)),
            false if gathered.rig.outside.is_some() => probes.extend(over_the_end(gathered, site)),
            _ => {}
        }
        let prober = gathered.rig.prober;
        for probe in probes {
            // Somebody else's engine is given a long frame as a run of one step.
            let before = if probe.approach.spike && gathered.rig.outside.is_some() { 0 } else { SETTLING };
            if let Some(run) = probe.run(prober.terrain(), &prober.bodies, site, before, FOLLOW_THROUGH) {
                gathered.play(run, (site, probe), probe.approach.weight)?;
            }
        }
    }
    Ok(())
}

/// Each slide starts where the last got to, since an engine may go slower than it is asked to.
fn slide_all_along(gathered: &mut Gathered, site: Site, approach: Approach) -> Result<(), EngineError> {
    let prober = gathered.rig.prober;
    let Some(slide) = Slide::new(prober.terrain(), &prober.bodies, gathered.stretch, approach) else { return Ok(()) };
    let is_braked = gathered.rig.outside.is_some_and(|stage| stage.habits.slows_along(site.normal));
    let slide = if is_braked { slide.unhurried() } else { slide };
    let mut done = 0.0;
    let is_trial = gathered.witnesses == Witnesses::Plain && gathered.rig.is_erratic();
    let (mut phases, later_phases) = if is_trial { TRIAL_PHASES } else { PHASES };
    while done <= slide.length {
        let mut furthest = 0.0_f64;
        let mut runs = slide.runs(done, phases);
        runs.retain(|run| prober.connected.holds(prober.terrain(), run.start.position + run.spec.size / 2.0));
        runs.retain(|run| take_off::in_place_of(prober.terrain(), &prober.bodies, &approach, run.start).is_none());
        phases = if runs.is_empty() { phases } else { later_phases };
        for run in runs {
            let start = run.start.position;
            let take = gathered.play(run, (site, Probe::new(approach, 0.0, 0.0)), approach.weight)?;
            furthest =
                take.steps.iter().map(|step| (step.to.position - start).dot(slide.forward)).fold(furthest, f64::max);
        }
        done += (furthest - slide.stride).max(prober.terrain().tile().min_element());
    }
    Ok(())
}

fn all_probes(gathered: &Gathered, site: Site, fall: f64) -> Vec<Probe> {
    let prober = gathered.rig.prober;
    let approaches = prober.bodies.approaches(site, fall, Effort::Sparse).into_iter();
    approaches
        .flat_map(|approach| Probe::all(&prober.bodies, approach, site, prober.terrain().tile(), Effort::Sparse))
        .collect()
}

/// The player's approaches that go along the surface, each with its stride.
fn moving_along(gathered: &Gathered, site: Site, fall: f64) -> Vec<(Approach, f64)> {
    let bodies = &gathered.rig.prober.bodies;
    let with_stride = |approach| (approach, bodies.motion(&approach).perp_dot(site.normal).abs());
    let all = bodies.approaches(site, fall, Effort::Sparse).into_iter().map(with_stride);
    all.filter(|(approach, stride)| !approach.bullet && !approach.spike && *stride > PARALLEL).collect()
}

/// A body whose corner is almost at the next collider's gets a slanting contact, which throws it off the surface.
fn corner_to_corner(gathered: &Gathered, site: Site, fall: f64) -> Vec<Probe> {
    let prober = gathered.rig.prober;
    let margin = prober.tolerance.position;
    let probes = |(approach, stride): (Approach, f64)| {
        CORNER_OFFSETS
            .map(|[short, off]| Probe::crossing(&prober.bodies, approach, site, stride - short * margin, off * margin))
    };
    let is_sharp = prober.tolerance.grid == 0.0 && prober.has_seam_at(site.joint);
    // The last are in mid-air, which leaves room for a run-up.
    moving_along(gathered, site, fall).into_iter().rev().filter(|_| is_sharp).flat_map(probes).collect()
}

/// Code that resolves one axis first pushes a slow body round the end of a face that it only just overlaps.
fn over_the_end(gathered: &Gathered, site: Site) -> Vec<Probe> {
    let prober = gathered.rig.prober;
    let overlap = SHALLOW * prober.terrain().tile().min_element();
    let probe = |(approach, stride)| Probe::crossing(&prober.bodies, approach, site, stride + overlap, 0.0);
    moving_along(gathered, site, 0.0).into_iter().map(probe).collect()
}

/// The likeliest phase of each approach, and each depth of those that come straight in.
fn few_probes(gathered: &Gathered, site: Site, fall: f64) -> Vec<Probe> {
    // Our own engines have only the colliders that they are given.
    let can_catch = gathered.rig.outside.is_some() || gathered.rig.prober.has_seam_at(site.joint);
    let is_straight = |probe: &Probe| probe.approach.velocity.perp_dot(site.normal).abs() < PARALLEL;
    let is_fast = |probe: &Probe| probe.approach.bullet || probe.approach.spike;
    let mut probes = all_probes(gathered, site, fall);
    probes.retain(|probe| if is_fast(probe) { is_straight(probe) } else { can_catch });
    probes.dedup_by(|later, first| later.approach == first.approach && (later.gap == first.gap || !is_straight(first)));
    probes
}
