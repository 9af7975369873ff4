//! The examples, the adapters, exports for Godot and games' logs, through the command line.

mod examples;
mod godot;
mod godot_export;
mod logs;
mod matter;
mod recipes;
mod shape_flags;
mod trace_files;
mod versions;
