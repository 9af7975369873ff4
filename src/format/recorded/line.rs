//! One line of a log, whatever its format: its columns, and what can be wrong with it.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::DVec2;
use serde_json::Value;

use crate::diagnose::Row;
use crate::limits::{self, OutOfRange, within};

/// The names of each column, in lower case and without punctuation or units.
const COLUMNS: [&[&str]; 5] = [
    &["x", "posx", "positionx"],
    &["y", "posy", "positiony"],
    &["vx", "velx", "velocityx"],
    &["vy", "vely", "velocityy"],
    &["t", "time"],
];

/// The place of the time among the columns. It is only a cross-check, and may be a date.
pub(super) const TIME: usize = 4;

/// Which column a name is.
pub(super) fn column_of(name: &str) -> Option<usize> {
    let letters = name.split(['(', '[']).next()?.chars().filter(|letter| letter.is_alphanumeric());
    let name = letters.collect::<String>().to_lowercase();
    COLUMNS.iter().position(|names| names.contains(&name.as_str()))
}

pub(super) struct Line {
    /// From 1.
    pub number: usize,
    pub content: Content,
}

pub(super) enum Content {
    /// It looks like a row, though it may be about something else.
    Position {
        source: Source,
        row: Result<Row, Box<BadLine>>,
    },
    Chatter,
    CutOff,
}

/// What tells the lines of one print statement from another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Source {
    /// A hash of the letters before the row, since its digits and padding change. `None` with no prefix.
    pub prefix: Option<u64>,
    /// A hash of the names that it gives.
    pub names: u64,
}

impl Source {
    pub fn new<'a>(prefix: &str, names: impl Iterator<Item = &'a str>) -> Self {
        let letters = prefix.chars().filter(|letter| letter.is_alphabetic());
        Self { prefix: (!prefix.trim().is_empty()).then(|| hash(letters)), names: hash(names) }
    }
}

fn hash(items: impl Iterator<Item: Hash>) -> u64 {
    let mut hasher = DefaultHasher::new();
    items.for_each(|item| item.hash(&mut hasher));
    hasher.finish()
}

/// The line and the column count from 1.
#[derive(Debug)]
pub(super) struct BadLine {
    pub line: usize,
    pub column: usize,
    pub why: BadRow,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum BadRow {
    #[error("two columns mean {0:?}; rename or remove one")]
    ColumnTwice(String),
    #[error("{found} values under {named} names; with decimal commas, separate columns by semicolons")]
    TooLong { found: usize, named: usize },
    #[error("a quotation mark opens here and does not close on this line")]
    OpenQuote,
    #[error("a row must be one whole JSON object")]
    NotAnObject,
    #[error("it has two positions; log each step on a line of its own")]
    TwoRows,
    #[error("this position has another prefix than line {usual}'s, and so have many; keep only one body's lines")]
    OtherSource { usual: usize },
    #[error("{name} {why}")]
    Cell { name: &'static str, why: BadCell },
    #[error(transparent)]
    Value(OutOfRange),
}

/// Each reads on from the column's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum BadCell {
    #[error("is missing")]
    Missing,
    #[error("is {0:?}, but earlier numbers have the other decimal mark; save it without thousands separators")]
    OtherMark(String),
    #[error("is {0}, which is not a number")]
    NotANumber(Value),
}

/// From the value of each column. An error gives the column.
pub(super) fn row(values: [Result<Option<f64>, BadCell>; 5]) -> Result<Row, (usize, BadRow)> {
    let mut numbers = [None; 5];
    for (column, value) in values.into_iter().enumerate() {
        let name = COLUMNS[column][0];
        numbers[column] = match value.map_err(|why| (column, BadRow::Cell { name, why }))? {
            None if column < 2 => return Err((column, BadRow::Cell { name, why: BadCell::Missing })),
            Some(value) if column < TIME => within(name, value, limits::COORDINATE)
                .map(|()| Some(value))
                .map_err(|why| (column, BadRow::Value(why)))?,
            value => value.filter(|value| value.is_finite()),
        };
    }
    let pair = |first: usize| Some(DVec2::new(numbers[first]?, numbers[first + 1]?));
    Ok(Row { time: numbers[TIME], position: pair(0).unwrap_or_default(), velocity: pair(2) })
}
