//! A bare grid of numbers.

use std::collections::HashSet;
use std::path::Path;

use glam::{I64Vec2, IVec2};

use super::error::InFile;
use super::{FormatError, OpenOptions, Opened, Result, paths};
use crate::level::{Content, Grid, IntValue, Layer, Level, check_area};

/// Tiled's exporter keeps a tile's flips in these bits of its number.
const FLIP_BITS: u32 = 0xf000_0000;

pub(super) fn read(text: &str, path: &Path, options: &OpenOptions) -> Result<Opened> {
    let rows = numbers(text, path)?;
    let size = I64Vec2::new(rows.iter().map(Vec::len).max().unwrap_or(0) as i64, rows.len() as i64);
    let mut level = Level::bare(paths::stem(path), options.tile_size(), check_area(I64Vec2::ZERO, size).in_file(path)?);
    // Where -1 is empty, 0 is a tile. Empty is 0 here, so that tile is kept under a number that the file does not use.
    let has_minus_one = rows.iter().flatten().any(|&number| number == MINUS_ONE);
    let zero = (has_minus_one || options.zero_is_tile).then(|| spare_number(&rows));
    let value = |&number: &u32| match number {
        0 => zero.unwrap_or(0),
        BLANK.. => 0,
        _ => number,
    };
    let mut grid = Grid::default();
    for (y, row) in (0..).zip(&rows) {
        grid.set_row(IVec2::new(0, y), &row.iter().map(value).collect::<Vec<_>>());
    }
    let legend = Vec::from_iter(zero.map(|value| IntValue { value, symbol: "0".into(), ..IntValue::default() }));
    level.layers.push(Layer::new(1, level.name.clone(), Content::Values { grid, legend }));
    let mut opened = Opened::foreign(level);
    if zero.is_some() && rows.iter().flatten().any(|&number| number == 0) {
        let why = if has_minus_one {
            "-1 is taken as empty, and 0 as a tile"
        } else {
            "0 is taken as a tile, since the rule names it"
        };
        opened.warnings.push(why.into());
    }
    let spells_empty = spells_empty(&rows);
    if let Some(short) = rows.iter().position(|row| spells_empty && (row.len() as i64) < size.x) {
        opened.warnings.push(format!("row {} has fewer than {} cells; the rest are empty", short + 1, size.x));
    }
    Ok(opened)
}

/// One more than any in the file, but never the code point of `0`, which would make it a text level's character.
fn spare_number(rows: &[Vec<u32>]) -> u32 {
    let spare = rows.iter().flatten().filter(|&&number| number < BLANK).max().map_or(1, |greatest| greatest + 1);
    spare + u32::from(spare == u32::from('0'))
}

/// Whether a level was read from a grid in which -1 is empty.
pub(super) fn has_zero_tile(level: &Level) -> bool {
    let is_zero = |entry: &IntValue| entry.symbol == "0" && !entry.is_character();
    level
        .layers
        .iter()
        .any(|layer| matches!(&layer.content, Content::Values { legend, .. } if legend.iter().any(is_zero)))
}

/// Whether a file that nobody has named is a level, if perhaps a damaged one, and not a table with titles or words.
pub(super) fn looks_like_a_grid(text: &str) -> bool {
    let lines = text.lines().filter(|line| !is_remark(line) && !line.starts_with(['<', '=', '>']));
    let is_numbers = |line: &str| {
        let fields =
            line.split([',', ';', '|', '\t', ' ', '\r']).map(|it| it.trim_matches('"')).filter(|it| !it.is_empty());
        let (all, whole) =
            fields.fold((0, 0), |(all, whole), field| (all + 1, whole + usize::from(number(field).is_some())));
        (all > 0).then_some(4 * whole >= 3 * all)
    };
    let verdicts: Vec<bool> = lines.filter_map(is_numbers).take(256).collect();
    // A table of scores has a different number in nearly every cell, and none for empty.
    let fields = text.split([',', ';', '|', '\t', ' ', '\r', '\n']).filter(|field| !field.is_empty()).take(4096);
    let kinds: HashSet<_> = fields.clone().collect();
    let repeats =
        2 * kinds.len() <= fields.count() || kinds.contains("0") || kinds.contains("-1") || text.contains(",,");
    repeats && verdicts.first() == Some(&true) && 4 * verdicts.iter().filter(|&&is| is).count() >= 3 * verdicts.len()
}

/// Spreadsheets may name the separator on a first line, which the rows show just as well.
fn is_remark(line: &str) -> bool {
    line.starts_with("# ") || line.get(..4).is_some_and(|it| it.eq_ignore_ascii_case("sep="))
}

const MINUS_ONE: u32 = u32::MAX;
const BLANK: u32 = u32::MAX - 1;

/// Whether empty cells are written as numbers and not left blank.
fn spells_empty(rows: &[Vec<u32>]) -> bool {
    rows.iter().flatten().any(|&number| number == 0 || number == MINUS_ONE)
}

/// The rows, without blanks at their ends.
fn numbers(text: &str, path: &Path) -> Result<Vec<Vec<u32>>> {
    let lines = || (1..).zip(text.lines().flat_map(|line| line.split('\r'))).filter(|(_, line)| !is_remark(line));
    let used = |mark: &char| lines().any(|(_, line)| line.trim().contains(*mark));
    let separator = [';', '|', ',', '\t'].into_iter().find(used).unwrap_or(' ');
    // Between tabs, a comma is a decimal one.
    let separator = if separator == ',' && lines().any(|(_, line)| line.contains("0\t")) { '\t' } else { separator };
    let mut rows = Vec::new();
    for (line, fields) in lines().filter(|(_, line)| !line.trim_matches(' ').is_empty()) {
        let fields = fields.split(separator).map(str::trim).filter(|field| separator != ' ' || !field.is_empty());
        let cell = |(column, field): (usize, &str)| {
            let cause = || format!("{field:?} is not a cell: a grid holds whole numbers from -1 up, and no titles");
            let unquoted = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field);
            number(unquoted.trim()).ok_or_else(|| FormatError::at(path, line, column, cause()))
        };
        let mut row = (1..).zip(fields).map(cell).collect::<Result<Vec<_>>>()?;
        row.truncate(row.iter().rposition(|&number| number != BLANK).map_or(0, |last| last + 1));
        rows.push(row);
    }
    // A row of blanks is air in a grid that leaves its empty cells blank, and in any other is only a gap in the file.
    if spells_empty(&rows) {
        rows.retain(|row| !row.is_empty());
    }
    while rows.pop_if(|row| row.is_empty()).is_some() {}
    Ok(rows)
}

fn number(field: &str) -> Option<u32> {
    // A spreadsheet's number format can turn 1 into 1.0, 1,00 or 1E+00. Three zeros may be a thousand.
    let formatted = || {
        let number: f64 = field.replace(',', ".").parse().ok()?;
        (number.fract() == 0.0 && !field.ends_with(".000") && !field.ends_with(",000")).then_some(number as i64)
    };
    if field.is_empty() {
        return Some(BLANK);
    }
    match field.parse().ok().or_else(formatted)? {
        -1 => Some(MINUS_ONE),
        number @ (0..=0xffff_ffff | -0x8000_0000..=-0x1000_0000) => Some(number as u32 & !FLIP_BITS),
        _ => None,
    }
}
