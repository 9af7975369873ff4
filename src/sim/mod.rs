//! The fixed step: settings, runs and their traces, the controllers that drive test sprites, and recordings.

mod physics;
mod sprite;

pub use physics::{Feel, Physics};
pub use sprite::{PlacedSprite, Role, Sprite};
