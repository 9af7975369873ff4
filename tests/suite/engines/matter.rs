//! Real Matter.js, through the adapter.

use serde_json::{Value, json};
use snagless::check::process::ProcessEngine;
use snagless::{CheckSettings, Kind};

use crate::common::engines::{floor_run, in_matter, map_of, matter_command, rows, wall_run, with};
use crate::support::{repo, snagless};

/// How many of sixty runs end in a row that is `wanted`.
fn count(geometry: &str, run: impl Fn(f64) -> Value, wanted: impl Fn([f64; 4]) -> bool) -> usize {
    let runs: Vec<_> = (0..60).map(|i| with(&run(f64::from(i) / 60.0), json!({ "geometry": geometry }))).collect();
    in_matter(&runs).iter().filter(|played| wanted(*rows(played).last().unwrap())).count()
}

#[test]
#[ignore = "needs Node"]
fn tiles_catch_bodies_and_one_rectangle_does_not() {
    let coasting =
        |share: f64| with(&floor_run(2.0 * share), json!({ "hold": [], "velocity": [60.0 + 120.0 * share, 0] }));
    let stopped = |[_, _, vx, _]: [f64; 4]| vx < 30.0;
    let falling = |share: f64| wall_run(2.0 * share);
    let caught = |[_, y, ..]: [f64; 4]| y < 400.0;
    let snags = count("tiles", coasting, stopped);
    println!("{snags} of 60 coasting boxes snag");
    assert!(snags > 40);
    assert_eq!(count("tiles", falling, caught), 60);
    assert_eq!((count("merged", coasting, stopped), count("merged", falling, caught)), (0, 0));
}

#[test]
#[ignore = "needs Node"]
fn most_fast_bullets_pass_a_wall_in_either_geometry() {
    let bullet = |share: f64| {
        let body = json!({ "x": share * 2000.0 / 60.0, "y": 22, "w": 4, "h": 4 });
        json!({ "rows": vec!["......#"; 3], "hz": 60, "velocity": [2000, 0], "body": body, "steps": 10 })
    };
    for geometry in ["tiles", "merged"] {
        let through = count(geometry, bullet, |[x, ..]| x > 111.0);
        println!("{through} of 60 bullets pass {geometry}");
        assert!((36..=48).contains(&through));
    }
}

#[test]
#[ignore = "needs Node"]
fn the_check_finds_matters_faults_on_tiles_and_none_on_merged_rectangles() {
    let rows: Vec<_> = (0..12).map(|row| if row < 11 { "#..............#" } else { "################" }).collect();
    let kinds = |geometry| {
        let map = map_of(&with(&floor_run(0.0), json!({ "rows": rows, "geometry": geometry })));
        let found = snagless::check(&map, &mut ProcessEngine::new(&matter_command()), &CheckSettings::for_map(&map));
        found.unwrap().iter().map(|finding| (finding.kind(), finding.to_string())).collect::<Vec<_>>()
    };
    let on_tiles = kinds("tiles");
    assert!(
        [Kind::Snag, Kind::StickyWall].iter().all(|kind| on_tiles.iter().any(|found| found.0 == *kind)),
        "{on_tiles:?}"
    );
    assert_eq!(kinds("merged"), []);
}

#[test]
#[ignore = "needs Node"]
fn slopes_one_ways_and_rotation_reach_matter() {
    let level =
        with(&floor_run(0.0), json!({ "rows": ["......", "--....", "...\\..", "######"], "hold": [], "steps": 60 }));
    let from = |x: f64, y: f64, more: Value| {
        with(&with(&level, json!({ "body": { "x": x, "y": y, "w": 12, "h": 14 } })), more)
    };
    let played = in_matter(&[
        from(8.0, 34.0, json!({ "velocity": [0, -300] })),
        from(52.0, 10.0, json!({ "steps": 25 })),
        from(29.0, 2.0, json!({ "steps": 25, "solver": "box2d", "lock_rotation": false })),
    ]);
    assert!((rows(&played[0])[59][1] - 2.0).abs() < 0.2, "it jumps through the one-way and stands on it");
    assert!(rows(&played[1])[24][0] > 58.0, "it slides down the slope");
    assert!(played[2]["angles"][24].as_f64().unwrap().abs() > 0.1);
}

#[test]
fn the_binary_writes_the_adapter_and_keeps_a_changed_copy() {
    let folder = tempfile::tempdir().unwrap();
    let write = || snagless(folder.path(), ["adapter", "matter", "-o", "my adapter"]);
    let quoted =
        if cfg!(windows) { r#"'node "my adapter\adapter.mjs"'"# } else { r#""node 'my adapter/adapter.mjs'""# };
    assert!(write().stdout.contains(&format!("--engine {quoted}")));
    for file in std::fs::read_dir(repo("adapters/matter")).unwrap().flatten().filter(|file| file.path().is_file()) {
        let written = folder.path().join("my adapter").join(file.file_name());
        assert_eq!(std::fs::read(written).unwrap(), std::fs::read(file.path()).unwrap());
    }
    assert_eq!(write().status, 0);
    let changed = folder.path().join("my adapter/level.mjs");
    std::fs::write(&changed, "mine").unwrap();
    assert_eq!((write().status, std::fs::read_to_string(changed).unwrap().as_str()), (2, "mine"));
}
