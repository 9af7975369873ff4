//! What a solver is given, what it must do, and what it says about itself.

mod advice;
mod body;
mod contact;
mod info;
mod mechanics;
mod option;
mod parts;
pub mod riders;
mod tolerance;
mod usage;

pub use advice::{Advice, Move, Symptom, Tuning, Values};
pub use body::{BodySpec, Pose};
pub use contact::{Contact, Contacts, Defect, Flags, Response};
pub use info::{Cost, EngineVersion, Memory, PresetInfo, Resolution, Shapes, SolverInfo};
pub use mechanics::{AnyMechanics, BodyMemory, Config, Mechanics, SpawnError, Spawned, Substep};
pub use option::{OptionValue, Options, SolverOption};
pub use parts::{Loss, Parts};
pub use tolerance::{Bias, Gait, Tolerance};
pub use usage::{Sign, Usage};
