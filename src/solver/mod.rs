//! The solvers: each moves one body through a terrain, bugs included, and knows nothing about faults.
//!
//! Each has a file or folder that describes it in a [`SolverInfo`], and a line in `registry`. Nothing outside this
//! module asks which solver it has: it asks the description.

mod arcade;
mod bump;
mod embedded;
mod godot;
mod pixel_step;
mod swept;
mod textbook;

mod interface;
mod options;
mod registry;
mod simulator;

#[cfg(feature = "editor")]
pub use embedded::stop_profiling;
#[cfg(feature = "_formats")]
pub use godot::scene;
pub use interface::riders::tunings as rider_tunings;
pub use interface::{
    Advice, Bias, BodySpec, Contact, Contacts, Cost, Defect, EngineVersion, Flags, Gait, Loss, Memory, Move,
    OptionValue, Options, Parts, Pose, PresetInfo, Resolution, Response, Shapes, Sign, SolverInfo, SolverOption,
    SpawnError, Symptom, Tolerance, Tuning, Values,
};
pub use options::{OptionError, SolverOptions, StatedOptions};
pub use registry::Solver;
pub use simulator::{BodyState, Drive, Intent, Setup, Simulator, StepReport, step};
