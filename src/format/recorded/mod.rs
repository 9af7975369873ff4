//! A trace that a game logged, as CSV or JSON Lines, among whatever else its console printed.

mod line;
mod objects;
mod sift;
mod table;

use std::io::Read;
use std::path::Path;

use super::{FormatError, Result, extension, read_text};
use crate::diagnose::{Note, Row};

/// Bytes at the start of a file by which it is known for a trace.
const HEAD: usize = 8192;

/// Lines after a header that decide whether it is one, or only a remark above JSON rows.
const TRIAL_LINES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct GameLog {
    pub rows: Vec<Row>,
    /// What was skipped.
    pub notes: Vec<Note>,
}

/// Whether a file is a trace, as against a level in CSV or JSON. It reads only the start.
pub fn is_trace(path: &Path) -> bool {
    let mut head = Vec::new();
    if !path.is_file()
        || std::fs::File::open(path).and_then(|file| file.take(HEAD as u64).read_to_end(&mut head)).is_err()
    {
        return false;
    }
    let head = encoding_rs::UTF_8.decode(&head).0;
    match extension(path).as_str() {
        "jsonl" | "ndjson" | "log" => true,
        "txt" => layout(&head).is_some(),
        // A level's own text may hold x and y anywhere, but no line of it is a plain header.
        _ => head.lines().take_while(|line| !line.trim_start().starts_with('{')).any(table::is_plain_header),
    }
}

pub fn read_trace(path: &Path) -> Result<GameLog> {
    trace_from_str(&read_text(path)?, path)
}

/// `path` is only for messages.
pub fn trace_from_str(text: &str, path: &Path) -> Result<GameLog> {
    // A log can be hundreds of megabytes, so it is copied only if it must be.
    let text = if text.contains('\r') { &text.replace("\r\n", "\n").replace('\r', "\n") } else { text };
    let lines = match layout(text) {
        Some(Layout::Table { title_lines, separator }) => table::lines(text, title_lines, separator),
        Some(Layout::JsonLines) => Ok(objects::lines(text)),
        None => {
            let cause =
                r#"no line names the columns; a trace begins with a header such as x,y or with {"x": 0, "y": 0}"#;
            return Err(FormatError::new(path, cause));
        }
    };
    let (rows, notes) =
        lines.and_then(sift::rows).map_err(|bad| FormatError::at(path, bad.line, bad.column, bad.why))?;
    Ok(GameLog { rows, notes })
}

enum Layout {
    Table { title_lines: usize, separator: u8 },
    JsonLines,
}

fn layout(text: &str) -> Option<Layout> {
    let lines = || text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
    let is_row = |&(_, line): &(usize, &str)| objects::is_row(line);
    let header =
        |(index, line): (usize, &str)| Some((index, table::separator(line).filter(|_| !objects::is_row(line))?));
    let first = lines().find(|line| is_row(line) || header(*line).is_some())?.0;
    let trial: Vec<_> = lines().skip_while(|&(index, _)| index < first).take(TRIAL_LINES).collect();
    let objects = trial.iter().filter(|line| is_row(line)).count();
    // Of the lines that name the columns, the one that the rows follow is the header.
    let is_tabular = |&(index, separator): &(usize, u8)| {
        let after = trial.iter().filter(|line| line.0 > index && !is_row(line));
        after.filter(|(_, line)| table::has_numbers(line, separator)).count() >= objects
    };
    let first_row =
        trial.iter().position(|&(_, line)| table::SEPARATORS.iter().any(|&it| table::has_numbers(line, it)));
    let headers =
        |lines: &[(usize, &str)]| lines.iter().copied().filter_map(header).filter(is_tabular).collect::<Vec<_>>();
    let above_rows = headers(&trial[..first_row.unwrap_or(trial.len())]).pop();
    Some(match above_rows.or_else(|| headers(&trial).first().copied()) {
        Some((title_lines, separator)) => Layout::Table { title_lines, separator },
        None => Layout::JsonLines,
    })
}
