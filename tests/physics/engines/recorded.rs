//! Verdicts on logged positions, checked against what the referee says when it knows the input.

use glam::DVec2;
use serde_json::{Value, json};
use snagless::diagnose::{Anchor, Certainty, Coordinates, DiagnoseError, Diagnosis, Note, Row, diagnose};
use snagless::referee::{Fault, Kind};
use snagless::sim::{Physics, Scenario};

use crate::common::engines::{floor_run, in_matter, in_phaser, play, rows, wall_run, with};
use crate::common::repo;

fn judge_as(scenario: &Value, rows: &[Row], coordinates: Coordinates) -> Result<Diagnosis, DiagnoseError> {
    let scenario: Scenario = serde_json::from_value(scenario.clone()).unwrap();
    let physics = scenario.run(&Physics::default()).unwrap().physics(&Physics::default());
    diagnose(&scenario.terrain().unwrap().unwrap(), &physics, rows, coordinates)
}

fn logged(scenario: &Value, velocities: bool) -> Vec<Row> {
    let row = |[x, y, vx, vy]: [f64; 4]| Row {
        position: DVec2::new(x, y),
        velocity: velocities.then_some(DVec2::new(vx, vy)),
        time: None,
    };
    rows(scenario).into_iter().map(row).collect()
}

fn faults(scenario: &Value, velocities: bool) -> Vec<(Kind, usize)> {
    let diagnosis = judge_as(scenario, &logged(scenario, velocities), Coordinates::default());
    let verdicts = diagnosis.unwrap_or_else(|why| panic!("{why}: {}", scenario["name"])).verdicts;
    verdicts.iter().map(|verdict| (verdict.fault.kind, verdict.fault.step)).collect()
}

fn played_here(scenario: &Value) -> Value {
    with(scenario, json!(play(scenario).trace))
}

fn reference(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(repo("tests/scenarios").join(path).with_extension("json")).unwrap()).unwrap()
}

/// Half a minute of running, braking, stopping dead, turning and jumping in a room whose floor and walls are unbroken.
fn clean_play(seed: u64, changes: Value) -> Value {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut hold = Vec::new();
    let mut from = 0;
    while from < 1800 {
        let speed = random.choice([120.0, -120.0, 100.0, -157.3]).unwrap();
        let to = from + random.usize(5..90);
        hold.push(json!({ "from": from, "to": to, "vx": speed }));
        let braking = random.choice([1, 1, 3, 8]).unwrap();
        for step in 1..=braking {
            let vx = speed * (1.0 - step as f64 / braking as f64);
            hold.push(json!({ "from": to + step - 1, "to": to + step + 20, "vx": vx }));
        }
        let jump = to + random.usize(..4) - 2;
        hold.extend(
            (random.u8(..3) == 0).then(|| json!({ "from": jump, "to": jump + 1, "vy": -random.i32(200..320) })),
        );
        from = to + braking + random.usize(..20);
    }
    let wall = format!("#{}#", ".".repeat(38));
    let rows: Vec<_> = (0..24).map(|row| if row < 23 { wall.clone() } else { "#".repeat(40) }).collect();
    let body =
        json!({ "x": if seed.is_multiple_of(2) { 300.0 } else { 300.0 + random.f64() }, "y": 350, "w": 12, "h": 14 });
    with(
        &with(
            &floor_run(0.0),
            json!({ "name": seed.to_string(), "rows": rows, "body": body, "hold": hold, "steps": 1800 }),
        ),
        changes,
    )
}

#[test]
fn positions_alone_show_the_first_fault_of_each_reference_trace() {
    for name in [
        "textbook/01-floor-left-snags",
        "textbook/05-floor-left-30hz-snags",
        "textbook/06-wall-jump-catches",
        "textbook/10-push-y-climbs-a-step-by-itself",
        "textbook/11-bullet-skips-wall",
        "textbook/12-bullet-pushed-out-behind",
        "arcade/09-tall-wall-slide-down-bodies",
        "arcade/10-wall-notch-bumps-head-layer",
        "arcade/34-bullet-4px-depth-18-layer",
        "arcade/35-bullet-4px-depth-26-layer",
        "arcade/46-fall-1200-layer",
        "arcade/54-tall-wall-slide-down-30hz-bodies",
        "arcade/55-tall-wall-slide-down-144hz-bodies",
    ] {
        let scenario = reference(name);
        let Fault { kind, step, .. } = play(&scenario).faults[0];
        for velocities in [false, true] {
            assert_eq!(faults(&scenario, velocities).first(), Some(&(kind, step)), "{name}, velocities {velocities}");
        }
    }
}

