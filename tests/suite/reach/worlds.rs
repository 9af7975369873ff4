//! Rooms that make one place.

use glam::{DVec2, IVec2};
use serde_json::{Value, json};
use snagless::collision::{Geometry, Terrain};
use snagless::format::arrange;
use snagless::geometry::{CellRect, Rect, Surface};

use super::{course, events, run};
use crate::common::engines::with;
use crate::common::levels::{TILE, random_rows};
use crate::formats::Folder;
use crate::support::{corpus, seeds, snagless};

/// Two levels of our own with one floor through them, and the goal in the second.
pub fn two_rooms(settings: &Value) -> Folder {
    let folder = Folder::new();
    let west = ["########", "#.......", "#.......", "#.......", "########"];
    let east = ["########", ".......#", ".......#", "......G#", "########"];
    for (name, rows) in [("west", west), ("east", east)] {
        folder.write("room.json", with(&course(&rows), settings.clone()).to_string());
        let mut level = folder.open("room.json").level;
        level.link = None;
        level.name = name.into();
        level.guessed_start = name == "east";
        folder.save(&level, &format!("{name}.ron"));
    }
    std::fs::remove_file(folder.path("room.json")).unwrap();
    let maps = json!([{ "fileName": "east.ron", "x": 64, "y": 32 }, { "fileName": "west.ron", "x": -64, "y": 32 }]);
    folder.write("game.world", json!({ "maps": maps, "type": "world" }).to_string());
    folder
}

#[test]
fn a_route_crosses_the_join_and_replays_in_world_coordinates() {
    let folder = two_rooms(&json!({}));
    assert!(run(&folder, "reach west.ron").stdout.contains("No goal"));
    let ran = run(&folder, "reach game.world --world --format json");
    let level = &ran.json()["levels"][0];
    let goal = &level["targets"][0];
    assert_eq!((ran.status, &goal["at"], &goal["room"]), (0, &json!([168.0, 88.0]), &json!("east")));
    assert_eq!(level["ground"], json!([{ "x": -48.0, "y": 96.0, "w": 224.0 }]));
    let keys = json!({ "keys": goal["route"]["keys"], "steps": goal["route"]["steps"] });
    assert_eq!(events(&folder, &keys, "game.world --world"), json!(["goal"]));
    assert_eq!(run(&folder, "reach . --world").stdout.matches("Can be finished in").count(), 1);
    let sooner = &run(&folder, "reach game.world --world --level east --format json").json()["levels"][0]["targets"][0];
    assert!(sooner["seconds"].as_f64() < goal["seconds"].as_f64());
    assert!(run(&folder, "render game.world --world -o a.png --scale 1").stdout.contains("256x80 px"));
    assert!(run(&folder, "reach west.ron --world").stderr.contains("it holds no world"));
}

#[test]
fn a_join_is_a_seam_even_where_each_room_has_none() {
    let cases = [("least-penetration", "merged"), ("least-penetration", "outline"), ("box2d", "merged")];
    for (solver, geometry) in cases {
        let folder = two_rooms(&json!({ "solver": solver, "geometry": geometry }));
        let on_floor = |line: &str| {
            let findings = run(&folder, line).json()["findings"].as_array().unwrap().clone();
            let is_snag = |it: &Value| it["kind"] == "snag" && it["cause"] == "buried-face";
            findings.into_iter().filter(is_snag).map(|it| it["at"][0].as_f64().unwrap()).collect::<Vec<_>>()
        };
        assert_eq!(on_floor("check game.world --format json --details 0"), [0.0; 0], "{solver} on {geometry}");
        let found = on_floor("check game.world --world --format json --details 0");
        assert!(
            !found.is_empty() && found.iter().all(|x| (x - 64.0).abs() < 14.0),
            "{solver} on {geometry}: {found:?}"
        );
    }
    let folder = two_rooms(&json!({ "solver": "swept", "geometry": "outline" }));
    assert_eq!(run(&folder, "check game.world --world").status, 0);
}

#[test]
fn joined_rooms_have_the_surface_of_one_level_and_the_colliders_of_each() {
    for seed in seeds(40) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let rows = random_rows(rng, r"####-/\_H^");
        let cut = rng.usize(1..rows[0].len());
        let [left, right] = [0..cut, cut..rows[0].len()]
            .map(|part| Terrain::from_rows(TILE, &Vec::from_iter(rows.iter().map(|row| &row[part.clone()]))));
        let whole = Terrain::from_rows(TILE, &rows);
        let place = DVec2::X * 16.0 * cut as f64;
        let world = Terrain::of_rooms(
            TILE,
            CellRect::new(IVec2::ZERO, whole.cells().size()),
            &[(&left, DVec2::ZERO), (&right, place)],
        );
        let sorted = |mut all: Vec<String>| {
            all.sort();
            all
        };
        let faces = |terrain: &Terrain| {
            let mut all = Vec::new();
            terrain.faces_in(terrain.bounds(), &mut |face| all.push(format!("{face:?}")));
            sorted(all)
        };
        assert_eq!(faces(&world), faces(&whole));
        let merged = |terrain: &Terrain, by: DVec2| {
            Vec::from_iter(terrain.colliders(Geometry::Merged).iter().map(|it| format!("{:?}", it.bounds.moved(by))))
        };
        assert_eq!(
            sorted(merged(&world, DVec2::ZERO)),
            sorted([merged(&left, DVec2::ZERO), merged(&right, place)].concat())
        );
        let seams = world.seams_in(world.bounds(), Geometry::Outline);
        assert!(seams.len() >= 2 && seams.iter().all(|seam| seam.at.x == place.x), "{seams:?}");
    }
}

