//! The fixed step: settings, runs and their traces, the controllers that drive test sprites, and recordings.

mod actor;
mod cast;
mod compare;
mod controller;
pub mod explain;
mod ground;
mod holds;
mod jump;
pub mod live;
mod physics;
mod play;
pub mod preset;
pub mod recorded;
mod recording;
mod replay;
mod run;
mod scenario;
mod showing;
mod sprite;
mod track;

pub use compare::{Comparison, Ghost};
pub use controller::{Controller, Input};
pub(crate) use ground::is_in_hazard;
pub use jump::Jumps;
pub use physics::{Feel, Physics};
pub use play::{Played, Playing, judge, simulate};
pub use recording::{Recording, Scene};
pub use replay::Replay;
pub use run::{Hold, Run, Trace};
pub use scenario::Scenario;
pub use sprite::{PlacedSprite, Role, Sprite};
pub use track::{FaultGroup, Frame, Track, Trail};
