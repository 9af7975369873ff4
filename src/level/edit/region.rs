use std::collections::BTreeMap;
use std::ops::Range;

use glam::IVec2;

use crate::geometry::CellRect;

/// Any set of cells: a selection, or what a tool is about to paint. It costs its outline, not its area.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    /// No row is empty, and its spans are in order with gaps between them.
    rows: BTreeMap<i32, Vec<Range<i32>>>,
}

impl FromIterator<(i32, Range<i32>)> for Region {
    fn from_iter<I: IntoIterator<Item = (i32, Range<i32>)>>(spans: I) -> Self {
        let mut region = Self::default();
        spans.into_iter().for_each(|(y, span)| region.insert(y, span));
        region
    }
}

impl Region {
    pub fn rect(area: CellRect) -> Self {
        (area.min.y..area.max.y).map(|y| (y, area.min.x..area.max.x)).collect()
    }

    /// The ellipse that touches all four sides of `area`.
    pub fn ellipse(area: CellRect) -> Self {
        let radius = area.size().as_dvec2() / 2.0;
        let span = |y: i32| {
            let height = (f64::from(y - area.min.y) + 0.5 - radius.y) / radius.y;
            let inset = (radius.x * (1.0 - (1.0 - height * height).sqrt())).round() as i32;
            let is_middle = (2 * (y - area.min.y) + 1 - area.size().y).abs() <= 1;
            let inset = if is_middle { 0 } else { inset.min((area.size().x - 1) / 2) };
            (y, area.min.x + inset..area.max.x - inset)
        };
        (area.min.y..area.max.y).map(span).collect()
    }

    /// The cells of a straight line, in order and with both ends.
    pub fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
        let steps = (to - from).abs().max_element();
        (0..=steps).map(move |step| {
            from + ((to - from).as_dvec2() * f64::from(step) / f64::from(steps.max(1))).round().as_ivec2()
        })
    }

    pub fn insert(&mut self, y: i32, span: Range<i32>) {
        if span.is_empty() {
            return;
        }
        let row = self.rows.entry(y).or_default();
        let joined = row.partition_point(|old| old.end < span.start)..row.partition_point(|old| old.start <= span.end);
        let whole = row[joined.clone()].iter().fold(span, |all, old| all.start.min(old.start)..all.end.max(old.end));
        row.splice(joined, [whole]);
    }

    pub fn add(&mut self, other: &Self) {
        other.spans().for_each(|(y, span)| self.insert(y, span));
    }

    pub fn subtract(&mut self, other: &Self) {
        for (y, gone) in other.spans() {
            let Some(row) = self.rows.get_mut(&y) else { continue };
            let cut = overlapping(row, &gone);
            if cut.is_empty() {
                continue;
            }
            let ends = [row[cut.start].start..gone.start, gone.end..row[cut.end - 1].end];
            row.splice(cut, ends.into_iter().filter(|end| !end.is_empty()));
            if row.is_empty() {
                self.rows.remove(&y);
            }
        }
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.spans().flat_map(|(y, span)| other.spans_in(row_block(y, span))).collect()
    }

    pub fn moved(&self, by: IVec2) -> Self {
        self.spans().map(|(y, span)| (y + by.y, span.start + by.x..span.end + by.x)).collect()
    }

    /// With the eight neighbours of every cell.
    pub fn grown(&self) -> Self {
        self.spans().flat_map(|(y, span)| (y - 1..=y + 1).map(move |y| (y, span.start - 1..span.end + 1))).collect()
    }

    /// The cells on either side of its outline.
    pub fn rim(&self) -> Self {
        let mut outside = self.grown();
        outside.subtract(self);
        let mut rim = outside.grown().intersection(self);
        rim.add(&outside);
        rim
    }

    /// The part that can be reached from `start` without crossing a corner.
    pub(super) fn flood(start: IVec2, mut spans_of_row: impl FnMut(i32) -> Vec<Range<i32>>) -> Self {
        let mut unvisited = BTreeMap::new();
        let mut found = Self::default();
        let mut waiting = vec![(start.y, start.x..start.x + 1)];
        while let Some((y, probe)) = waiting.pop() {
            let row = unvisited.entry(y).or_insert_with(|| spans_of_row(y));
            for span in row.drain(overlapping(row, &probe)) {
                waiting.extend([(y - 1, span.clone()), (y + 1, span.clone())]);
                found.insert(y, span);
            }
        }
        found
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        self.rows.get(&cell.y).is_some_and(|row| !overlapping(row, &(cell.x..cell.x + 1)).is_empty())
    }

    pub fn bounds(&self) -> CellRect {
        let extents = self.rows.iter().filter_map(|(&y, row)| Some(row_block(y, row.first()?.start..row.last()?.end)));
        extents.fold(CellRect::default(), |all, row| all.union(&row))
    }

    /// Each unbroken stretch of a row, in reading order.
    pub fn spans(&self) -> impl Iterator<Item = (i32, Range<i32>)> + '_ {
        self.rows.iter().flat_map(|(&y, row)| row.iter().map(move |span| (y, span.clone())))
    }

    pub fn cells_in(&self, area: CellRect) -> impl Iterator<Item = IVec2> + '_ {
        self.spans_in(area).flat_map(|(y, span)| row_block(y, span).cells())
    }

    /// Its spans, cut to `area`.
    pub fn spans_in(&self, area: CellRect) -> impl Iterator<Item = (i32, Range<i32>)> + '_ {
        self.rows.range(area.min.y..area.max.y.max(area.min.y)).flat_map(move |(&y, row)| {
            let inside = row.get(overlapping(row, &(area.min.x..area.max.x))).unwrap_or_default();
            let cut = inside.iter().map(move |span| span.start.max(area.min.x)..span.end.min(area.max.x));
            cut.filter(|span| !span.is_empty()).map(move |span| (y, span))
        })
    }
}

/// One stretch of a row as a block of cells.
pub fn row_block(y: i32, span: Range<i32>) -> CellRect {
    CellRect { min: IVec2::new(span.start, y), max: IVec2::new(span.end, y + 1) }
}

/// The indices of the spans that share a cell with `span`.
fn overlapping(row: &[Range<i32>], span: &Range<i32>) -> Range<usize> {
    row.partition_point(|old| old.end <= span.start)..row.partition_point(|old| old.start < span.end)
}
