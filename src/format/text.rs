//! Rows of characters, as tutorials write a level.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{I64Vec2, IVec2, UVec2};

use super::error::InFile;
use super::{FormatError, Opened, Result, csv, paths};
use crate::geometry::cell_rect;
use crate::level::{Content, Grid, IntValue, Layer, Level, Object, check_area};

const MOST_CHARACTERS: usize = 256;
/// Those that may mark the player's start, the likeliest first.
const STARTS: [char; 4] = ['P', '@', 'p', 'S'];

/// Without the blank lines at the end, which editors add.
fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_end().lines().flat_map(|line| line.split('\r')).map(str::trim_end)
}

/// Whether it is numbers with something between them, and not a digit for each cell.
fn is_separated(text: &str) -> bool {
    let is_numbers =
        text.chars().all(|letter| letter.is_ascii_digit() || letter.is_whitespace() || ",;-".contains(letter));
    let mut filled = rows(text).filter(|row| !row.is_empty());
    let mut widths = filled.clone().map(|row| row.split_whitespace().count());
    let is_even = widths.next().is_some_and(|first| first > 1 && widths.all(|width| width == first));
    let spells_empty = filled.any(|row| row.split_whitespace().any(|field| field == "0" || field == "-1"));
    is_numbers && (text.contains([',', ';']) || (is_even && spells_empty))
}

/// Whether a file that nobody has named is a level, and not a licence or a list: most cells repeat their neighbours.
pub(super) fn looks_like_a_level(text: &str) -> bool {
    let rows: Vec<_> = rows(text).take(256).map(|row| row.chars().take(1024).collect::<Vec<_>>()).collect();
    let pairs = rows.iter().flat_map(|row| row.windows(2));
    let repeats = pairs.clone().filter(|pair| pair[0] == pair[1]).count();
    let is_word =
        |three: &[char]| three.iter().all(char::is_ascii_lowercase) && three[0] != three[1] && three[1] != three[2];
    let wordy =
        rows.iter().filter(|row| row.windows(4).any(|four| four.windows(3).all(is_word) && four[0] != four[2])).count();
    let has_floor = rows.iter().any(|row| row.windows(3).any(|it| it[0] != ' ' && it[0] == it[1] && it[1] == it[2]));
    let is_grid = rows.len() >= 3 && has_floor && 2 * repeats >= pairs.count() && 4 * wordy < rows.len();
    if is_separated(text) { rows.len() >= 3 } else { is_grid }
}

pub(super) fn read(text: &str, path: &Path, tile: UVec2) -> Result<Opened> {
    if is_separated(text) {
        return csv::read(text, path, tile);
    }
    if let Some(conflict) = FormatError::unresolved_conflict(path, text) {
        return Err(conflict);
    }
    let rows = rows(text);
    let width = rows.clone().map(|row| row.chars().count()).max().unwrap_or(0);
    let size = I64Vec2::new(width as i64, rows.clone().count() as i64);
    let mut level = Level::bare(paths::stem(path), tile, check_area(I64Vec2::ZERO, size).in_file(path)?);
    // 0 is a tile like any other where something else stands for air.
    let is_zero_empty = !rows.clone().any(|row| row.contains([' ', '.']));
    let is_empty = |letter: char| letter.is_whitespace() || letter == '.' || (letter == '0' && is_zero_empty);
    let mut grid = Grid::default();
    let mut seen = BTreeMap::<char, (IVec2, usize)>::new();
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let place = |cause: &str| FormatError::at(path, y as usize + 1, x as usize + 1, cause);
            if letter.is_control() {
                return Err(place("a tab or control character has no width in cells; use one character for each"));
            } else if !is_empty(letter) {
                seen.entry(letter).or_insert((IVec2::new(x, y), 0)).1 += 1;
            }
            if seen.len() > MOST_CHARACTERS {
                return Err(place(&format!("it is past the limit of {MOST_CHARACTERS} different characters")));
            }
        }
        let values: Vec<_> = row.chars().map(|letter| if is_empty(letter) { 0 } else { letter.into() }).collect();
        grid.set_row(IVec2::new(0, y), &values);
    }
    let legend = seen.keys().copied().map(IntValue::of_character).collect();
    level.layers.push(Layer::new(1, level.name.clone(), Content::Values { grid, legend }));
    if let Some(&(cell, _)) = STARTS.iter().filter_map(|start| seen.get(start)).find(|(_, count)| *count == 1) {
        let area = cell_rect(cell, level.tile());
        let start =
            Object { id: 1, kind: "Player".into(), position: area.min(), size: area.size(), ..Object::default() };
        level.layers.push(Layer::new(2, "Start", Content::Objects(vec![start])));
    }
    Ok(Opened::foreign(level))
}
