use serde_json::{Value, json};
use snagless::referee::{Cause, Fault, Kind};
use snagless::sim::preset::Preset;
use snagless::sim::{
    Input, Keep, Physics, PlacedSprite, Played, Recording, Role, Runner, Scenario, Scene, Sprite, simulate,
};

use crate::common::engines::{floor_run, play, verdicts, wall_run, with};

const ENGINES: [&str; 2] = ["box2d", "rapier"];

/// Sixteen start phases of a run, with these fields changed.
fn phases(run: fn(f64) -> Value, changes: Value) -> Vec<Played> {
    (0..16).map(|phase| play(&with(&run(f64::from(phase) * 0.131), changes.clone()))).collect()
}

fn count(runs: &[Played], kind: Kind, cause: Cause) -> usize {
    runs.iter().filter(|played| verdicts(played).contains(&(kind, Some(cause)))).count()
}

fn assert_clean(runs: &[Played], what: impl std::fmt::Debug) {
    assert_eq!(runs.iter().flat_map(verdicts).collect::<Vec<_>>(), [], "{what:?}");
}

fn end(played: &Played) -> [f64; 4] {
    *played.trace.rows().last().unwrap()
}

fn body(run: Value, changes: Value) -> Value {
    with(&run, json!({ "body": with(&run["body"], changes) }))
}

fn landing(phase: f64) -> Value {
    with(&body(floor_run(phase), json!({ "y": -30 })), json!({ "velocity": [0, 100.0 + 200.0 * phase] }))
}

#[test]
fn a_frictionless_walk_nearly_hides_seams() {
    for solver in ENGINES {
        let snags = count(&phases(floor_run, json!({ "solver": solver })), Kind::Snag, Cause::BuriedFace);
        assert!((1..=4).contains(&snags), "{solver}: {snags}");
    }
}

#[test]
fn with_friction_rapier_gets_stuck_on_tiles_and_box2d_stumbles_along_them() {
    let rapier = phases(floor_run, json!({ "solver": "rapier", "friction": 0.5 }));
    assert_eq!(count(&rapier, Kind::Snag, Cause::BuriedFace), 16);
    assert!(rapier.iter().all(|played| end(played)[2].abs() < 1.0));
    let box2d = phases(floor_run, json!({ "solver": "box2d", "friction": 0.5 }));
    let faulty = box2d.iter().filter(|played| !played.faults.is_empty()).count();
    assert!(faulty > 8 && box2d.iter().all(|played| end(played)[0] > 200.0), "{faulty}");
    assert!(count(&box2d, Kind::Snag, Cause::BuriedFace) > 0 && count(&box2d, Kind::Hop, Cause::BuriedFace) > 0);
}

#[test]
fn a_wall_of_tiles_holds_a_falling_body() {
    for solver in ENGINES {
        let runs = phases(wall_run, json!({ "solver": solver }));
        assert_eq!(count(&runs, Kind::StickyWall, Cause::BuriedFace), 16, "{solver}");
        assert!(runs.iter().all(|played| end(played)[1] < 300.0), "{solver}");
    }
}

#[test]
fn seamless_surfaces_are_clean() {
    for (solver, geometry) in ENGINES.into_iter().flat_map(|solver| [(solver, "merged"), (solver, "outline")]) {
        for (run, friction) in
            [(floor_run as fn(_) -> _, 0.0), (floor_run, 0.5), (landing, 0.0), (landing, 0.5), (wall_run, 0.0)]
        {
            let runs = phases(run, json!({ "solver": solver, "geometry": geometry, "friction": friction }));
            assert_clean(&runs, (solver, geometry, friction));
            assert!(runs.iter().all(|played| end(played)[0].max(end(played)[1]) > 240.0));
        }
    }
}

