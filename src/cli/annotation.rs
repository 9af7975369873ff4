//! Annotations for GitHub Actions.

use std::io::{Result, Write};
use std::path::Path;

use super::output::Failure;
use crate::format::{Entry, FormatError};

/// GitHub keeps this many errors of a step, as many warnings and as many notices.
pub const MOST_SHOWN: usize = 10;

pub struct Annotation<'a> {
    pub file: Option<&'a Path>,
    /// Line and column.
    pub place: Option<(usize, usize)>,
    pub title: String,
    pub text: String,
}

impl<'a> Annotation<'a> {
    pub fn about(entry: &'a Entry, title: &str, text: &str) -> Self {
        let within = entry.level.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        Self { file: Some(&entry.path), place: None, title: title.into(), text: format!("{within}{text}") }
    }

    pub fn of_failure(failure: &'a Failure, title: &str) -> Self {
        let cause = failure.error.downcast_ref::<FormatError>().filter(|cause| cause.path == failure.path);
        let text = format!("{:#}", failure.error);
        Self { file: Some(&failure.path), place: cause.and_then(|it| it.place), title: title.into(), text }
    }

    pub fn write(&self, out: &mut impl Write, command: &str) -> Result<()> {
        // Names come from users, and must not be able to end the command or begin another.
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
        let file = self.file.map(|file| format!("file={},", property(&in_workspace(file)))).unwrap_or_default();
        let place = self.place.map(|(line, column)| format!("line={line},col={column},")).unwrap_or_default();
        writeln!(out, "::{command} {file}{place}title={}::{}", property(&self.title), data(&self.text))
    }
}

/// GitHub finds a file by its path from the top of the checkout, wherever the step runs.
fn in_workspace(file: &Path) -> String {
    let top = std::env::var_os("GITHUB_WORKSPACE").and_then(|top| dunce::canonicalize(top).ok());
    let within =
        top.zip(dunce::canonicalize(file).ok()).and_then(|(top, file)| Some(file.strip_prefix(top).ok()?.to_owned()));
    let file = within.as_deref().unwrap_or(file.strip_prefix(".").unwrap_or(file));
    file.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The first of each list, then the second of each, and so on, as far as GitHub shows.
pub fn in_turns<T>(lists: impl IntoIterator<Item = Vec<T>>) -> Vec<T> {
    let ranked = lists.into_iter().flat_map(|list| list.into_iter().take(MOST_SHOWN).enumerate());
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().take(MOST_SHOWN).map(|(_, item)| item).collect()
}
