//! How much a file may ask for. The ranges of a level's own values are checked by `Level::validate`.

use std::path::Path;

use glam::{I64Vec2, UVec2};

use crate::geometry::CellRect;
use crate::level::{CHUNK, InvalidLevel, check_part};

const MOST_FILE_BYTES: u64 = 1 << 30;
/// Cells in all the layers of a level together, which also bounds what compressed data may expand to.
pub const MOST_LAYER_CELLS: u64 = 1 << 28;
/// The sizes of a map's templates, each counted once for every object that uses it.
pub const MOST_TEMPLATE_BYTES: u64 = 1 << 27;
/// About the memory that a map's copies of inherited properties may take, from tiles and from classes.
pub const MOST_INHERITED_BYTES: u64 = 1 << 27;
pub const MOST_IMAGE_SIDE: u32 = 16_384;
pub const MOST_IMAGE_PIXELS: u64 = 1 << 26;

/// What a file asks for too much of.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(super) enum PastLimit {
    #[error("its {0} bytes are past the limit of {MOST_FILE_BYTES}")]
    Bytes(u64),
    #[error("the layers together are past the limit of {MOST_LAYER_CELLS} cells")]
    LayerCells,
    #[error(transparent)]
    Block(#[from] InvalidLevel),
}

/// Why an image cannot be shown. Each reads on from the image's name.
#[derive(Debug, thiserror::Error)]
pub enum UnusableImage {
    #[error("is missing")]
    Missing,
    #[error("cannot be read ({0})")]
    Unreadable(#[from] image::ImageError),
    #[error("is {width} by {height}, past the limit of {MOST_IMAGE_PIXELS} pixels, {MOST_IMAGE_SIDE} a side")]
    TooLarge { width: u32, height: u32 },
}

/// Refuses a file that is too large to read.
pub(super) fn check_bytes(bytes: u64) -> Result<(), PastLimit> {
    if bytes > MOST_FILE_BYTES { Err(PastLimit::Bytes(bytes)) } else { Ok(()) }
}

/// An image file's size, from its header, or why it cannot be shown.
pub fn image_size(path: &Path) -> Result<UVec2, UnusableImage> {
    if !path.is_file() {
        return Err(UnusableImage::Missing);
    }
    let header = || image::ImageReader::open(path)?.with_guessed_format()?.into_dimensions();
    let (width, height) = header()?;
    if width.max(height) > MOST_IMAGE_SIDE || u64::from(width) * u64::from(height) > MOST_IMAGE_PIXELS {
        return Err(UnusableImage::TooLarge { width, height });
    }
    Ok(UVec2::new(width, height))
}

/// Counts the cells that a file's layers claim, before any memory is spent on them.
#[derive(Default)]
pub(super) struct CellBudget {
    spent: u64,
    /// Around all the blocks of the layer being read.
    layer: CellRect,
}

impl CellBudget {
    pub fn start_layer(&mut self) {
        self.spent += self.stored();
        self.layer = CellRect::default();
    }

    /// Grids are stored in whole chunks, so a thin layer costs more than its cells.
    fn stored(&self) -> u64 {
        let chunks = (self.layer.size() + CHUNK - 1) / CHUNK;
        CellRect { min: glam::IVec2::ZERO, max: chunks * CHUNK }.count()
    }

    /// Adds a block to the layer being read.
    pub fn claim(&mut self, min: I64Vec2, size: I64Vec2) -> Result<CellRect, PastLimit> {
        let block = check_part(min, size)?;
        self.layer = self.layer.union(&block);
        check_part(self.layer.min.as_i64vec2(), self.layer.size().as_i64vec2())?;
        if self.spent + self.stored() > MOST_LAYER_CELLS {
            return Err(PastLimit::LayerCells);
        }
        Ok(block)
    }
}

/// Refuses to write grids that reading would refuse, before any memory is spent on them. Each is given by its block.
pub(super) fn check_grids(blocks: impl IntoIterator<Item = CellRect>) -> Result<(), PastLimit> {
    let mut budget = CellBudget::default();
    blocks.into_iter().try_for_each(|block| {
        budget.start_layer();
        budget.claim(block.min.as_i64vec2(), block.max.as_i64vec2() - block.min.as_i64vec2())?;
        check_part(block.max.as_i64vec2() - 1, I64Vec2::ZERO)?;
        Ok(())
    })
}
