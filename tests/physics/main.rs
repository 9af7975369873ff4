//! Geometry, the solvers, the referee, the controller, recordings and the check. None of it needs the window.

mod check;
mod collision_map;
#[path = "../common/mod.rs"]
mod common;
mod controller;
mod cracks;
mod engines;
mod exposure;
mod jump;
mod moves;
mod options;
mod pinned;
mod pixel_step;
mod platforms;
mod reach;
mod recording;
mod rectangles;
mod referee;
mod solvers;
mod sparse;
mod surroundings;
mod swept;
mod textbook;
