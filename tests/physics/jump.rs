use glam::DVec2;
use snagless::collision::Terrain;
use snagless::sim::{Jumps, Physics};
use snagless::solver::Solver;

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
        let mut physics = Physics { hz, solver: Solver::Swept, ..Physics::default() };
        physics.set_jump(height, seconds);
        assert!((physics.jump_height() - height).abs() < 1e-9 && (physics.time_to_apex() - seconds).abs() < 1e-9);
        assert!((jumps(&physics).height - height).abs() < 1e-6);
    }
}

#[test]
fn only_ledges_within_reach_are_shaded() {
    let lands = |jumps: &Jumps, x: f64, y: f64| jumps.landings.iter().any(|ground| ground.contains(DVec2::new(x, y)));
    let mut physics = Physics { solver: Solver::Swept, ..Physics::default() };
    let usual = jumps(&physics);
    assert!(lands(&usual, 150.0, 112.0) && lands(&usual, 60.0, 144.0));
    assert!(!lands(&usual, 28.0, 80.0), "too high");
    assert!(!lands(&usual, 260.0, 144.0), "too far");
    physics.set_jump(80.0, 0.5);
    assert!(lands(&jumps(&physics), 28.0, 80.0));
}
