//! Fixes that are proved: each candidate is made, and the finding's stretch is probed again.

mod advice;
mod candidates;
mod change;
mod trial;

pub use change::{Change, OptionChange};
pub use trial::{Fix, Tally};
