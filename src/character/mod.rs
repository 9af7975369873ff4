//! The platformer controller: keys in, velocity out. It moves nothing itself, and needs no feature.

mod controller;
mod input;
mod movement;
mod senses;
mod surroundings;

pub use controller::Controller;
pub use input::Input;
pub use movement::{Feel, Movement};
pub use senses::{Margins, Senses, is_in_hazard};
pub use surroundings::Surroundings;
