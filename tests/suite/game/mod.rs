//! What a game gets from the library: the player on an export, and the queries.

mod allocation;
mod player;
mod queries;
mod same;

use std::path::Path;

use serde_json::{Value, json};
use snagless::format::{self, export};
use snagless::level::ExportTarget;
use snagless::level::bake::bake;
use snagless::{CollisionMap, Keys};

use crate::common::engines::with;

/// A scenario's level as a game loads it.
fn exported_as(scenario: &Value, target: &ExportTarget) -> CollisionMap {
    let level = format::from_str(&scenario.to_string(), Path::new("game.json")).unwrap().level;
    let data = export::collision_map(&level, &bake(&level), target).unwrap();
    CollisionMap::from_ron(&ron::to_string(&data).unwrap()).unwrap()
}

fn exported(scenario: &Value) -> CollisionMap {
    exported_as(scenario, &ExportTarget::default())
}

/// A 12x14 player at `[x, y]`, which starts and stops at once.
fn level(rows: &[&str], [x, y]: [f64; 2], more: Value) -> Value {
    let plain = json!({
        "tile": [16, 16], "rows": rows, "solver": "swept", "gravity": 900, "steps": 1, "keys": [],
        "body": { "x": x, "y": y, "w": 12, "h": 14 }, "player": { "acceleration_time": 0, "air_acceleration_time": 0 },
    });
    with(&plain, more)
}

/// Those that a scenario has down at each of its steps.
fn keys_of(scenario: &Value) -> Vec<Keys> {
    let names = ["left", "right", "up", "down", "jump", "dash"];
    let keys = [Keys::LEFT, Keys::RIGHT, Keys::UP, Keys::DOWN, Keys::JUMP, Keys::DASH];
    let mut all = vec![Keys::NONE; scenario["steps"].as_u64().unwrap() as usize];
    for press in scenario["keys"].as_array().unwrap() {
        let [from, to] = ["from", "to"].map(|end| press[end].as_u64().unwrap() as usize);
        for (name, key) in names.into_iter().zip(keys) {
            if press["down"].as_array().unwrap().contains(&json!(name)) {
                all.iter_mut().take(to).skip(from).for_each(|down| *down |= key);
            }
        }
    }
    all
}
