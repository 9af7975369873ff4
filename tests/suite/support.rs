//! What tests of more than one area need.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use crate::common::{repo, seeds};

/// A file of the corpus of other people's maps. Tests that call this are `#[ignore]`d, and `.ci/run` includes them.
pub fn corpus(path: &str) -> PathBuf {
    // A test's thread has its name, by which `.ci/run` leaves it out on a machine with no corpus.
    if let Some(test) = std::thread::current().name().filter(|&name| name != "main") {
        assert!(test.contains("corpus"), "{test} reads the corpus, so its name must say so");
    }
    Path::new(&std::env::var_os("SNAGLESS_CORPUS").expect("SNAGLESS_CORPUS names the corpus folder")).join(path)
}

/// How a run of the binary ended.
#[derive(Debug, PartialEq)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Runs the real binary in `folder`.
pub fn snagless(folder: &Path, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_snagless"));
    Ran::of(command.current_dir(folder).env("SNAGLESS_CACHE", env!("CARGO_TARGET_TMPDIR")).args(args))
}
