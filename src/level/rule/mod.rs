//! The one readable rule that says what collides besides painted collision.
//!
//! `layer=Ground and tile.collides; hazard: tile.isSpike` has two clauses. The last that matches a thing decides.

mod clause;
mod text;
pub(crate) mod words;

pub use clause::{Clause, Condition, Owner, SolidRule, Test};
pub(crate) use clause::{Subject, is_set, same_name};
pub use text::RuleError;
pub(crate) use text::in_words;
