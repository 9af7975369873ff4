//! The solvers: each moves one body through a terrain, bugs included, and knows nothing about faults.

mod settings;

pub use settings::{OptionValue, Solver, SolverOptions};
