//! The whole-level check beside Tiled's conversion of the same cave, how it grows, and the check after one stroke.

use cpu_time::ProcessTime;
use glam::IVec2;
use snagless::check::{Report, Subject};
use snagless::collision::{Material, Terrain};
use snagless::geometry::{CellRect, cell_rect};
use snagless::progress::Progress;
use snagless::sim::Physics;

use crate::support::{PRESET, SNAGLESS, cave, command, costs, print_growth, tiled_converts};

const STROKES: u32 = 40;

pub fn run() {
    let check =
        |size: u32, format: &str| (command(&[&SNAGLESS, &"check", &cave(size), &"--format", &format, &PRESET]), 1);
    print_growth("check", costs([1024, 2048, 4096].map(|size| check(size, "text"))));
    let [tiled, text, json] = costs([tiled_converts(1024), check(1024, "text"), check(1024, "json")]);
    println!("Tiled converts 1024x1024  {tiled}");
    println!("check as text             {text}: {}", text.against(tiled));
    println!("check as JSON             {json}: {}", json.against(tiled));
    let level = snagless::format::open(&cave(2048), &Default::default()).expect("the cave opens").level;
    let whole = snagless::level::bake::bake(&level);
    for size in [64, 2048] {
        println!("check after a stroke, {size:4}  {:7.3} ms of CPU", after_a_stroke(&whole, size) * 1e3);
    }
}

/// The same strokes on the same corner of the cave, with more or less of the cave around it.
fn after_a_stroke(cave: &Terrain, size: i32) -> f64 {
    let mut terrain = Terrain::new(cave.tile(), CellRect::new(IVec2::ZERO, IVec2::splat(size)));
    (0..size).for_each(|y| terrain.row_mut(y).copy_from_slice(&cave.row(y)[..size as usize]));
    let mut report = Report::new(Subject::new(terrain.clone(), Physics::default()), &Progress::default())
        .expect("the cave is checked");
    let mut rng = fastrand::Rng::with_seed(1);
    let start = ProcessTime::now();
    for _ in 0..STROKES {
        let cell = IVec2::new(rng.i32(16..44), rng.i32(16..44));
        terrain.fill(cell, Material::Solid);
        report
            .update(terrain.clone(), cell_rect(cell, terrain.tile()), &Progress::default())
            .expect("the stroke is checked");
    }
    start.elapsed().as_secs_f64() / f64::from(STROKES)
}
