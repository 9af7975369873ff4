//! Scenarios as JSON values, played here and in Node.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use snagless::check::process::ProcessEngine;
use snagless::collision::map::{MapOptions, data::MapData};
use snagless::referee::{Cause, Kind};
use snagless::sim::{Keep, Physics, Played, Scenario, simulate};
use snagless::{CollisionMap, Engine};

use super::repo;

/// `base` with the fields of `changes` replaced.
pub fn with(base: &Value, changes: Value) -> Value {
    let mut changed = base.clone();
    changed.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    changed
}

pub fn play(scenario: &Value) -> Played {
    let scenario: Scenario = serde_json::from_value(scenario.clone()).unwrap();
    simulate(&scenario.terrain().unwrap().unwrap(), &scenario.run(&Physics::default()).unwrap(), Keep::Trace).unwrap()
}

/// Each different kind and cause, in order of kind.
pub fn verdicts(played: &Played) -> Vec<(Kind, Option<Cause>)> {
    let all: std::collections::BTreeSet<_> = played.faults.iter().map(|fault| (fault.kind, fault.cause)).collect();
    all.into_iter().collect()
}

/// The first four numbers of each row of a scenario's `trace`.
pub fn rows(scenario: &Value) -> Vec<[f64; 4]> {
    let row = |row: &Value| [0, 1, 2, 3].map(|column| row[column].as_f64().unwrap());
    scenario["trace"].as_array().unwrap().iter().map(row).collect()
}

/// Runs a script of the repository, once `npm ci` has been.
pub fn node(script: &str, args: &[&str], input: &[Value]) -> Vec<Value> {
    piped(Command::new("node").arg(repo(script)).args(args), input)
}

/// Runs a command with a JSON value on each input line, and gives those on its output lines.
pub fn piped(command: &mut Command, input: &[Value]) -> Vec<Value> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let text = input.iter().map(|line| format!("{line}\n")).collect::<String>();
    let writer = std::thread::spawn(move || stdin.write_all(text.as_bytes()));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{command:?} failed");
    writer.join().unwrap().unwrap();
    serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect()
}

/// The scenarios, each with the `trace` that real Phaser gives it.
pub fn in_phaser(scenarios: &[Value]) -> Vec<Value> {
    node("tests/phaser/record.mjs", &[], scenarios)
}

/// The same in the real Godot that the variable `GODOT` names.
pub fn in_godot(scenarios: &[Value]) -> Vec<Value> {
    // Godot logs a backtrace for every quadrant that it loses.
    piped(Command::new("python3").arg(repo("tests/godot/record.py")).stderr(Stdio::null()), scenarios)
}

/// A 12x14 box held at 120 px/s along a floor of 40 tiles, starting `phase` pixels on.
pub fn floor_run(phase: f64) -> Value {
    json!({
        "rows": [".".repeat(40), ".".repeat(40), "#".repeat(40)], "tile": [16, 16], "geometry": "tiles", "hz": 60,
        "gravity": 900, "body": { "x": 20.0 + phase, "y": 18, "w": 12, "h": 14 },
        "hold": [{ "from": 0, "to": 999, "vx": 120 }], "steps": 120,
    })
}

/// The same box falling down a wall on its right while held against it.
pub fn wall_run(phase: f64) -> Value {
    let body = json!({ "x": 30.0 + phase, "y": 2.0 + phase, "w": 12, "h": 14 });
    with(&floor_run(phase), json!({ "rows": vec!["...#"; 40], "body": body, "steps": 60 }))
}

/// A scenario's level, exported in its geometry.
pub fn map_of(scenario: &Value) -> CollisionMap {
    let scenario: Scenario = serde_json::from_value(scenario.clone()).unwrap();
    let options = MapOptions::new(scenario.geometry.unwrap());
    MapData::from_terrain("test", &scenario.terrain().unwrap().unwrap(), options).try_into().unwrap()
}

pub fn matter_command() -> String {
    format!("node {:?}", repo("adapters/matter/adapter.mjs"))
}

/// The scenarios, which share one level, each with the `trace` that real Matter gives it.
pub fn in_matter(scenarios: &[Value]) -> Vec<Value> {
    let mut engine = ProcessEngine::new(&matter_command());
    let map = map_of(&scenarios[0]);
    let mut trace =
        |scenario: &Value| json!(engine.run(&map, &serde_json::from_value(scenario.clone()).unwrap()).unwrap());
    scenarios.iter().map(|scenario| with(scenario, trace(scenario))).collect()
}