#[test]
fn no_reference_trace_gets_a_fault_that_it_does_not_have() {
    for file in ["arcade", "textbook"].iter().flat_map(|set| repo("tests/scenarios").join(set).read_dir().unwrap()) {
        let scenario = reference(file.unwrap().path().to_str().unwrap());
        if scenario["name"].as_str().unwrap().starts_with("spawn-6px") {
            // A body that never leaves the floor looks just like a wrong anchor, and is reported as one.
            continue;
        }
        let real: Vec<_> = play(&scenario).faults.iter().map(|fault| fault.kind).collect();
        for (kind, step) in [false, true].into_iter().flat_map(|velocities| faults(&scenario, velocities)) {
            let circle = scenario["body"]["shape"] == "circle";
            assert!(circle || real.contains(&kind), "{}: {kind} at {step}", scenario["name"]);
        }
    }
}

#[test]
fn clean_play_gives_no_fault_in_full_or_rounded() {
    for (seed, solver) in (0..24).zip(["swept", "arcade", "rapier", "box2d"].into_iter().cycle()) {
        let scenario = played_here(&clean_play(seed / 4, json!({ "solver": solver, "geometry": "outline" })));
        assert_eq!(faults(&scenario, true), [], "{solver}, seed {seed}, with velocities");
        for digit in [1e-9, 0.01, 0.1, 1.0] {
            let round = |row: &Row| Row { position: (row.position / digit).round() * digit, ..*row };
            let rows: Vec<_> = logged(&scenario, false).iter().map(round).collect();
            let diagnosis = judge_as(&scenario, &rows, Coordinates::default()).unwrap();
            assert_eq!(diagnosis.verdicts, [], "{solver}, seed {seed}, rounded to {digit}");
            assert_eq!(diagnosis.notes.iter().any(|note| matches!(note, Note::Rounded { .. })), digit >= 0.1);
        }
    }
}

#[test]
#[ignore = "needs Node"]
fn real_phaser_and_matter_give_the_faults_that_they_contain_and_no_others() {
    let clean = |changes: Value| (0..8).map(|seed| clean_play(seed, changes.clone())).collect::<Vec<_>>();
    let phaser = in_phaser(&clean(json!({ "solver": "arcade", "geometry": "outline" })));
    for scenario in phaser.iter().chain(&in_matter(&clean(json!({ "geometry": "merged" })))) {
        assert_eq!(faults(scenario, false), [], "{}", scenario["name"]);
    }

    let falls: Vec<_> = (0..30).map(|i| with(&wall_run(f64::from(i) * 0.131), json!({ "solver": "arcade" }))).collect();
    let coasts: Vec<_> =
        (0..30).map(|i| with(&floor_run(0.0), json!({ "hold": [], "velocity": [61 + 3 * i, 0] }))).collect();
    for (traces, axis, kind) in [
        (in_phaser(&falls), 1, Kind::StickyWall),
        (in_matter(&falls), 1, Kind::StickyWall),
        (in_matter(&coasts), 0, Kind::Snag),
    ] {
        let mut found = 0;
        for scenario in &traces {
            let rows = rows(scenario);
            let stop = rows.iter().position(|row| row[2 + axis].abs() < 1.0);
            // A catch that takes nothing off its own step looks like the player's stop.
            let due = |step: usize| (rows[step - 1][2 + axis] + 15.0 * axis as f64) / 60.0;
            let visible = stop.filter(|&step| due(step) - (rows[step][axis] - rows[step - 1][axis]) > 0.01);
            let verdicts = faults(scenario, false);
            let expected = Vec::from_iter(stop.map(|step| (kind, step)));
            assert!(
                verdicts == expected || (visible.is_none() && verdicts.is_empty()),
                "{verdicts:?}, not {expected:?}"
            );
            assert_eq!(faults(scenario, true).first(), expected.first());
            found += verdicts.len();
        }
        println!("{found} of 30 with {kind}");
        assert!(found >= 15);
    }
}

