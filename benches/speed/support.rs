//! What more than one benchmark needs: large levels, and what a whole process costs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const SNAGLESS: &str = env!("CARGO_BIN_EXE_snagless");

/// A path in a scratch folder that lasts between runs.
pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// A Tiled map of a cave with `size` cells along each side, a multiple of 16. It is always the same, and made once.
pub fn cave(size: u32) -> PathBuf {
    let path = scratch(&format!("cave-{size}.tmx"));
    if !path.exists() {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/cave.py");
        let made = Command::new("python3").arg(script).arg(size.to_string()).arg(&path).output().expect("python3 runs");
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

/// What a command costs: of three runs, the one with the median CPU time. It must end with `status`.
pub fn cost(command: &[&dyn AsRef<OsStr>], status: i32) -> Cost {
    let mut costs = [(); 3].map(|()| {
        let mut python = Command::new("python3");
        python.args(["-c", MEASURE]).args(command.iter().map(|part| part.as_ref())).env("QT_QPA_PLATFORM", "offscreen");
        let ran = python.output().expect("python3 runs");
        let printed = String::from_utf8_lossy(&ran.stdout);
        match printed.split_whitespace().flat_map(str::parse).collect::<Vec<f64>>()[..] {
            [cpu_seconds, peak_megabytes, ended] if ended == f64::from(status) => Cost { cpu_seconds, peak_megabytes },
            _ => panic!("{:?}: {printed} {}", command[0].as_ref(), String::from_utf8_lossy(&ran.stderr)),
        }
    });
    costs.sort_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds));
    costs[1]
}

impl Cost {
    /// How many times `other` it is, in words.
    pub fn against(self, other: Self) -> String {
        let (cpu, memory) = (self.cpu_seconds / other.cpu_seconds, self.peak_megabytes / other.peak_megabytes);
        format!("{cpu:.2} times the CPU and {memory:.2} times the memory")
    }
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:7.3} s of CPU, {:6.1} MB", self.cpu_seconds, self.peak_megabytes)
    }
}
