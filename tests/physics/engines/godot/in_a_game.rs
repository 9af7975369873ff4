//! The cures, in the real Godot that the variable `GODOT` names.

use fastrand::Rng;
use glam::DVec2;
use serde_json::{Value, json};
use snagless::check::Report;
use snagless::geometry::Rect;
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
        let hold = json!([{ "from": 0, "to": 110, "vx": 120 }]);
        with(&run, json!({ "hold": hold, "start_frame": frame % 8, "max_velocity": [120.0, physics.max_fall] }))
    };
    (0..200).map(crossing).collect()
}

/// By the trace alone: while over the stretch it has a wall flag or stands all but still, or it is under the ground.
fn is_troubled(played: &Value, stretch: Rect) -> bool {
    let level = played["rows"].as_array().unwrap();
    let last = level.iter().filter_map(|row| row.as_str()?.rfind(['#', '-'])).max().unwrap();
    let ground = level.iter().rposition(|row| row.as_str().unwrap().contains(['#', '-'])).unwrap();
    let x = |row: &Value| row[0].as_f64().unwrap();
    let is_fallen = |row: &Value| x(row) < 16.0 * last as f64 && row[1].as_f64().unwrap() > 16.0 * ground as f64;
    let width = played["body"]["w"].as_f64().unwrap();
    let is_there = |row: &Value| (stretch.x - width - 1.0..stretch.max().x - width / 2.0).contains(&x(row));
    let is_caught = |pair: &[Value]| pair[1][4].as_str().unwrap().contains('W') || x(&pair[1]) - x(&pair[0]) < 0.2;
    let trace = played["trace"].as_array().unwrap();
    trace.iter().any(is_fallen) || trace.windows(2).any(|pair| is_there(&pair[1]) && is_caught(pair))
}

#[test]
#[ignore = "needs Godot"]
fn every_cure_that_is_offered_holds_at_its_place_in_a_running_game() {
    let mut wrong = Vec::new();
    for (level, name, _) in cures::cases() {
        let report = check(&level);
        let finding = find(&report, name);
        let stretch = finding.face().bounds();
        let troubled = |report: &Report| {
            in_godot(&crossings(report, &level)).iter().filter(|played| is_troubled(played, stretch)).count()
        };
        let before = troubled(&report);
        for fix in report.fixes(finding).iter().filter(|fix| fix.failure.is_none()) {
            let after = troubled(&report.after(&fix.change, &Progress::default()).unwrap());
            println!("{name}, {}: {before} of 200 runs go wrong, then {after}", fix.title);
            wrong.extend((before == 0 || after > 0).then(|| fix.title.clone()));
        }
    }
    assert_eq!(wrong, [""; 0]);
}
