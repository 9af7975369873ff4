//! What more than one benchmark needs: large levels, and what a whole process costs.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

pub const SNAGLESS: &str = env!("CARGO_BIN_EXE_snagless");

/// A path in a scratch folder that lasts between runs.
pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// A Tiled map of a cave with `size` cells along each side, a multiple of 16. It is always the same, and made once.
pub fn cave(size: u32) -> PathBuf {
    generated(&format!("cave-{size}.tmx"), "cave.py", size, &[])
}

/// A file beside the benchmarks' folder.
pub fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches").join(name)
}

/// The level that a script writes when given a size, a path and these words. It is made once.
pub fn generated(name: &str, script: &str, size: u32, words: &[&str]) -> PathBuf {
    let path = scratch(name);
    if !path.exists() {
        let mut python = Command::new("python3");
        let made =
            python.arg(kept(script)).arg(size.to_string()).arg(&path).args(words).output().expect("python3 runs");
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    }
    path
}

#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// User and system time, of all threads.
    pub cpu_seconds: f64,
    pub peak_megabytes: f64,
}

/// The standard library cannot ask what a child cost, and Python is needed for the caves anyway.
const MEASURE: &str = "
import resource, subprocess, sys
ran = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == 'darwin' else 1e6 / 1024), ran.returncode)";

/// What each command costs, in the one of five runs that has its median CPU time. They take turns, so that a change in
/// the machine's speed meets all. Each comes with the status that it must end with.
pub fn costs<const N: usize>(commands: [(Vec<OsString>, i32); N]) -> [Cost; N] {
    let mut rounds = [(); 5].map(|()| commands.each_ref().map(|(command, status)| cost(command, *status)));
    std::array::from_fn(|index| {
        rounds.sort_by(|a, b| a[index].cpu_seconds.total_cmp(&b[index].cpu_seconds));
        rounds[rounds.len() / 2][index]
    })
}

pub fn command(parts: &[&dyn AsRef<OsStr>]) -> Vec<OsString> {
    parts.iter().map(|part| part.as_ref().into()).collect()
}

pub fn cost(command: &[OsString], status: i32) -> Cost {
    let mut python = Command::new("python3");
    let ran =
        python.args(["-c", MEASURE]).args(command).env("QT_QPA_PLATFORM", "offscreen").output().expect("python3 runs");
    let printed = String::from_utf8_lossy(&ran.stdout);
    match printed.split_whitespace().flat_map(str::parse).collect::<Vec<f64>>()[..] {
        [cpu_seconds, peak_megabytes, ended] if ended == f64::from(status) => Cost { cpu_seconds, peak_megabytes },
        _ => panic!("{command:?}: {printed} {}", String::from_utf8_lossy(&ran.stderr)),
    }
}

/// Tiled turning a cave into JSON.
pub fn tiled_converts(size: u32) -> (Vec<OsString>, i32) {
    (command(&[&"tiled", &"--export-map", &"json", &cave(size), &scratch("tiled.tmj")]), 0)
}

impl Cost {
    /// How many times `other` it is, in words.
    pub fn against(self, other: Self) -> String {
        let cpu = self.cpu_seconds / other.cpu_seconds;
        let memory = self.peak_megabytes / other.peak_megabytes;
        format!("{cpu:.2} times the CPU and {memory:.2} times the memory")
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:7.3} s of CPU, {:6.1} MB", self.cpu_seconds, self.peak_megabytes)
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// A line for each of 1024, 2048 and 4096, with how it compares to the one before.
pub fn print_growth(job: &str, costs: [Cost; 3]) {
    for (index, cost) in costs.into_iter().enumerate() {
        let growth =
            index.checked_sub(1).map_or(String::new(), |smaller| format!(": {}", cost.against(costs[smaller])));
        println!("{job} {0}x{0}  {cost}{growth}", 1024 << index);
    }
}

/// With no physics named, the check compares presets in place of working out odds and fixes.
pub const PRESET: &str = "--preset=least-penetration";
