//! Probing for solvers that remember no contacts. Sites with equal surroundings give equal results, so each kind of
//! surroundings is probed once. That is what keeps the cost of a level nearly independent of its size.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::DVec2;

use super::approach::{Approach, Effort};
use super::bodies::{Bodies, is_free};
use super::probe::Probe;
use super::screen::Screen;
use super::site::Site;
use crate::collision::{Geometry, Terrain};
use crate::geometry::Rect;
use crate::geometry::tolerance::ON_LINE;
use crate::referee::{Class, Fault};
use crate::sim::{Run, Runner};
use crate::solver::Simulator;

/// Steps played after one that ends inside a solid, to see whether the body stays there.
pub(super) const FOLLOW_THROUGH: usize = 3;

/// Probes kept per kind and cause at a site, in case the first does not suit the stretch that the site is on or has no
/// room for a run-up; and of those, with one velocity.
const KEPT: (usize, usize) = (6, 2);

/// Of an approach's probes, those kept among free shapes: at least, more for the commonest approach, more for a step
/// that goes deep, and more for a bullet, which has few approaches.
const SAMPLED: [f64; 4] = [3.0, 8.0, 6.0, 15.0];

/// Its multiples spread evenly between 0 and 1, however many are taken.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// A probe that faulted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lead {
    pub probe: Probe,
    /// Its `at` is measured from the site's joint.
    pub fault: Fault,
    /// The weight of all the probes that it stands for.
    pub weight: f64,
    /// Whether the body stays in a solid afterwards.
    pub buries: bool,
}

/// Every probe for a site where the player can fall at up to `fall`.
pub(super) fn probes_at(simulator: &Simulator, bodies: &Bodies, site: Site, fall: f64) -> Vec<Probe> {
    let approaches = bodies.approaches(site, fall, Effort::Dense).into_iter();
    approaches
        .flat_map(|approach| Probe::all(bodies, approach, site, simulator.terrain().tile(), Effort::Dense))
        .collect()
}

/// About a fifth of a site's probes. Each approach keeps its likeliest, and samples other phases than its neighbours.
pub(super) fn sample(probes: &[Probe]) -> Vec<Probe> {
    let commonest = probes.iter().map(|probe| probe.approach.weight).fold(f64::MIN_POSITIVE, f64::max);
    let mut turn = 0.0;
    let mut kept = Vec::new();
    for all in probes.chunk_by(|a, b| a.approach == b.approach) {
        let approach = all[0].approach;
        let is_deep = all.chunk_by(|a, b| a.gap == b.gap).count() > 2;
        let shares = [1.0, approach.weight / commonest, f64::from(is_deep), f64::from(approach.bullet)];
        let count = SAMPLED.iter().zip(shares).map(|(count, share)| count * share).sum::<f64>();
        turn = (turn + GOLDEN) % 1.0;
        // The deepest come first, and fault most.
        let place = |nth: usize| ((nth as f64 + turn) / count).powi(if is_deep { 2 } else { 1 }) * all.len() as f64;
        let mut chosen: Vec<_> = std::iter::once(0).chain((0..count as usize).map(|nth| place(nth) as usize)).collect();
        chosen.dedup();
        let weight = approach.weight * all.len() as f64 / chosen.len() as f64;
        kept.extend(chosen.iter().map(|&index| Probe { approach: Approach { weight, ..approach }, ..all[index] }));
    }
    kept
}

/// Whether a shape in the area has a corner off the grid. Such surroundings seldom repeat, so each site pays for itself.
pub(super) fn has_free_shapes(terrain: &Terrain, area: Rect) -> bool {
    let is_off = |&point: &DVec2| !(point / terrain.tile()).round().abs_diff_eq(point / terrain.tile(), ON_LINE);
    let mut any = false;
    if terrain.has_pieces() {
        terrain.pieces_in(area, |piece| any |= piece.collider.with_points(|points| points.iter().any(is_off)));
    }
    any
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
    // No probe starts outside the map.
    let map = simulator.terrain().bounds();
    [map.min(), map.max()].into_iter().for_each(|corner| add(area.nearest_to(corner) - site.joint));
    add(DVec2::splat(f64::from(has_free_shapes(simulator.terrain(), area))));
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
    let mut screen = Screen::new(simulator, bodies, site);
    for probe in probes.iter().filter(|probe| !screen.clears(probe)) {
        let faults = faults_of(simulator, bodies, site, probe);
        // What follows a fault is its consequence.
        let Some(fault) = faults.first().map(|first| Fault { at: first.at - site.joint, ..*first }) else { continue };
        let on_surface = fault.normal.dot(site.normal) > 0.99 && fault.at.dot(site.normal).abs() < 0.5;
        if !on_surface || (probe.approach.spike && !fault.class().is_by_depth()) {
            continue;
        }
        let buries = fault.class() == Class::Thrown && faults.iter().any(|later| later.class() == Class::Inside);
        let new = Lead { probe: *probe, fault, weight: probe.approach.weight, buries };
        let sort = |Lead { fault, probe, buries, .. }: &Lead| {
            (fault.kind, fault.cause, probe.approach.bullet, probe.approach.spike, *buries)
        };
        let side = |lead: &Lead| lead.fault.at.dot(site.normal.perp()).round().clamp(-1.0, 1.0);
        let alike = leads.iter().filter(|lead| sort(lead) == sort(&new) && side(lead) == side(&new));
        let repeats = alike.clone().filter(|lead| lead.probe.approach.velocity == probe.approach.velocity).count();
        let has_enough = alike.count() >= KEPT.0 || repeats >= KEPT.1;
        match leads.iter_mut().find(|lead| sort(lead) == sort(&new)).filter(|_| has_enough) {
            Some(first) => first.weight += new.weight,
            None => leads.push(new),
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
