//! Load a level's collision in a game, and move bodies through it without snagging or tunnelling.
//!
//! Snagless is a tilemap editor that shows why a platformer character snags, sticks to walls, hops or passes through
//! them. This library is the game's side of it. With `default-features = false` it needs only serde, ron and glam.
//!
//! ```
//! use snagless::{Body, CollisionMap};
//!
//! // In a game: CollisionMap::load("level.collision.ron")?, as written by `snagless export`.
//! let map = CollisionMap::from_ron(
//!     r#"(format: "snagless-collision", version: 1, name: "floor", geometry: "merged",
//!         tile_size: (16, 16), size: (8, 2), origin: (0, 0), pixels_per_unit: 1, y_up: false,
//!         rects: [(x: 0, y: 16, w: 128, h: 16)], polygons: [], one_way: [],
//!         outlines: [[(0, 16), (128, 16), (128, 32), (0, 32)]])"#,
//! )?;
//! let mut player = Body::rect([0.0, 0.0], [12.0, 14.0]);
//! player.set_velocity([120.0, 300.0]);
//! let hits = map.move_body(&mut player, 0.5);
//!
//! assert_eq!(hits[0].normal(), [0.0, -1.0]);
//! assert_eq!(player.position().map(f64::round), [60.0, 2.0]);
//! # Ok::<(), snagless::LoadError>(())
//! ```
//!
//! The `check` feature adds the whole-level check, so that a game can implement `Engine` for its own physics and assert
//! in its tests that a level has no findings.
//!
//! What is documented here keeps working in later releases. Anything hidden from these pages is no promise.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod named;
#[cfg(feature = "check")]
mod plural;
pub(crate) use named::named;

// Each module uses only those above it. None is part of the public API: they are open for the binary, the tests,
// the benchmarks and the fuzzers, and may change in any release.
#[doc(hidden)]
pub mod limits;

#[cfg(feature = "check")]
#[doc(hidden)]
pub mod progress;

#[doc(hidden)]
pub mod geometry;

#[doc(hidden)]
pub mod collision;

#[doc(hidden)]
pub mod character;

#[cfg(feature = "check")]
#[doc(hidden)]
pub mod solver;

#[cfg(feature = "check")]
#[doc(hidden)]
pub mod referee;

#[cfg(feature = "check")]
#[doc(hidden)]
pub mod sim;

#[cfg(feature = "check")]
#[doc(hidden)]
pub mod diagnose;

#[cfg(feature = "_formats")]
#[doc(hidden)]
pub mod level;

#[cfg(feature = "_formats")]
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
    check::{CheckSettings, Engine, EngineError, Finding, Severity, check},
    geometry::BodyShape,
    referee::{Cause, Kind},
    sim::{Run, Trace},
};
