//! Colliders, exposed faces, outlines and seams from plain cells and shapes, and the exported collision map.

#[cfg(feature = "check")]
mod block;
mod collider;
#[cfg(feature = "editor")]
mod difference;
#[cfg(feature = "check")]
mod excerpt;
#[cfg(feature = "check")]
mod exposure;
#[cfg(feature = "check")]
mod geometries;
#[cfg(feature = "check")]
mod known_faces;
#[cfg(feature = "check")]
mod lazy_grid;
pub mod map;
#[cfg(feature = "check")]
mod merge;
mod nearby;
#[cfg(feature = "check")]
pub mod outline;
#[cfg(feature = "check")]
mod overlaps;
#[cfg(feature = "check")]
mod pieces;
mod platform;
#[cfg(feature = "check")]
mod rectangles;
#[cfg(feature = "check")]
pub mod regions;
#[cfg(feature = "check")]
mod rooms;
#[cfg(feature = "check")]
mod rows;
#[cfg(feature = "check")]
mod seams;
pub mod separation;
mod surroundings;
#[cfg(feature = "check")]
mod terrain;
mod trigger;

pub use collider::{Collider, Geometry, Material};
pub use nearby::Nearby;
pub(crate) use platform::STEEPEST;
pub use platform::{Interval, Motion, Moving, Platform, Platforms};
pub use surroundings::{Among, Surroundings};
pub use trigger::{ObjectRole, Trigger, Triggers};
pub(crate) use trigger::{is_touched, touched};
#[cfg(feature = "check")]
pub use {block::Block, excerpt::Excerpt, pieces::Piece, seams::Seam, terrain::Terrain, terrain::TileLayer};
