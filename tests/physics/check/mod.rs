//! The whole-level check.

mod field_reports;
mod habits;
mod proofs;
mod random_play;
pub mod rides;
mod search;
mod severity;
