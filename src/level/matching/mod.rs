//! Putting a solid rule to a level's tiles, numbers and objects.

mod fit;
mod subject;

pub(crate) use subject::{Subject, Thing, is_set, same_name};
