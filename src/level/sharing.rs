//! Keeping the copies of one shape alike.
