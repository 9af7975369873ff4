//! How a player moves, as settings alone, which levels, scenarios and exports all hold.

mod feel;
mod settings;

pub use feel::{Feel, Integrator, Movement};
pub use settings::{PlayerSettings, StatedPlayer};
