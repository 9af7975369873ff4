//! The small levels of `tests/cases/verdicts`, each of which stands for a kind of wrong verdict, and variations on them.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::common::engines::with;
use crate::support::{Ran, repo, snagless};

pub fn folder() -> PathBuf {
    repo("tests/cases/verdicts")
}

/// Runs a command line without quotes in that folder.
pub fn run(line: &str) -> Ran {
    snagless(&folder(), line.split_whitespace())
}

/// A scenario.
#[derive(Clone, Debug)]
pub struct Case(Value);

impl Case {
    pub fn named(name: &str) -> Self {
        Self(serde_json::from_slice(&std::fs::read(folder().join(name).with_extension("json")).unwrap()).unwrap())
    }

    pub fn with(&self, changes: Value) -> Self {
        Self(with(&self.0, changes))
    }

    pub fn scenario(self) -> Value {
        self.0
    }

    /// Left for right.
    pub fn mirrored(&self) -> Self {
        let mut case = self.0.clone();
        let flip = |symbol| match symbol {
            '/' => '\\',
            '\\' => '/',
            other => other,
        };
        for row in case["rows"].as_array_mut().unwrap() {
            *row = row.as_str().unwrap().chars().rev().map(flip).collect::<String>().into();
        }
        let number = |value: &Value| value.as_f64().unwrap();
        let width = case["rows"][0].as_str().unwrap().len() as f64 * number(&case["tile"][0]);
        case["body"]["x"] = json!(width - number(&case["body"]["x"]) - number(&case["body"]["w"]));
        for pointer in ["/velocity/0", "/hold/0/vx"] {
            case.pointer_mut(pointer).into_iter().for_each(|speed| *speed = json!(-number(speed)));
        }
        Self(case)
    }

    pub fn ran(&self, command: &str, flags: &[&str]) -> Ran {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("case.json"), self.0.to_string()).unwrap();
        snagless(folder.path(), [command, "case.json"].iter().chain(flags))
    }

    fn json(&self, command: &str, flags: &str) -> Value {
        self.ran(command, &flags.split_whitespace().chain(["--format", "json"]).collect::<Vec<_>>()).json()
    }

    pub fn faults(&self, flags: &str) -> Vec<Value> {
        list(&self.json("simulate", flags)["faults"])
    }

    pub fn check(&self, flags: &str) -> Value {
        self.json("check", flags)
    }

    pub fn findings(&self, flags: &str) -> Vec<Value> {
        list(&self.check(flags)["findings"])
    }
}

pub fn list(array: &Value) -> Vec<Value> {
    array.as_array().unwrap().clone()
}

/// Such as `snag/buried-face`.
pub fn name(found: &Value) -> String {
    format!("{}/{}", found["kind"].as_str().unwrap(), found["cause"].as_str().unwrap_or_default())
}

/// Each different one, in alphabetical order.
pub fn names(found: &[Value]) -> Vec<String> {
    found.iter().map(name).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

pub fn find(found: &[Value], wanted: &str) -> Value {
    found
        .iter()
        .find(|found| name(found) == wanted)
        .unwrap_or_else(|| panic!("no {wanted} in {:?}", names(found)))
        .clone()
}

/// Within half a pixel.
pub fn is_at(found: &Value, at: [f64; 2]) -> bool {
    [0, 1].iter().all(|&axis| (found["at"][axis].as_f64().unwrap() - at[axis]).abs() < 0.5)
}
