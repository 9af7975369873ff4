//! Geometry, the solvers, the referee, the controller, recordings and the check. None of it needs the window.

mod check;
mod collision_map;
#[path = "../common/mod.rs"]
mod common;
mod controller;
mod engines;
mod jump;
mod pinned;
mod recording;
mod referee;
mod sparse;
mod swept;
mod textbook;
