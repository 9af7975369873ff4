//! Levels and overlays as plain shapes, for both the canvas and PNG output.

mod art;
pub mod blocks;
pub mod events;
mod far;
pub mod findings;
mod images;
pub mod inset;
pub mod legend;
pub mod marks;
mod moment;
pub mod motion;
mod numbers;
mod objects;
mod overlays;
pub mod palette;
mod platforms;
mod raster;
pub mod reach;
mod rooms;
mod scene;
pub mod sprites;
mod starter;
mod surface;
mod tiles;

pub use art::{Art, Layers};
pub use findings::{Emphasis, Findings};
pub use images::{Bitmap, Images, image_size};
pub use moment::{Moment, bodies_overlap};
pub use objects::InPlay;
pub use overlays::{Overlay, Overlays};
pub use raster::rasterise;
pub use rooms::RoomArt;
pub use scene::{Label, Quad, Scene, Shape};
pub use starter::starter_tileset;
pub use surface::SurfaceOverlay;
