//! Bodies over time: scripted runs and their traces, and live play. All of it moves a body by [`solver::step`].
//!
//! [`solver::step`]: crate::solver::step

mod event;
pub mod feels;
pub mod live;
mod physics;
pub mod preset;
mod script;

pub use crate::character::Input;
pub use crate::movement::Feel;
pub use event::{Event, EventKind};
pub use live::{
    Comparison, FaultGroup, Frame, Ghost, Jumps, Leap, PlacedSprite, Recording, Role, Scene, Sprite, TimelineClip,
    Track, Trail, Trick,
};
pub use physics::{InvalidPhysics, Physics};
pub use script::{
    Aftermath, Hold, Keep, Key, Played, Press, REBOUND_STEPS, RECOVERY, Run, Runner, Scenario, ScenarioError, Spike,
    Trace, judge, review, review_played, simulate,
};
