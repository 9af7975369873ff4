//! Every change that can be made to a level, and undoing it. Nothing here knows of a window.

pub mod autotile;
mod cells;
mod clipboard;
mod editor;
mod history;
pub mod layers;
pub mod objects;
mod region;
mod stamp;
pub mod tilesets;

pub use autotile::TerrainBrush;
pub use cells::{Cell, LayerGrid, resize};
pub use clipboard::Clipboard;
pub use editor::Editor;
pub use region::{Region, row_block};
pub use stamp::{Stamp, Turn};
