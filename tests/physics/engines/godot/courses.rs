//! Small levels that each have one sort of surface.

use serde_json::{Value, json};

use crate::common::engines::with;

/// A box, a capsule and a circle.
pub fn bodies() -> [Value; 3] {
    [("box", 12), ("capsule", 10), ("circle", 14)]
        .map(|(shape, w)| json!({ "shape": shape, "x": 0, "y": 0, "w": w, "h": 14 }))
}

/// Unmerged and near the origin, with Godot's defaults otherwise.
pub fn level(rows: &[String], body: &Value, changes: &Value) -> Value {
    let base = json!({
        "rows": rows, "tile": [16, 16], "solver": "godot", "geometry": "tiles", "physics_quadrant_size": 1,
        "first_cell": [-7, -5], "body": body, "gravity": 980, "hz": 60, "steps": 1,
    });
    with(&base, changes.clone())
}

pub fn rows(rows: &[&str]) -> Vec<String> {
    rows.iter().map(|&row| row.into()).collect()
}

pub fn floor() -> Vec<String> {
    vec![".".repeat(15), ".".repeat(15), "#".repeat(15)]
}

pub fn wall() -> Vec<String> {
    rows(&["..#"; 24])
}

/// Five tiles at 45 degrees, between two flats.
pub fn slope() -> Vec<String> {
    let rise = (0..5).map(|row| format!("{}/{}", ".".repeat(6 - row), "#".repeat(3 + row)));
    [vec![".".repeat(10); 2], rise.collect(), vec!["#".repeat(10)]].concat()
}

/// Solid and one-way by turns.
pub fn bridge() -> Vec<String> {
    vec![".".repeat(15), ".".repeat(15), "##---".repeat(3)]
}

pub fn platform() -> Vec<String> {
    [vec![".".repeat(10); 14], vec!["..------..".into(), ".".repeat(10)]].concat()
}
