//! A trace that a game logged, as CSV or JSON Lines.

use std::io::Read;
use std::path::Path;

use glam::DVec2;
use serde_json::{Map, Value};

use super::{FormatError, Result, extension, read_text};
use crate::diagnose::Row;
use crate::limits::{self, OutOfRange, within};

const SEPARATORS: [u8; 5] = *b",;\t| ";

/// Bytes at the start of a file in which its header is looked for.
const HEAD: usize = 8192;

/// The names of each column, in lower case and without punctuation or units.
const COLUMNS: [&[&str]; 5] = [
    &["x", "posx", "positionx"],
    &["y", "posy", "positiony"],
    &["vx", "velx", "velocityx"],
    &["vy", "vely", "velocityy"],
    &["t", "time"],
];

/// Whether a file is a trace, as against a level in CSV or JSON. It reads only the start.
pub fn is_trace(path: &Path) -> bool {
    let mut head = Vec::new();
    if !path.is_file()
        || std::fs::File::open(path).and_then(|file| file.take(HEAD as u64).read_to_end(&mut head)).is_err()
    {
        return false;
    }
    let head = encoding_rs::UTF_8.decode(&head).0;
    matches!(extension(path).as_str(), "jsonl" | "ndjson") || matches!(layout(&head), Some((_, Layout::Csv(_))))
}

pub fn read_trace(path: &Path) -> Result<Vec<Row>> {
    trace_from_str(&read_text(path)?, path)
}

