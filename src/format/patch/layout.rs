//! What the two kinds of tree have in common.

/// An item of a list that is being put in a new order.
pub enum Slot<T> {
    /// The one that was at this place.
    Old(usize),
    New(T),
}

/// The line break and indentation with which some space ends, or nothing if it has no line break.
pub fn margin_of(space: &str) -> &str {
    let Some(at) = space.rfind('\n') else { return "" };
    let margin = &space[at - usize::from(space[..at].ends_with('\r'))..];
    &margin[..margin.len() - margin.trim_ascii_start().len()]
}
