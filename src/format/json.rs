//! Reading JSON with errors that people can act on, and writing it without a line for each of a million numbers.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::ser::Formatter;

use super::FormatError;

pub(super) fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> super::Result<T> {
    let parsed = serde_json::from_str(text).or_else(|error| match error.to_string().contains("floating point") {
        true => serde_json::from_str(&without_zero_fractions(text)),
        false => Err(error),
    });
    parsed.map_err(|error| {
        let message = error.to_string();
        let line = error.line().max(1);
        let column = error.column().max(1);
        let cause = match message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause) {
            "expected value" => {
                let found = text.lines().nth(line - 1).and_then(|line| line.get(column - 1..)).unwrap_or_default();
                format!("{:.20} is not JSON", found.trim_end_matches(','))
            }
            cause => ["i64", "u32", "u64", "usize"]
                .iter()
                .fold(cause.replace("expected f64", "expected a number"), |cause, kind| {
                    cause.replace(&format!("expected {kind}"), "expected a whole number in range")
                }),
        };
        FormatError::of_syntax(path, text, line, column, cause)
    })
}

/// JSON has one kind of number, and some writers give 16 as `16.0`. Spaces take the fraction's place, so that errors
/// keep theirs.
fn without_zero_fractions(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut in_string = false;
    let mut escaped = false;
    let mut blanks = 0..0;
    for (at, letter) in text.char_indices() {
        if letter == '.' && !in_string {
            let rest = text[at + 1..].trim_start_matches('0');
            if !rest.starts_with(|next: char| next.is_ascii_alphanumeric()) {
                blanks = at..text.len() - rest.len();
            }
        }
        in_string ^= letter == '"' && !escaped;
        escaped = letter == '\\' && !escaped;
        plain.push(if blanks.contains(&at) { ' ' } else { letter });
    }
    plain
}

/// Gives each key a line, in objects no deeper than `depth`. Arrays stay on one line.
pub(super) fn to_bytes(value: &impl Serialize, depth: usize) -> serde_json::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    value
        .serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, KeyPerLine { depth: 0, deepest: depth }))?;
    bytes.push(b'\n');
    Ok(bytes)
}

struct KeyPerLine {
    depth: usize,
    deepest: usize,
}

impl Formatter for KeyPerLine {
    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(b"}")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b"," })?;
        if self.depth <= self.deepest { write!(out, "\n{:1$}", "", self.depth) } else { Ok(()) }
    }

    /// Whole numbers go without `.0`, since Tiled's sizes must be integers and most coordinates are.
    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        let whole = value as i32;
        let mut plain = serde_json::ser::CompactFormatter;
        if f64::from(whole) == value { plain.write_i32(out, whole) } else { plain.write_f64(out, value) }
    }
}
