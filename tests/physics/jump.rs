use glam::{DVec2, IVec2};
use snagless::collision::{Material, Piece, Terrain};
use snagless::geometry::Rect;
use snagless::sim::{Input, Jumps, Physics, Role, Trick};
use snagless::solver::Solver;

use crate::controller::{IDLE, record, scene};

fn jumps(physics: &Physics) -> Jumps {
    let mut rows = vec![".................."; 5];
    rows.extend([
        "##................",
        "..................",
        ".........##.......",
        "..................",
        "...######.......##",
    ]);
    let terrain = Terrain::from_rows(DVec2::splat(16.0), &rows);
    let start = Jumps::footing(&terrain, physics, DVec2::new(100.0, 150.0)).unwrap();
    assert_eq!(start, DVec2::new(94.0, 130.0), "a point just inside the floor stands on it");
    Jumps::from(&terrain, physics, start)
}

#[test]
fn a_jump_set_by_height_and_time_really_rises_that_far() {
    for (height, seconds, hz) in [(48.0, 0.4, 60.0), (20.0, 0.2, 30.0), (100.0, 0.5, 144.0)] {
        let mut physics = Physics { hz, solver: Solver::EXACT, ..Physics::default() };
        physics.set_jump(height, seconds);
        assert!((physics.jump_height() - height).abs() < 1e-9 && (physics.time_to_apex() - seconds).abs() < 1e-9);
        assert!((jumps(&physics).height - height).abs() < 1e-6);
    }
}

#[test]
fn only_ledges_within_reach_are_shaded() {
    let lands = |jumps: &Jumps, x: f64, y: f64| jumps.landings.iter().any(|ground| ground.contains(DVec2::new(x, y)));
    let mut physics = Physics { solver: Solver::EXACT, ..Physics::default() };
    let usual = jumps(&physics);
    assert!(lands(&usual, 150.0, 112.0) && lands(&usual, 60.0, 144.0));
    assert!(!lands(&usual, 28.0, 80.0), "too high");
    assert!(!lands(&usual, 260.0, 144.0), "too far");
    physics.set_jump(80.0, 0.5);
    assert!(lands(&jumps(&physics), 28.0, 80.0));
}

#[test]
fn a_jump_lands_exactly_where_the_same_keys_do_not_hurt_in_play() {
    let mut outcomes = [0, 0];
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut scene = scene(&["....."; 6], Role::Player, 34.0, 66.0);
        (0..5).for_each(|x| scene.terrain.fill(IVec2::new(x, 5), Material::Solid));
        // Beside the jump, so that the body brushes it by up to 3 px. Half are solid too, and hurt by touch.
        let is_solid = rng.bool();
        let x = if is_solid { 46.0 + f64::from(rng.u8(..2)) } else { 43.0 + 3.0 * rng.f64() };
        let corners = Rect { x, y: 30.0, w: 8.0, h: 16.0 }.corners();
        scene.terrain.add(Piece::convex(&corners, Material::Hazard));
        is_solid.then(|| scene.terrain.add(Piece::convex(&corners, Material::Solid)));
        scene.physics.run_speed = 0.0;

        let jumps = Jumps::from(&scene.terrain, &scene.physics, DVec2::new(34.0, 66.0));
        let held = &jumps.arcs.iter().find(|leap| leap.trick == Trick::Full).unwrap().positions;
        let recording = record(&scene, &[(Input { jump: true, ..IDLE }, 60)]);
        let hurt_at = recording.tracks()[0].frames[1..].iter().position(|frame| frame.placed);
        match hurt_at {
            Some(step) => assert_eq!(held.len(), step + 1, "seed {seed}"),
            None => assert!(held.len() > 30 && (held[held.len() - 1].y - 66.0).abs() < 1e-9, "seed {seed}"),
        }
        outcomes[usize::from(hurt_at.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 30), "{outcomes:?}");
}
