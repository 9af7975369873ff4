//! Every integration test is in this one binary, because each binary links the whole editor.

mod check;
mod damage;
mod debugger;
mod editor;
mod engines;
mod formats;
mod physics;
mod support;
