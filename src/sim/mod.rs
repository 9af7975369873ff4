//! Bodies over time: scripted runs and their traces, and live play. All of it moves a body by [`solver::step`].
//!
//! [`solver::step`]: crate::solver::step

pub mod live;
mod physics;
pub mod preset;
mod script;

pub use crate::character::{Feel, Input};
pub use live::{
    Comparison, FaultGroup, Frame, Ghost, Jumps, PlacedSprite, Recording, Role, Scene, Sprite, TimelineClip, Track,
    Trail,
};
pub use physics::{InvalidPhysics, Physics};
pub use script::{
    Aftermath, Hold, Keep, Played, REBOUND_STEPS, RECOVERY, Run, Runner, Scenario, ScenarioError, Spike, Trace, judge,
    review, simulate,
};
