//! Levels and overlays as plain shapes, for both the canvas and PNG output.

mod art;
pub mod blocks;
mod far;
mod images;
mod objects;
mod overlays;
pub mod palette;
mod scene;
pub mod sprites;
mod starter;
mod tiles;

pub use art::Art;
pub use images::{Bitmap, Images, image_size};
pub use overlays::{Overlay, Overlays};
pub use scene::{Label, Quad, Scene, Shape};
pub use starter::starter_tileset;
