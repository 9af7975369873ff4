use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

pub type Result<T> = std::result::Result<T, FormatError>;

/// Why a file could not be read or written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct FormatError {
    pub path: PathBuf,
    /// Line and column, from 1.
    pub place: Option<(usize, usize)>,
    pub cause: String,
}

impl Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.place {
            Some((line, column)) => write!(f, "{}: line {line}, column {column}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}

impl FormatError {
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.into(), place: None, cause: cause.to_string() }
    }

    pub fn at(path: &Path, line: usize, column: usize, cause: impl Display) -> Self {
        Self { place: Some((line, column)), ..Self::new(path, cause) }
    }

    /// At a byte of the file's text.
    pub(super) fn at_offset(path: &Path, text: &str, offset: usize, cause: impl Display) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&letter| letter != '\n').count() + 1;
        Self::at(path, before.matches('\n').count() + 1, column, cause)
    }

    /// A parser's error, or the likelier cause: a conflict that git has left, or a character that cannot be seen.
    pub(super) fn of_syntax(path: &Path, text: &str, line: usize, column: usize, cause: impl Display) -> Self {
        let is_unseen = |letter: &char| {
            !letter.is_ascii_whitespace()
                && (letter.is_control()
                    || letter.is_whitespace()
                    || matches!(letter, '\u{200b}'..='\u{200d}' | '\u{feff}'))
        };
        // A parser stops at the character that it cannot take, or just after it.
        let row = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        let cause = match row.chars().skip(column.saturating_sub(2)).take(2).find(is_unseen) {
            Some(letter) => format!("{cause}; delete the invisible character U+{:04X} here", u32::from(letter)),
            None => cause.to_string(),
        };
        Self::unresolved_conflict(path, text).unwrap_or_else(|| Self::at(path, line, column, cause))
    }

    pub(super) fn unresolved_conflict(path: &Path, text: &str) -> Option<Self> {
        let start = if text.starts_with("<<<<<<< ") { 0 } else { text.find("\n<<<<<<< ")? + 1 };
        Some(Self::at_offset(path, text, start, "a merge conflict has not been resolved"))
    }
}

/// Names the file in any other kind of error.
pub(super) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> InFile<T> for std::result::Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|cause| FormatError::new(path, cause))
    }
}
