//! The whole-level check: probes, findings, causes and fixes.
//!
//! The surface is cut into straight [`Stretch`]es. Each is tried with short runs, the probes, which go through the same
//! solvers and referee as live play. A probe that faults is given a run-up, and becomes the witness of a [`Finding`].

mod approach;
#[cfg(feature = "_formats")]
mod baseline;
#[cfg(feature = "editor")]
mod blame;
mod bodies;
mod connected;
mod crests;
mod engine;
mod finding;
pub mod fixes;
mod flaws;
#[cfg(feature = "editor")]
mod for_level;
mod library;
pub mod likely;
mod losses;
mod moment;
mod neighbourhood;
mod obstacles;
mod odds;
mod outside;
mod probe;
mod probed;
mod prober;
pub mod process;
mod report;
mod rides;
mod rig;
mod screen;
mod search;
mod site;
mod slides;
mod squeeze;
mod story;
mod stretch;
mod study;
mod subject;
mod take_off;
mod toll;
mod trials;
mod trips;

#[cfg(feature = "_formats")]
pub use baseline::Baseline;
#[cfg(feature = "editor")]
pub use blame::{Blame, Blamer};
pub use engine::{Engine, EngineError, SharedEngine};
pub use finding::{Finding, Standing};
pub use flaws::lips_in;
pub use library::{CheckSettings, check};
pub use odds::{OTHER_ORDERS, Odds};
pub use outside::{Habits, Nearest};
pub use report::{Problem, Report};
pub use stretch::Stretch;
pub use study::Study;
pub use subject::Subject;
pub use toll::Severity;
