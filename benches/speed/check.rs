//! The whole-level check beside Tiled's conversion of the same cave, how it grows, and the check after one stroke.

use cpu_time::ProcessTime;
use glam::IVec2;
use snagless::check::{Progress, Report, Subject};
use snagless::collision::{Material, Terrain};
use snagless::geometry::{CellRect, cell_rect};
use snagless::sim::Physics;

use crate::support::{SNAGLESS, cave, cost, scratch};

const STROKES: u32 = 40;

pub fn run() {
    let check = |size: u32, format: &str| cost(&[&SNAGLESS, &"check", &cave(size), &"--format", &format], 1);
    let tiled = cost(&[&"tiled", &"--export-map", &"json", &cave(1024), &scratch("cave-1024.tiled.tmj")], 0);
    println!("Tiled converts 1024x1024    {tiled}");
    for format in ["text", "json"] {
        let (small, large) = (check(1024, format), check(2048, format));
        println!(
            "check 1024x1024 as {format}     {small}: {:.1} times Tiled's CPU",
            small.cpu_seconds / tiled.cpu_seconds
        );
        println!("check 2048x2048 as {format}     {large}: {} of 1024x1024", large.against(small));
    }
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
