//! Colliders, exposed faces, outlines and seams from plain cells and shapes, and the exported collision map.

mod collider;
#[cfg(feature = "editor")]
mod difference;
#[cfg(feature = "check")]
mod excerpt;
#[cfg(feature = "check")]
mod exposure;
#[cfg(feature = "check")]
mod known_faces;
#[cfg(feature = "check")]
mod lazy_grid;
pub mod map;
#[cfg(feature = "check")]
mod merge;
#[cfg(feature = "check")]
pub mod outline;
#[cfg(feature = "check")]
mod overlaps;
#[cfg(feature = "check")]
mod pieces;
#[cfg(feature = "check")]
mod rectangles;
#[cfg(feature = "check")]
pub mod regions;
#[cfg(feature = "check")]
mod rows;
#[cfg(feature = "check")]
mod seams;
#[cfg(feature = "check")]
mod terrain;

pub use collider::{Collider, Geometry, Material};
#[cfg(feature = "check")]
pub use {excerpt::Excerpt, pieces::Piece, seams::Seam, terrain::Terrain, terrain::TileLayer};
