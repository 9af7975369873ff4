//! The fixed step: settings, runs and their traces, the controllers that drive test sprites, and recordings.

mod actor;
mod controller;
pub mod explain;
mod ground;
mod holds;
mod physics;
mod play;
pub mod preset;
pub mod recorded;
mod recording;
mod run;
mod scenario;
mod sprite;
mod track;

pub use controller::{Controller, Input};
pub use physics::{Feel, Physics};
pub use play::{Played, Playing, judge, simulate};
pub use recording::{Recording, Scene};
pub use run::{Hold, Run, Trace};
pub use scenario::{Scenario, ScenarioBody};
pub use sprite::{PlacedSprite, Role, Sprite};
pub use track::{FaultGroup, Frame, Occurrence, Track};
