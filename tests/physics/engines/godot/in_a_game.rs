//! The cures, in the real Godot that the variable `GODOT` names.

use fastrand::Rng;
use glam::DVec2;
use serde_json::{Value, json};
use snagless::check::Report;
use snagless::progress::Progress;
use snagless::sim::Run;
use snagless::solver::Pose;

use super::{check, cures, on_level};
use crate::common::checks::find;
use crate::common::engines::{in_godot, with};

/// Runs to the right from random places at the left of a level, in real frames and so with the order of shapes adrift.
fn crossings(report: &Report, level: &Value) -> Vec<Value> {
    let physics = &report.subject().physics;
    let rows = level["rows"].as_array().unwrap();
    let ground = rows.iter().position(|row| row.as_str().unwrap()[..3].contains(['#', '-'])).unwrap();
    let left = rows[ground].as_str().unwrap().find(['#', '-']).unwrap();
    let mut rng = Rng::with_seed(1);
    let crossing = |frame: usize| {
        let x = 16.0 * left as f64 + 4.0 * rng.f64();
        let y = 16.0 * ground as f64 - physics.body.y - 1.5 - 8.0 * rng.f64();
        let start = Pose::new(DVec2::new(x, y), DVec2::Y * 300.0 * rng.f64());
        let run = on_level(&Run::new(physics, start, Vec::new(), 110), level);
        with(&run, json!({ "hold": [{ "from": 0, "to": 110, "vx": 120 }], "start_frame": frame % 8 }))
    };
    (0..200).map(crossing).collect()
}

/// By the trace alone: it has a wall flag, stands all but still for a step, or is below the ground while over it.
fn is_troubled(played: &Value) -> bool {
    let level = played["rows"].as_array().unwrap();
    let last = level.iter().filter_map(|row| row.as_str()?.rfind(['#', '-'])).max().unwrap();
    let ground = level.iter().rposition(|row| row.as_str().unwrap().contains(['#', '-'])).unwrap();
    let top = level.iter().position(|row| row.as_str().unwrap().contains(['#', '-'])).unwrap();
    let x = |row: &Value| row[0].as_f64().unwrap();
    let over: Vec<_> =
        played["trace"].as_array().unwrap().iter().take_while(|row| x(row) < 16.0 * last as f64).collect();
    let is_fallen = |row: &Value| row[1].as_f64().unwrap() > 16.0 * ground.max(top) as f64;
    over.iter().any(|row| row[4].as_str().unwrap().contains('W') || is_fallen(row))
        || over.windows(2).any(|pair| x(pair[1]) - x(pair[0]) < 0.2)
}

#[test]
#[ignore = "needs Godot"]
fn every_cure_that_is_offered_holds_in_a_running_game() {
    let mut wrong = Vec::new();
    for (level, name, _) in cures::cases() {
        let report = check(&level);
        let troubled =
            |report: &Report| in_godot(&crossings(report, &level)).iter().filter(|it| is_troubled(it)).count();
        let before = troubled(&report);
        for fix in report.fixes(find(&report, name)).iter().filter(|fix| fix.failure.is_none()) {
            let after = troubled(&report.after(&fix.change, &Progress::default()).unwrap());
            println!("{name}, {}: {before} of 200 runs go wrong, then {after}", fix.title);
            wrong.extend((before == 0 || after > 0).then(|| fix.title.clone()));
        }
    }
    assert_eq!(wrong, [""; 0]);
}
