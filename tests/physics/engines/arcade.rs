use serde_json::{Value, json};
use snagless::check::{Report, Subject};
use snagless::geometry::{BodyShape, Hull};
use snagless::progress::Progress;
use snagless::referee::{Cause, Kind};
use snagless::sim::{Physics, Scenario, judge};

use crate::common::engines::{in_phaser, node, play, rows, verdicts, with};
use crate::common::repo;

fn recorded() -> Vec<Value> {
    let files = std::fs::read_dir(repo("tests/scenarios/arcade")).unwrap();
    files.map(|file| serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap()).collect()
}

fn named(name: &str) -> Value {
    recorded().into_iter().find(|scenario| scenario["name"] == name).unwrap()
}

fn matches_its_trace(scenario: &Value) -> bool {
    let ours = play(scenario).trace;
    let theirs = rows(scenario);
    let mut numbers = ours.rows().as_flattened().iter().zip(theirs.as_flattened());
    ours.rows().len() == theirs.len() && numbers.all(|(a, b)| (a - b).abs() <= 1e-6)
}

fn mismatches(scenarios: &[Value]) -> Vec<&Value> {
    scenarios.iter().filter(|scenario| !matches_its_trace(scenario)).map(|scenario| &scenario["name"]).collect()
}

#[test]
fn every_trace_recorded_in_phaser_is_reproduced() {
    let scenarios = recorded();
    assert_eq!(scenarios.len(), 61);
    assert_eq!(mismatches(&scenarios), [] as [&Value; 0]);
}

#[test]
#[ignore = "needs Node"]
fn fresh_random_scenarios_agree_with_real_phaser() {
    let seed = std::env::var("SNAGLESS_SEED").unwrap_or_else(|_| fastrand::u32(..).to_string());
    let scenarios = in_phaser(&node("tests/phaser/gen.mjs", &[&seed, "2000"], &[]));
    let wrong = mismatches(&scenarios);
    println!("SNAGLESS_SEED={seed}: {} of {} differ: {wrong:?}", wrong.len(), scenarios.len());
    assert_eq!(scenarios.len(), 2000);
    assert!(wrong.len() <= 10);
}

#[test]
fn phasers_own_faults_are_named() {
    for (name, kind, cause) in [
        ("floor-walk-force-x-sticks-bodies", Kind::Snag, Cause::BuriedFace),
        ("tall-wall-slide-down-bodies", Kind::StickyWall, Cause::BuriedFace),
        ("wall-notch-bumps-head-layer", Kind::StickyWall, Cause::Corner),
        ("floor-pit-snags-wide-body-layer", Kind::Snag, Cause::Corner),
        ("one-way-opens-adjacent-wall-layer", Kind::Tunnel, Cause::HiddenFace),
        ("bullet-4px-depth-18-layer", Kind::Tunnel, Cause::Ignored),
        ("bullet-4px-depth-26-layer", Kind::Tunnel, Cause::Skipped),
    ] {
        let found = verdicts(&play(&named(name)));
        assert!(found.contains(&(kind, Some(cause))), "{name}: {found:?}");
    }
}

#[test]
fn unbroken_surfaces_of_a_layer_are_clean() {
    let prefixes = ["floor-walk", "wall-slide", "wall-jump", "tall-wall", "ledge", "inner", "ceiling", "corridor"];
    for scenario in recorded().iter().filter(|scenario| scenario["geometry"] == "outline") {
        let name = scenario["name"].as_str().unwrap();
        if prefixes.iter().any(|prefix| name.starts_with(prefix)) {
            assert_eq!(verdicts(&play(scenario)), [], "{name}");
        }
    }
}

#[test]
fn a_slope_is_a_full_cell_and_the_result_says_so() {
    for geometry in ["tiles", "merged", "outline"] {
        let played = play(&json!({
            "rows": ["....", "../#", "####"], "solver": "arcade", "geometry": geometry, "gravity": 900,
            "body": { "x": 2, "y": 18, "w": 12, "h": 14 }, "hold": [{ "from": 0, "to": 30, "vx": 120 }], "steps": 30,
        }));
        assert_eq!(played.trace.rows()[29][..2], [20.0, 18.0]);
        assert_eq!(verdicts(&played), []);
        assert!(played.notes[0].contains("full cell"));
    }
}

#[test]
fn substeps_stop_a_bullet_that_is_past_the_tile_bias() {
    let bullet = named("bullet-4px-depth-26-layer");
    assert_ne!(verdicts(&play(&bullet)), []);
    assert_eq!(verdicts(&play(&with(&bullet, json!({ "substeps": 4 })))), []);
}

#[test]
#[ignore = "needs Node"]
fn the_checks_witnesses_show_their_faults_in_real_phaser() {
    let seeded = node("tests/phaser/gen.mjs", &["5", "6"], &[]);
    let known = [
        "wall-notch-bumps-head-layer",
        "floor-pit-snags-wide-body-layer",
        "one-way-opens-adjacent-wall-layer",
        "tall-wall-slide-down-bodies",
    ];
    let mut witnesses = Vec::new();
    let mut findings = Vec::new();
    for level in known.map(named).iter().chain(&seeded) {
        let scenario: Scenario = serde_json::from_value(level.clone()).unwrap();
        let base = Physics { bullet_speed: 1500.0, ..Physics::default() };
        let subject = Subject::new(scenario.terrain().unwrap().unwrap(), scenario.run(&base).unwrap().physics(&base));
        let report = Report::new(subject, &Progress::default()).unwrap();
        for finding in report.findings().filter(|finding| finding.witness().is_some()) {
            witnesses.push(with(&json!(finding.witness()), json!({ "rows": level["rows"], "tile": level["tile"] })));
            findings.push((finding.kind(), finding.rect()));
        }
    }
    println!("{} witnesses", witnesses.len());
    assert!(witnesses.len() > 100);
    for (played, (kind, area)) in in_phaser(&witnesses).iter().zip(findings) {
        let scenario: Scenario = serde_json::from_value(played.clone()).unwrap();
        let run = scenario.run(&Physics::default()).unwrap();
        let simulator = run.simulator(&scenario.terrain().unwrap().unwrap());
        let hull = simulator.spawn(run.spec, run.start).unwrap().hull().clone();
        let mut as_collided = run.clone();
        let trace = serde_json::from_value(json!({ "trace": rows(played) })).unwrap();
        as_collided.spec.size = hull.size();
        as_collided.spec.shape = if matches!(hull, Hull::Box { .. }) { BodyShape::Box } else { BodyShape::Circle };
        let faults = judge(simulator.terrain(), &as_collided, &trace, simulator.tolerance());
        assert!(faults.iter().any(|fault| fault.kind == kind && area.contains(fault.at)), "{played}");
    }
}
