//! The solvers: each moves one body through a terrain, bugs included, and knows nothing about faults.

mod arcade;
mod body;
mod contact;
#[cfg(any(feature = "box2d", feature = "rapier"))]
mod embedded;
mod settings;
mod stage;
mod swept;
mod textbook;

pub use body::{Form, Pose};
pub use contact::{Contact, Contacts, Response};
pub use settings::{OptionValue, Solver, SolverOptions};
pub use stage::{Mover, Stage, Tolerance};
