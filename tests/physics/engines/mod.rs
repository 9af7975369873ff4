//! Arcade, bump, Godot, the embedded engines, engines in other processes and games' logs.

mod arcade;
mod bump;
mod embedded;
mod godot;
mod model;
mod presets;
mod process;
mod recorded;
mod riding;
mod search;
