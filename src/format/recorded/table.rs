//! Rows as a table under a header.

use csv::StringRecord;

use super::line::{BadCell, BadLine, BadRow, Content, Line, Source, TIME, column_of, row};
use crate::diagnose::Row;

pub(super) const SEPARATORS: [u8; 5] = *b",;\t| ";

/// Where each column is in a header.
type Places = [Option<usize>; 5];

fn places(names: &[&str]) -> Places {
    std::array::from_fn(|column| names.iter().position(|name| column_of(name) == Some(column)))
}

fn known(names: &[&str]) -> usize {
    let places = places(names);
    if matches!(places, [Some(_), Some(_), ..]) { places.iter().flatten().count() } else { 0 }
}

fn split(line: &str, separator: u8) -> Vec<&str> {
    line.split(char::from(separator)).map(str::trim).collect()
}

pub(super) fn is_plain_header(line: &str) -> bool {
    SEPARATORS.into_iter().any(|separator| known(&split(line, separator)) > 0)
}

/// What parts the names in a line, if it is a header.
pub(super) fn separator(line: &str) -> Option<u8> {
    let has_both = line.contains(['x', 'X']) && line.contains(['y', 'Y']);
    SEPARATORS.into_iter().find(|&separator| has_both && known(&names(&split(line, separator))) > 0)
}

/// Whether a line could be a row.
pub(super) fn has_numbers(line: &str, separator: u8) -> bool {
    let is_number = |cell: &&str| is_number(last_word(cell).map_or(*cell, |(_, word)| word).trim_matches('"'));
    split(line, separator).into_iter().filter(is_number).count() >= 2
}

/// A cell's last word, and what a console put before it.
fn last_word(cell: &str) -> Option<(&str, &str)> {
    let (before, word) = cell.rsplit_once(|letter: char| letter.is_whitespace() || ":]>".contains(letter))?;
    Some((&cell[..before.len().max(cell.ceil_char_boundary(1))], word.trim_matches('"')))
}

/// A header's names, without a prefix that hides the first of them.
fn names<'a>(cells: &[&'a str]) -> Vec<&'a str> {
    let hidden = |(index, cell): (usize, &&'a str)| {
        let (_, word) = last_word(cell).filter(|(_, word)| column_of(cell).is_none() && column_of(word).is_some())?;
        Some([&[word], &cells[index + 1..]].concat())
    };
    let unprefixed = cells.iter().take_while(|cell| column_of(cell).is_none()).enumerate().find_map(hidden);
    unprefixed.filter(|names| known(names) > known(cells)).unwrap_or_else(|| cells.to_vec())
}

pub(super) fn lines(text: &str, title_lines: usize, separator: u8) -> Result<Vec<Line>, Box<BadLine>> {
    let text = &text[text.split_inclusive('\n').take(title_lines).map(str::len).sum()..];
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut records = reader.from_reader(text.as_bytes()).into_records().flatten().peekable();
    let header = records.next().unwrap_or_default();
    let mut table = Table::new(&header, separator, title_lines + 1)?;
    let mut lines = Vec::new();
    let mut number = title_lines + 1;
    let mut counted = 0;
    let mut above = StringRecord::new();
    while let Some(record) = records.next() {
        let start = record.position().map_or(0, csv::Position::byte) as usize;
        let start = text.len() - text[start..].trim_start_matches('\n').len();
        number += text[counted..start].matches('\n').count();
        counted = start;
        let cells = table.cells(&record);
        // A spreadsheet's #N/A is no comment, and skipping its row would renumber the rest.
        let is_comment = record[0].starts_with("# ") || (record[0].starts_with('#') && record.len() == 1);
        if cells.iter().all(|cell| cell.is_empty()) || record == header || is_comment {
            continue;
        }
        let mut content = table.content(&cells, number);
        let is_unfinished = records.peek().is_none() && !text.ends_with('\n');
        match &content {
            Content::Chatter if cells.iter().any(|cell| cell.contains('\n')) => {
                return Err(Box::new(BadLine { line: number, column: 1, why: BadRow::OpenQuote }));
            }
            Content::Position { row, .. } if is_unfinished && table.is_cut_off(&cells, &table.cells(&above), row) => {
                content = Content::CutOff;
            }
            Content::Position { .. } => above.clone_from(&record),
            _ => {}
        }
        lines.push(Line { number, content });
    }
    Ok(lines)
}

struct Table {
    separator: u8,
    width: usize,
    places: Places,
    decimal_mark: Option<char>,
    /// Whether the last row, or else the header, had a prefix.
    is_prefixed: bool,
}

impl Table {
    fn new(header: &StringRecord, separator: u8, line: usize) -> Result<Self, Box<BadLine>> {
        let cells: Vec<_> = header.iter().filter(|cell| separator != b' ' || !cell.is_empty()).collect();
        let names = names(&cells);
        let places = places(&names);
        let twice = |&(place, name): &(usize, &&str)| {
            column_of(name).is_some_and(|column| column != TIME && places[column] != Some(place))
        };
        if let Some((place, &name)) = names.iter().enumerate().find(twice) {
            return Err(Box::new(BadLine { line, column: place + 1, why: BadRow::ColumnTwice(name.into()) }));
        }
        Ok(Self { separator, width: names.len(), places, decimal_mark: None, is_prefixed: names != cells })
    }

