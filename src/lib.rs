//! Snagless.

mod named;
pub(crate) use named::named;

// Each module uses only those above it. None is part of the public API: they are open for the binary, the tests,
// the benchmarks and the fuzzers, and may change in any release.
#[doc(hidden)]
pub mod limits;

#[doc(hidden)]
pub mod geometry;

#[doc(hidden)]
pub mod collision;

#[cfg(feature = "check")]
#[doc(hidden)]
pub mod solver;

#[cfg(feature = "check")]
#[doc(hidden)]
pub mod referee;

#[cfg(feature = "check")]
#[doc(hidden)]
pub mod sim;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod level;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod format;

#[cfg(feature = "check")]
#[doc(hidden)]
pub mod check;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod draw;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod app;

pub use collision::map::{ArtTile, Body, CollisionMap, Hit, LoadError, MapObject, Property};
#[cfg(feature = "check")]
pub use {
    check::{CheckSettings, Engine, EngineError, Finding, check},
    geometry::BodyShape,
    referee::{Cause, Kind},
    sim::{Run, Trace},
};
