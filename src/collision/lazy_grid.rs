use std::sync::OnceLock;

use glam::IVec2;

use crate::geometry::CellRect;

/// Cells along each side of a block, which is given its memory when one of them is first asked for.
const BLOCK: usize = 16;

type Block<T> = Box<[OnceLock<T>]>;

/// A value for each cell of a range, worked out when it is first asked for. Reading one again takes no lock.
pub(super) struct LazyGrid<T> {
    corner: IVec2,
    blocks_across: usize,
    blocks: Box<[OnceLock<Block<T>>]>,
}

impl<T> LazyGrid<T> {
    pub fn new(range: CellRect) -> Self {
        let blocks = range.size().as_usizevec2().map(|cells| cells.div_ceil(BLOCK));
        Self { corner: range.min, blocks_across: blocks.x, blocks: unset(blocks.x * blocks.y) }
    }

    /// `cell` must be in the range.
    #[inline]
    pub fn get_or_init(&self, cell: IVec2, make: impl FnOnce() -> T) -> &T {
        let x = (cell.x - self.corner.x) as usize;
        let y = (cell.y - self.corner.y) as usize;
        let block = self.blocks[y / BLOCK * self.blocks_across + x / BLOCK].get_or_init(|| unset(BLOCK * BLOCK));
        block[y % BLOCK * BLOCK + x % BLOCK].get_or_init(make)
    }
}

fn unset<T>(count: usize) -> Box<[OnceLock<T>]> {
    std::iter::repeat_with(OnceLock::new).take(count).collect()
}
