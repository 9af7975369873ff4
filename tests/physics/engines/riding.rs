//! Moving platforms here and in the real engines.

use std::process::Command;

use serde_json::{Value, json};
use snagless::check::process::ProcessEngine;
use snagless::check::{Report, Subject};
use snagless::collision::Terrain;
use snagless::collision::map::{MapOptions, data::MapData};
use snagless::progress::Progress;
use snagless::sim::{Physics, Scenario};

use crate::check::rides::{check, rides};
use crate::common::checks::names;
use crate::common::engines::{in_godot, in_phaser, matter_command, node, piped, play, rows, with};
use crate::common::plays::platform_level;
use crate::common::repo;

/// The most that any number of our trace differs from the scenario's own.
fn error(recorded: &Value) -> f64 {
    let ours = play(recorded).trace;
    let theirs = rows(recorded);
    assert_eq!(ours.rows().len(), theirs.len());
    ours.rows().as_flattened().iter().zip(theirs.as_flattened()).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

fn assert_agree(played: &[Value], what: &str, least_share: f64) {
    let same = played.iter().filter(|played| error(played) <= 1e-6).count();
    println!("{same} of {} {what} agree", played.len());
    assert!(!played.is_empty() && same as f64 >= least_share * played.len() as f64);
}

fn fresh_seed() -> String {
    let seed = std::env::var("SNAGLESS_SEED").unwrap_or_else(|_| fastrand::u32(..).to_string());
    println!("SNAGLESS_SEED={seed}");
    seed
}

/// Those of the platforms of a level that also has a press, each with that level.
fn witnesses(solver: &str, geometry: &str) -> Vec<Value> {
    let mut level = with(&platform_level(), json!({ "solver": solver, "geometry": geometry }));
    let press = json!({ "x": 400, "y": 32, "w": 16, "h": 32, "path": [[76, 0]], "speed": 60 });
    level["platforms"].as_array_mut().unwrap().push(press);
    let on_level =
        |run| with(&run, ["rows", "tile", "platforms"].map(|key| (key, level[key].clone())).into_iter().collect());
    rides(&check(&level)).map(|finding| on_level(json!(finding.witness()))).collect()
}

#[test]
fn the_rides_recorded_in_both_engines_are_reproduced() {
    let files = std::fs::read_dir(repo("tests/scenarios/platforms")).unwrap();
    let recorded: Vec<Value> =
        files.map(|file| serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap()).collect();
    assert_eq!(recorded.len(), 14);
    recorded.iter().for_each(|scenario| assert!(error(scenario) <= 1e-9, "{}", scenario["name"]));
}

#[test]
#[ignore = "needs Node"]
fn fresh_random_rides_and_the_checks_witnesses_agree_with_real_phaser() {
    let scenarios = node("tests/phaser/gen.mjs", &[&fresh_seed(), "2000", "platforms"], &[]);
    assert_agree(&in_phaser(&scenarios), "random rides", 0.99);
    assert_agree(
        &in_phaser(&["tiles", "outline"].map(|geometry| witnesses("arcade", geometry)).concat()),
        "witnesses",
        1.0,
    );
}

/// Platforms need a frame for each step, in which the order of a level's shapes drifts. With one shape it cannot.
#[test]
#[ignore = "needs Godot"]
fn fresh_random_rides_agree_with_real_godot() {
    let arguments = [&fresh_seed(), "2000", "platforms=true"];
    let scenarios = piped(Command::new("python3").arg(repo("tests/godot/gen.py")).args(arguments), &[]);
    let over_a_floor = |scenario: &Value| {
        let rows = scenario["rows"].as_array().unwrap();
        let row = |y| if y < rows.len() * 2 / 3 { "." } else { "#" }.repeat(rows[0].as_str().unwrap().len());
        let rows: Vec<_> = (0..rows.len()).map(row).collect();
        with(scenario, json!({ "rows": rows, "geometry": "merged", "platforms": [scenario["platforms"][0]] }))
    };
    assert_agree(&in_godot(&scenarios.iter().map(over_a_floor).collect::<Vec<_>>()), "rides over one floor", 0.99);
    assert_agree(&in_godot(&scenarios[..500]), "rides in rooms of tiles", 0.7);
    assert_agree(&in_godot(&witnesses("godot", "outline")), "witnesses", 1.0);
}

fn checked_by(command: &str) -> Report {
    let scenario: Scenario = serde_json::from_value(with(&platform_level(), json!({ "geometry": "merged" }))).unwrap();
    let terrain: Terrain = scenario.terrain().unwrap().unwrap();
    let physics = scenario.run(&Physics::default()).unwrap().physics(&Physics::default());
    let map = MapData::from_terrain("test", &terrain, MapOptions::new(physics.geometry)).try_into().unwrap();
    Report::with_engine(Subject::new(terrain, physics), &map, &mut ProcessEngine::new(command), &Progress::default())
        .unwrap()
}

#[test]
#[ignore = "needs Node"]
fn real_matter_is_sent_the_platforms_and_leaves_a_rider_behind() {
    assert!(names(&checked_by(&matter_command())).contains(&"slip/not-carried".into()));
}

#[test]
#[ignore = "needs Godot"]
fn in_godot_through_its_adapter_a_rider_is_carried() {
    let godot = std::env::var("GODOT").unwrap();
    let report =
        checked_by(&format!("{godot:?} --headless --fixed-fps 60 --path {:?} -s adapter.gd", repo("adapters/godot")));
    assert_eq!(rides(&report).find(|finding| finding.kind() == snagless::Kind::Slip), None);
    assert!(report.notes().iter().all(|note| !note.contains("platform")), "{:?}", report.notes());
}

#[test]
fn an_engine_that_does_not_know_them_is_checked_as_before_and_told_so() {
    let scenario: Scenario = serde_json::from_value(platform_level()).unwrap();
    let subject = Subject::new(scenario.terrain().unwrap().unwrap(), Physics::default());
    let report = crate::common::checks::checked_by(&mut Unaware, subject);
    assert_eq!(names(&report), [] as [&str; 0]);
    assert!(report.notes().iter().any(|note| note.contains("not seen to hold a body")), "{:?}", report.notes());
}

struct Unaware;

impl snagless::Engine for Unaware {
    fn run(
        &mut self,
        map: &snagless::CollisionMap,
        run: &snagless::Run,
    ) -> Result<snagless::Trace, snagless::EngineError> {
        let mut body = snagless::Body::rect(run.position(), run.size());
        let mut trace = snagless::Trace::new();
        body.set_velocity(run.velocity());
        for step in 0..run.steps() {
            body.set_velocity(run.velocity_for(step, body.velocity()));
            map.move_body(&mut body, run.dt());
            trace.push(body.position(), body.velocity());
        }
        Ok(trace)
    }
}
