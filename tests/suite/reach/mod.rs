//! `snagless reach`, what it tells the check, and worlds.

mod command;
pub mod worlds;

use serde_json::{Value, json};

use crate::common::courses::plain_course;
use crate::formats::Folder;
use crate::support::{Ran, snagless};

/// A goal on the far side of a pit that is too deep to jump out of.
pub const PIT: [&str; 9] = [
    "############",
    "#..........#",
    "#..........#",
    "#..........#",
    "#.........G#",
    "####...#####",
    "####...#####",
    "####...#####",
    "############",
];

/// For the plain player, whose jump is half a pixel short of three tiles.
pub fn course(rows: &[&str]) -> Value {
    plain_course(&Vec::from_iter(rows.iter().map(|&row| row.to_owned())), [120, 300], 18.0)
}

fn run(folder: &Folder, line: &str) -> Ran {
    snagless(&folder.path(""), line.split(' '))
}

/// The kinds of event in a route that is played with `simulate --on`.
fn events(folder: &Folder, route: &Value, on: &str) -> Value {
    folder.write("route.json", route.to_string());
    let played = run(folder, &format!("simulate route.json --format json --on {on}")).json();
    json!(Vec::from_iter(played["events"].as_array().unwrap().iter().map(|event| &event["kind"])))
}
