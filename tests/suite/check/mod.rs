//! The whole-level check, from the command line and on real levels.

mod case;
mod command;
mod coverage;
mod fixes;
mod outside;
mod snapping;
mod verdicts;
