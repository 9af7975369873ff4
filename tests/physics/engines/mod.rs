//! Arcade, the embedded engines, engines in other processes and games' logs.

mod arcade;
mod bump;
mod embedded;
mod presets;
mod process;
mod recorded;
