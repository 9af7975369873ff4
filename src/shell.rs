//! Quoting for the commands that we print, so that a name from a user's file stays text when one is pasted.

/// One argument, for a POSIX shell or on Windows for PowerShell. It is in double quotes where those will do, which
/// `cmd` reads too.
pub fn argument(text: &str) -> String {
    if !cfg!(windows) {
        let escaped = |letter| match letter {
            '"' | '$' | '`' | '\\' => format!("\\{letter}"),
            '!' => "\"'!'\"".into(),
            _ => letter.to_string(),
        };
        return format!("\"{}\"", text.chars().map(escaped).collect::<String>());
    }
    // PowerShell takes typographic quotes for plain ones.
    if !text.contains(['"', '$', '`', '%', '“', '”', '„']) && !text.ends_with('\\') {
        return format!("\"{text}\"");
    }
    let doubled = |letter| std::iter::repeat_n(letter, if "'‘’‚‛".contains(letter) { 2 } else { 1 });
    format!("'{}'", text.chars().flat_map(doubled).collect::<String>())
}
