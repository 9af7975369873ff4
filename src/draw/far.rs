//! Grids seen from afar: a pixel for each cell, or for every few, in cached pages. The cost follows the screen's size.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{DVec2, IVec2, UVec2};

use super::{Bitmap, Scene};
use crate::collision::Terrain;
use crate::geometry::CellRect;
use crate::level::edit::row_block;
use crate::level::{Colour, Grid};

/// Pixels along each side of a page.
const PAGE: i32 = 256;
/// Enough for the canvas and the minimap together.
const MOST_PAGES: usize = 160;

/// Cells that can be sampled, and that can tell cheaply what has changed since a clone was made.
pub(super) trait Cells: Clone {
    type Cell: Copy + Default + PartialEq;
    /// Every `stride`th cell rightwards from `start`.
    fn read(&self, start: IVec2, stride: i32, row: &mut [Self::Cell]);
    /// Holds every cell of `area` that has.
    fn changed(&self, earlier: &Self, area: CellRect) -> CellRect;
}

impl<T: Copy + Default + Eq> Cells for Grid<T> {
    type Cell = T;

    fn read(&self, start: IVec2, stride: i32, row: &mut [T]) {
        self.sample_row(start, stride, row);
    }

    fn changed(&self, earlier: &Self, area: CellRect) -> CellRect {
        self.written_since(earlier, area)
    }
}

impl Cells for Arc<Terrain> {
    type Cell = u8;

    fn read(&self, start: IVec2, stride: i32, row: &mut [u8]) {
        (start.x..)
            .step_by(stride as usize)
            .zip(row)
            .for_each(|(x, flags)| *flags = self.flags(IVec2::new(x, start.y)));
    }

    fn changed(&self, earlier: &Self, area: CellRect) -> CellRect {
        if Arc::ptr_eq(self, earlier) {
            return CellRect::default();
        } else if self.cells() != earlier.cells() {
            return area;
        }
        let inside = area.intersection(&self.cells());
        let from = (inside.min.x - self.cells().min.x) as usize;
        let columns = from..from + inside.size().x as usize;
        let same_row = |y: i32| {
            let now = self.row(y);
            let then = earlier.row(y);
            std::ptr::eq(now, then) || now.get(columns.clone()) == then.get(columns.clone())
        };
        let rows = (inside.min.y..inside.max.y).filter(|&y| !same_row(y));
        rows.fold(CellRect::default(), |all, y| all.union(&row_block(y, inside.min.x..inside.max.x)))
    }
}

/// Where a grid is drawn, and how.
#[derive(Clone, Copy)]
pub(super) struct Placing {
    /// The cells to draw.
    pub seen: CellRect,
    pub cell: DVec2,
    pub offset: DVec2,
    pub tint: Colour,
}

struct Page<C> {
    drawn_from: C,
    bitmap: Arc<Bitmap>,
    last_used: u64,
}

/// One grid's pages, by the cells to a pixel and their place.
pub(super) struct Pages<C> {
    pages: HashMap<(i32, IVec2), Page<C>>,
    uses: u64,
}

impl<C> Default for Pages<C> {
    fn default() -> Self {
        Self { pages: HashMap::new(), uses: 0 }
    }
}

impl<C: Cells> Pages<C> {
    /// `colour` is premultiplied.
    pub fn draw(&mut self, scene: &mut Scene, cells: &C, at: Placing, mut colour: impl FnMut(C::Cell) -> [u8; 4]) {
        let stride = ((scene.points(1.0) / at.cell.min_element()).ceil().min(4096.0) as u32).next_power_of_two() as i32;
        let span = IVec2::splat(PAGE * stride);
        self.uses += 1;
        for place in CellRect::spanning(at.seen.min.div_euclid(span), (at.seen.max - 1).div_euclid(span)).cells() {
            let area = CellRect::new(place * span, span);
            let kept = self.pages.get(&(stride, place));
            let stale = kept.map_or(area, |page| cells.changed(&page.drawn_from, area).intersection(&area));
            let blank =
                || Arc::new(Bitmap { size: UVec2::splat(PAGE as u32), pixels: vec![[0; 4]; (PAGE * PAGE) as usize] });
            let mut bitmap = kept.map_or_else(blank, |page| page.bitmap.clone());
            if !stale.is_empty() {
                // A new bitmap, since the painter knows each by its address.
                let mut pixels = bitmap.pixels.clone();
                sample(cells, area.min, stride, stale, &mut pixels, &mut colour);
                bitmap = Arc::new(Bitmap { size: bitmap.size, pixels });
            }
            scene.image(&bitmap, area.pixels(at.cell).moved(at.offset).corners(), bitmap.bounds(), at.tint);
            self.pages.insert((stride, place), Page { drawn_from: cells.clone(), bitmap, last_used: self.uses });
        }
        if self.pages.len() > MOST_PAGES {
            self.pages.retain(|_, page| page.last_used + 2 > self.uses);
        }
    }
}

/// Sets the pixels that show `stale`, in a page whose first cell is `corner`.
fn sample<C: Cells>(
    cells: &C,
    corner: IVec2,
    stride: i32,
    stale: CellRect,
    pixels: &mut [[u8; 4]],
    colour: &mut impl FnMut(C::Cell) -> [u8; 4],
) {
    let [first, end] = [stale.min, stale.max].map(|cell| (cell - corner + stride - 1) / stride);
    let mut row = vec![C::Cell::default(); (end.x - first.x) as usize];
    let mut last = (C::Cell::default(), [0; 4]);
    for y in first.y..end.y {
        cells.read(corner + IVec2::new(first.x, y) * stride, stride, &mut row);
        for (pixel, &cell) in pixels[(y * PAGE + first.x) as usize..].iter_mut().zip(&row) {
            if cell != last.0 {
                last = (cell, if cell == C::Cell::default() { [0; 4] } else { colour(cell) });
            }
            *pixel = last.1;
        }
    }
}
