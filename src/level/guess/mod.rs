//! Guessing what collides. A map's names, properties and shapes suggest whole readings, and each is then held up to
//! the level: whether it forms ground, and whether the player and the level's things stand on it.

mod choices;
mod common;
mod doubt;
mod evidence;
mod habits;
mod holes;
mod markers;
mod marks;
mod missing;
mod picture;
mod readings;
mod review;
mod survey;
mod suspects;
mod values;
mod weigh;

pub use choices::{Choice, Found, choices, found_at};
pub use common::CommonRule;
pub use doubt::Doubt;
pub use holes::holes;
pub use missing::keep_those_that_matter;
pub use review::{Terms, left_out_by};
pub use survey::class_of;
pub use weigh::{Guess, guess};