    /// Without the empty cells past the last column, or those that padding with spaces makes.
    fn cells<'a>(&self, record: &'a StringRecord) -> Vec<&'a str> {
        let mut cells: Vec<_> = record.iter().filter(|cell| self.separator != b' ' || !cell.is_empty()).collect();
        while cells.len() > self.width && cells.last() == Some(&"") {
            cells.pop();
        }
        cells
    }

    /// A prefix, and the cells after it. It may hold separators itself, so they are counted from the right.
    fn after_prefix<'a>(&self, cells: &[&'a str]) -> Option<(String, Vec<&'a str>)> {
        let (before, own) = cells.split_at(cells.len().checked_sub(self.width)?);
        match last_word(own.first()?) {
            Some((end, word)) => Some((before.concat() + end, [&[word], &own[1..]].concat())),
            None if self.separator.is_ascii_whitespace() && before.iter().any(|cell| !is_number(cell)) => {
                Some((before.concat(), own.to_vec()))
            }
            None => None,
        }
    }

    fn content(&mut self, cells: &[&str], line: usize) -> Content {
        let plain = self.row(cells, line);
        let prefixed = (self.is_prefixed || plain.is_err()).then(|| self.after_prefix(cells)).flatten();
        let prefixed = prefixed.and_then(|(prefix, own)| {
            let read = self.row(&own, line);
            (read.is_ok() || (self.is_prefixed && !self.is_chatter(&own))).then_some((prefix, read))
        });
        if prefixed.is_none() && plain.is_err() && self.is_chatter(cells) {
            return Content::Chatter;
        }
        let (prefix, read) = prefixed.unwrap_or((String::new(), plain));
        if let Ok((_, decimal_mark)) = read {
            self.decimal_mark = decimal_mark;
            self.is_prefixed = !prefix.is_empty();
        }
        Content::Position { source: Source::new(&prefix, std::iter::empty()), row: read.map(|(row, _)| row) }
    }

    /// Whether a line that is no good as a row was never meant for one. Skipping a row would join two steps into one.
    fn is_chatter(&self, cells: &[&str]) -> bool {
        let [x, y] = [0, 1].map(|column| self.cell(cells, column));
        if cells.len() == self.width {
            // A game that has lost its position prints the same word for both, such as `undefined`.
            x != y && !cells.iter().any(|cell| is_number(cell))
        } else {
            let has_words = !is_number(cells[0]) && !cells[0].is_empty();
            has_words && !(is_number(x) && is_number(y))
        }
    }

    fn cell<'a>(&self, cells: &[&'a str], column: usize) -> &'a str {
        self.places[column].and_then(|place| cells.get(place)).unwrap_or(&"")
    }

    /// With the decimal mark so far.
    fn row(&self, cells: &[&str], line: usize) -> Result<(Row, Option<char>), Box<BadLine>> {
        let bad = |place: usize, why| Box::new(BadLine { line, column: place + 1, why });
        if cells.len() > self.width {
            return Err(bad(self.width, BadRow::TooLong { found: cells.len(), named: self.width }));
        }
        let mut decimal_mark = self.decimal_mark;
        let values = std::array::from_fn(|column| match column {
            TIME => Ok(number(self.cell(cells, column), &mut None).ok().flatten()),
            _ => number(self.cell(cells, column), &mut decimal_mark),
        });
        let row = row(values).map_err(|(column, why)| bad(self.places[column].unwrap_or(0), why))?;
        Ok((row, decimal_mark))
    }

    /// Whether a last line with no line break was still being written. What is left of a number is often a number.
    fn is_cut_off(&self, cells: &[&str], above: &[&str], row: &Result<Row, Box<BadLine>>) -> bool {
        let (Some(last), Some(over)) = (cells.last(), above.last()) else { return false };
        if cells.len() != above.len() || !self.places[..TIME].contains(&Some(self.width - 1)) {
            return cells.len() < above.len();
        }
        let value = |text: &str| number(text, &mut None).ok().flatten();
        match value(last).zip(value(over)) {
            Some((now, before)) => {
                let has_lost_digits = (10.0 * now - before).abs() < (now - before).abs();
                now != before && last.len() <= over.len() && (has_lost_digits || last.len() < over.len())
            }
            None => matches!(*last, "" | "-") && (row.is_err() || !over.is_empty()),
        }
    }
}

fn is_number(text: &str) -> bool {
    matches!(number(text, &mut None), Ok(Some(_)))
}

/// `None` for an empty cell. A file must keep to one decimal mark, or 1,234 could be either of two numbers.
fn number(text: &str, decimal_mark: &mut Option<char>) -> Result<Option<f64>, BadCell> {
    if text.is_empty() {
        return Ok(None);
    }
    let mark = text.chars().rfind(|letter| matches!(letter, '.' | ','));
    let grouping = [if mark == Some(',') { '.' } else { ',' }, ' ', '\u{a0}', '\u{202f}', '\''];
    // Anything but thousands is two numbers, such as a frame's count and then x.
    let is_grouped =
        text.split(grouping).skip(1).all(|group| group.chars().take_while(char::is_ascii_digit).count() == 3);
    let plain = text.replace(grouping, "").replace(',', ".").replace('−', "-");
    let value = plain.parse().ok().filter(|_| is_grouped).ok_or_else(|| BadCell::NotANumber(text.into()))?;
    if mark.is_some_and(|mark| *decimal_mark.get_or_insert(mark) != mark) {
        return Err(BadCell::OtherMark(text.into()));
    }
    Ok(Some(value))
}
