use std::sync::{Arc, OnceLock};

use super::merge::{Run, runs_of};
use crate::geometry::CellRect;

/// Rows that are shared as one. Changing a clone copies one band and the list of bands, not every row.
const BAND: usize = 64;

#[derive(Clone, Debug)]
struct Row {
    flags: Arc<[u8]>,
    /// Worked out when `merged` first asks, so that painting never pays for it.
    runs: Arc<OnceLock<Vec<Run>>>,
}

/// A terrain's whole cells, a byte of flags each. A row outside them is empty.
#[derive(Clone, Debug)]
pub(super) struct Rows {
    cells: CellRect,
    bands: Arc<[Arc<[Row]>]>,
}

impl Rows {
    pub fn new(cells: CellRect) -> Self {
        let size = cells.size().as_usizevec2();
        let blank = vec![Row { flags: vec![0; size.x].into(), runs: Arc::default() }; size.y];
        Self { cells, bands: blank.chunks(BAND).map(Arc::from).collect() }
    }

    #[inline]
    fn get(&self, y: i32) -> Option<&Row> {
        let index = y.wrapping_sub(self.cells.min.y) as usize;
        self.bands.get(index / BAND)?.get(index % BAND)
    }

    #[inline]
    pub fn flags(&self, y: i32) -> &[u8] {
        self.get(y).map_or(&[], |row| &row.flags)
    }

    pub fn runs(&self, y: i32) -> &[Run] {
        self.get(y).map_or(&[], |row| row.runs.get_or_init(|| runs_of(&row.flags, self.cells.min.x)))
    }

    pub fn flags_mut(&mut self, y: i32) -> &mut [u8] {
        if self.get(y).is_none() {
            return &mut [];
        }
        let index = (y - self.cells.min.y) as usize;
        let row = &mut Arc::make_mut(&mut Arc::make_mut(&mut self.bands)[index / BAND])[index % BAND];
        if Arc::get_mut(&mut row.runs).is_none_or(|runs| runs.get().is_some()) {
            row.runs = Arc::default();
        }
        Arc::make_mut(&mut row.flags)
    }
}
