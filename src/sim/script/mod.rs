//! One body following a script: runs, their files, and playing and judging them.

mod holds;
mod review;
mod run;
mod runner;
mod scenario;
mod scenario_file;
mod simulate;

pub use holds::Hold;
pub use review::{RECOVERY, review};
pub use run::{Run, Trace};
pub use runner::{Runner, judge};
pub use scenario::{Scenario, ScenarioError};
pub use simulate::{Keep, Played, simulate};
