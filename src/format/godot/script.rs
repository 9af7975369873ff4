//! What a script's text plainly shows, in GDScript or C#. It is searched, and never run.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::format::read_text;

const MOST_BYTES: u64 = 1 << 20;

/// Without the lines that are comments. Empty if it cannot be read.
pub fn code_of(path: &Path) -> String {
    let is_small = path.metadata().is_ok_and(|it| it.len() <= MOST_BYTES);
    let text = if is_small { read_text(path).unwrap_or_default() } else { String::new() };
    let is_code = |line: &&str| !["#", "//"].iter().any(|mark| line.trim_start().starts_with(mark));
    Vec::from_iter(text.lines().filter(is_code)).join("\n")
}

pub fn reads_input(code: &str) -> bool {
    code.contains("Input.")
}

/// It is steered on both axes, and nothing pulls it down.
pub fn is_top_down(code: &str) -> bool {
    let code = code.to_lowercase();
    ["input.get_vector(", "input.getvector("].iter().any(|call| code.contains(call))
        && !["grav", "jump", "on_floor", "onfloor"].iter().any(|word| code.contains(word))
}

/// As Godot's templates do: the statement after a test for being off the floor adds gravity.
pub fn adds_gravity_only_in_air(code: &str) -> bool {
    static GUARDED: LazyLock<Option<Regex>> = LazyLock::new(|| {
        let test = r"^\s*if[ (]+(?:not |!)\s*is_?on_?floor\(\)[):{\s]*(?:#.*\s*)?";
        Regex::new(&format!(r"(?im){test}velocity(?:\.y)?\s*\+=.*gravity")).ok()
    });
    GUARDED.as_ref().is_some_and(|guarded| guarded.is_match(code))
}
