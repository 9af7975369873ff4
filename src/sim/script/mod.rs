//! One body following a script: runs, their files, and playing and judging them.

mod holds;
mod presses;
mod recovery;
mod review;
mod run;
mod runner;
mod scenario;
mod scenario_file;
mod simulate;

pub use holds::Hold;
pub use presses::{Key, Press};
pub use recovery::{Aftermath, REBOUND_STEPS, RECOVERY};
pub use review::{review, review_played};
pub use run::{Run, Spike, Trace};
pub use runner::{Runner, judge};
pub use scenario::{Scenario, ScenarioError};
pub use simulate::{Keep, Played, simulate};
