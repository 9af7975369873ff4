//! Texts that can be changed in one place and keep every other byte.

pub mod json;
mod layout;
pub mod numbers;
pub mod xml;

use std::path::Path;

pub use layout::Slot;

use crate::level::Level;

/// A source's part of a level, as its files have it and as it is wanted.
pub struct Edit<'a> {
    pub path: &'a Path,
    pub was: &'a Level,
    /// A format gives what is new the ids that it will have in the file.
    pub now: &'a mut Level,
}
