//! One rule for all the levels of a game, from what was guessed for each.

use super::survey::survey;
use crate::level::Level;
use crate::level::rule::{Clause, SolidRule, numbers};

/// Every clause of the rules added so far, with those that differ only in one list made one.
#[derive(Clone, Debug, Default)]
pub struct CommonRule(SolidRule);

impl CommonRule {
    pub fn add(&mut self, rule: &SolidRule) {
        for clause in &rule.clauses {
            let clauses = &mut self.0.clauses;
            match clauses.iter().enumerate().find_map(|(place, known)| Some((place, joined(known, clause)?))) {
                Some((place, joined)) => clauses[place] = joined,
                // What is solid comes first, so that every level's markers apply to it.
                None if clause.is_plain() => {
                    clauses.insert(clauses.iter().take_while(|it| it.is_plain()).count(), clause.clone())
                }
                None => clauses.push(clause.clone()),
            }
        }
    }

    pub fn rule(&self) -> &SolidRule {
        &self.0
    }

    /// Whether it reads a level just as the level's own rule does.
    pub fn agrees_with(&self, level: &Level) -> bool {
        survey(level).iter().all(|layer| layer.count(|it| self.0.materials(it) != level.solid.materials(it)) == 0)
    }
}

/// One clause that does the work of both, if there is one.
fn joined(known: &Clause, new: &Clause) -> Option<Clause> {
    let alike = (known.material, known.also, known.form, known.tests.len())
        == (new.material, new.also, new.form, new.tests.len());
    let differing: Vec<_> =
        (0..known.tests.len()).filter(|&place| !alike || known.tests[place] != new.tests[place]).collect();
    let mut joined = known.clone();
    match differing[..] {
        [] => Some(joined),
        [place] if alike => {
            let [old, new] = [&known.tests[place], &new.tests[place]];
            let lists = !old.condition.terms().is_empty() && !new.condition.terms().is_empty();
            let is_same_test = old.condition.listing(Vec::new()) == new.condition.listing(Vec::new());
            let more = new.condition.terms().iter().filter(|term| !old.condition.terms().contains(term));
            let terms = numbers::shortened(old.condition.terms().iter().chain(more).cloned());
            joined.tests[place].condition = old.condition.listing(terms);
            (lists && is_same_test && !old.negated && !new.negated).then_some(joined)
        }
        _ => None,
    }
}
