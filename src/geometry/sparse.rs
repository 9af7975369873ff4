use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;

use super::CellRect;

/// Values at some of the cells of a grid without bounds. A clone is free, and changing one copies only a row and the
/// list of rows. No row is empty, so equal contents compare equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sparse<T> {
    rows: Arc<BTreeMap<i32, Arc<BTreeMap<i32, T>>>>,
}

impl<T> Default for Sparse<T> {
    fn default() -> Self {
        Self { rows: Arc::default() }
    }
}

impl<T> Sparse<T> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn get(&self, cell: IVec2) -> Option<&T> {
        self.rows.get(&cell.y)?.get(&cell.x)
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &T)> {
        self.rows.iter().flat_map(|(&y, row)| row.iter().map(move |(&x, value)| (IVec2::new(x, y), value)))
    }

    /// In reading order. It costs what it finds, however large `area` is.
    #[inline]
    pub fn within(&self, area: CellRect) -> impl Iterator<Item = (IVec2, &T)> {
        let min = area.min;
        let max = area.max.max(area.min);
        let rows = self.rows.range(min.y..max.y);
        rows.flat_map(move |(&y, row)| row.range(min.x..max.x).map(move |(&x, value)| (IVec2::new(x, y), value)))
    }

    /// The smallest block that holds every value.
    pub fn bounds(&self) -> CellRect {
        let ends = self.rows.iter().filter_map(|(&y, row)| {
            Some(CellRect::spanning(IVec2::new(*row.keys().next()?, y), IVec2::new(*row.keys().next_back()?, y)))
        });
        ends.fold(CellRect::default(), |all, row| all.union(&row))
    }

    /// A block around the cells of `area` at which the two do not hold values that are `alike`. Rows that they share
    /// are not read.
    pub fn difference_within(&self, other: &Self, area: CellRect, alike: impl Fn(&T, &T) -> bool) -> CellRect {
        if Arc::ptr_eq(&self.rows, &other.rows) {
            return CellRect::default();
        }
        let min = area.min;
        let max = area.max.max(area.min);
        let mut differing = CellRect::default();
        for (ours, theirs) in [(self, other), (other, self)] {
            for (&y, row) in ours.rows.range(min.y..max.y) {
                let their_row = theirs.rows.get(&y);
                if their_row.is_some_and(|their_row| Arc::ptr_eq(row, their_row)) {
                    continue;
                }
                for (&x, value) in row.range(min.x..max.x) {
                    if !their_row.and_then(|row| row.get(&x)).is_some_and(|their_value| alike(value, their_value)) {
                        differing = differing.union(&CellRect::new(IVec2::new(x, y), IVec2::ONE));
                    }
                }
            }
        }
        differing
    }
}

impl<T: Clone> Sparse<T> {
    /// The value at a cell, which `make` supplies if there is none.
    pub fn entry(&mut self, cell: IVec2, make: impl FnOnce() -> T) -> &mut T {
        Arc::make_mut(Arc::make_mut(&mut self.rows).entry(cell.y).or_default()).entry(cell.x).or_insert_with(make)
    }

    pub fn remove(&mut self, cell: IVec2) {
        let rows = Arc::make_mut(&mut self.rows);
        let Some(row) = rows.get_mut(&cell.y).map(Arc::make_mut) else { return };
        row.remove(&cell.x);
        if row.is_empty() {
            rows.remove(&cell.y);
        }
    }
}
