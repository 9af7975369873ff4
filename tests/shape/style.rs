//! Habits that the library keeps to.

use crate::source::Source;

/// The files in which some word begins a run of words that is `unwanted`.
fn files_with(unwanted: impl Fn(&[String]) -> bool) -> Vec<String> {
    let has_one = |words: &[String]| (0..words.len()).any(|start| unwanted(&words[start..]));
    Source::of_library().0.iter().filter(|(_, words)| has_one(words)).map(|(file, _)| file.join("::")).collect()
}

/// What is inside the bracket with which `words` begin, and what follows it.
fn bracketed<'a>(words: &'a [String], [open, close]: [&str; 2]) -> Option<(&'a [String], &'a [String])> {
    let mut depth = 0;
    let ends = |word: &String| {
        depth += i32::from(word == open) - i32::from(word == close);
        depth == 0
    };
    let end = words.iter().position(ends).filter(|&end| end > 0)?;
    Some((&words[1..end], &words[end + 1..]))
}

fn begins(words: &[String], with: &[&str]) -> bool {
    words.get(..with.len()).is_some_and(|first| first == with)
}

#[test]
fn only_the_window_and_the_text_of_pictures_use_egui() {
    let users = files_with(|words| begins(words, &["egui", "::"]) || begins(words, &["eframe", "::"]));
    assert_eq!(users.iter().filter(|file| !file.starts_with("app")).collect::<Vec<_>>(), ["draw::raster"]);
}

#[test]
fn errors_are_typed() {
    let gives_text = |words: &[String]| {
        let arguments = (words[0] == "Result").then(|| bracketed(&words[1..], ["<", ">"])).flatten();
        arguments.is_some_and(|(inside, _)| inside.last_chunk().is_some_and(|last| *last == [",", "String"]))
    };
    // Public enums were released with text for their errors.
    assert_eq!(files_with(gives_text), ["named"]);
}

#[test]
fn a_statement_does_not_bind_a_tuple_that_it_has_just_made() {
    let packs_two = |words: &[String]| {
        let words = words.get(1..).filter(|_| [";", "{", "}"].contains(&words[0].as_str()))?;
        let (names, rest) = bracketed(if begins(words, &["let"]) { &words[1..] } else { words }, ["(", ")"])?;
        let (_, after) = bracketed(rest.get(1..).filter(|_| rest[0] == "=")?, ["(", ")"])?;
        Some(names.iter().any(|word| word == ",") && (begins(after, &[";"]) || begins(after, &["}"])))
    };
    assert_eq!(files_with(|words| packs_two(words) == Some(true)), [""; 0]);
}

#[test]
fn functions_take_no_bare_booleans() {
    let takes_one = |words: &[String]| {
        let open = words.iter().take(40).position(|word| word == "(").filter(|_| words[0] == "fn");
        let parameters = open.and_then(|open| bracketed(&words[open..], ["(", ")"]));
        // A setter's own name says what its one argument means.
        let is_setter = |inside: &[String]| {
            inside.iter().filter(|word| *word == ":").count() == 1 && inside.contains(&"self".into())
        };
        parameters.is_some_and(|(inside, _)| inside.windows(2).any(|pair| pair == [":", "bool"]) && !is_setter(inside))
    };
    // That one implements a trait of serde_json's.
    assert_eq!(files_with(takes_one), ["format::json"]);
}
