//! Tests of what is drawn, and of playing and diagnosing a level in the window.

mod compare;
mod entities;
mod findings;
mod game;
mod inset;
mod jumps;
mod liveliness;
mod play;
mod reach;
mod render;
mod reopen;
mod samples;
mod session;
mod window;
mod world;

use snagless::collision::Terrain;
use snagless::format;
use snagless::level::Level;
use snagless::level::bake::bake;
use snagless::sim::{Input, Physics, Recording, Scene, TimelineClip};

use crate::support::repo;

fn sample(name: &str) -> Level {
    format::open(&repo(&format!("maps/{name}.ron")), &Default::default()).unwrap().level
}

fn play(level: &Level, inputs: Vec<Input>) -> Recording {
    let mut recording =
        Recording::new(Scene { terrain: bake(level), physics: level.physics, sprites: level.sprites() }, inputs);
    recording.catch_up(None);
    recording
}

/// One of the reference scenarios, played.
fn replay(name: &str) -> (Terrain, TimelineClip) {
    let scenario = format::read_scenario(&repo(&format!("tests/scenarios/{name}.json"))).unwrap();
    let terrain = scenario.terrain().unwrap().unwrap();
    let base = Physics::default();
    let replay = TimelineClip::of_run(&terrain, &base, &scenario.run(&base).unwrap()).unwrap();
    (terrain, replay)
}
