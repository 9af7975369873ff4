//! What tests of more than one area need.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub use crate::common::{repo, seeds};

/// A file of the corpus of other people's maps. Tests that call this are `#[ignore]`d, and `.ci/run` includes them.
pub fn corpus(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("SNAGLESS_CORPUS").expect("SNAGLESS_CORPUS names the corpus folder")).join(path)
}

/// How a run of the binary ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// Runs the real binary in `folder`.
pub fn snagless(folder: &Path, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Ran {
    let output = Command::new(env!("CARGO_BIN_EXE_snagless")).current_dir(folder).args(args).output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap_or(-1), stdout: text(output.stdout), stderr: text(output.stderr) }
}
