//! Changes to a level, and their undo history.
