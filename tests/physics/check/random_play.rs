//! The sparser search, for engines that remember their contacts, against random play in the same engine.

use std::cell::RefCell;

use glam::DVec2;
use rayon::prelude::*;
use serde_json::json;
use snagless::Engine;
use snagless::check::process::ProcessEngine;
use snagless::check::{Finding, Report, Study, Subject};
use snagless::collision::{Geometry, Terrain};
use snagless::referee::{Class, Fault};
use snagless::sim::{Hold, Physics, Run};
use snagless::solver::Pose;

use crate::common::checks::{checked, checked_by, physics};
use crate::common::engines::{matter_command, with};
use crate::common::games::Borrowed;
use crate::common::levels::{TILE, free_place, random_rows};
use crate::common::{named, seeds};

const RUNS: usize = 60;
const STEPS: usize = 300;

/// Runs, stops and jumps, which may be in the air.
fn random_run(rng: &mut fastrand::Rng, Subject { terrain, physics, .. }: &Subject) -> Option<Run> {
    let mut holds = Vec::new();
    let mut from = 0;
    while from < STEPS {
        let to = from + rng.usize(3..45);
        let pace = [-1.0, -1.0, 1.0, 1.0, 0.0, 2.0 * rng.f64() - 1.0][rng.usize(..6)];
        holds.push(Hold { vx: Some(pace * physics.run_speed), ..Hold::during(from..to) });
        holds
            .extend((rng.u8(..3) == 0).then(|| Hold { vy: Some(-physics.jump_speed), ..Hold::during(from..from + 1) }));
        from = to;
    }
    let start = Pose::new(free_place(rng, terrain, &physics.spec().hull())?, DVec2::ZERO);
    let run = json!(Run::new(physics, start, holds, STEPS));
    serde_json::from_value(with(&run, json!({ "max_velocity": [physics.run_speed, physics.max_fall] }))).unwrap()
}

fn subject(seed: u64, physics: Physics) -> Subject {
    Subject::new(Terrain::from_rows(TILE, &random_rows(&mut fastrand::Rng::with_seed(seed), "#")), physics)
}

/// For each fault that random play meets, whether a finding of its kind holds it. One that goes on counts once.
fn met(seed: u64, report: &Report, study: Study) -> Vec<(bool, Fault)> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut met = Vec::new();
    for run in (0..RUNS).filter_map(|_| random_run(&mut rng, report.subject())) {
        let (_, mut faults) = study.replay(&run).unwrap();
        // After a tunnel the body is somewhere that no player should be.
        faults.truncate(
            faults.iter().position(|fault| fault.class() == Class::Through).map_or(usize::MAX, |last| last + 1),
        );
        faults.dedup_by(|later, first| later.kind == first.kind && later.at.distance(first.at) < 1.0);
        let holds = |finding: &Finding, fault: &Fault| {
            let is_same_habit = finding.is_habit() && finding.cause() == fault.cause;
            finding.kind() == fault.kind && (finding.rect().contains(fault.at) || is_same_habit)
        };
        met.extend(faults.into_iter().map(|fault| (report.findings().any(|finding| holds(finding, &fault)), fault)));
    }
    met
}

fn assert_covered(what: &str, levels: u64, on_level: impl Fn(u64) -> Vec<(bool, Fault)> + Sync) {
    let met: Vec<_> = seeds(levels)
        .into_par_iter()
        .flat_map_iter(|seed| on_level(seed).into_iter().map(move |met| (seed, met)))
        .collect();
    let missed: Vec<_> = met.iter().filter(|(_, (is_held, _))| !is_held).collect();
    println!("{what}: {} of {} faults missed", missed.len(), met.len());
    assert!(met.len() >= 100 && missed.len() * 100 <= met.len() * 3, "{what}: {:?}", &missed[..missed.len().min(30)]);
}

fn through<E: Engine>(what: &str, levels: u64, engine: impl Fn() -> E + Sync) {
    assert_covered(what, levels, |seed| {
        let mut engine = engine();
        let report = checked_by(&mut engine, subject(seed, Physics::default()));
        met(seed, &report, Study::new(&report, Some(&RefCell::new(&mut engine))))
    });
}

fn embedded(solver: &str) {
    assert_covered(solver, 4, |seed| {
        let report = checked(subject(seed, physics(named(solver), Geometry::ALL[usize::from(seed % 4 == 3)])));
        met(seed, &report, Study::new(&report, None))
    });
}

#[test]
fn box2d() {
    embedded("box2d");
}

#[test]
fn rapier() {
    embedded("rapier");
}

#[test]
fn rapiers_controller() {
    embedded("rapier-controller");
}

#[test]
fn engines_behind_the_trait() {
    for solver in ["least-penetration", "arcade"] {
        through(solver, 4, || Borrowed(named(solver)));
    }
}

#[test]
#[ignore = "needs Node"]
fn matter_through_its_adapter() {
    through("Matter", 4, || ProcessEngine::new(&matter_command()));
}
