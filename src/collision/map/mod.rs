//! The exported collision map, which is all that a game needs.

mod body;
#[cfg(feature = "check")]
mod build;
pub mod data;
mod faces;
#[cfg(feature = "check")]
mod felt;
mod ground;
mod loaded;
mod things;
mod units;

pub use body::{Body, Hit};
#[cfg(feature = "check")]
pub use build::MapOptions;
pub use data::Property;
pub use ground::Ground;
pub use loaded::{CollisionMap, LoadError};
pub(crate) use things::array;
pub use things::{ArtTile, MapObject};
pub use units::Units;
