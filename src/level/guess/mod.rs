//! What a level's own names, shapes and properties suggest about what collides.

mod choices;
mod rule;
mod survey;

pub use choices::{Choice, choices};
pub use rule::guess;
