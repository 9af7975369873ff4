//! What a panel offers to switch on and off.

use std::collections::HashSet;

use super::guess;
use super::survey::{in_layers, property, survey};
use crate::level::rule::{Condition, Test, in_words};
use crate::level::{Level, Value};

/// A tile map has as many numbers as tiles, which nobody wants a switch each for.
const MOST_VALUES: usize = 32;

/// Something in a level that a clause could give a material to.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: String,
    pub tests: Vec<Test>,
}

/// The guessed clauses, then the level's layers, numbers, shapes, flags and classes, then the rule's other clauses.
pub fn choices(level: &Level) -> Vec<Choice> {
    let layers = survey(level);
    let mut all: Vec<Vec<Test>> = guess(level).clauses.into_iter().map(|clause| clause.tests).collect();
    for layer in &layers {
        let inside = || in_layers([layer]).holds();
        all.push(vec![inside()]);
        let values = layer.values.iter().take(MOST_VALUES);
        all.extend(values.map(|value| vec![inside(), Condition::Value(vec![value.clone()]).holds()]));
        all.extend((layer.shaped_cells > 0).then(|| vec![inside(), Condition::Shapes.holds()]));
    }
    for layer in &layers {
        let flags = layer.properties().filter(|(.., value)| matches!(value, Value::Bool(_)));
        all.extend(flags.map(|(owner, name, _)| vec![property(owner, name).holds()]));
        all.extend(layer.classes().into_iter().map(|class| vec![Condition::Class(vec![class.into()]).holds()]));
    }
    all.extend(level.solid.clauses.iter().map(|clause| clause.tests.clone()));
    let mut seen = HashSet::new();
    let choices = all.into_iter().map(|tests| Choice { label: in_words(&tests), tests });
    choices.filter(|choice| seen.insert(choice.label.clone())).collect()
}