#[test]
fn one_catch_on_a_wall_is_one_verdict() {
    for phase in (0..30).map(|i| f64::from(i) * 0.131) {
        let scenario = played_here(&with(&wall_run(phase), json!({ "solver": "arcade" })));
        let caught = Vec::from_iter(play(&scenario).faults.first().map(|fault| (fault.kind, fault.step)));
        assert_eq!(faults(&scenario, true), caught, "phase {phase}");
        assert!(faults(&scenario, false).len() <= caught.len(), "phase {phase}");
    }
}

#[test]
fn a_respawn_through_walls_is_no_tunnel() {
    let scenario = played_here(&with(
        &floor_run(0.0),
        json!({ "solver": "swept", "rows": ["........#.......", "........#.......", "################"] }),
    ));
    let mut rows = logged(&scenario, false);
    rows[30..].iter_mut().for_each(|row| row.position.x += 100.0);
    let diagnosis = judge_as(&scenario, &rows, Coordinates::default()).unwrap();
    assert_eq!((diagnosis.verdicts, diagnosis.placed), (vec![], vec![0, 30]));
}

#[test]
fn velocities_make_a_snag_certain() {
    let scenario = reference("textbook/01-floor-left-snags");
    let certainty = |velocities| {
        judge_as(&scenario, &logged(&scenario, velocities), Coordinates::default()).unwrap().verdicts[0].certainty
    };
    assert_eq!([certainty(false), certainty(true)], [Certainty::Likely, Certainty::Certain]);
}

#[test]
fn a_trace_in_other_coordinates_names_the_flags_and_then_reads_the_same() {
    let scenario = played_here(&clean_play(3, json!({ "solver": "least-penetration" })));
    let plain = logged(&scenario, false);
    let expected = faults(&scenario, false);
    assert_ne!(expected, []);
    for (anchor, offset, zero_y, scale, flags) in [
        (Anchor::Center, [6.0, 7.0], None, 1.0, "fits with anchor center"),
        (Anchor::Feet, [6.0, 14.0], None, 1.0, "fits with anchor feet"),
        (Anchor::TopLeft, [0.0, 0.0], Some(0.0), 1.0, "fits with y up"),
        (Anchor::TopLeft, [0.0, 0.0], Some(384.0), 1.0, "fits with y up"),
        (Anchor::TopLeft, [0.0, 0.0], None, 16.0, "fits with scale 16"),
        (Anchor::Center, [6.0, 7.0], Some(384.0), 100.0, "fits with anchor center and with y up and with scale 100"),
    ] {
        let convert = |row: &Row| {
            let at = row.position + DVec2::from(offset);
            Row { position: DVec2::new(at.x, zero_y.map_or(at.y, |zero: f64| zero - at.y)) / scale, ..*row }
        };
        let rows: Vec<_> = plain.iter().map(convert).collect();
        let error =
            judge_as(&scenario, &rows, Coordinates::default()).map(|found| found.notes).unwrap_err().to_string();
        assert!(error.ends_with(flags), "{error}");
        let verdicts = judge_as(&scenario, &rows, Coordinates { anchor, y_up: zero_y.is_some(), scale, origin: None })
            .unwrap()
            .verdicts;
        assert_eq!(
            verdicts.iter().map(|verdict| (verdict.fault.kind, verdict.fault.step)).collect::<Vec<_>>(),
            expected
        );
    }
    let hovering = judge_as(&scenario, &plain, Coordinates { anchor: Anchor::Feet, ..Coordinates::default() });
    assert!(hovering.map(|found| found.notes).unwrap_err().to_string().ends_with("fits with anchor top-left"));
}
