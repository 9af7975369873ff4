//! Against the real Godot that the variable `GODOT` names, on input that is new each time.

use std::process::Command;

use serde_json::Value;
use snagless::check::Report;
use snagless::progress::Progress;

use super::traces::matches_its_trace;
use super::{on_level, subject};
use crate::common::engines::{in_godot, piped};
use crate::common::repo;

const TOLERANCE: f64 = 1e-6;

fn fresh(count: usize) -> Vec<Value> {
    let seed = std::env::var("SNAGLESS_SEED").unwrap_or_else(|_| fastrand::u32(..).to_string());
    println!("SNAGLESS_SEED={seed}");
    piped(Command::new("python3").arg(repo("tests/godot/gen.py")).args([seed, count.to_string()]), &[])
}

fn assert_nearly_all_match(scenarios: &[Value], what: &str) {
    let same = in_godot(scenarios).iter().filter(|played| matches_its_trace(played, TOLERANCE)).count();
    println!("{same} of {} {what} match real Godot", scenarios.len());
    assert!(same * 100 >= scenarios.len() * 99);
}

#[test]
#[ignore = "needs Godot"]
fn fresh_random_scenarios_agree() {
    assert_nearly_all_match(&fresh(2000), "random scenarios");
}

#[test]
#[ignore = "needs Godot"]
fn the_witnesses_on_random_levels_agree() {
    let mut witnesses = Vec::new();
    for level in fresh(100) {
        let report = Report::new(subject(&level), &Progress::default()).unwrap();
        witnesses.extend(report.findings().filter_map(|finding| Some(on_level(finding.witness()?, &level))));
    }
    assert!(witnesses.len() > 100);
    assert_nearly_all_match(&witnesses, "witnesses");
}
