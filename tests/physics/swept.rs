use glam::DVec2;
use serde_json::json;
use snagless::collision::{Geometry, Terrain};
use snagless::geometry::{BodyShape, Rect, polygon};
use snagless::sim::{Hold, Keep, Physics, Run, simulate};
use snagless::solver::{Pose, Solver};

use crate::common::levels::{add_random_shapes, free_place, play, random_rows};

/// Whether a point well inside the body is in a solid, by point-in-polygon tests that share nothing with the sweeps.
fn is_inside_a_solid(terrain: &Terrain, body: Rect, shape: BodyShape) -> bool {
    let inner = body.grown(-1e-4);
    let rim = |i: u32| body.centre() + DVec2::from_angle(f64::from(i) * std::f64::consts::TAU / 16.0) * inner.w / 2.0;
    let points: Vec<_> = match shape {
        BodyShape::Circle => (0..16).map(rim).collect(),
        _ => polygon::edges(&inner.corners()).flat_map(|(a, b)| [a, (a + b) / 2.0]).collect(),
    };
    points.into_iter().any(|point| terrain.solid_at(point))
}

#[test]
fn it_never_faults_or_leaves_a_closed_room_at_any_speed() {
    for seed in 0..1500 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let tile = *rng.choice(&[DVec2::splat(16.0), DVec2::splat(8.0), DVec2::new(24.0, 16.0)]).unwrap();
        let mut terrain = Terrain::from_rows(tile, &random_rows(&mut rng, if seed % 3 == 0 { "#" } else { r"###-/\" }));
        if seed % 3 == 2 {
            add_random_shapes(&mut rng, &mut terrain);
        }
        let mut side = |tile: f64| if rng.bool() { tile } else { 1.0 + rng.f64() * 1.5 * tile };
        let physics = Physics {
            solver: Solver::EXACT,
            body: DVec2::new(side(tile.x), side(tile.y)),
            geometry: *rng.choice(Geometry::ALL).unwrap(),
            shape: if rng.bool() { BodyShape::Box } else { BodyShape::Circle },
            hz: *rng.choice(&[10.0, 60.0, 240.0]).unwrap(),
            substeps: *rng.choice(&[1, 1, 3]).unwrap(),
            gravity: *rng.choice(&[0.0, 900.0, 900.0]).unwrap(),
            ..Physics::default()
        };
        let Some(start) = free_place(&mut rng, &terrain, &physics.spec().hull()) else { continue };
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
            assert!(!is_inside_a_solid(&terrain, body, physics.shape), "seed {seed} is inside at {body:?}");
        }
    }
}

#[test]
fn a_body_passes_a_gap_of_exactly_its_size() {
    for shape in ["box", "circle"] {
        let body = json!({ "shape": shape, "x": 0, "y": 16, "w": 16, "h": 16 });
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
