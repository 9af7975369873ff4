//! Where a player can get to, by playing real keys.
//!
//! Every state that is kept was reached by its keys from the start, so a route replays exactly. States that are nearly
//! the same are merged, so what is not reached has only been searched for.

mod attempt;
mod closest;
mod course;
mod earlier;
mod envelope;
mod field;
mod flights;
mod grain;
mod graph;
mod ground;
mod hope;
mod pilot;
mod places;
mod result;
mod retrace;
mod route;
mod search;
mod seen;
mod stage;
mod stretch;
mod traps;
mod tweak;
mod windows;

pub use course::{Course, MOST_FOOTHOLDS, MOST_GROUND, ReachError};
pub use grain::FINEST;
pub use result::{Ledge, Reach, Spot, Target, Trap};
pub use route::Route;
pub use stretch::Stretch;
pub use traps::WayOut;
pub use closest::Closest;
pub use retrace::retrace;
pub use tweak::{MOST_RAISED, Speed, Tweak};
pub use windows::{ROOMY, Window, Windows};
