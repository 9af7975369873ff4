//! The referee: steps in, faults out. It knows the true surface and nothing of how a step was solved, so it judges our
//! solvers, embedded engines and traces from a game alike. It never runs anything again.
//!
//! Each kind of finding has one file in `kinds`, with its detection, its wording, its marker and its fixes.

mod account;
mod case;
mod cause;
mod fault;
mod judge;
mod kinds;
mod plain;
mod ride;
mod rule;
mod way;

pub use account::{Account, px, surface};
pub use cause::Cause;
pub use fault::Fault;
pub use judge::Referee;
pub(crate) use kinds::is_ramp;
pub use kinds::{
    ABOUT_A_PIXEL, Kind, LEAST_CLEARANCE, LEAST_HOP, Misreport, ROUGHLY_IN_LINE, STEPS_TO_STALL, is_lip, is_wall,
};
pub use rule::{Class, Detection, Flaw, Found, Look, Matters, Part, Remedy, Rule, Survey};

pub use crate::character::depth_inside;
