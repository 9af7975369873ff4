//! Loads an export into Box2D, runs a box along the cliff and down its face, and prints where its centre went:
//!
//! ```text
//! cargo run --example box2d > trace.csv
//! snagless diagnose examples/cliff/cliff.json trace.csv --anchor center --y-up --scale 16
//! ```

use box2d_rust::types::{
    BodyDef, BodyType, ChainDef, MotionLocks, ShapeDef, SurfaceMaterial, WorldDef, default_chain_def,
};
use box2d_rust::world::{World, world_step};
use box2d_rust::{Vec2, body, geometry, shape};
use snagless::{CollisionMap, LoadError};

/// For a map exported with `--pixels-per-unit 16 --y-up`. Chain loops have no seams.
fn add_level(world: &mut World, map: &CollisionMap) {
    let ground = body::create_body(world, &BodyDef::default());
    for outline in map.outlines() {
        let mut points: Vec<_> = outline.iter().map(|&[x, y]| Vec2 { x: x as f32, y: y as f32 }).collect();
        // A chain needs four points, so a triangle gets one in the middle of a side.
        if let [first, _, last] = points[..] {
            points.push(Vec2 { x: (first.x + last.x) / 2.0, y: (first.y + last.y) / 2.0 });
        }
        shape::create_chain(world, ground, &ChainDef { points, is_loop: true, ..default_chain_def() });
    }
}

pub fn trace(map: &CollisionMap) -> Vec<[f32; 2]> {
    let mut world = World::new(&WorldDef { gravity: Vec2 { x: 0.0, y: -56.25 }, ..WorldDef::default() });
    add_level(&mut world, map);
    let upright = MotionLocks { angular_z: true, ..MotionLocks::default() };
    let position = Vec2 { x: 0.625, y: -3.5625 };
    let player = BodyDef { type_: BodyType::Dynamic, position, motion_locks: upright, ..BodyDef::default() };
    let player = body::create_body(&mut world, &player);
    let slippery = ShapeDef { material: SurfaceMaterial { friction: 0.0, ..Default::default() }, ..Default::default() };
    shape::create_polygon_shape(&mut world, player, &slippery, &geometry::make_box(0.375, 0.4375));
    let step = |_| {
        let run = if body::body_get_position(&world, player).y < -4.0 { -7.5 } else { 7.5 };
        let velocity = Vec2 { x: run, ..body::body_get_linear_velocity(&world, player) };
        body::body_set_linear_velocity(&mut world, player, velocity);
        world_step(&mut world, 1.0 / 60.0, 4);
        let Vec2 { x, y } = body::body_get_position(&world, player);
        [x, y]
    };
    (0..260).map(step).collect()
}

pub fn main() -> Result<(), LoadError> {
    println!("x,y");
    trace(&CollisionMap::from_ron(include_str!("cliff/metres.ron"))?).iter().for_each(|[x, y]| println!("{x},{y}"));
    Ok(())
}
