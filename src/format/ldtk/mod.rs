//! LDtk's projects, a level at a time.

mod art;
mod entities;
mod level;
mod model;
mod project;
mod reader;

pub(super) use project::Project;