/// `path` is only for messages.
pub fn trace_from_str(text: &str, path: &Path) -> Result<Vec<Row>> {
    // A log can be hundreds of megabytes, so it is copied only if it must be.
    let text = if text.contains('\r') { &text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
    let rows = match layout(&text[..text.floor_char_boundary(HEAD)]) {
        Some((title_lines, Layout::Csv(separator))) => csv_rows(text, title_lines, separator),
        Some((title_lines, Layout::JsonLines)) => json_rows(text, title_lines),
        None => {
            let cause =
                r#"no line names the columns; a trace begins with a header such as x,y or with {"x": 0, "y": 0}"#;
            return Err(FormatError::new(path, cause));
        }
    };
    rows.map_err(|(line, column, cause)| FormatError::at(path, line, column, cause))
}

/// Rows, or the line and column of what is wrong with them, from 1.
type Rows = std::result::Result<Vec<Row>, (usize, usize, BadRow)>;

#[derive(Debug, thiserror::Error)]
enum BadRow {
    #[error("two columns mean {0:?}; rename or remove one")]
    ColumnTwice(String),
    #[error("{found} values under {named} names; with decimal commas, separate columns by semicolons")]
    TooLong { found: usize, named: usize },
    #[error("each line must be one whole JSON object")]
    NotAnObject,
    #[error("{name} {why}")]
    Cell { name: &'static str, why: BadCell },
    #[error(transparent)]
    Value(OutOfRange),
}

/// Each reads on from the column's name.
#[derive(Debug, thiserror::Error)]
enum BadCell {
    #[error("is missing")]
    Missing,
    #[error("is {0:?}, but earlier numbers have the other decimal mark; save it without thousands separators")]
    OtherMark(String),
    #[error("is {0}, which is not a number")]
    NotANumber(Value),
}

enum Layout {
    Csv(u8),
    JsonLines,
}

/// With the number of lines that come before it, such as a title.
fn layout(head: &str) -> Option<(usize, Layout)> {
    head.lines().enumerate().find_map(|(index, line)| {
        let is_header = |&separator: &u8| {
            records(line, separator).flatten().any(|names| matches!(places(&names), [Some(_), Some(_), ..]))
        };
        let json = line.trim_start().starts_with('{').then_some(Layout::JsonLines);
        Some((index, json.or_else(|| SEPARATORS.into_iter().find(is_header).map(Layout::Csv))?))
    })
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<csv::StringRecord>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    reader.from_reader(text.as_bytes()).into_records()
}

/// Which of [`COLUMNS`] a name is.
fn column_of(name: &str) -> Option<usize> {
    let letters = name.split(['(', '[']).next()?.chars().filter(|letter| letter.is_alphanumeric());
    let name = letters.collect::<String>().to_lowercase();
    COLUMNS.iter().position(|names| names.contains(&name.as_str()))
}

/// Where each of [`COLUMNS`] is in a header.
fn places(header: &csv::StringRecord) -> [Option<usize>; 5] {
    std::array::from_fn(|column| header.iter().position(|name| column_of(name) == Some(column)))
}

fn csv_rows(text: &str, title_lines: usize, separator: u8) -> Rows {
    let table = &text[text.split_inclusive('\n').take(title_lines).map(str::len).sum()..];
    let mut records = records(table, separator).flatten();
    let header = records.next().unwrap_or_default();
    let places = places(&header);
    let twice = |&(place, name): &(usize, &str)| {
        column_of(name).is_some_and(|column| column < 4 && places[column] != Some(place))
    };
    if let Some((place, name)) = header.iter().enumerate().find(twice) {
        return Err((title_lines + 1, place + 1, BadRow::ColumnTwice(name.into())));
    }
    let mut rows = Vec::new();
    let mut decimal_mark = None;
    for record in records {
        // A spreadsheet's #N/A is no comment, and skipping its row would renumber the rest.
        let is_comment = record[0].starts_with("# ") || (record[0].starts_with('#') && record.len() == 1);
        if record.iter().all(str::is_empty) || record == header || is_comment {
            continue;
        }
        let start = record.position().map_or(0, csv::Position::byte) as usize;
        let line = || {
            let blank = table[start..].len() - table[start..].trim_start_matches('\n').len();
            title_lines + table[..start + blank].matches('\n').count() + 1
        };
        if record.iter().skip(header.len()).any(|field| !field.is_empty()) {
            return Err((line(), header.len() + 1, BadRow::TooLong { found: record.len(), named: header.len() }));
        }
        let mut read = |column: usize| {
            let text = places[column].and_then(|place| record.get(place)).unwrap_or_default();
            // Times are only a cross-check, and may be dates.
            if column == 4 { Ok(number(text, &mut None).ok().flatten()) } else { number(text, &mut decimal_mark) }
        };
        let values = std::array::from_fn(&mut read);
        rows.push(row(values).map_err(|(column, cause)| (line(), places[column].map_or(1, |place| place + 1), cause))?);
    }
    Ok(rows)
}

/// `None` for an empty cell. A file must keep to one decimal mark, or 1,234 could be either of two numbers.
fn number(text: &str, decimal_mark: &mut Option<char>) -> std::result::Result<Option<f64>, BadCell> {
    let mark = text.chars().rfind(|letter| matches!(letter, '.' | ','));
    if mark.is_some_and(|mark| *decimal_mark.get_or_insert(mark) != mark) {
        return Err(BadCell::OtherMark(text.into()));
    }
    let grouping = if mark == Some(',') { '.' } else { ',' };
    let plain = text.replace([grouping, ' ', '\u{a0}', '\u{202f}', '\''], "").replace(',', ".").replace('−', "-");
    (!text.is_empty()).then(|| plain.parse().map_err(|_| BadCell::NotANumber(text.into()))).transpose()
}

fn json_rows(text: &str, title_lines: usize) -> Rows {
    let mut rows = Vec::new();
    for (line, text) in (1..).zip(text.lines()).skip(title_lines).filter(|(_, text)| !text.trim().is_empty()) {
        let fields: Map<String, Value> =
            serde_json::from_str(text).map_err(|error| (line, error.column().max(1), BadRow::NotAnObject))?;
        let read = |column: usize| match fields.iter().find(|(name, _)| column_of(name) == Some(column)) {
            Some((_, Value::Number(value))) => Ok(value.as_f64()),
            Some((_, Value::String(text))) if let Ok(value) = text.trim().parse() => Ok(Some(value)),
            Some((_, other)) if column < 4 && !other.is_null() => Err(BadCell::NotANumber(other.clone())),
            _ => Ok(None),
        };
        rows.push(row(std::array::from_fn(read)).map_err(|(_, cause)| (line, 1, cause))?);
    }
    Ok(rows)
}

/// From the values of [`COLUMNS`]. An error gives the column.
fn row(values: [std::result::Result<Option<f64>, BadCell>; 5]) -> std::result::Result<Row, (usize, BadRow)> {
    let mut numbers = [None; 5];
    for (column, value) in values.into_iter().enumerate() {
        let name = COLUMNS[column][0];
        numbers[column] = match value.map_err(|why| (column, BadRow::Cell { name, why }))? {
            None if column < 2 => return Err((column, BadRow::Cell { name, why: BadCell::Missing })),
            Some(value) if column < 4 => within(name, value, limits::COORDINATE)
                .map(|()| Some(value))
                .map_err(|why| (column, BadRow::Value(why)))?,
            value => value.filter(|value| value.is_finite()),
        };
    }
    let pair = |first: usize| Some(DVec2::new(numbers[first]?, numbers[first + 1]?));
    Ok(Row { time: numbers[4], position: pair(0).unwrap_or_default(), velocity: pair(2) })
}
