//! The whole-level check, from the command line and on real levels.

mod command;
mod coverage;
