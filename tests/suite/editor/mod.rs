//! Editing: without a window, and through the interface.

mod commands;
mod desk;
mod editing;
mod files;
mod linked;
mod objects;
mod painting;
mod project;
mod random;
mod recovery;
mod requests;
mod window;
