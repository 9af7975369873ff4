//! The whole-level check: probes, findings, causes and fixes.
//!
//! The surface is cut into straight [`Stretch`]es. Each is tried with short runs, the probes, which go through the same
//! solvers and referee as live play. A probe that faults becomes the witness of a [`Finding`].

mod approach;
mod engine;
mod finding;
pub mod fixes;
mod flaws;
#[cfg(feature = "editor")]
mod for_level;
mod neighbourhood;
mod obstacles;
mod odds;
mod probe;
pub mod process;
mod reach;
mod report;
mod search;
mod settings;
mod slides;
mod stretch;
mod wording;

pub use engine::{Engine, EngineError, check, judge_foreign};
pub use finding::Finding;
pub use flaws::lips_in;
pub use odds::Odds;
pub use report::{Problem, Report, Subject};
pub use settings::CheckSettings;
pub use stretch::Stretch;
