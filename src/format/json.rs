//! JSON that is readable without putting each of a million numbers on a line of its own.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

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
