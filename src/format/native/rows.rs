//! A grid as one string per row, each under the cell that it starts at. That makes every line different from its
//! neighbours, so a merge cannot slide an edit to another row.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Write};
use std::marker::PhantomData;

use glam::{I64Vec2, IVec2};
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::format::limits::{CellBudget, PastLimit};
use crate::geometry::CellRect;
use crate::level::edit::row_block;
use crate::level::{Block, Grid, NotATile, Tile};
use crate::progress;

#[derive(Debug, thiserror::Error)]
pub(super) enum BadCell {
    #[error("{symbol:?} is not one of {}", Block::all().map(Block::symbol).collect::<String>(), symbol = .0)]
    Symbol(char),
    #[error(transparent)]
    Tile(#[from] NotATile),
    #[error("{0:?} is not a whole number")]
    Number(String),
}

/// What a grid can hold, and how a row of it is spelled.
pub(super) trait Cell: Copy + Default + Eq {
    /// `row` is followed by `blanks` empty cells.
    fn write_row(row: &[Self], blanks: usize) -> String;
    fn read_row(text: &str) -> Result<Vec<Self>, BadCell>;
}

impl Cell for Block {
    fn write_row(row: &[Self], blanks: usize) -> String {
        row.iter().chain(std::iter::repeat_n(&Self::Empty, blanks)).map(|block| block.symbol()).collect()
    }

    fn read_row(text: &str) -> Result<Vec<Self>, BadCell> {
        text.chars().map(|symbol| Block::from_symbol(symbol).ok_or(BadCell::Symbol(symbol))).collect()
    }
}

/// Words between spaces, without the empty cells at the end.
fn write_words<T: Cell + fmt::Display>(row: &[T]) -> String {
    let used = row.iter().rposition(|cell| *cell != T::default()).map_or(0, |last| last + 1);
    let mut text = String::new();
    let mut word = String::new();
    for run in row[..used].chunk_by(T::eq) {
        word.clear();
        // Writing to a string cannot fail.
        _ = if run[0] == T::default() { write!(word, ". ") } else { write!(word, "{} ", run[0]) };
        run.iter().for_each(|_| text.push_str(&word));
    }
    text.pop();
    text
}

impl Cell for Tile {
    fn write_row(row: &[Self], _: usize) -> String {
        write_words(row)
    }

    fn read_row(text: &str) -> Result<Vec<Self>, BadCell> {
        text.split_ascii_whitespace().map(|word| Ok(word.parse()?)).collect()
    }
}

impl Cell for u32 {
    fn write_row(row: &[Self], _: usize) -> String {
        write_words(row)
    }

    fn read_row(text: &str) -> Result<Vec<Self>, BadCell> {
        let number = |word: &str| word.parse().map_err(|_| BadCell::Number(word.into()));
        text.split_ascii_whitespace().map(|word| if word == "." { Ok(0) } else { number(word) }).collect()
    }
}

/// Each row's start, its cells, and how many empty ones follow those. Most rows of most layers are only the last.
pub(super) struct Rows<T>(Vec<(IVec2, Vec<T>, usize)>);

impl<T: Cell> Rows<T> {
    /// Every row of `area`, and any other that holds something. A row reaches outside only as far as it must.
    pub fn of(grid: &Grid<T>, area: CellRect) -> Self {
        let mut spans: BTreeMap<_, _> = (area.min.y..area.max.y).map(|y| (y, area.min.x..area.max.x)).collect();
        for (block, _) in grid.chunks().filter(|(block, _)| block.intersection(&area) != *block) {
            for (cell, _) in grid.iter_in(block).filter(|(cell, _)| !area.contains(*cell)) {
                let span = spans.entry(cell.y).or_insert(area.min.x..area.max.x);
                *span = span.start.min(cell.x)..span.end.max(cell.x + 1);
            }
        }
        let row = |(y, span): (i32, std::ops::Range<i32>)| {
            let start = IVec2::new(span.start, y);
            let end = grid
                .chunks_in(row_block(y, span.clone()))
                .last()
                .map_or(span.start, |(block, _)| block.max.x.min(span.end));
            let mut cells = vec![T::default(); (end - span.start) as usize];
            grid.read_row(start, &mut cells);
            (start, cells, (span.end - end) as usize)
        };
        Self(spans.into_iter().map(row).collect())
    }

    pub fn into_grid(self, budget: &mut CellBudget) -> Result<Grid<T>, PastLimit> {
        let mut grid = Grid::default();
        budget.start_layer();
        for (start, cells, _) in self.0 {
            budget.claim(start.as_i64vec2(), I64Vec2::new(cells.len() as i64, 1))?;
            grid.set_row(start, &cells);
        }
        Ok(grid)
    }
}

impl<T: Cell> Serialize for Rows<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        progress::begin("writing cells", self.0.len());
        let rows = self.0.iter().inspect(|_| progress::advance(1));
        serializer.collect_map(rows.map(|(start, cells, blanks)| ((start.x, start.y), T::write_row(cells, *blanks))))
    }
}

/// Read on its own, so that an error is placed on its line.
struct Row<T>(Vec<T>);

impl<'de, T: Cell> Deserialize<'de> for Row<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        progress::advance(text.len());
        T::read_row(&text).map(Self).map_err(D::Error::custom)
    }
}

struct RowsVisitor<T>(PhantomData<T>);

impl<'de, T: Cell> Visitor<'de> for RowsVisitor<T> {
    type Value = Rows<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("rows such as { (0, 5): \"..##\" }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Rows<T>, A::Error> {
        let mut rows = Vec::new();
        let mut seen = HashSet::new();
        while let Some((x, y)) = map.next_key()? {
            if !seen.insert(y) {
                return Err(A::Error::custom(format!("row {y} is there twice")));
            }
            rows.push((IVec2::new(x, y), map.next_value::<Row<T>>()?.0, 0));
        }
        Ok(Rows(rows))
    }
}

impl<'de, T: Cell> Deserialize<'de> for Rows<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RowsVisitor(PhantomData))
    }
}
