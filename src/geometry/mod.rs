//! Boxes, circles and polygons, and the overlap and sweep queries between them. Pixels, y down.

mod buckets;
mod cells;
mod face;
mod hull;
mod overlap;
pub mod polygon;
mod rect;
mod slide;
mod sparse;
mod sweep;
pub mod tolerance;

pub use buckets::Buckets;
pub use cells::{CellRect, SIDES, cell_at, cell_rect};
pub use face::{Face, Surface};
pub use hull::{BodyShape, Hull};
pub use overlap::{Overlap, overlap};
pub use rect::Rect;
pub use slide::{Slide, slide};
pub use sparse::Sparse;
pub use sweep::{Impact, Path, first_impact, sweep};
