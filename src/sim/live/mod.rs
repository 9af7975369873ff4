//! Live play: test sprites, the recording of what they did, and what is worked out from it.

mod clip;
mod compare;
mod jump;
mod live_sprite;
mod live_sprites;
mod recording;
#[cfg(feature = "editor")]
pub mod session;
mod sprite;
mod track;

pub use clip::TimelineClip;
pub use compare::{Comparison, Ghost};
pub use jump::{Jumps, Leap, Trick};
pub use recording::Recording;
pub use sprite::{PlacedSprite, Role, Scene, Sprite};
pub use track::{FaultGroup, Frame, Track, Trail};
