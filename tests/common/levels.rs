//! Small levels and runs for tests.

use glam::{DVec2, IVec2};
use serde_json::{Value, json};
use snagless::collision::{Material, Piece, Terrain};
use snagless::geometry::{Hull, cell_rect};
use snagless::referee::depth_inside;
use snagless::sim::{Input, Keep, Physics, Played, Run, Scenario, simulate};

pub const TILE: DVec2 = DVec2::splat(16.0);

/// A walled room scattered with `symbols`.
pub fn random_rows(rng: &mut fastrand::Rng, symbols: &str) -> Vec<String> {
    let columns = rng.usize(8..24);
    let rows = rng.usize(7..16);
    let density = rng.f64() * 0.3;
    let mut cell = |x: usize, y: usize| match () {
        () if x == 0 || y == 0 || x == columns - 1 || y == rows - 1 => '#',
        () if rng.f64() < density => rng.choice(symbols.as_bytes()).map(|&byte| char::from(byte)).unwrap(),
        () => '.',
    };
    (0..rows).map(|y| (0..columns).map(|x| cell(x, y)).collect()).collect()
}

/// Adds a few concave polygons, half tiles and lines, which may overlap anything.
pub fn add_random_shapes(rng: &mut fastrand::Rng, terrain: &mut Terrain) {
    let size = terrain.cells().size();
    for _ in 0..rng.usize(1..6) {
        let cell = IVec2::new(rng.i32(0..size.x), rng.i32(0..size.y));
        let own = cell_rect(cell, terrain.tile());
        let corners = rng.usize(3..8);
        let mut spoke =
            |i: usize| DVec2::from_angle(std::f64::consts::TAU * i as f64 / corners as f64) * (4.0 + 20.0 * rng.f64());
        let star: Vec<_> = (0..corners).map(|i| ((own.centre() + spoke(i)) * 100.0).round() / 100.0).collect();
        let pieces = match rng.u8(0..4) {
            0 => vec![Piece::convex(&snagless::geometry::Rect { h: own.h / 2.0, ..own }.corners(), Material::Solid)],
            1 => Piece::of_polyline(&star[..3], Material::Solid),
            _ => Piece::of_polygon(&star, Material::Solid),
        };
        pieces.into_iter().for_each(|piece| terrain.add_to_cell(cell, piece));
    }
}

/// A place inside the terrain where the hull is in free space. Half are on whole pixels, where ties happen.
pub fn free_place(rng: &mut fastrand::Rng, terrain: &Terrain, hull: &Hull) -> Option<DVec2> {
    let room = terrain.cells().pixels(terrain.tile()).size() - hull.size();
    let place = |_| {
        let place = DVec2::new(rng.f64(), rng.f64()) * room;
        if rng.bool() { place.round() } else { place }
    };
    (0..50).map(place).find(|&place| depth_inside(terrain, hull, place) == 0.0)
}

/// At least `steps` of them, each held for a while.
pub fn random_keys(rng: &mut fastrand::Rng, steps: usize) -> Vec<Input> {
    let mut keys = Vec::new();
    while keys.len() < steps {
        let [left, right, up, down, jump] = [2, 2, 5, 5, 3].map(|odds| rng.u8(..odds) == 0);
        keys.extend(vec![Input { left, right, up, down, jump, dash: false }; rng.usize(1..25)]);
    }
    keys
}

/// A scenario: `fields` over 16 px tiles, gravity 900 and 60 Hz.
pub fn scenario(rows: &[&str], fields: Value) -> (Terrain, Run) {
    let mut all = json!({ "tile": [16, 16], "rows": rows, "gravity": 900, "steps": 60 });
    all.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let scenario: Scenario = serde_json::from_value(all).unwrap();
    (scenario.terrain().unwrap().unwrap(), scenario.run(&Physics::default()).unwrap())
}

pub fn play(rows: &[&str], fields: Value) -> Played {
    let (terrain, run) = scenario(rows, fields);
    simulate(&terrain, &run, Keep::Trace).unwrap()
}

/// Each kind and cause that occurs, as `kind/cause`, in order of first occurrence.
pub fn verdicts(played: &Played) -> Vec<String> {
    let mut names = Vec::new();
    for fault in &played.faults {
        let name = fault.cause.map_or(fault.kind.to_string(), |cause| format!("{}/{cause}", fault.kind));
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
