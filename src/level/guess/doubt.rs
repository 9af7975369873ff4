//! Saying that a rule may be wrong, and what to use if it is.

use std::fmt;

use super::survey::Survey;
use crate::collision::Material;
use crate::level::matching::Subject;
use crate::level::rule::SolidRule;

/// Layers named in one sentence.
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Doubt {
    /// What may be so.
    pub text: String,
    /// The rule for if it is.
    pub instead: Option<SolidRule>,
}

impl Doubt {
    pub(super) fn new(text: impl Into<String>, instead: SolidRule) -> Self {
        Self { text: text.into(), instead: Some(instead) }
    }

    /// That `other` may be right, told by what it reads differently. `None` if that is nothing.
    pub(super) fn between(layers: &[Survey], chosen: &SolidRule, other: SolidRule) -> Option<Self> {
        let collides = |rule: &SolidRule, subject: Subject| Material::collider_in(rule.materials(subject)).is_some();
        let only_under = |one: &SolidRule, not: &SolidRule| {
            let counts = layers.iter().map(|layer| (layer, layer.count(|it| collides(one, it) && !collides(not, it))));
            let parts: Vec<_> =
                counts.filter(|(_, count)| *count > 0).map(|(layer, count)| layer.some_of(count)).collect();
            let more = if parts.len() > MOST_NAMED { " and more" } else { "" };
            (!parts.is_empty()).then(|| parts[..parts.len().min(MOST_NAMED)].join(" and ") + more)
        };
        let text = match (only_under(&other, chosen), only_under(chosen, &other)) {
            (Some(gained), Some(lost)) => format!("{gained} may be solid, in place of {lost}"),
            (Some(gained), None) => format!("{gained} may be solid too"),
            (None, Some(lost)) => format!("{lost} may not be solid"),
            (None, None) => return None,
        };
        Some(Self::new(text, other))
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)?;
        self.instead.iter().try_for_each(|rule| write!(f, "; if so, use {}", rule.as_flag()))
    }
}
