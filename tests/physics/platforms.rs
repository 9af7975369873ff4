//! Where a platform is, and the classic faults of riding one.

use fastrand::Rng;
use glam::DVec2;
use serde_json::{Value, json};
use snagless::collision::{Platform, Platforms};
use snagless::referee::{Cause, Kind};
use snagless::solver::Solver;

use crate::common::engines::{play, verdicts, with};
use crate::common::levels::TILE;
use crate::common::seeds;

const TEXTBOOK: [&str; 4] = ["push-y", "least-penetration", "axis-split", "bump"];

/// A body at rest in the middle of a platform, in a large empty room.
fn ride(solver: &str, path: Value, speed: f64) -> Value {
    let rows = [vec![format!("#{}#", ".".repeat(20)); 19], vec!["#".repeat(22)]].concat();
    json!({
        "tile": [16, 16], "rows": rows, "solver": solver, "geometry": "merged", "gravity": 900, "steps": 60,
        "body": { "x": 138, "y": 146, "w": 12, "h": 14 }, "hold": [{ "from": 0, "to": 999, "vx": 0 }],
        "platforms": [{ "x": 96, "y": 160, "w": 96, "h": 16, "path": path, "speed": speed }],
    })
}

/// A body on the floor, between a wall that is a tile thick and a block that comes right up to it.
fn press(solver: &str) -> Value {
    json!({
        "tile": [16, 16], "rows": ["......#...", "......#...", "##########"], "solver": solver, "geometry": "merged",
        "gravity": 900, "steps": 80, "body": { "x": 60, "y": 18, "w": 12, "h": 14 },
        "hold": [{ "from": 0, "to": 999, "vx": 0 }], "platforms_first": true,
        "platforms": [{ "x": 8, "y": -32, "w": 48, "h": 64, "path": [[56, 0]], "speed": 60, "wait": 1 }],
    })
}

#[test]
fn it_goes_through_each_offset_and_back_and_rests_at_both_ends() {
    let platform: Platform = serde_json::from_value(json!({
        "x": 48, "y": 96, "w": 48, "h": 8, "one_way": false, "path": [[64, 0], [64, -48]], "speed": 40, "wait": 0.5,
    }))
    .unwrap();
    let platforms = Platforms::new(vec![platform], TILE);
    for (seconds, offset) in [
        (0.0, [0.0, 0.0]),
        (1.0, [40.0, 0.0]),
        (2.0, [64.0, -16.0]),
        (2.8, [64.0, -48.0]),
        (3.3, [64.0, -48.0]),
        (3.8, [64.0, -28.0]),
        (5.1, [40.0, 0.0]),
        (6.5, [0.0, 0.0]),
        (7.6, [40.0, 0.0]),
    ] {
        assert!(platforms.offset(0, seconds).distance(offset.into()) < 1e-9, "at {seconds} s");
    }
}

#[test]
fn textbook_solvers_leave_a_rider_behind_bounce_it_and_let_it_sink_in() {
    for solver in TEXTBOOK {
        for (path, fault) in [
            ([80, 0], (Kind::Slip, Some(Cause::NotCarried))),
            ([0, 100], (Kind::Slip, Some(Cause::Outrun))),
            ([0, -100], (Kind::Embedded, Some(Cause::Overtaken))),
        ] {
            let ride = ride(solver, json!([path]), 40.0);
            assert_eq!(verdicts(&play(&ride)), [fault], "{solver} going {path:?}");
            let carried = play(&with(&ride, json!({ "carry_riders": true })));
            assert_eq!(verdicts(&carried), [], "{solver} going {path:?}");
            let way = DVec2::new(path[0].into(), path[1].into()).normalize();
            let end = DVec2::from_slice(&carried.trace.rows()[59]);
            assert!(end.distance(DVec2::new(138.0, 146.0) + 40.0 * way) < 1e-6, "{solver}: {end}");
        }
    }
}

#[test]
fn a_body_with_no_room_is_squeezed_into_the_wall_unless_it_is_crushed() {
    for solver in ["least-penetration", "arcade", "godot"] {
        let mut press = press(solver);
        press.as_object_mut().unwrap().retain(|key, _| key != "platforms_first" || solver == "least-penetration");
        let found = verdicts(&play(&press));
        assert!(found.iter().any(|(_, cause)| *cause == Some(Cause::Squeezed)), "{solver}: {found:?}");
    }
    let exact = play(&press("swept"));
    assert_eq!((verdicts(&exact), exact.trace.rows()[79][0]), (vec![], 84.0));
    assert_eq!(json!(exact.events), json!([{ "kind": "crushed", "step": 28, "at": [84.0, 18.0] }]));
}

#[test]
fn each_engine_carries_a_rider_as_it_is_known_to() {
    let carried_by = |solver, changes| {
        let mut ride = with(&ride(solver, json!([[80, 0]]), 40.0), changes);
        ride["hold"] = json!([]);
        let played = play(&ride);
        (played.trace.rows()[59][0] - 138.0, verdicts(&played))
    };
    for (solver, changes) in [
        ("arcade", json!({})),
        ("godot", json!({})),
        ("box2d", json!({ "friction": 1 })),
        ("rapier", json!({ "friction": 1 })),
    ] {
        let (distance, _) = carried_by(solver, changes);
        assert!((distance - 40.0).abs() < 2.0, "{solver}: {distance}");
    }
    for solver in ["box2d", "rapier"] {
        let (distance, found) = carried_by(solver, json!({ "friction": 0 }));
        assert!(distance.abs() < 0.01 && found == [(Kind::Slip, Some(Cause::NotCarried))], "{solver}: {distance}");
    }
}

#[test]
fn a_platform_that_stands_still_or_is_far_away_is_no_fault_under_any_solver() {
    for solver in Solver::all().filter(|solver| !["push-x", "rapier-controller"].contains(&solver.name)) {
        for seed in seeds(12) {
            let mut rng = Rng::with_seed(seed);
            let hold = json!([
                { "from": 10, "to": 30, "vx": rng.i32(-120..120) }, { "from": 30, "to": 99, "vx": 0 },
                { "from": rng.u8(2..10), "to": 10, "vy": -rng.i32(100..200) },
            ]);
            let still = with(&ride(solver.name, json!([]), 0.0), json!({ "hold": hold, "steps": 70 }));
            let played = play(&still);
            assert_eq!(verdicts(&played), [], "{solver}, seed {seed}");
            assert!((played.trace.rows()[69][1] - 146.0).abs() < 0.5, "{solver}, seed {seed}");

            let far = json!([{ "x": 900, "y": 0, "w": 16, "h": 16, "path": [[50, 50]], "speed": 70 }]);
            let [with_one, without] = [far, json!([])].map(|all| play(&with(&still, json!({ "platforms": all }))));
            assert_eq!(with_one, without, "{solver}, seed {seed}");
        }
    }
}

#[test]
fn a_lift_that_comes_down_through_a_body_is_told_by_an_event_or_else_is_a_fault() {
    for solver in Solver::all().filter(|solver| solver.name != "push-x") {
        let lift = json!([{ "x": 40, "y": -20, "w": 48, "h": 16, "path": [[0, 36]], "speed": 40, "wait": 2 }]);
        let played =
            play(&with(&press(solver.name), json!({ "platforms": lift, "platforms_first": false, "steps": 120 })));
        assert_eq!([played.faults.is_empty(), !played.events.is_empty()], [solver.is_exact; 2], "{solver}");
    }
}
