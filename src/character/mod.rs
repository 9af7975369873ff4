//! The platformer controller, which makes a velocity of the keys, and the exact way of moving a body at one. None of it
//! needs a feature.

mod controller;
mod dash;
mod exact;
mod input;
mod player;
mod push_out;
mod senses;
mod snapshot;
mod stance;

pub use controller::Controller;
pub use exact::{Met, Moved, Stride, move_exactly};
pub use input::{Input, Keys};
pub use player::{Player, SettingsError};
pub use push_out::{depth_inside, push_out};
pub use senses::{Margins, Senses, is_in_hazard};
pub use snapshot::{MovingPlatform, Snapshot};
pub use stance::Stance;
