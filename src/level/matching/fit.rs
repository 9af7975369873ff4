//! Holding a rule up to the level that it is for.

use super::subject::same_name;
use crate::level::rule::{Condition, SolidRule, numbers};
use crate::level::{InvalidLevel, Level};

impl Level {
    /// Refuses a rule that names a layer which the level does not have, or an id that is no number.
    pub fn check_rule(&self, rule: &SolidRule) -> Result<(), InvalidLevel> {
        let layers = self.placed_layers();
        rule.conditions().try_for_each(|condition| match condition {
            Condition::Layer(names) => {
                let absent = names.iter().find(|name| !layers.iter().any(|it| same_name(&it.layer.name, name)));
                absent.map_or(Ok(()), |name| {
                    Err(InvalidLevel::RuleLayer { name: name.clone(), choice: self.layer_choice() })
                })
            }
            Condition::Id(terms) | Condition::Gid(terms) => {
                let unreadable = terms.iter().find(|term| numbers::range(term).is_none());
                unreadable.map_or(Ok(()), |term| Err(InvalidLevel::RuleNumber(term.clone())))
            }
            _ => Ok(()),
        })
    }
}

impl SolidRule {
    /// In a level of characters, a bare name that is not a layer's stands for each character in it: `#X` is `#` or `X`.
    pub fn fitted_to(&self, level: &Level) -> Self {
        let mut fitted = self.clone();
        let has_characters = !level.characters().is_empty();
        let is_layer = |name: &String| level.layers.iter().any(|layer| same_name(&layer.name, name));
        for condition in fitted.conditions_mut().filter(|_| has_characters) {
            if let Condition::Layer(names) = condition
                && !names.iter().any(is_layer)
            {
                let characters = names.iter().flat_map(|name| name.chars()).filter(|letter| !letter.is_whitespace());
                *condition = Condition::Value(characters.map(String::from).collect());
            }
        }
        fitted
    }
}
