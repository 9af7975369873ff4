//! Arcade, the embedded engines, engines in other processes, recorded traces and the examples.

mod arcade;
mod presets;
mod support;
