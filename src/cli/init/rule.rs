//! The one solid rule of a new project.

use super::choice::{Choice, shortened};
use super::levels::Found;
use crate::cli::output::label;
use crate::format::project::GameFile;
use crate::format::{Entry, Opened};
use crate::level::Level;
use crate::level::bake::bake;
use crate::level::guess::{CommonRule, Terms};

pub(super) fn choose(found: &Found, file: &mut GameFile) -> Choice {
    let doubts = found
        .levels
        .iter()
        .flat_map(|(entry, it)| it.doubts.iter().map(|doubt| format!("in doubt: {}: {doubt}", label(entry))));
    let doubts: Vec<_> = doubts.collect();
    let (chosen, mut evidence) =
        if file.solid.is_empty() { guessed(&found.levels, file) } else { given(&found.levels, file) };
    evidence.extend(shortened(&doubts));

    let is_hollow = |(_, opened): &(Entry, Opened)| {
        let takes_rule = opened.guess.is_some() && !file.solid.is_empty();
        bake(&Level {
            solid: if takes_rule { &file.solid } else { &opened.level.solid }.clone(),
            ..opened.level.clone()
        })
        .is_empty()
    };
    let advice = |(entry, opened): &(Entry, Opened)| {
        let choice = opened.level.layer_choice();
        format!(
            "nothing is solid in {}, so it fails every check until solid: covers it or exclude: lists it; {choice}",
            label(entry)
        )
    };
    evidence.extend(shortened(&found.levels.iter().filter(|level| is_hollow(level)).map(advice).collect::<Vec<_>>()));
    Choice { topic: "Solid", chosen, evidence }
}

fn given(levels: &[(Entry, Opened)], file: &GameFile) -> (String, Vec<String>) {
    let takers = levels.iter().map(|(_, opened)| &opened.level).filter(|level| level.takes_project_rule());
    let mut terms = None;
    takers.for_each(|level| terms.get_or_insert_with(|| Terms::of(&level.solid)).look_in(level));
    let doubt = terms.and_then(|terms| terms.doubt("any level")).map(|doubt| format!("in doubt: {doubt}"));
    (file.solid.to_string(), ["from --solid".into()].into_iter().chain(doubt).collect())
}

fn guessed(levels: &[(Entry, Opened)], file: &mut GameFile) -> (String, Vec<String>) {
    let guesses = levels.iter().filter_map(|(entry, opened)| Some((entry, &opened.level, opened.guess.as_ref()?)));
    let guesses: Vec<_> = guesses.filter(|(_, level, _)| !level.solid.is_empty()).collect();
    // A project's rule would win over what they say.
    if levels.iter().any(|(_, opened)| opened.level.stated().is_some()) {
        let others = (!guesses.is_empty()).then(|| "it is guessed for each of the other maps by itself".into());
        return ("what each scene says".into(), others.into_iter().collect());
    }
    let mut common = CommonRule::default();
    guesses.iter().for_each(|(_, level, _)| common.add(&level.solid));
    if let Some((entry, level, _)) = guesses.iter().find(|(_, level, _)| !common.agrees_with(level)) {
        let why = format!("no one rule fits them all: {} needs {}", label(entry), level.solid.as_flag());
        return ("guessed for each level by itself".into(), vec![why]);
    }
    file.solid = common.rule().clone();
    let grounds: Vec<_> =
        guesses.iter().map(|(entry, _, guess)| format!("{}: {}", label(entry), guess.grounds)).collect();
    let chosen = if file.solid.is_empty() { "what each level paints or stores".into() } else { file.solid.to_string() };
    (chosen, shortened(&grounds).collect())
}
