//! RON as all our files spell it.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{FormatError, Result};

/// Of the level file, the game file and our settings in a Tiled map.
pub(super) const VERSION: u32 = 1;

/// Options are written without `Some`.
pub(super) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

pub(super) fn parse_ron<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    let at = |error: ron::error::SpannedError| {
        if text.contains("//") && text.contains('\r') && !text.trim_end().contains('\n') {
            return FormatError::new(path, "its lines end in CR alone, which ends no comment; save it with LF or CRLF");
        }
        FormatError::of_syntax(path, text, error.span.end.line, error.span.end.col, error.code)
    };
    ron_options().from_str(text).map_err(at)
}

/// Parses a file of ours. A newer one may not parse at all, so its version is looked for first.
pub(super) fn parse_versioned<T: DeserializeOwned>(text: &str, path: &Path, format: &str) -> Result<T> {
    let version = text.lines().filter(|line| !line.trim_start().starts_with("//")).find_map(|line| {
        let value = line.split_once("version")?.1.trim_start().strip_prefix(':')?;
        value.split([',', ')']).next()?.trim().parse::<u64>().ok()
    });
    if let Some(version) = version.filter(|&version| version != u64::from(VERSION)) {
        let advice = if version > VERSION.into() { "; it needs a newer Snagless" } else { "" };
        return Err(FormatError::new(
            path,
            format!("it has format version {version}, and this reads {VERSION}{advice}"),
        ));
    }
    let file = parse_ron(text, path)?;
    if version.is_none() || !text.contains(&format!("{format:?}")) {
        return Err(FormatError::at(path, 1, 1, format!("expected (format: {format:?}, version: {VERSION}, ...)")));
    }
    Ok(file)
}

/// Down to a layer's rows and objects, each thing gets a line.
pub(super) fn pretty(file: &impl Serialize) -> ron::Result<String> {
    let layout = ron::ser::PrettyConfig::new().depth_limit(4).new_line("\n").indentor("  ");
    Ok(ron_options().to_string_pretty(file, layout)? + "\n")
}
