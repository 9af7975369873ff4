//! Loads an export into Rapier, runs a box along the cliff and down its face, and prints where its centre went:
//!
//! ```text
//! cargo run --example rapier > trace.csv
//! snagless diagnose examples/cliff/cliff.json trace.csv --anchor center --y-up --scale 16
//! ```

use rapier2d::prelude::*;
use snagless::{CollisionMap, LoadError};

/// For a map exported with `--pixels-per-unit 16 --y-up`. Oriented polylines have no seams.
fn add_level(world: &mut PhysicsWorld, map: &CollisionMap) {
    for outline in map.outlines() {
        let points = outline.iter().map(|&[x, y]| Vector::new(x as f32, y as f32)).collect();
        let count = outline.len() as u32;
        let sides = (0..count).map(|i| [i, (i + 1) % count]).collect();
        world.insert_collider(ColliderBuilder::oriented_polyline(points, Some(sides)).friction(0.0), None);
    }
}

pub fn trace(map: &CollisionMap) -> Vec<[f32; 2]> {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, -56.25);
    add_level(&mut world, map);
    let player = RigidBodyBuilder::dynamic().translation(Vector::new(0.625, -3.5625)).lock_rotations();
    let (player, _) = world.insert(player, ColliderBuilder::cuboid(0.375, 0.4375).friction(0.0));
    let step = |_| {
        let body = &mut world.bodies[player];
        let over_the_edge = body.translation().y < -4.0;
        body.set_linvel(Vector::new(if over_the_edge { -7.5 } else { 7.5 }, body.linvel().y), true);
        world.step();
        world.bodies[player].translation().into()
    };
    (0..260).map(step).collect()
}

pub fn main() -> Result<(), LoadError> {
    println!("x,y");
    trace(&CollisionMap::from_ron(include_str!("cliff/metres.ron"))?).iter().for_each(|[x, y]| println!("{x},{y}"));
    Ok(())
}
