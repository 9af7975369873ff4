//! Jumps and gaps, in tiles.

use glam::DVec2;
use snagless::app::command::Command;
use snagless::collision::{Material, Piece, Terrain};
use snagless::geometry::{BodyShape, Rect};
use snagless::level::tools::Tool;
use snagless::movement::Integrator;
use snagless::sim::{Jumps, Physics, Trick};
use snagless::solver::Solver;

use super::window::Window;
use crate::support::seeds;

const LEDGES: [&str; 6] = [
    "..................",
    "..................",
    "..................",
    "#...........###...",
    "#....####...###...",
    "##################",
];

#[test]
fn the_jump_is_set_in_tiles_and_the_tool_measures_the_gap_ahead() {
    let mut window = Window::with_rows(&LEDGES, 20.0);
    window.set_number("Jump height", "2.5");
    assert!((window.level().physics.jump_height() - 40.0).abs() < 1e-9 && window.shows("clears a level gap of"));
    window.request(Command::Use(Tool::Jump));
    window.harness.hover_at(window.document().camera.view.to_screen(DVec2::new(120.0, 60.0)));
    window.harness.run_steps(3);
    assert!(window.paints("2.5 tiles, 40.0 px high"));
    assert!(window.paints("gap of 3 tiles, 1 up") && window.paints("gap of 4 tiles, 1 up"));
}

#[test]
fn ground_that_ends_at_a_wall_or_has_nothing_beyond_it_has_no_gap() {
    let terrain = Terrain::from_rows(DVec2::splat(16.0), &LEDGES);
    let physics = Physics::default();
    let gaps =
        |x, y| Jumps::from(&terrain, &physics, Jumps::footing(&terrain, &physics, DVec2::new(x, y)).unwrap()).gaps;
    assert!(gaps(168.0, 76.0).is_empty());
    assert_eq!(gaps(216.0, 44.0), [[DVec2::new(192.0, 48.0), DVec2::new(144.0, 64.0)]]);
}

#[test]
fn the_widest_gap_is_really_cleared_and_one_a_few_steps_wider_is_not() {
    for seed in seeds(30) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let hz = rng.choice([30.0, 60.0, 120.0]).unwrap();
        let run_speed = f64::from(rng.u8(60..200));
        let mut physics = Physics { hz, run_speed, shape: BodyShape::Box, solver: Solver::EXACT, ..Physics::default() };
        physics.feel.fall_gravity = 1.0 + rng.f64();
        physics.feel.integrator = *rng.choice(Integrator::ALL).unwrap();
        physics.set_jump(f64::from(rng.u8(20..80)), 0.25 + rng.f64() / 4.0);
        let stride = run_speed / hz;
        let clears = |gap: f64| {
            let mut terrain = Terrain::from_rows(DVec2::splat(16.0), &vec![".".repeat(40); 16]);
            for (x, w) in [(0.0, 64.0), (64.0 + gap, 200.0)] {
                terrain.add(Piece::convex(&Rect { x, y: 160.0, w, h: 64.0 }.corners(), Material::Solid));
            }
            // As far from the edge as the last step on the ledge can be.
            let jumps = Jumps::from(&terrain, &physics, DVec2::new(64.0 - stride, 160.0 - physics.body.y));
            let leap = jumps.arcs.iter().rfind(|leap| leap.trick == Trick::Full).unwrap();
            leap.positions.last().is_some_and(|end| end.x > 64.0 && end.y + physics.body.y <= 160.001)
        };
        assert!(clears(physics.widest_gap()) && !clears(physics.widest_gap() + 6.0 * stride), "seed {seed}");
    }
}
