//! LDtk's auto-layers: art that rules draw from a layer of numbers.

mod noise;
mod rules;
mod stack;

pub use noise::Noise;
pub use rules::{AutoRule, AutoRules, AutoTile, Checker, Ground, RuleTile};
pub use stack::{Sheet, Stack};
