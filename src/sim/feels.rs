//! Ways for a player to move that are worth starting from.

use glam::DVec2;

use super::{Feel, Physics};
use crate::movement::{Integrator, Movement};

pub struct NamedFeel {
    pub name: &'static str,
    pub summary: &'static str,
    /// For 16 px tiles.
    movement: fn() -> Movement,
}

fn usual() -> Movement {
    Movement::for_tile(DVec2::splat(16.0))
}

pub const FEELS: [NamedFeel; 4] = [
    NamedFeel { name: "Classic", summary: "A run and a jump of three tiles that can be cut short.", movement: usual },
    NamedFeel {
        name: "Tight",
        summary: "Quick to start and stop, with a fast fall, a wall jump and a dash.",
        movement: || Movement {
            gravity: 1500.0,
            run_speed: 150.0,
            jump_speed: 400.0,
            max_fall: 480.0,
            feel: Feel {
                acceleration_time: 0.05,
                air_acceleration_time: 0.08,
                jump_cut: 0.35,
                fall_gravity: 1.4,
                wall_slide: 80.0,
                wall_jump: [180.0, 370.0],
                dash_speed: 400.0,
                dash_time: 0.15,
                corner_nudge: 4.0,
                integrator: Integrator::Averaged,
                ..Feel::default()
            },
        },
    },
    NamedFeel {
        name: "Floaty",
        summary: "A slow, forgiving arc with a second jump in the air.",
        movement: || Movement {
            gravity: 520.0,
            run_speed: 100.0,
            jump_speed: 235.0,
            max_fall: 220.0,
            feel: Feel {
                acceleration_time: 0.18,
                air_acceleration_time: 0.22,
                jump_cut: 0.6,
                coyote_time: 0.15,
                air_jumps: 1,
                corner_nudge: 3.0,
                integrator: Integrator::Averaged,
                ..Feel::default()
            },
        },
    },
    NamedFeel {
        name: "Heavy",
        summary: "Slow to get going and hard to turn in the air, with a high jump and a hard fall.",
        movement: || Movement {
            gravity: 1100.0,
            run_speed: 170.0,
            jump_speed: 400.0,
            max_fall: 560.0,
            feel: Feel {
                acceleration_time: 0.4,
                air_acceleration_time: 0.6,
                fall_gravity: 2.0,
                coyote_time: 0.06,
                corner_nudge: 3.0,
                ..Feel::default()
            },
        },
    },
];

impl NamedFeel {
    /// A game with this feel, scaled to its tiles. Its gravity keeps its direction, and none stays none.
    pub fn given_to(&self, physics: &Physics, tile: DVec2) -> Physics {
        let DVec2 { x, y } = tile / 16.0;
        let Movement { gravity, run_speed, jump_speed, max_fall, feel } = (self.movement)();
        let feel = Feel {
            wall_slide: feel.wall_slide * y,
            wall_jump: [feel.wall_jump[0] * x, feel.wall_jump[1] * y],
            dash_speed: feel.dash_speed * x,
            corner_nudge: feel.corner_nudge * x,
            ..feel
        };
        let gravity = if physics.is_top_down() { 0.0 } else { (gravity * y).copysign(physics.gravity) };
        physics.with_movement(Movement {
            gravity,
            run_speed: run_speed * x,
            jump_speed: jump_speed * y,
            max_fall: max_fall * y,
            feel,
        })
    }
}
