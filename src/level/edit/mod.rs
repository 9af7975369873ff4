//! Every change that can be made to a level, and undoing it. Nothing here knows of a window.

mod autotile;
mod baked;
mod blend;
mod carried;
mod cells;
mod clipboard;
mod editor;
mod fitting;
mod history;
pub mod layers;
pub mod marking;
pub mod objects;
mod region;
mod stamp;
mod terrain_stroke;
pub mod tilesets;

pub use autotile::TerrainBrush;
pub use carried::{Carried, Placement, Span, cells_under};
pub use cells::{Cell, LayerGrid, is_open, resize, ruling};
pub use clipboard::Clipboard;
pub use editor::Editor;
pub use fitting::{Around, Fitter, TerrainId};
pub use region::{Region, row_block};
pub use stamp::{Stamp, Turn};
pub use terrain_stroke::{Stroke, TerrainStroke};
