//! LDtk's auto-layers: art that rules draw from a layer of numbers.

mod follow;
mod noise;
mod rules;
mod stack;

pub use follow::{Redrawn, changed_cells, follow, is_watched};
pub use noise::Noise;
pub use rules::{AutoRule, AutoRules, AutoTile, Checker, Ground, RuleTile};
pub use stack::{Sheet, Stack};
