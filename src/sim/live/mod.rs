//! Live play.

#[cfg(feature = "editor")]
pub mod session;
