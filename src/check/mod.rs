//! The whole-level check: probes, findings, causes and fixes.
//!
//! The surface is cut into straight [`Stretch`]es. Each is tried with short runs, the probes, which go through the same
//! solvers and referee as live play. A probe that faults becomes the witness of a [`Finding`].

mod approach;
mod connected;
mod engine;
mod finding;
pub mod fixes;
mod flaws;
#[cfg(feature = "editor")]
mod for_level;
mod library;
mod neighbourhood;
mod obstacles;
mod odds;
mod probe;
pub mod process;
mod report;
mod search;
mod site;
mod slides;
mod stretch;
mod subject;
mod trials;

pub use engine::{Engine, EngineError, judge_foreign};
pub use finding::Finding;
pub use flaws::lips_in;
pub use library::{CheckSettings, check};
pub use odds::Odds;
pub use report::{Problem, Report};
pub use stretch::Stretch;
pub use subject::Subject;
