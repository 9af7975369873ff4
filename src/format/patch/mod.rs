//! Texts that can be changed in one place and keep every other byte.

pub mod json;
pub mod numbers;
pub mod xml;

/// An item of a list that is being put in a new order.
pub enum Slot<T> {
    /// The one that was at this place.
    Old(usize),
    New(T),
}

/// The line break and indentation with which some space ends, or nothing if it has no line break.
fn margin_of(space: &str) -> &str {
    let Some(at) = space.rfind('\n') else { return "" };
    let margin = &space[at - usize::from(space[..at].ends_with('\r'))..];
    &margin[..margin.len() - margin.trim_ascii_start().len()]
}
