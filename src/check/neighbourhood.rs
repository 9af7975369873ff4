//! Probing for solvers that remember no contacts. Sites with equal surroundings give equal results, so each kind of
//! surroundings is probed once. That is what keeps the cost of a level nearly independent of its size.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::DVec2;

use super::approach::{Effort, approaches};
use super::probe::{Bodies, Probe, is_free};
use super::site::Site;
use crate::collision::Geometry;
use crate::geometry::Rect;
use crate::referee::Fault;
use crate::sim::{Run, Runner};
use crate::solver::Simulator;

/// Steps played after one that ends inside a solid, to see whether the body stays there.
pub(super) const FOLLOW_THROUGH: usize = 3;

/// Probes kept per kind and cause at a site, in case the first does not suit the stretch that the site is on.
const KEPT: usize = 4;

/// A probe that faulted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    pub probe: Probe,
    /// Its `at` is measured from the site's joint.
    pub fault: Fault,
    /// The weight of all the probes that it stands for.
    pub weight: f64,
}

/// Every probe for a site where the player can fall at up to `fall`.
pub(super) fn probes_at(simulator: &Simulator, bodies: &Bodies, site: Site, fall: f64) -> Vec<Probe> {
    let approaches = approaches(&bodies.player, site, fall, Effort::Dense).into_iter();
    approaches.flat_map(|approach| bodies.probes(approach, site, simulator.terrain().tile(), Effort::Dense)).collect()
}

/// What the probes can touch, measured from the joint.
pub(super) fn window(simulator: &Simulator, bodies: &Bodies, site: Site, probes: &[Probe]) -> Rect {
    let site = Site { joint: DVec2::ZERO, ..site };
    let swept = probes.iter().fold(Rect::default(), |all, probe| all.union(&probe.sweep(bodies, site)));
    // Which faces of a tile are live depends on its neighbours.
    swept.grown(if simulator.geometry() == Geometry::Outline { simulator.terrain().tile().max_element() } else { 0.01 })
}

/// Equal for sites at which every probe does the same.
pub(super) fn fingerprint(simulator: &Simulator, site: Site, fall: f64, window: Rect) -> u64 {
    let mut hasher = DefaultHasher::new();
    let mut add = |point: DVec2| (point * 1e6).round().as_i64vec2().hash(&mut hasher);
    add(site.normal);
    add(DVec2::new(fall, f64::from(site.kind as u8)));
    if simulator.depends_on_whole_level() {
        add(site.joint);
    }
    let area = window.moved(site.joint);
    let mut colliders = Vec::new();
    simulator.terrain().colliders_in(area, simulator.geometry(), &mut colliders);
    let within_sight = area.grown(area.size().max_element());
    for collider in colliders {
        add(DVec2::splat(f64::from(collider.one_way)));
        match &collider.polygon {
            Some(points) => points.iter().for_each(|&point| add(point - site.joint)),
            None => [collider.bounds.min(), collider.bounds.max()]
                .into_iter()
                .for_each(|corner| add(within_sight.nearest_to(corner) - site.joint)),
        }
    }
    hasher.finish()
}

/// Plays every probe at a site.
pub(super) fn leads_at(simulator: &Simulator, bodies: &Bodies, site: Site, probes: &[Probe]) -> Vec<Lead> {
    let mut leads: Vec<Lead> = Vec::new();
    for probe in probes {
        for fault in faults_of(simulator, bodies, site, probe) {
            let fault = Fault { at: fault.at - site.joint, ..fault };
            let on_surface = fault.normal.dot(site.normal) > 0.99 && fault.at.dot(site.normal).abs() < 0.5;
            if !on_surface {
                continue;
            }
            let same = |lead: &Lead| {
                (lead.fault.kind, lead.fault.cause, lead.probe.approach.bullet)
                    == (fault.kind, fault.cause, probe.approach.bullet)
            };
            let side = |fault: &Fault| fault.at.dot(site.normal.perp()).round().clamp(-1.0, 1.0);
            let alike = leads.iter().filter(|lead| same(lead) && side(&lead.fault) == side(&fault)).count();
            match leads.iter_mut().find(|lead| same(lead)).filter(|_| alike >= KEPT) {
                Some(first) => first.weight += probe.approach.weight,
                None => leads.push(Lead { probe: *probe, fault, weight: probe.approach.weight }),
            }
        }
    }
    leads
}

fn faults_of(simulator: &Simulator, bodies: &Bodies, site: Site, probe: &Probe) -> Vec<Fault> {
    let play = |run: Run| {
        let mut runner = Runner::new(simulator, &run).ok()?;
        let end = runner.by_ref().last()?.to.position;
        Some((runner.faults, end))
    };
    let Some((faults, end)) = probe.step(simulator.terrain(), bodies, site).and_then(play) else { return Vec::new() };
    if is_free(simulator.terrain(), bodies.hull(&probe.approach), end) {
        return faults;
    }
    probe
        .run(simulator.terrain(), bodies, site, 0, FOLLOW_THROUGH)
        .and_then(play)
        .map(|(faults, _)| faults)
        .unwrap_or_default()
}
