//! Every test that needs the editor is in this one binary, because each binary links the whole editor.

mod check;
#[path = "../common/mod.rs"]
mod common;
mod damage;
mod debugger;
mod editor;
mod engines;
mod formats;
mod game;
mod project;
mod reach;
mod sources;
mod support;
mod windows;
