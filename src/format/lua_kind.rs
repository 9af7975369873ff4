//! Telling Tiled's Lua export from a game's own Lua. It goes by telling words, so that a broken export is still known.

/// Where a key is first given a value that begins with one of `starts`.
fn assigned(text: &str, key: &str, starts: &[char]) -> Option<usize> {
    let is_assignment = |at: &usize| {
        let begins_word = !text[..*at].ends_with(|before: char| before.is_alphanumeric() || "_.".contains(before));
        let value = text[at + key.len()..].trim_start_matches(['"', '\'', ']']).trim_start().strip_prefix('=');
        begins_word && value.is_some_and(|value| value.trim_start().starts_with(starts))
    };
    text.match_indices(key).map(|(at, _)| at).find(is_assignment)
}

const QUOTES: [char; 2] = ['"', '\''];

pub(super) fn is_lua_export(text: &str) -> bool {
    let Some(at) = assigned(text, "luaversion", &QUOTES) else { return ends_before_lua_version(text) };
    let is_one_table = text.trim_start().strip_prefix("return").is_some_and(|rest| rest.trim_start().starts_with('{'));
    // A game that makes maps of its own does so in a function.
    let opens_function = |line: &str| line.split("--").next().is_some_and(|code| code.contains("function"));
    let is_cut_short = is_one_table && !text.contains('}');
    let is_of_tiled = ["tiledversion", "orientation", "tilewidth"].iter().any(|key| text.contains(key));
    (is_of_tiled || is_cut_short) && (is_one_table || !text[..at].lines().any(opens_function))
}

/// Whether it is as much of an export as comes before the value of `luaversion`.
fn ends_before_lua_version(text: &str) -> bool {
    let start: String = text.chars().filter(|letter| !letter.is_whitespace()).take(64).collect();
    let after_version = start.strip_prefix("return{version=\"1.").map(|it| it.trim_start_matches(char::is_numeric));
    after_version.is_some_and(|rest| "\",luaversion=".starts_with(rest))
}

/// Of an export. A map has no name, and states its orientation before anything in it that has one.
pub(super) fn is_lua_tileset(text: &str) -> bool {
    let Some(name) = assigned(text, "name", &QUOTES) else { return false };
    assigned(&text[..name], "orientation", &QUOTES).is_none() && assigned(text, "layers", &['{']).is_none()
}
