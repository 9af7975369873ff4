//! LDtk's projects, a level at a time.

mod art;
mod back;
mod entities;
mod level;
mod model;
mod model_rules;
mod project;
mod reader;
mod rules;

pub(super) use back::write_back;
pub(super) use project::Project;
