//! A game loop on an exported level. It presses a box against a wall whose rows differ in length, where merged
//! rectangles would catch it, and lets it fall: `cargo run --example slide`.

use snagless::{Body, CollisionMap, LoadError};

const DT: f64 = 1.0 / 60.0;

pub fn main() -> Result<(), LoadError> {
    let map = CollisionMap::from_ron(include_str!("cliff/pixels.ron"))?;
    let mut player = Body::rect([528.0, 34.0], [12.0, 14.0]);
    for step in 0..120 {
        let [_, fall] = player.velocity();
        player.set_velocity([120.0, fall + 900.0 * DT]);
        let hits = map.move_body(&mut player, DT);
        if hits.iter().any(|hit| hit.normal()[1] < 0.0) {
            println!("Landed at {:?} after {step} steps", player.position());
            break;
        }
    }
    assert_eq!(player.position(), [532.0, 242.0], "it reaches the foot of the wall");
    Ok(())
}
