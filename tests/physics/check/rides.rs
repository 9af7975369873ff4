//! The check on moving platforms: what it finds is real, and what it offers holds.

use fastrand::Rng;
use rayon::prelude::*;
use serde_json::{Value, json};
use snagless::check::{Finding, Report, Severity, Subject};
use snagless::progress::Progress;
use snagless::referee::{Fault, Kind};
use snagless::sim::{Keep, Physics, Run, Scenario, simulate};
use snagless::solver::Solver;

use crate::common::checks::names;
use crate::common::engines::with;
use crate::common::plays::{platform_level, random_game};
use crate::common::seeds;

pub fn check(level: &Value) -> Report {
    let scenario: Scenario = serde_json::from_value(level.clone()).unwrap();
    let base = Physics::default();
    let subject = Subject::new(scenario.terrain().unwrap().unwrap(), scenario.run(&base).unwrap().physics(&base));
    Report::new(subject, &Progress::default()).unwrap()
}

pub fn rides(report: &Report) -> impl Iterator<Item = &Finding> {
    report.findings().filter(|finding| finding.is_on_platform())
}

fn under(solver: &str) -> Report {
    check(&with(&platform_level(), json!({ "solver": solver })))
}

fn is_like(finding: &Finding, other: &Finding) -> bool {
    (finding.kind(), finding.cause(), finding.face()) == (other.kind(), other.cause(), other.face())
}

#[test]
fn each_solver_has_its_own_faults_on_a_ferry_and_a_lift() {
    for (solver, wanted) in [
        ("swept", &[][..]),
        (
            "least-penetration",
            &["embedded/overtaken", "embedded/squeezed", "slip/not-carried", "slip/outrun", "snag/join"],
        ),
        ("arcade", &["embedded/crushed", "slip/outrun", "snag/join"]),
        ("godot", &[]),
        ("box2d", &["slip/flung", "slip/not-carried", "slip/outrun", "snag/join", "tunnel/ignored"]),
    ] {
        assert_eq!(names(&under(solver)), wanted, "{solver}");
    }
}

#[test]
fn under_swept_no_platform_has_a_finding() {
    let tried = seeds(40).into_par_iter().filter(|&seed| {
        let level = random_game(&mut Rng::with_seed(seed), 1);
        assert_eq!(rides(&check(&level)).next(), None, "seed {seed}");
        level["platforms"] != json!([])
    });
    assert!(tried.count() > 20);
}

#[test]
fn every_witness_read_back_from_json_shows_its_fault() {
    let witnesses = |(solver, seed): (Solver, u64)| {
        let level = random_game(&mut Rng::with_seed(seed), 1);
        let body = json!({ "x": 16, "y": 16, "w": 12, "h": 14 });
        let report = check(&with(&level, json!({ "solver": solver, "body": body, "substeps": 1 })));
        let terrain = report.subject().whole_terrain();
        let shown = rides(&report).inspect(|finding| {
            let run: Run = serde_json::from_value(json!(finding.witness())).unwrap();
            let centre = run.start.position + run.spec.size / 2.0;
            assert!((0.0..=terrain.bounds().w).contains(&centre.x), "{solver}, seed {seed}: {finding:?}");
            let is_it = |fault: &Fault| {
                (fault.kind, fault.cause, Some(fault.step)) == (finding.kind(), finding.cause(), finding.faulty_step())
            };
            let faults = simulate(&terrain, &run, Keep::Faults).unwrap().faults;
            assert!(faults.iter().any(is_it), "{solver}, seed {seed}: {finding:?}");
        });
        shown.count()
    };
    let all: Vec<_> = seeds(3).flat_map(|seed| Solver::all().map(move |solver| (solver, seed))).collect();
    assert!(all.into_par_iter().map(witnesses).sum::<usize>() > 100);
}

#[test]
fn an_offered_fix_takes_its_finding_away() {
    let offered = |solver: Solver| {
        let report = under(solver.name);
        let mut titles = Vec::new();
        for finding in rides(&report).filter(|finding| finding.severity() == Severity::Fault) {
            for fix in report.fixes(finding).into_iter().filter(|fix| fix.failure.is_none()) {
                let after = report.after(&fix.change, &Progress::default()).unwrap();
                assert!(!rides(&after).any(|left| is_like(left, finding)), "{solver}: {} for {finding:?}", fix.title);
                titles.push((solver.name, finding.kind(), fix.title));
            }
        }
        titles
    };
    let offered: Vec<_> = Solver::all().collect::<Vec<_>>().into_par_iter().flat_map(offered).collect();
    for solver in ["least-penetration", "axis-split", "pixel-step", "bump", "box2d", "rapier"] {
        assert!(offered.contains(&(solver, Kind::Slip, "Carry the rider".into())), "{solver}: {offered:?}");
    }
}

#[test]
fn a_squeeze_at_the_end_of_a_ferrys_path_is_a_caveat_to_carrying_the_rider_and_no_veto() {
    let rows = [&["...................."; 5][..], &["####............####"]].concat();
    let ferry = json!([{ "x": 64, "y": 80, "w": 48, "h": 8, "path": [[144, 0]], "speed": 40, "wait": 0.5 }]);
    let level = json!({ "rows": rows, "platforms": ferry, "solver": "axis-split", "geometry": "tiles" });
    let report = check(&with(&platform_level(), level));
    let fixes = report.fixes(rides(&report).find(|finding| finding.kind() == Kind::Slip).unwrap());
    let carry = fixes.iter().find(|fix| fix.title == "Carry the rider").unwrap();
    assert!(carry.failure.is_none() && carry.advice.contains("no room"), "{carry:?}");
}
