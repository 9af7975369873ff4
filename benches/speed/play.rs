//! Live play with many sprites or for a long time, and a run of ten million steps.

use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use glam::{IVec2, UVec2};
use serde_json::json;
use snagless::app::command::Command;
use snagless::collision::Material;
use snagless::level::{Block, Content, Level, Object, start::add_sprite};
use snagless::sim::{Input, Physics, Recording, Role, Scene, Sprite};
use snagless::solver::{Cost, Solver};

use crate::arena::{BODIES, SIZE, start, terrain};
use crate::support::{SNAGLESS, command, cost, costs, median, scratch};
use crate::window::Window;

const HOUR: usize = 60 * 60 * 60;

pub fn run() {
    let crowd = walkers(10_000);
    for solver in Solver::all().filter(|solver| solver.cost == Cost::Light) {
        let mut recording = record(&crowd, Physics { solver, ..crowd.physics }, 0);
        let step = |_| {
            let began = Instant::now();
            recording.record(Input::default());
            began.elapsed().as_secs_f64() * 1e3
        };
        let began = cpu_time::ProcessTime::now();
        let steps = 240;
        let waited = (0..steps).map(step).sum::<f64>() / f64::from(steps);
        println!("10,000 walkers, {solver:17} {waited:5.2} ms a step, for {:5.2?} of CPU", began.elapsed() / steps);
    }
    in_the_window(crowd);

    let ourselves = std::env::current_exe().expect("the benchmark has a path");
    println!(
        "an hour of ten walkers, played and then replayed after an edit: {}",
        cost(&command(&[&ourselves, &"an-hour"]), 0)
    );
    let ten = walkers(10);
    let recording = record(&ten, ten.physics, HOUR);
    let began = ThreadTime::now();
    (0..1000).for_each(|index| _ = black_box(recording.contacts(index % 10, index * HOUR / 1000)));
    println!("any step of it, with its contacts: {:.1?}", began.elapsed() / 1000);

    let [few, many] = costs([1, 1_000_000].map(|holds| (long_run(holds), 0)));
    println!("10,000,000 steps with one hold        {few}\n10,000,000 steps with a million holds {many}");
}

/// Runs in a process of its own, so that its memory can be measured.
pub fn an_hour() {
    let level = walkers(10);
    let mut recording = record(&level, level.physics, HOUR);
    let mut scene = recording.scene_at(0).clone();
    scene.physics.run_speed += 1.0;
    recording.replay_on(scene);
    assert!(recording.catch_up(None) && recording.steps() == HOUR);
}

fn walkers(count: usize) -> Level {
    let terrain = terrain();
    let mut level = Level::new("Walkers", UVec2::splat(16), IVec2::new(256, 64));
    let Content::Collision(grid) = &mut level.layers[1].content else { unreachable!() };
    terrain
        .cells()
        .cells()
        .filter(|&cell| terrain.is(cell, Material::Solid))
        .for_each(|cell| _ = grid.set(cell, Block::Solid));
    for body in 0..count {
        let sprite = Some(Sprite::new(Role::Walker { speed: 60.0 + (body / BODIES * 9) as f64, jump_every: 1.5 }));
        add_sprite(
            &mut level,
            Object { id: body as u64, position: start(body), size: SIZE, sprite, ..Object::default() },
        );
    }
    level
}

fn record(level: &Level, physics: Physics, steps: usize) -> Recording {
    let mut recording = Recording::new(Scene { terrain: terrain(), physics, sprites: level.sprites() }, Vec::new());
    (0..steps).for_each(|_| recording.record(Input::default()));
    recording
}

fn in_the_window(level: Level) {
    let mut window = Window::on(level);
    window.app.request(Command::Play);
    let frame = |_| {
        let began = Instant::now();
        window.frame(Vec::new());
        let taken = began.elapsed();
        // As a 60 Hz screen would hold it back.
        std::thread::sleep(Duration::from_micros(16_600).saturating_sub(taken));
        taken.as_secs_f64() * 1e3
    };
    let began = Instant::now();
    let typical = median((0..480).map(frame).collect());
    let rate = window.app.state().document().play.session.recording.steps() as f64 / began.elapsed().as_secs_f64();
    println!("in the window with all in view: {typical:.1} ms a frame, and {rate:.1} steps a second");
}

/// A body that paces a floor, turning every thousand steps if it has the holds to.
fn long_run(holds: usize) -> Vec<std::ffi::OsString> {
    const STEPS: usize = 10_000_000;
    let length = STEPS / holds;
    let hold = |index: usize| json!({ "from": index * length, "to": (index + 1) * length, "vx": if (index / 100).is_multiple_of(2) { 12 } else { -12 } });
    let scenario = json!({
        "rows": ["#..............#", "################"], "geometry": "merged", "gravity": 900, "steps": STEPS,
        "body": { "x": 18, "y": 2, "w": 12, "h": 14 }, "hold": (0..holds).map(hold).collect::<Vec<_>>(),
    });
    let path = scratch(&format!("holds-{holds}.json"));
    std::fs::write(&path, scenario.to_string()).expect("the scenario is written");
    command(&[&SNAGLESS, &"simulate", &path, &"--no-trace"])
}
