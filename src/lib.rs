//! Load a level in a game, and move its player and other bodies through it without snagging or tunnelling.
//!
//! Snagless is a tilemap editor that shows why a platformer character snags, sticks to walls, hops or passes through
//! them. This library is the game's side of it. With `default-features = false` it needs only serde, ron and glam.
//!
//! ```
//! use snagless::{CollisionMap, Keys, Player};
//!
//! // Written by `snagless export`, with the player that was tuned in the editor.
//! let map = CollisionMap::load("examples/cliff/pixels.ron")?;
//! let mut player = Player::at_start(&map).ok_or("the level has no player")?;
//! let [start, _] = player.position();
//!
//! // At the map's rate:
//! player.step(&map, Keys::RIGHT | Keys::JUMP);
//! assert!(player.position()[0] > start);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Anything else that moves is a [`Body`], for [`CollisionMap::move_body`] and the queries of a [`Snapshot`].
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
#[cfg(feature = "_formats")]
mod shell;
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
pub mod movement;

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

#[cfg(feature = "check")]
#[doc(hidden)]
pub mod reach;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod draw;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod app;

pub use character::{Keys, MovingPlatform, Player, SettingsError, Snapshot};
pub use collision::ObjectRole;
pub use collision::map::{ArtTile, Body, CollisionMap, Hit, LoadError, MapObject, Property};
pub use movement::{Integrator, PlayerSettings};
#[cfg(feature = "check")]
pub use {
    check::{CheckSettings, Engine, EngineError, Finding, Severity, check},
    geometry::BodyShape,
    referee::{Cause, Kind},
    sim::{Run, Trace},
};
