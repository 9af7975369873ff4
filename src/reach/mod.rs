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
#[cfg(feature = "_formats")]
mod for_level;
mod grain;
mod graph;
mod ground;
mod hope;
mod miss;
mod pilot;
mod places;
pub mod ranking;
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

pub use closest::Closest;
pub use course::{Course, MOST_FOOTHOLDS, MOST_GROUND, ReachError};
#[cfg(feature = "_formats")]
pub use for_level::Flaw;
pub use grain::FINEST;
pub use miss::{Miss, Remedy};
pub use result::{Ledge, Reach, Spot, Target, Trap};
pub use retrace::retrace;
pub use route::Route;
pub use stretch::Stretch;
pub use traps::WayOut;
pub use tweak::{Obstacle, Speed, Tweak};
pub use windows::{Window, Windows};