#[test]
fn rooms_that_do_not_fit_together_are_named() {
    let folder = two_rooms(&json!({}));
    for (x, words) in [(96, "touching no other room"), (48, "overlapping another room"), (60, "off the world's grid")] {
        arrange::place(
            &folder.path("game.world"),
            &folder.path("east.ron"),
            Rect { x: x.into(), y: 32.0, w: 0.0, h: 0.0 },
        )
        .unwrap();
        assert!(run(&folder, "reach game.world --world").stderr.contains(words), "{words}");
    }
    folder.replace("game.world", "60", "1e15");
    let ran = run(&folder, "reach game.world --world");
    assert!(ran.status == 2 && ran.stderr.contains("game.world, as one world"), "{ran:?}");
}

#[test]
fn moving_adding_or_removing_a_room_changes_no_other_byte() {
    let folder = two_rooms(&json!({}));
    let [file, west, east] = ["game.world", "west.ron", "east.ron"].map(|name| folder.path(name));
    let text = "\u{feff}{ \"odd\": 1.50,\r\n \"maps\" : [{\"y\":32.0,  \"fileName\": \"west.ron\", \"x\": -64 }] }\r\n";
    folder.write("game.world", text);
    arrange::place(&file, &west, Rect { x: 160.0, y: 32.0, w: 128.0, h: 80.0 }).unwrap();
    let moved = text.replace("-64", "160");
    assert_eq!(folder.text("game.world"), moved);
    for _ in 0..2 {
        arrange::add(&file, &east, Rect { x: 0.0, y: 0.0, w: 128.0, h: 80.0 }).unwrap();
    }
    let added = folder.text("game.world");
    let (before, after) = moved.split_at(moved.find(']').unwrap());
    assert!(added.starts_with(before) && added.ends_with(after) && !added.replace("\r\n", "").contains('\n'));
    let maps = &serde_json::from_str::<Value>(&added[3..]).unwrap()["maps"];
    assert_eq!(
        maps.as_array().unwrap()[1..],
        [json!({ "fileName": "east.ron", "height": 80, "width": 128, "x": 288, "y": 32 })]
    );
    arrange::remove(&file, &east).unwrap();
    assert_eq!(folder.text("game.world"), moved);
}

#[test]
fn what_is_accepted_in_a_world_belongs_to_its_room_and_moves_with_it() {
    let folder = two_rooms(&json!({ "solver": "least-penetration", "geometry": "outline" }));
    folder.write("snagless.ron", "(format: \"snagless-game\", version: 1)");
    let ran = run(&folder, "reach --world");
    assert!(ran.stdout.contains("tile (6, 3) in east"), "{ran:?}");
    assert_eq!([run(&folder, "check --world").status, run(&folder, "check --world --accept join").status], [1, 0]);
    assert_eq!(run(&folder, "check --accept alone").status, 0);
    for (name, x) in [("west.ron", 320.0), ("east.ron", 448.0)] {
        arrange::place(&folder.path("game.world"), &folder.path(name), Rect { x, y: -48.0, w: 0.0, h: 0.0 }).unwrap();
    }
    assert_eq!(run(&folder, "check --world").status, 0);
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn the_corpus_platformer_is_played_from_room_to_room() {
    let folder = Folder::new();
    let project = corpus("ldtk/Typical_2D_platformer_example.ldtk");
    let line = ["reach", project.to_str().unwrap(), "--world", "--pickup", "Chest", "--format", "json"];
    let report = snagless(&folder.path(""), line).json();
    let targets = report["levels"][0]["targets"].as_array().unwrap();
    let mut chests: Vec<_> = targets.iter().map(|it| (it["room"].as_str().unwrap(), it["reached"] == true)).collect();
    chests.sort_unstable();
    // The one at the top is four tiles up, and the guessed jump is 3.4.
    assert_eq!(chests, [("Top", false), ("World_Level_3", true), ("Your_typical_2D_platformer", true)]);
    let change = &targets.iter().find(|it| it["room"] == "Top").unwrap()["nearest"]["change"];
    assert_eq!(change["setting"], "jump_speed");
    folder.write("route.json", change["route"].to_string());
    let line = ["simulate", "route.json", "--on", project.to_str().unwrap(), "--world", "--format", "json"];
    let end = snagless(&folder.path(""), line).json()["trace"].as_array().unwrap().last().unwrap().clone();
    assert!(end[1].as_f64().unwrap() < -190.0, "{end}");
}
