//! Rows of characters, as tutorials write a level.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use glam::{I64Vec2, IVec2};

use super::error::InFile;
use super::{FormatError, OpenOptions, Opened, Result, csv, paths};
use crate::geometry::cell_rect;
use crate::level::rule::words;
use crate::level::{Colour, Content, Grid, IntValue, Layer, Level, Object, check_area};

const MOST_CHARACTERS: usize = 256;
/// Those that may mark the player's start, the likeliest first.
const STARTS: [char; 4] = ['P', '@', 'p', 'S'];

/// Given out in turn, so that characters can be told apart in a picture.
const COLOURS: [u32; 10] = [
    0x8a7fa8ff, 0xa89c78ff, 0x7fa38aff, 0xa87f86ff, 0x6f93a8ff, 0x8c93a3ff, 0xb08968ff, 0x5f9ea0ff, 0xa377a0ff,
    0x93a36bff,
];

/// Without the blank lines at the end, which editors add.
fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.trim_end().lines().flat_map(|line| line.split('\r')).map(str::trim_end)
}

/// Whether it is numbers with something between them, and not a character for each cell. Most rows are enough, so that
/// a stray title or word is refused as it is in a CSV grid.
fn is_separated(text: &str) -> bool {
    let filled: Vec<_> = rows(text).filter(|row| !row.is_empty()).take(256).collect();
    let is_list = |row: &&&str| {
        let fields = row.split([',', ';', '\t']);
        2 * fields.clone().filter(|field| field.contains(char::is_numeric)).count() > fields.count().max(2)
    };
    let mut spaced =
        filled.iter().map(|row| row.split_whitespace().map(str::parse).collect::<std::result::Result<Vec<i64>, _>>());
    let first = spaced.clone().next().and_then(|row| row.ok()).unwrap_or_default();
    let is_even = first.len() > 1 && spaced.clone().all(|row| row.is_ok_and(|row| row.len() == first.len()));
    let spells_empty = spaced.any(|row| row.is_ok_and(|row| row.contains(&0) || row.contains(&-1)));
    (2 * filled.iter().filter(is_list).count() >= filled.len().max(1)) || (is_even && spells_empty)
}

/// Whether a file that nobody has named is a level, and not a licence or a list: it has few words, and either its rows
/// are all as long or most cells repeat their neighbours.
pub(super) fn looks_like_a_level(text: &str, path: &Path) -> bool {
    if is_separated(text) {
        return rows(text).count() >= 3 && csv::looks_like_a_grid(text);
    }
    let (plain, _) = cells_of(text);
    let rows: Vec<_> = rows(&plain).take(256).map(|row| row.chars().take(1024).collect::<Vec<_>>()).collect();
    let pairs = rows.iter().flat_map(|row| row.windows(2));
    let repeats = pairs.clone().filter(|pair| pair[0] == pair[1]).count();
    let is_word =
        |four: &[char]| (0..4).all(|place| four[place].is_alphabetic() && !four[..place].contains(&four[place]));
    let wordy = rows.iter().filter(|row| row.windows(4).any(is_word)).count();
    let has_floor = rows.iter().any(|row| row.windows(3).any(|it| it[0] != ' ' && it[0] == it[1] && it[1] == it[2]));
    let is_even = rows.iter().all(|row| row.len() == rows[0].len());
    let is_note = words::mentions(
        &paths::stem(path),
        "readme credit license licence copying changelog author note todo banner logo",
    );
    !is_note && rows.len() >= 3 && has_floor && (is_even || 2 * repeats >= pairs.count()) && 4 * wordy < rows.len()
}

/// The rows without a comma or a space after each character, if they have that, and without a first line that gives the
/// level's size, which is returned beside them.
fn cells_of(text: &str) -> (Cow<'_, str>, Option<&str>) {
    let (first, rest) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
    let rest = rest.strip_prefix('\n').filter(|_| text[first.len()..].starts_with('\r')).unwrap_or(rest);
    let numbers: Option<Vec<usize>> =
        first.split([' ', ',', 'x']).filter(|it| !it.is_empty()).map(|it| it.parse().ok()).collect();
    let header = numbers.is_some_and(|it| it.len() == 2 && it.contains(&rows(rest).count())).then_some(first);
    let text = if header.is_some() { rest } else { text };
    let is_divided_by = |mark: &char| {
        text.contains(*mark) && rows(text).all(|row| row.chars().skip(1).step_by(2).all(|it| it == *mark))
    };
    let undivided = || rows(text).map(|row| row.chars().step_by(2).collect::<String>() + "\n").collect();
    (if [',', ' '].iter().any(is_divided_by) { undivided() } else { text.into() }, header)
}

pub(super) fn read(text: &str, path: &Path, options: &OpenOptions) -> Result<Opened> {
    if is_separated(text) {
        return csv::read(text, path, options);
    }
    if let Some(conflict) = FormatError::unresolved_conflict(path, text) {
        return Err(conflict);
    }
    let (cells, header) = cells_of(text);
    let first_line = 1 + usize::from(header.is_some());
    let rows = rows(&cells);
    let width = rows.clone().map(|row| row.chars().count()).max().unwrap_or(0);
    let size = I64Vec2::new(width as i64, rows.clone().count() as i64);
    let mut level = Level::bare(paths::stem(path), options.tile_size(), check_area(I64Vec2::ZERO, size).in_file(path)?);
    // 0 is a tile like any other where something else stands for air.
    let is_zero_empty = !options.zero_is_tile && !rows.clone().any(|row| row.contains([' ', '.']));
    let is_empty = |letter: char| letter.is_whitespace() || letter == '.' || (letter == '0' && is_zero_empty);
    let mut grid = Grid::default();
    let mut seen = BTreeMap::<char, (IVec2, usize)>::new();
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            let place = |cause: &str| FormatError::at(path, y as usize + first_line, x as usize + 1, cause);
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
    let entry = |(&letter, &colour): (&char, &u32)| IntValue {
        colour: Colour(colour.to_be_bytes()),
        ..IntValue::of_character(letter)
    };
    let legend = seen.keys().zip(COLOURS.iter().cycle()).map(entry).collect();
    level.layers.push(Layer::new(1, level.name.clone(), Content::Values { grid, legend }));
    if let Some(&(cell, _)) = STARTS.iter().filter_map(|start| seen.get(start)).find(|(_, count)| *count == 1) {
        let area = cell_rect(cell, level.tile());
        let start =
            Object { id: 1, kind: "Player".into(), position: area.min(), size: area.size(), ..Object::default() };
        level.layers.push(Layer::new(2, "Start", Content::Objects(vec![start])));
    }
    let warnings =
        Vec::from_iter(header.map(|line| format!("its first line, {line:?}, is taken as its size and not as cells")));
    Ok(Opened { warnings, ..Opened::foreign(level) })
}
