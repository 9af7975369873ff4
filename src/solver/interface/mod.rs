//! What a solver is given, what it must do, and what it says about itself.

mod advice;
mod body;
mod contact;
mod info;
mod mechanics;
mod option;
pub mod separation;
mod tolerance;
mod usage;

pub use advice::{Advice, Symptom, Tuning, Values};
pub use body::{BodySpec, Pose};
pub use contact::{Contact, Contacts, Response};
pub use info::{Cost, EngineVersion, Memory, PresetInfo, Resolution, Shapes, SolverInfo};
pub use mechanics::{AnyMechanics, BodyMemory, Config, Mechanics, SpawnError, Spawned, Substep};
pub use option::{OptionValue, Options, SolverOption};
pub use tolerance::{Bias, Tolerance};
pub use usage::{Sign, Usage};
