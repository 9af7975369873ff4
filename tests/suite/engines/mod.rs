//! Arcade, the embedded engines, engines in other processes, recorded traces and the examples.

mod arcade;
mod embedded;
mod examples;
mod matter;
mod presets;
mod process;
mod recorded;
mod support;
mod trace_files;
