//! The examples, the Matter adapter and games' logs, through the command line.

mod examples;
mod matter;
mod trace_files;
