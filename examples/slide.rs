//! A game loop on an exported level. It presses a box against a wall whose rows differ in length, where merged
//! rectangles would catch it, and lets it fall: `cargo run --example slide`.

use snagless::{Body, CollisionMap, Hit, LoadError};

const DT: f64 = 1.0 / 60.0;

pub fn step(map: &CollisionMap, player: &mut Body) -> Vec<Hit> {
    let [_, fall] = player.velocity();
    player.set_velocity([120.0, fall + 900.0 * DT]);
    map.move_body(player, DT)
}

pub fn main() -> Result<(), LoadError> {
    let map = CollisionMap::from_ron(include_str!("cliff/pixels.ron"))?;
    let mut player = Body::rect([528.0, 34.0], [12.0, 14.0]);
    for steps in 0..120 {
        if step(&map, &mut player).iter().any(|hit| hit.normal()[1] < 0.0) {
            println!("Landed at {:?} after {steps} steps", player.position());
            break;
        }
    }
    assert_eq!(player.position(), [532.0, 242.0], "it reaches the foot of the wall");
    Ok(())
}
