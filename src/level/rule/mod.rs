//! The one readable rule that says what collides besides painted collision.
//!
//! `layer=Ground and tile.collides; hazard: tile.isSpike` has two clauses. The last that matches a thing decides.

mod clause;
mod form;
pub(crate) mod numbers;
mod read;
mod show;
pub(crate) mod words;

pub use clause::{Clause, Condition, Owner, SolidRule, Test};
pub use form::Form;
pub use read::RuleError;
pub(crate) use show::in_words;
