//! Drawing an auto-layer again around the numbers that have changed.
