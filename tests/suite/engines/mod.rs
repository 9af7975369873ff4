//! The examples, the Matter adapter and games' logs, through the command line.

mod examples;
mod logs;
mod matter;
mod recipes;
mod shape_flags;
mod trace_files;
mod versions;
