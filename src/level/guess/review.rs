//! Doubts about a rule that was given: terms that match nothing, and ground that it has no word for.

use std::collections::BTreeSet;

use super::doubt::Doubt;
use super::holes::ledges;
use super::survey::{Survey, in_layers, survey};
use super::weigh::{Guess, guess};
use crate::collision::Material;
use crate::level::matching::Subject;
use crate::level::rule::{Clause, Condition, SolidRule, numbers};
use crate::level::{Level, start};

/// Each single thing that a rule tests for, and which of them have matched in the levels seen so far.
#[derive(Clone, Debug, Default)]
pub struct Terms {
    unmatched: BTreeSet<Condition>,
}

impl Terms {
    pub fn of(rule: &SolidRule) -> Self {
        let each = |condition: &Condition| match condition.terms() {
            [] => vec![condition.clone()],
            terms => terms.iter().map(|term| condition.listing(vec![term.clone()])).collect(),
        };
        Self { unmatched: rule.conditions().flat_map(each).collect() }
    }

    pub fn look_in(&mut self, level: &Level) {
        if self.unmatched.is_empty() {
            return;
        }
        let layers = survey(level);
        let placed = level.placed_layers();
        self.unmatched.retain(|term| {
            let mut parts = layers.iter().flat_map(|layer| layer.subjects()).flat_map(|(subject, _)| subject.parts());
            // An empty layer, or a value that a legend lists, is no slip of the pen.
            let mut declared = placed.iter().flat_map(|layer| Subject::declared(level, layer));
            !parts.any(|part| part.passes(term)) && !declared.any(|subject| subject.passes(term))
        });
    }

    /// `place` is what has been looked in, such as "this level".
    pub fn doubt(&self, place: &str) -> Option<Doubt> {
        let terms: Vec<_> = self.unmatched.iter().map(|term| term.clone().holds().to_string()).collect();
        let verb = if terms.len() == 1 { "matches" } else { "match" };
        let text = format!("in the solid rule, {} {verb} nothing in {place}", terms.join(" and "));
        (!terms.is_empty()).then_some(Doubt { text, instead: None })
    }
}

/// The layers and values that look solid and that a rule, made for other levels, says nothing about.
pub fn left_out_by(level: &Level, rule: &SolidRule) -> Vec<Doubt> {
    let layers = survey(level);
    let is_unknown = |subject: Subject| !rule.speaks_of(subject);
    let suspects = layers.iter().filter(|it| it.is_left_out_by(rule) || (it.has_values() && it.count(is_unknown) > 0));
    let suspects: Vec<_> = suspects.collect();
    let guess = if suspects.is_empty() { Guess::default() } else { guess(level) };
    let readings: Vec<_> =
        guess.doubts.iter().filter_map(|doubt| doubt.instead.as_ref()).chain([&guess.rule]).collect();
    let collides =
        |subject: Subject| readings.iter().any(|rule| Material::collider_in(rule.materials(subject)).is_some());
    let looks_solid = |subject: Subject| is_unknown(subject) && collides(subject);
    let doubt = |layer: &&Survey| {
        let count = Some(layer.count(looks_solid)).filter(|&count| count > 0)?;
        let values = layer.subjects().filter(|(subject, _)| looks_solid(*subject)).filter_map(|(it, _)| it.symbol());
        let which = if layer.has_values() { Condition::Value(numbers::shortened(values)) } else { in_layers([*layer]) };
        let open = Clause::new(None, vec![which.holds()]);
        let text = format!(
            "{} may be solid, but the project's rule has no word for them; add \"{}\" to it, or else \"{open}\"",
            layer.some_of(count),
            Clause::solid(open.tests.clone())
        );
        Some(Doubt { text, instead: None })
    };
    let ledges = if start::is_top_down(level) { Vec::new() } else { ledges(&layers, rule) };
    suspects.iter().filter_map(doubt).chain(ledges).collect()
}
