use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;

use crate::geometry::CellRect;

/// Cells along each side of a chunk.
pub const CHUNK: i32 = 64;
const CHUNK_CELLS: usize = (CHUNK * CHUNK) as usize;

type Chunks<T> = BTreeMap<(i32, i32), Arc<[T]>>;

/// Cells without bounds, where `T::default()` is empty. It is stored in shared chunks, so a clone is free and an edit
/// costs what it touches. A chunk that has not changed keeps its address, which caches can compare.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid<T> {
    /// Keyed by row, then column. No chunk is wholly empty, so equal grids compare equal.
    chunks: Arc<Chunks<T>>,
}

fn locate(cell: IVec2) -> ((i32, i32), usize) {
    let (chunk, within) = (cell.div_euclid(IVec2::splat(CHUNK)), cell.rem_euclid(IVec2::splat(CHUNK)));
    ((chunk.y, chunk.x), (within.y * CHUNK + within.x) as usize)
}

impl<T: Copy + Default + Eq> Grid<T> {
    pub fn get(&self, cell: IVec2) -> T {
        let (key, index) = locate(cell);
        self.chunks.get(&key).map_or_else(T::default, |chunk| chunk[index])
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
        let chunks = Arc::make_mut(&mut self.chunks);
        while !values.is_empty() {
            let (key, index) = locate(start);
            let (here, rest) = values.split_at(values.len().min((CHUNK - start.x.rem_euclid(CHUNK)) as usize));
            if !blank(here) || chunks.contains_key(&key) {
                let chunk = chunks.entry(key).or_insert_with(|| vec![T::default(); CHUNK_CELLS].into());
                let erases = !blank(&chunk[index..index + here.len()]) && blank(here);
                Arc::make_mut(chunk)[index..index + here.len()].copy_from_slice(here);
                if erases && blank(chunk) {
                    chunks.remove(&key);
                }
            }
            (start.x, values) = (start.x + here.len() as i32, rest);
        }
    }

    /// Reads cells rightwards from `start`, which is the fast way to read many.
    pub fn read_row(&self, mut start: IVec2, mut values: &mut [T]) {
        while !values.is_empty() {
            let (key, index) = locate(start);
            let (here, rest) = values.split_at_mut(values.len().min((CHUNK - start.x.rem_euclid(CHUNK)) as usize));
            match self.chunks.get(&key) {
                Some(chunk) => here.copy_from_slice(&chunk[index..index + here.len()]),
                None => here.fill(T::default()),
            }
            (start.x, values) = (start.x + here.len() as i32, rest);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// Whether it is a clone of `other` and neither has changed since.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.chunks, &other.chunks)
    }

    /// Each chunk that holds something: its block of cells, and its values in reading order.
    pub fn chunks(&self) -> impl Iterator<Item = (CellRect, &Arc<[T]>)> {
        self.chunks.iter().map(|(key, chunk)| (Self::block(key), chunk))
    }

    /// The same, for the chunks that reach into `area`.
    pub fn chunks_in(&self, area: CellRect) -> impl Iterator<Item = (CellRect, &Arc<[T]>)> {
        let ((top, left), (bottom, right)) = (locate(area.min).0, locate((area.max - 1).max(area.min)).0);
        let row_of = |entry: Option<(&(i32, i32), _)>| entry.map_or(0, |(key, _)| key.0);
        let rows = top.max(row_of(self.chunks.first_key_value()))..=bottom.min(row_of(self.chunks.last_key_value()));
        let found = rows.flat_map(move |row| self.chunks.range((row, left)..=(row, right)));
        found.map(|(key, chunk)| (Self::block(key), chunk))
    }

    fn block(&(y, x): &(i32, i32)) -> CellRect {
        CellRect::new(IVec2::new(x, y) * CHUNK, IVec2::splat(CHUNK))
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
        for run in self.chunks.values().flat_map(|chunk| chunk.chunk_by(T::eq)).filter(|run| run[0] != T::default()) {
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
