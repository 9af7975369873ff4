//! Geometry, the solvers that we wrote, the referee, the controller and recordings.

mod collision_map;
pub mod controller;
pub mod levels;
mod recording;
mod referee;
mod sparse;
mod swept;
mod textbook;
