//! The `godot` solver: its traces, the faults that the check finds under it, and their cures.

mod courses;
mod cures;
mod in_a_game;
mod live;
mod tables;
mod traces;

use serde_json::{Value, json};
use snagless::check::{Report, Subject};
use snagless::sim::{Physics, Run, Scenario};

use crate::common::checks::checked;
use crate::common::engines::with;
use crate::common::repo;

fn recorded() -> Vec<Value> {
    let files = std::fs::read_dir(repo("tests/scenarios/godot")).unwrap();
    files.map(|file| serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap()).collect()
}

fn named(name: &str) -> Value {
    recorded().into_iter().find(|scenario| scenario["name"] == name).unwrap()
}

/// A scenario's level and physics. It may also have a `run_speed`.
fn subject(level: &Value) -> Subject {
    let mut level = level.clone();
    let run_speed = level.as_object_mut().unwrap().remove("run_speed").map_or(120.0, |speed| speed.as_f64().unwrap());
    let scenario: Scenario = serde_json::from_value(level).unwrap();
    let base = Physics { run_speed, jump_speed: 420.0, ..Physics::default() };
    Subject::new(scenario.terrain().unwrap().unwrap(), scenario.run(&base).unwrap().physics(&base))
}

fn check(level: &Value) -> Report {
    checked(subject(level))
}

fn on_level(run: &Run, level: &Value) -> Value {
    with(&json!(run), json!({ "rows": level["rows"], "tile": level["tile"] }))
}
