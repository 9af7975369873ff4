use serde_json::{Value, json};
use snagless::sim::Hold;
use snagless::sim::{Keep, Physics, Scenario, simulate};

use crate::common::levels::{play, scenario, verdicts};
use crate::common::repo;

#[test]
fn every_reference_scenario_gives_its_trace_and_faults() {
    let files: Vec<_> =
        std::fs::read_dir(repo("tests/scenarios/textbook")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 14);
    for file in files {
        let reference: Value = serde_json::from_str(&std::fs::read_to_string(&file).unwrap()).unwrap();
        let scenario: Scenario = serde_json::from_value(reference.clone()).unwrap();
        let played =
            simulate(&scenario.terrain().unwrap().unwrap(), &scenario.run(&Physics::default()).unwrap(), Keep::Trace)
                .unwrap();
        let expected: Vec<[f64; 4]> = serde_json::from_value(reference["trace"].clone()).unwrap();
        assert_eq!(played.trace.rows().len(), expected.len(), "{file:?}");
        for (step, (ours, theirs)) in played.trace.rows().iter().zip(&expected).enumerate() {
            assert!(
                ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() <= 1e-6),
                "{file:?} step {step}: {ours:?} {theirs:?}"
            );
        }
        let mut firsts = played.faults.clone();
        firsts.sort_by_key(|fault| fault.kind);
        firsts.dedup_by_key(|fault| fault.kind);
        let firsts: Vec<_> =
            firsts.iter().map(|f| json!({ "kind": f.kind, "cause": f.cause, "step": f.step })).collect();
        assert_eq!(Value::from(firsts), reference["faults"], "{file:?}");
    }
}

fn share_of_phases(count: u32, faulty: impl Fn(f64) -> bool) -> f64 {
    (0..count).filter(|&phase| faulty((f64::from(phase) + 0.5) / f64::from(count))).count() as f64 / f64::from(count)
}

#[test]
fn one_start_in_eight_snags_going_left_and_none_going_right() {
    let snags = |vx: f64, geometry: &str| {
        share_of_phases(64, |phase| {
            let body = json!({ "x": 56.0 + 2.0 * phase, "y": 2, "w": 12, "h": 14 });
            let fields =
                json!({ "geometry": geometry, "body": body, "hold": [{ "from": 0, "to": 20, "vx": vx }], "steps": 20 });
            !play(&["........", "########"], fields).faults.is_empty()
        })
    };
    assert_eq!([snags(-120.0, "tiles"), snags(120.0, "tiles")], [0.125, 0.0]);
    assert_eq!([snags(-120.0, "merged"), snags(-120.0, "outline")], [0.0, 0.0]);
}

#[test]
fn a_fast_bullet_skips_a_wall_in_two_phases_of_five_and_passes_in_seven_of_eight() {
    let shoot = |phase: f64| {
        let body = json!({ "x": 2000.0 / 60.0 * phase, "y": 38, "w": 4, "h": 4 });
        verdicts(&play(&[".....#......"; 5], json!({ "gravity": 0, "body": body, "velocity": [2000, 0], "steps": 6 })))
    };
    assert_eq!(share_of_phases(100, |phase| shoot(phase) == ["tunnel/skipped"]), 0.4);
    assert_eq!(
        share_of_phases(100, |phase| shoot(phase).first().is_some_and(|first| first.starts_with("tunnel"))),
        0.88
    );
}

#[test]
fn both_of_two_stacked_one_ways_hold_under_every_solver_and_geometry() {
    for solver in ["push-x", "push-y", "least-penetration", "axis-split", "swept"] {
        for geometry in ["tiles", "merged", "outline"] {
            for (y, rests_at) in [(0.0, 8.0), (20.0, 24.0)] {
                let body = json!({ "x": 12, "y": y, "w": 8, "h": 8 });
                let played =
                    play(&["...", "---", "---"], json!({ "solver": solver, "geometry": geometry, "body": body }));
                assert!((played.trace.rows()[59][1] - rests_at).abs() < 1e-9, "{solver} on {geometry} from {y}");
                assert_eq!(played.faults, []);
            }
        }
    }
}

#[test]
fn the_last_row_and_column_hold() {
    for solver in ["push-y", "least-penetration", "axis-split", "swept"] {
        let played = play(&["...", "..#"], json!({ "solver": solver, "body": { "x": 34, "y": 0, "w": 12, "h": 14 } }));
        assert!((played.trace.rows()[59][1] - 2.0).abs() < 1e-9, "{solver}");
    }
}

#[test]
fn a_fast_ball_hops_at_joins_and_not_on_the_outline() {
    let roll = |geometry: &str, phase: f64| {
        let body = json!({ "shape": "circle", "x": 200.0 + 10.0 * phase, "y": 4, "w": 12, "h": 12 });
        let fields =
            json!({ "geometry": geometry, "body": body, "hold": [{ "from": 0, "to": 18, "vx": -600 }], "steps": 18 });
        verdicts(&play(&["................", "################"], fields))
    };
    assert!(share_of_phases(16, |phase| roll("tiles", phase) == ["hop/buried-face"]) > 0.5);
    assert_eq!(share_of_phases(16, |phase| roll("outline", phase).is_empty()), 1.0);
}

#[test]
fn a_solver_that_cannot_move_a_capsule_says_so() {
    let (terrain, run) = scenario(&["#"], json!({ "body": { "shape": "capsule", "x": 0, "y": -20, "w": 8, "h": 16 } }));
    let why = simulate(&terrain, &run, Keep::Trace).unwrap_err().to_string();
    assert!(why.starts_with("least-penetration moves boxes and circles") && why.contains("swept, box2d"), "{why}");
}

#[test]
fn a_later_hold_wins_only_while_it_lasts_and_only_on_its_axis() {
    let holds = json!([{ "from": 0, "to": 5, "vx": 1, "vy": 7 }, { "from": 1, "to": 3, "vx": 2 }, { "from": 2, "to": 2, "vx": 9 }]);
    let (_, run) = scenario(&["."], json!({ "gravity": 0, "body": { "x": 0, "y": 0, "w": 1, "h": 1 }, "hold": holds }));
    let velocities: Vec<_> = (0..6).map(|step| run.velocity_for(step, [-1.0, -1.0])).collect();
    assert_eq!(velocities, [[1.0, 7.0], [2.0, 7.0], [2.0, 7.0], [1.0, 7.0], [1.0, 7.0], [-1.0, -1.0]]);
}

#[test]
fn any_number_of_holds_gives_each_step_the_last_that_covers_it() {
    for seed in 0..200 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let span = dice.choice([5, 60, 5000]).unwrap();
        let count = dice.usize(0..40);
        let hold = |index: usize| {
            let from = dice.usize(0..span);
            let to = dice.choice([from, from + 1, from + 7, from + span, usize::MAX]).unwrap();
            Hold { vx: dice.bool().then_some(index as f64), ..Hold::during(from..to) }
        };
        let holds: Vec<_> = (0..count).map(hold).collect();
        let run = snagless::Run::new(&Default::default(), Default::default(), holds.clone(), 1);
        for step in 0..2 * span + 9 {
            let last = holds.iter().rev().find_map(|hold| hold.vx.filter(|_| hold.from <= step && step < hold.to));
            assert_eq!(run.velocity_for(step, [-1.0, 0.0])[0], last.unwrap_or(-1.0), "seed {seed}, step {step}");
        }
    }
}
