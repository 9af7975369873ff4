//! The one readable rule that says what collides besides painted collision.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SolidRule {}
