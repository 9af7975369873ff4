//! The examples do what they say, on exports made afresh.

use std::path::Path;

use glam::DVec2;
use serde_json::json;
use snagless::CollisionMap;

use crate::common::engines::node;
use crate::support::{repo, snagless};

#[path = "../../../examples/box2d.rs"]
#[expect(dead_code, reason = "its main only prints")]
pub(super) mod box2d;
#[path = "../../../examples/own_engine.rs"]
mod own_engine;
#[path = "../../../examples/rapier.rs"]
#[expect(dead_code, reason = "its main only prints")]
pub(super) mod rapier;
#[path = "../../../examples/slide.rs"]
pub(super) mod slide;

pub(super) const METRES: [&str; 3] = ["--pixels-per-unit", "16", "--y-up"];

pub(super) fn in_pixels([x, y]: [f32; 2]) -> DVec2 {
    16.0 * DVec2::new(x.into(), (-y).into())
}

fn on_cliff(folder: &Path, command: &str, args: &[&str]) -> crate::support::Ran {
    let level = repo("examples/cliff/cliff.json");
    let ran = snagless(folder, [command, level.to_str().unwrap()].iter().chain(args));
    assert_eq!(ran.status, 0, "{ran:?}");
    ran
}

fn exported(flags: &[&str]) -> CollisionMap {
    let folder = tempfile::tempdir().unwrap();
    on_cliff(folder.path(), "export", &[&["-o", "map.ron"], flags].concat());
    CollisionMap::load(folder.path().join("map.ron")).unwrap()
}

/// `centres` are in pixels. Besides having no diagnosis, the body must never lose speed along the floor or the wall.
fn assert_runs_the_floor_and_falls_down_the_wall(centres: &[DVec2]) {
    let steps = || centres.windows(3).map(|rows| (rows[2], rows[1] - rows[0], rows[2] - rows[1]));
    let floor: Vec<_> = steps().filter(|(at, ..)| at.y < 58.0).collect();
    assert!(floor.len() > 180 && floor.iter().all(|(_, _, moved)| (moved.x - 2.0).abs() < 0.01), "{floor:?}");
    let wall: Vec<_> = steps().filter(|(at, ..)| (70.0..240.0).contains(&at.y) && at.x < 390.5).skip(2).collect();
    assert!(wall.len() > 8 && wall.iter().all(|(_, before, moved)| moved.y > before.y), "{wall:?}");
    assert!(centres[centres.len() - 1].distance(DVec2::new(390.0, 249.0)) < 0.3, "{centres:?}");

    let folder = tempfile::tempdir().unwrap();
    let log: String = centres.iter().map(|at| format!("{}\n", json!({ "x": at.x, "y": at.y }))).collect();
    std::fs::write(folder.path().join("trace.jsonl"), log).unwrap();
    assert!(on_cliff(folder.path(), "diagnose", &["trace.jsonl", "--anchor", "center"]).stdout.contains("0 faults"));
}

#[test]
fn the_exports_beside_the_examples_are_current() {
    for (file, flags) in [("pixels.ron", &[][..]), ("metres.ron", &METRES)] {
        assert_eq!(CollisionMap::load(repo("examples/cliff").join(file)).unwrap().data(), exported(flags).data());
    }
}

#[test]
fn a_game_loop_slides_down_the_uneven_wall() {
    slide::main().unwrap();
}

#[test]
fn a_games_own_engine_has_no_findings() {
    own_engine::main().unwrap();
}

#[test]
fn rapier_and_box2d_load_an_export_in_metres() {
    let text = ron::to_string(&exported(&METRES)).unwrap();
    for trace in [rapier::trace(&ron::from_str(&text).unwrap()), box2d::trace(&ron::from_str(&text).unwrap())] {
        assert_runs_the_floor_and_falls_down_the_wall(&trace.into_iter().map(in_pixels).collect::<Vec<_>>());
    }
}

#[test]
#[ignore = "needs Node"]
fn phaser_and_matter_load_an_export_and_phaser_a_tiled_map() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("export", "map.json"), ("convert", "map.tmj")].map(|(command, file)| {
        on_cliff(folder.path(), command, &["-o", file]);
        folder.path().join(file).to_str().unwrap().to_owned()
    });
    let files = files.each_ref().map(String::as_str);
    for (script, count) in [("examples/matter.mjs", 1), ("examples/phaser.mjs", 1), ("examples/phaser.mjs", 2)] {
        let rows = node(script, &files[..count], &[]);
        let centre = |row: &serde_json::Value| DVec2::new(row["x"].as_f64().unwrap(), row["y"].as_f64().unwrap());
        assert_runs_the_floor_and_falls_down_the_wall(&rows.iter().map(centre).collect::<Vec<_>>());
    }
}
