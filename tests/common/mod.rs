//! What the physics tests share with those that need the editor.

#![allow(dead_code, reason = "each test binary uses a part of it")]

pub mod checks;
pub mod courses;
pub mod engines;
pub mod games;
pub mod levels;
pub mod plays;

use std::path::{Path, PathBuf};

/// A path inside the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The seeds of a random test. `SNAGLESS_SEEDS` asks for more than the usual few.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SNAGLESS_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// The solver of this name.
pub fn named(name: &str) -> snagless::solver::Solver {
    name.parse().unwrap()
}

/// The defaults, with the options in this JSON object changed.
pub fn options(changed: serde_json::Value) -> snagless::solver::SolverOptions {
    serde_json::from_value(changed).unwrap()
}