#[test]
fn random_play_on_an_outline_without_friction_has_no_fault_but_rapiers_stall_at_ramps() {
    let rows = [
        "####################",
        "#..................#",
        "#..................#",
        "#...###.......--...#",
        "#....##............#",
        "#..................#",
        "###.........../#\\..#",
        "##.........../####.#",
        "####################",
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..240 {
        let mut hold = Vec::new();
        for from in (0..240).step_by(20) {
            hold.push(json!({ "from": from, "to": from + 20, "vx": random.i32(-200..200) }));
            hold.extend(random.bool().then(|| json!({ "from": from, "to": from + 1, "vy": random.i32(-400..400) })));
        }
        let (shape, h, bevel) = [("box", 14, 0), ("circle", 12, 0), ("capsule", 20, 0), ("box", 14, 2)][round / 2 % 4];
        let scenario = json!({
            "rows": rows, "solver": ENGINES[round % 2], "geometry": "outline", "gravity": 900, "hold": hold, "steps": 240,
            "body": { "shape": shape, "bevel": bevel, "x": 130.0 + 40.0 * random.f64(), "y": 60, "w": 12, "h": h },
        });
        let played = play(&scenario);
        let is_rapiers_stall = |fault: &&Fault| fault.cause == Some(Cause::Bend) && scenario["solver"] == "rapier";
        assert_eq!(played.faults.iter().find(|fault| !is_rapiers_stall(fault)), None, "{scenario}");
        assert!((15.0..305.0).contains(&end(&played)[0]) && (15.0..128.0).contains(&end(&played)[1]), "{scenario}");
    }
}

#[test]
fn a_bullet_is_stopped_with_ccd_and_passes_without() {
    let bullet = |phase: f64| json!({ "rows": ["........#"], "steps": 10, "velocity": [2000, 0], "body": { "x": phase * 16.0, "y": 6, "w": 4, "h": 4 } });
    for (solver, geometry) in ENGINES.into_iter().flat_map(|solver| [(solver, "tiles"), (solver, "outline")]) {
        let stopped = phases(bullet, json!({ "solver": solver, "geometry": geometry }));
        assert_clean(&stopped, solver);
        assert!(stopped.iter().all(|played| end(played)[0] < 124.5));
        let free = phases(bullet, json!({ "solver": solver, "geometry": geometry, "ccd": false }));
        let through: Vec<_> = free.iter().filter(|played| end(played)[0] > 144.0).collect();
        assert!(through.len() >= 11, "{solver}: {}", through.len());
        assert!(through.iter().all(|played| played.faults[0].kind == Kind::Tunnel));
    }
}

#[test]
fn a_bevel_turns_the_snag_into_a_hop() {
    for solver in ENGINES {
        let runs = phases(|phase| body(floor_run(phase), json!({ "bevel": 1, "y": 16 })), json!({ "solver": solver }));
        assert!(count(&runs, Kind::Hop, Cause::BuriedFace) > 0, "{solver}");
        assert_eq!(count(&runs, Kind::Snag, Cause::BuriedFace), 0, "{solver}");
    }
}

#[test]
fn a_fast_ball_hops_at_joins_until_they_are_an_outline() {
    let ball = |phase| body(floor_run(phase), json!({ "shape": "circle", "y": 20, "h": 12 }));
    for solver in ENGINES {
        let fast = json!({ "solver": solver, "steps": 60, "hold": [{ "from": 0, "to": 60, "vx": 400 }] });
        assert_eq!(count(&phases(ball, fast.clone()), Kind::Hop, Cause::BuriedFace), 16, "{solver}");
        assert_clean(&phases(ball, with(&fast, json!({ "geometry": "outline" }))), solver);
    }
}

#[test]
fn merging_leaves_seams_on_an_uneven_wall() {
    let rows: Vec<_> = (0..40).map(|row| ["...#.", "...##"][row % 2]).collect();
    for solver in ENGINES {
        let on = |geometry| phases(wall_run, json!({ "solver": solver, "rows": rows, "geometry": geometry }));
        assert_eq!(count(&on("merged"), Kind::StickyWall, Cause::BuriedFace), 16, "{solver}");
        assert_clean(&on("outline"), solver);
    }
}

#[test]
fn hanging_on_a_wall_is_friction_whatever_the_geometry() {
    for (solver, geometry) in ENGINES.into_iter().flat_map(|solver| [(solver, "merged"), (solver, "outline")]) {
        for played in phases(wall_run, json!({ "solver": solver, "geometry": geometry, "friction": 0.5 })) {
            assert_eq!(verdicts(&played), [(Kind::StickyWall, Some(Cause::Friction))], "{solver} on {geometry}");
        }
    }
}

#[test]
fn stacked_one_ways_let_a_jump_through_and_both_hold() {
    for solver in ["box2d", "rapier", "rapier-controller", "arcade"] {
        // On a Phaser layer the upper row hides the top of the lower one.
        for geometry in
            ["tiles", "merged", "outline"].into_iter().filter(|&name| (solver, name) != ("arcade", "outline"))
        {
            for (jump, top) in [(-270, 48.0), (-330, 32.0)] {
                let played = play(&json!({
                    "rows": ["...", "...", "---", "---", "...", "###"], "solver": solver, "geometry": geometry,
                    "gravity": 900, "velocity": [0, jump], "body": { "x": 10, "y": 65.5, "w": 12, "h": 14 }, "steps": 90,
                }));
                assert_eq!(played.faults, [], "{solver} on {geometry}");
                let feet = end(&played)[1] + 14.0;
                assert!((feet - top).abs() < 0.5, "{solver} on {geometry} stands at {feet}, not {top}");
            }
        }
    }
}

#[test]
fn a_free_box_tips_clockwise_off_a_ledge_on_its_left() {
    for solver in ENGINES {
        let ledge = json!({
            "rows": ["....", "#..."], "solver": solver, "gravity": 900, "steps": 15,
            "body": { "x": 14, "y": 2, "w": 12, "h": 14 },
        });
        let angle = |scenario: &Value| play(scenario).trace.poses().last().unwrap().angle;
        assert_eq!(angle(&ledge), 0.0);
        assert!(angle(&with(&ledge, json!({ "lock_rotation": false }))) > 0.3, "{solver}");
    }
}

#[test]
fn the_contact_that_stops_a_body_is_on_the_buried_face() {
    for solver in ENGINES {
        let scenario: Scenario = serde_json::from_value(with(&wall_run(0.0), json!({ "solver": solver }))).unwrap();
        let run = scenario.run(&Physics::default()).unwrap();
        let simulator = run.simulator(&scenario.terrain().unwrap().unwrap());
        let mut playing = Runner::new(&simulator, &run).unwrap();
        playing.by_ref().for_each(drop);
        let holder = playing.contacts().iter().find(|contact| contact.normal.y < -0.9).unwrap();
        assert!(holder.point.distance(holder.collider.bounds.min()) < 0.5, "{solver}: {holder:?}");
    }
}

#[test]
fn the_character_controller_stalls_on_a_seamless_floor_in_metres_and_in_pixels() {
    for pixels_per_metre in [16, 1] {
        let changes =
            json!({ "solver": "rapier-controller", "geometry": "merged", "pixels_per_metre": pixels_per_metre });
        let runs = phases(|phase| body(floor_run(phase), json!({ "y": 17 })), changes);
        let lost: f64 =
            runs.iter().zip(0..).map(|(played, phase)| 260.0 + f64::from(phase) * 0.131 - end(played)[0]).sum();
        let stalled = count(&runs, Kind::Snag, Cause::Controller);
        println!("{pixels_per_metre} px/m: {stalled} of 16 stall, losing {:.1} of 240 px", lost / 16.0);
        assert!(stalled >= 8 && lost / 16.0 > 2.0);
    }
}

#[test]
fn the_character_controller_clings_to_a_wall_on_its_left() {
    let left = |phase| {
        with(
            &body(wall_run(phase), json!({ "x": 20.0 + phase })),
            json!({ "rows": vec!["#..."; 40], "hold": [{ "from": 0, "to": 60, "vx": -120 }] }),
        )
    };
    let fallen = |run: fn(f64) -> Value| {
        let runs = phases(run, json!({ "solver": "rapier-controller", "geometry": "merged" }));
        (
            runs.iter().map(|played| end(played)[1]).sum::<f64>() / 16.0,
            count(&runs, Kind::StickyWall, Cause::Controller),
        )
    };
    let left = fallen(left);
    let right = fallen(wall_run);
    println!("left {left:?}, right {right:?}");
    assert!(left.0 < 50.0 && left.1 == 16 && right.0 > 300.0);
}

#[test]
fn rewinding_and_playing_on_gives_the_same_track() {
    let terrain =
        snagless::collision::Terrain::from_rows([16.0; 2].into(), &["#..........#", "#..........#", "############"]);
    for solver in ["box2d", "rapier", "rapier-controller"] {
        let bounds = snagless::geometry::Rect { x: 20.0, y: 10.0, w: 12.0, h: 14.0 };
        let sprites = vec![PlacedSprite { id: 1, bounds, sprite: Sprite::new(Role::Player) }];
        let physics = Physics { solver: solver.parse().unwrap(), ..Physics::default() };
        let inputs: Vec<_> =
            (0..120).map(|step| Input { right: true, jump: step % 50 > 30, ..Input::default() }).collect();
        let mut recording = Recording::new(Scene { terrain: terrain.clone(), physics, sprites }, inputs.clone());
        recording.catch_up(None);
        let first = recording.tracks().to_vec();
        assert!(first[0].frames[120].position.x > 100.0, "{solver}");
        recording.cut_at(40);
        recording.catch_up(None);
        inputs[40..].iter().for_each(|&input| recording.record(input));
        assert_eq!(recording.tracks(), first, "{solver}");
    }
}

#[test]
fn odd_bodies_scales_and_speeds_are_played_or_refused_with_a_reason() {
    let mut random = fastrand::Rng::with_seed(9);
    for round in 0..300 {
        let mut any = |values: &[f64]| values[random.usize(..values.len())];
        let scenario: Scenario = serde_json::from_value(json!({
            "rows": ["#./\\.#", "#-..-#", "######"], "solver": (["box2d", "rapier", "rapier-controller"][round % 3]),
            "geometry": (["tiles", "outline"][round % 2]), "pixels_per_metre": any(&[0.1, 1.0, 16.0, 100.0, 1e4]),
            "gravity": any(&[0.0, 900.0, 1e6]), "velocity": [any(&[0.0, 300.0, -1e6]), 0], "hz": any(&[10.0, 240.0]),
            "lock_rotation": round % 5 > 1, "steps": 20,
            "body": { "shape": (["box", "capsule"][round / 6 % 2]), "bevel": any(&[0.0, 1e-3, 99.0]), "x": any(&[20.0, 1e8]),
                      "y": 18, "w": any(&[0.01, 0.5, 12.0, 4096.0]), "h": any(&[0.5, 12.0, 12.001]) },
        }))
        .unwrap();
        match snagless::sim::simulate(
            &scenario.terrain().unwrap().unwrap(),
            &scenario.run(&Physics::default()).unwrap(),
            snagless::sim::Keep::Trace,
        ) {
            Ok(played) => {
                assert!(played.trace.rows().as_flattened().iter().all(|value| value.is_finite()), "{scenario:?}")
            }
            Err(why) => assert!(why.to_string().contains("pixels_per_metre"), "{why}"),
        }
    }
}

#[test]
fn ccd_lets_a_bullet_out_of_an_outline_at_an_inner_corner_but_not_out_of_merged_boxes() {
    let bullet = json!({
        "rows": ["######", "#....#", "#....#", "######"], "solver": "rapier", "geometry": "outline", "gravity": 0,
        "body": { "x": 65, "y": 38, "w": 4, "h": 4 }, "ccd": true, "pixels_per_metre": 100, "velocity": [1000, -1900],
        "steps": 6,
    });
    let is_in_room = |played: &Played| (15.0..77.0).contains(&end(played)[0]) && (15.0..45.0).contains(&end(played)[1]);
    let outline = play(&bullet);
    assert!(outline.faults[0].kind == Kind::Tunnel && !is_in_room(&outline), "{outline:?}");
    let merged = play(&with(&bullet, json!({ "geometry": "merged" })));
    assert!(merged.faults.is_empty() && is_in_room(&merged), "{merged:?}");
}

fn with_preset(scenario: &Value, id: &str) -> Played {
    let scenario: Scenario = serde_json::from_value(scenario.clone()).unwrap();
    let mut physics = Physics::default();
    id.parse::<Preset>().unwrap().apply(&mut physics);
    simulate(&scenario.terrain().unwrap().unwrap(), &scenario.run(&physics).unwrap(), Keep::Trace).unwrap()
}

#[test]
fn before_rapier_0_35_a_bullet_passes_a_wall_unless_it_asks_for_ccd() {
    let bullet = json!({
        "tile": [16, 16], "rows": ["....#....", "....#....", "....#...."], "gravity": 0,
        "body": { "x": 20, "y": 22, "w": 4, "h": 4 }, "velocity": [2000, 0], "steps": 3,
    });
    assert!(end(&with_preset(&bullet, "rapier-tiles"))[0] < 64.0);
    let legacy = with_preset(&bullet, "bevy-rapier-legacy");
    assert!(end(&legacy)[0] > 80.0 && legacy.faults[0].kind == Kind::Tunnel, "{legacy:?}");
    assert!(end(&with_preset(&with(&bullet, json!({ "ccd": true })), "bevy-rapier-legacy"))[0] < 64.0);
}

#[test]
fn before_rapier_0_35_a_level_move_does_not_snap_to_a_slope_that_falls_away() {
    let walk = json!({
        "tile": [16, 16], "rows": ["......", "......", r"##\...", r"###\..", "######"], "gravity": 0,
        "body": { "x": 20, "y": 17.84, "w": 12, "h": 14 }, "hold": [{ "from": 0, "to": 30, "vx": 60, "vy": 0 }],
        "steps": 30,
    });
    let drop = |preset| end(&with_preset(&walk, preset))[1] - 17.84;
    assert!(drop("bevy-rapier-controller") > 10.0, "{}", drop("bevy-rapier-controller"));
    for preset in ["rapier-controller", "bevy-rapier-legacy-controller"] {
        assert!(drop(preset).abs() < 0.1, "{preset}: {}", drop(preset));
    }
}
