//! The whole-level check: probes, findings, causes and fixes.

mod engine;
pub mod process;

pub use engine::{Engine, EngineError};
