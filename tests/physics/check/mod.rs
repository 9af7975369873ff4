//! The whole-level check.

mod field_reports;
mod habits;
mod proofs;
mod random_play;
mod search;
mod severity;
