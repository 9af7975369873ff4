//! The tree's answers for small bodies, worked out in advance. Walking the tree would be most of a step's cost.

use glam::{DVec2, IVec2};

use super::tree::Tree;
use crate::geometry::{CellRect, Rect, cell_at};

/// Bounds the memory that far-flung shapes can ask for.
const MOST_BUCKETS_A_SIDE: f64 = 2048.0;

/// For each bucket, the boxes that a small body with its top-left corner there can touch, in the tree's order.
#[derive(Debug)]
pub(super) struct Shortlists {
    /// A body is small if both its sides are shorter than this.
    small: f64,
    origin: DVec2,
    bucket: DVec2,
    buckets: CellRect,
    /// Where each bucket's list begins in `indices`, and then where the last ends.
    starts: Vec<u32>,
    indices: Vec<u32>,
}

impl Shortlists {
    pub fn new(tree: &Tree, bounds_of: impl Fn(usize) -> Rect, tile: DVec2) -> Self {
        let order = tree.usual_order();
        let small = tree.smallest_node().min(2.0 * tile.max_element());
        let reach = |index: usize| Rect::between(bounds_of(index).min() - small, bounds_of(index).max());
        let extent = Rect::around(order.iter().flat_map(|&index| [reach(index).min(), reach(index).max()]));
        let origin = extent.min();
        let bucket = (2.0 * tile).max(extent.size() / MOST_BUCKETS_A_SIDE);
        let buckets = CellRect::new(IVec2::ZERO, cell_at(extent.size(), bucket) + 1);
        let places = |index: usize| {
            let covered = CellRect::covering(reach(index).moved(-origin), bucket).intersection(&buckets);
            covered.cells().map(|cell| (cell.y * buckets.max.x + cell.x) as usize)
        };
        let mut starts = vec![0_u32; buckets.count() as usize + 1];
        order.iter().flat_map(|&index| places(index)).for_each(|place| starts[place] += 1);
        (1..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        let mut indices = vec![0; starts[starts.len() - 1] as usize];
        for &index in order.iter().rev() {
            for place in places(index) {
                starts[place] -= 1;
                indices[starts[place] as usize] = index as u32;
            }
        }
        Self { small, origin, bucket, buckets, starts, indices }
    }

    /// At least the boxes that touch `body`, or `None` if it is not small.
    #[inline]
    pub fn for_body(&self, body: Rect) -> Option<&[u32]> {
        if body.w >= self.small || body.h >= self.small {
            return None;
        }
        let cell = cell_at(body.min() - self.origin, self.bucket);
        if !self.buckets.contains(cell) {
            return Some(&[]);
        }
        let place = (cell.y * self.buckets.max.x + cell.x) as usize;
        Some(&self.indices[self.starts[place] as usize..self.starts[place + 1] as usize])
    }
}
