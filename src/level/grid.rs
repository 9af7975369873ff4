use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;

use crate::geometry::{CellRect, Sparse};

/// Cells along each side of a chunk.
pub const CHUNK: i32 = 64;
const CHUNK_CELLS: usize = (CHUNK * CHUNK) as usize;

/// Cells without bounds, where `T::default()` is empty. It is stored in shared chunks, so a clone is free and an edit
/// costs what it touches. A chunk that has not changed keeps its address, which caches can compare.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid<T> {
    /// No chunk is wholly empty, so equal grids compare equal.
    chunks: Sparse<Arc<[T]>>,
}

/// A cell's chunk, and its place in that.
fn locate(cell: IVec2) -> (IVec2, usize) {
    let within = cell.rem_euclid(IVec2::splat(CHUNK));
    (cell.div_euclid(IVec2::splat(CHUNK)), (within.y * CHUNK + within.x) as usize)
}

fn chunks_over(area: CellRect) -> CellRect {
    if area.is_empty() { CellRect::default() } else { CellRect::spanning(locate(area.min).0, locate(area.max - 1).0) }
}

fn cells_of(chunks: CellRect) -> CellRect {
    CellRect { min: chunks.min * CHUNK, max: chunks.max * CHUNK }
}

impl<T: Copy + Default + Eq> Grid<T> {
    pub fn get(&self, cell: IVec2) -> T {
        let (key, index) = locate(cell);
        self.chunks.get(key).map_or_else(T::default, |chunk| chunk[index])
    }

    /// Returns what was there.
    pub fn set(&mut self, cell: IVec2, value: T) -> T {
        let old = self.get(cell);
        if old != value {
            self.set_row(cell, &[value]);
        }
        old
    }

    /// Writes cells rightwards from `start`, which is the fast way to fill many.
    pub fn set_row(&mut self, mut start: IVec2, mut values: &[T]) {
        let blank = |cells: &[T]| cells.iter().all(|value| *value == T::default());

        while !values.is_empty() {
            let (key, index) = locate(start);
            let (here, rest) = values.split_at(values.len().min((CHUNK - start.x.rem_euclid(CHUNK)) as usize));
            if !blank(here) || self.chunks.get(key).is_some() {
                let chunk = self.chunks.entry(key, || vec![T::default(); CHUNK_CELLS].into());
                let erases = !blank(&chunk[index..index + here.len()]) && blank(here);
                Arc::make_mut(chunk)[index..index + here.len()].copy_from_slice(here);
                if erases && blank(chunk) {
                    self.chunks.remove(key);
                }
            }
            start.x += here.len() as i32;
            values = rest;
        }
    }

    /// Reads cells rightwards from `start`, which is the fast way to read many.
    pub fn read_row(&self, mut start: IVec2, mut values: &mut [T]) {
        while !values.is_empty() {
            let (key, index) = locate(start);
            let (here, rest) = values.split_at_mut(values.len().min((CHUNK - start.x.rem_euclid(CHUNK)) as usize));
            match self.chunks.get(key) {
                Some(chunk) => here.copy_from_slice(&chunk[index..index + here.len()]),
                None => here.fill(T::default()),
            }
            start.x += here.len() as i32;
            values = rest;
        }
    }

    /// Reads every `stride`th cell rightwards from `start`, at a cost that follows what it reads.
    pub fn sample_row(&self, start: IVec2, stride: i32, values: &mut [T]) {
        values.fill(T::default());
        for (block, chunk) in self.chunks_in(CellRect::new(start, IVec2::new(stride * values.len() as i32, 1))) {
            let first = ((block.min.x - start.x).max(0) + stride - 1) / stride;
            let columns = (start.x + first * stride..block.max.x).step_by(stride as usize);
            for (x, value) in columns.zip(values.iter_mut().skip(first as usize)) {
                *value = chunk[locate(IVec2::new(x, start.y)).1];
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// A block around the chunks in `area` that have been written since `earlier` was cloned from it.
    pub fn written_since(&self, earlier: &Self, area: CellRect) -> CellRect {
        cells_of(self.chunks.difference_within(&earlier.chunks, chunks_over(area), Arc::ptr_eq))
    }

    /// The cells that hold something else in `other`, in reading order. Chunks that the two share cost nothing.
    pub fn differences(&self, other: &Self) -> Vec<IVec2> {
        let written = self.written_since(other, self.extent().union(&other.extent()));
        let only_theirs = other.chunks.within(chunks_over(written)).filter(|(key, _)| self.chunks.get(*key).is_none());
        let mut cells = Vec::new();
        for (key, _) in self.chunks.within(chunks_over(written)).chain(only_theirs) {
            let pair = [self, other].map(|grid| grid.chunks.get(key));
            if pair[0] != pair[1] {
                let differs = |index| pair.map(|chunk| chunk.map_or_else(T::default, |it: &Arc<[T]>| it[index]));
                let all = Self::block(key).cells().enumerate();
                cells
                    .extend(all.filter(|&(index, _)| matches!(differs(index), [a, b] if a != b)).map(|(_, cell)| cell));
            }
        }
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells
    }

    /// Whole chunks around everything that it holds, which is much quicker to find than [`Self::bounds`].
    pub fn extent(&self) -> CellRect {
        cells_of(self.chunks.bounds())
    }

    /// Each chunk that holds something: its block of cells, and its values in reading order.
    pub fn chunks(&self) -> impl Iterator<Item = (CellRect, &Arc<[T]>)> {
        self.chunks.iter().map(|(key, chunk)| (Self::block(key), chunk))
    }

    /// The same, for the chunks that reach into `area`.
    pub fn chunks_in(&self, area: CellRect) -> impl Iterator<Item = (CellRect, &Arc<[T]>)> {
        self.chunks.within(chunks_over(area)).map(|(key, chunk)| (Self::block(key), chunk))
    }

    fn block(chunk: IVec2) -> CellRect {
        cells_of(CellRect::spanning(chunk, chunk))
    }

    /// The cells that are not empty, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, T)> + '_ {
        let cells = self.chunks().flat_map(|(block, chunk)| block.cells().zip(chunk.iter().copied()));
        cells.filter(|(_, value)| *value != T::default())
    }

    /// The cells of `area` that are not empty, chunk by chunk.
    pub fn iter_in(&self, area: CellRect) -> impl Iterator<Item = (IVec2, T)> + '_ {
        let cells = self.chunks_in(area).flat_map(move |(block, chunk)| {
            block.intersection(&area).cells().map(move |cell| (cell, chunk[locate(cell).1]))
        });
        cells.filter(|(_, value)| *value != T::default())
    }

    /// How many cells hold each value, except the empty one.
    pub fn census(&self) -> BTreeMap<T, u64>
    where
        T: Ord,
    {
        let mut counts = BTreeMap::new();
        for run in self.chunks().flat_map(|(_, chunk)| chunk.chunk_by(T::eq)).filter(|run| run[0] != T::default()) {
            *counts.entry(run[0]).or_default() += run.len() as u64;
        }
        counts
    }

    /// The smallest block that holds every cell that is not empty.
    pub fn bounds(&self) -> CellRect {
        self.chunks().fold(CellRect::default(), |bounds, (block, _)| {
            if bounds.intersection(&block) == block {
                return bounds;
            }
            self.iter_in(block).fold(bounds, |bounds, (cell, _)| bounds.union(&CellRect::spanning(cell, cell)))
        })
    }
}
