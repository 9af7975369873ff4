//! Fixes that are proved: each candidate is made, and the finding's stretch is probed again.

mod advice;
mod candidates;
mod change;
mod riding;
mod snap;
#[cfg(feature = "editor")]
pub(super) mod snap_level;
mod snap_side;
mod trial;

pub use change::{Change, OptionChange};
pub use snap::Snap;
pub use trial::{Fix, Tally};
