use crate::common::named;
use glam::DVec2;
use serde_json::json;
use snagless::collision::{Geometry, Interval, Terrain};
use snagless::geometry::Hull;
use snagless::referee::{Cause, Kind, Referee};
use snagless::sim::{Hold, Keep, Physics, Run, judge, simulate};
use snagless::solver::{Contacts, Pose, StepReport, Tolerance};

use crate::common::levels::{TILE, free_place, play, random_rows, scenario, verdicts};

#[test]
fn catching_on_the_edge_of_a_spanned_pit_is_a_corner() {
    let body = json!({ "x": 49.9, "y": 2, "w": 24, "h": 14 });
    let fields =
        json!({ "geometry": "outline", "body": body, "hold": [{ "from": 0, "to": 9, "vx": -120 }], "steps": 9 });
    assert_eq!(verdicts(&play(&["......", "###.##"], fields)), ["snag/corner"]);
}

#[test]
fn either_side_of_a_real_corner_is_right_from_free_air() {
    for phase in 0..400 {
        let body = json!({ "x": 14.0 + f64::from(phase % 20) * 0.3, "y": 8.0 + f64::from(phase / 20) * 0.5, "w": 12, "h": 14 });
        let played = play(&["....", "....", "..#."], json!({ "body": body, "velocity": [240, 240], "steps": 6 }));
        assert_eq!(played.faults, [], "phase {phase}");
    }
}

#[test]
fn a_body_left_in_a_solid_is_embedded_once() {
    let body = json!({ "x": 22, "y": 22, "w": 4, "h": 4 });
    let played = play(&["###"; 3], json!({ "geometry": "outline", "gravity": 0, "body": body }));
    assert_eq!(
        played.faults.iter().map(|f| (f.kind, f.cause, f.step)).collect::<Vec<_>>(),
        [(Kind::Embedded, None, 1)]
    );
}

#[test]
fn a_trace_without_contacts_gets_the_same_fault_with_no_cause() {
    let fields = json!({ "body": { "x": 105.9, "y": 2, "w": 12, "h": 14 }, "hold": [{ "from": 0, "to": 9, "vx": -120 }], "steps": 9 });
    let (terrain, run) = scenario(&["........", "########"], fields);
    let faults = judge(&terrain, &run, &simulate(&terrain, &run, Keep::Trace).unwrap().trace, Tolerance::EXACT);
    assert_eq!(faults.len(), 1);
    assert_eq!(
        (faults[0].kind, faults[0].cause, faults[0].step, faults[0].at),
        (Kind::Snag, Some(Cause::Unknown), 4, DVec2::new(96.0, 16.0))
    );
}

/// `axis-split` at these speeds is the well-known cure for seams, so any fault would be the referee's own.
#[test]
fn axis_split_at_ordinary_speeds_is_never_blamed() {
    for seed in 0..400 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let terrain = Terrain::from_rows(TILE, &random_rows(&mut rng, "###-"));
        let body = DVec2::new(f64::from(rng.u8(11..20)), f64::from(rng.u8(11..26)));
        let physics = Physics {
            solver: named("axis-split"),
            geometry: *rng.choice(Geometry::ALL).unwrap(),
            body,
            ..Physics::default()
        };
        let Some(start) = free_place(&mut rng, &terrain, &physics.spec().hull()) else { continue };
        let hold = |i: usize| Hold {
            drop_through: false,
            from: i * 15,
            to: i * 15 + 1,
            vx: Some(rng.f64() * 300.0 - 150.0),
            vy: Some(-300.0 * rng.f64()),
        };
        let run = Run::new(&physics, Pose::new(start, DVec2::ZERO), (0..20).map(hold).collect(), 300);
        assert_eq!(simulate(&terrain, &run, Keep::Faults).unwrap().faults, [], "seed {seed}");
    }
}

#[test]
fn a_way_that_a_solver_shows_clears_a_step_only_if_it_is_open_and_explains_the_stop() {
    let terrain = Terrain::from_rows(TILE, &[".....", ".##..", ".##..", ".....", "#####"]);
    let hull = Hull::Box { size: DVec2::splat(4.0) };
    let tolerance = Tolerance { position: 1.5, grid: 1.0, ..Tolerance::BY_AXIS };
    let kinds = |from: Pose, to: Pose, way: &[[f64; 2]]| {
        let mut contacts = Contacts::wanted();
        way.iter().for_each(|&turn| contacts.note_waypoint(turn.into()));
        let step = StepReport {
            index: 0,
            from,
            to,
            dt: 1.0,
            time: Interval::default(),
            gravity: 0.0,
            substeps: 1,
            one_ways: true,
            flags: None,
        };
        let mut faults = Vec::new();
        Referee::new(hull.clone(), tolerance).judge(&terrain, &step, &contacts, &mut faults);
        faults.iter().map(|fault| fault.kind).collect::<Vec<_>>()
    };
    let [before, behind] = [[4.0, 10.0], [56.0, 40.0]].map(|at| Pose::new(at.into(), DVec2::new(52.0, 30.0)));
    assert_eq!(kinds(before, behind, &[[56.0, 10.0], [56.0, 40.0]]), []);
    for way in [&[][..], &[[56.0, 40.0]], &[[20.0, 10.0], [20.0, 40.0], [56.0, 40.0]], &[[56.0, 10.0]]] {
        assert_eq!(kinds(before, behind, way), [Kind::Tunnel], "{way:?}");
    }

    let running = Pose::new(DVec2::new(11.0, 60.0), DVec2::new(5.0, 0.25));
    let stopped = Pose::new(DVec2::new(12.0, 60.0), DVec2::ZERO);
    assert_eq!(kinds(running, stopped, &[[12.0, 60.0]]), [Kind::Snag]);
}
