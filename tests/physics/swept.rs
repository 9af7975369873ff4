use glam::DVec2;
use serde_json::json;
use snagless::collision::{Geometry, Terrain};
use snagless::geometry::{BodyShape, Hull, Rect, polygon};
use snagless::sim::{Hold, Keep, Physics, Run, simulate};
use snagless::solver::{Pose, Solver};

use crate::common::checks::{check_rows, names};
use crate::common::levels::{add_random_shapes, free_place, play, random_rows};
use crate::common::seeds;

/// Whether a point well inside the body is in a solid, by point-in-polygon tests that share nothing with the sweeps.
fn is_inside_a_solid(terrain: &Terrain, body: Rect, hull: &Hull) -> bool {
    let inner = body.grown(-1e-4);
    let rim = |i: u32| body.centre() + DVec2::from_angle(f64::from(i) * std::f64::consts::TAU / 16.0) * inner.w / 2.0;
    let points: Vec<_> = match hull {
        Hull::Circle { .. } => (0..16).map(rim).collect(),
        Hull::Box { .. } => polygon::edges(&inner.corners()).flat_map(|(a, b)| [a, (a + b) / 2.0]).collect(),
        Hull::Polygon { points, .. } => polygon::edges(points)
            .flat_map(|(a, b)| [a, (a + b) / 2.0])
            .map(|point| inner.min() + point / body.size() * inner.size())
            .collect(),
    };
    points.into_iter().any(|point| terrain.solid_at(point))
}

#[test]
fn it_never_faults_or_leaves_a_closed_room_at_any_speed() {
    assert_sound(1500, |rng| (if rng.bool() { BodyShape::Box } else { BodyShape::Circle }, 0.0));
}

#[test]
fn nor_does_it_with_a_capsule_or_a_bevelled_box() {
    assert_sound(1200, |rng| match rng.u8(..5) {
        0 | 1 => (BodyShape::Capsule, 0.0),
        2 => (BodyShape::Box, 0.01 + 4.0 * rng.f64()),
        _ => (BodyShape::Box, rng.choice([1.0, 2.0, 99.0]).unwrap()),
    });
}

/// Plays random scripts in random rooms. `outline` chooses a shape and a bevel.
fn assert_sound(count: u64, outline: fn(&mut fastrand::Rng) -> (BodyShape, f64)) {
    for seed in seeds(count) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let tile = *rng.choice(&[DVec2::splat(16.0), DVec2::splat(8.0), DVec2::new(24.0, 16.0)]).unwrap();
        let mut terrain = Terrain::from_rows(tile, &random_rows(&mut rng, if seed % 3 == 0 { "#" } else { r"###-/\" }));
        if seed % 3 == 2 {
            add_random_shapes(&mut rng, &mut terrain);
        }
        let mut side = |tile: f64| if rng.bool() { tile } else { 1.0 + rng.f64() * 1.5 * tile };
        let body = DVec2::new(side(tile.x), side(tile.y));
        let geometry = *rng.choice(Geometry::ALL).unwrap();
        let (shape, bevel) = outline(&mut rng);
        let physics = Physics {
            solver: Solver::EXACT,
            body,
            geometry,
            shape,
            bevel,
            hz: *rng.choice(&[10.0, 60.0, 240.0]).unwrap(),
            substeps: *rng.choice(&[1, 1, 3]).unwrap(),
            gravity: *rng.choice(&[0.0, 900.0, 900.0]).unwrap(),
            ..Physics::default()
        };
        let hull = physics.spec().hull();
        let Some(start) = free_place(&mut rng, &terrain, &hull) else { continue };
        let top = *rng.choice(&[120.0, 600.0, 5000.0, 100_000.0]).unwrap();
        let mut speed = || {
            rng.bool().then(|| if rng.bool() { top * f64::from(rng.i8(-1..=1)) } else { top * (2.0 * rng.f64() - 1.0) })
        };
        let holds = (0..12).map(|i| Hold { vx: speed(), vy: speed(), ..Hold::during(i * 8..i * 8 + 6) }).collect();
        let played =
            simulate(&terrain, &Run::new(&physics, Pose::new(start, DVec2::ZERO), holds, 100), Keep::Trace).unwrap();
        assert_eq!(played.faults, [], "seed {seed}");
        for pose in played.trace.poses() {
            let body = Rect::new(pose.position, physics.spec().size);
            assert!(terrain.cells().pixels(tile).contains(body.centre()), "seed {seed} left the room");
            assert!(!is_inside_a_solid(&terrain, body, &hull), "seed {seed} is inside at {body:?}");
        }
    }
}

#[test]
fn a_body_passes_a_gap_of_exactly_its_size() {
    for (shape, bevel) in [("box", 0), ("circle", 0), ("capsule", 0), ("box", 2)] {
        let body = json!({ "shape": shape, "bevel": bevel, "x": 0, "y": 16, "w": 16, "h": 16 });
        let fields =
            json!({ "solver": "swept", "body": body, "hold": [{ "from": 0, "to": 30, "vx": 120 }], "steps": 30 });
        assert_eq!(play(&["..####", "......", "######"], fields).trace.rows()[29], [60.0, 16.0, 120.0, 0.0], "{shape}");
    }
}

#[test]
fn it_stops_at_the_wall_and_keeps_the_motion_along_it() {
    let body = json!({ "x": 0, "y": 0, "w": 4, "h": 4 });
    let played = play(
        &["..#"; 9],
        json!({ "solver": "swept", "gravity": 0, "body": body, "velocity": [6000, 600], "steps": 1 }),
    );
    let [x, y, vx, vy] = played.trace.rows()[0];
    assert!((x - 28.0).abs() + (y - 10.0).abs() < 1e-9 && (vx, vy) == (0.0, 600.0), "{x} {y} {vx} {vy}");
}

#[test]
fn a_capsule_or_a_bevelled_box_placed_in_a_floor_is_lifted_out_even_at_a_seam() {
    for (shape, bevel) in [("capsule", 0), ("box", 2), ("box", 6)] {
        for x in [9.95, 10.0, 10.05, 13.0] {
            let body = json!({ "shape": shape, "bevel": bevel, "x": x, "y": 14, "w": 12, "h": 20 });
            let played = play(&["...", "...", "###"], json!({ "solver": "swept", "body": body, "steps": 5 }));
            let [end_x, end_y, ..] = played.trace.rows()[4];
            assert!((end_x - x).abs() + (end_y - 12.0).abs() < 1e-9, "{body}: {end_x} {end_y}");
        }
    }
}

#[test]
fn the_check_finds_nothing_against_a_capsule_or_a_bevelled_box() {
    let rows = ["#.......#", "#--.....#", "#......##", r"#../#\..#", "#########"];
    for (shape, bevel) in [(BodyShape::Capsule, 0.0), (BodyShape::Box, 2.0)] {
        let report = check_rows(&rows, Physics { solver: Solver::EXACT, shape, bevel, ..Physics::default() });
        assert_eq!(names(&report), [""; 0], "{shape}");
    }
}
