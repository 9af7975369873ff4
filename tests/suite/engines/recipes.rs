//! Each recipe in `docs/exports.md`, run in its engine over every kind of thing that an export holds.

use std::path::PathBuf;

use glam::DVec2;
use serde_json::{Value, json};
use snagless::collision::Geometry;
use snagless::sim::Physics;
use snagless::{Body, CollisionMap, Keys, Player};

use super::examples::{METRES, box2d, in_pixels, rapier, slide};
use super::godot_export::in_godot;
use crate::common::engines::node;
use crate::common::named;
use crate::support::{repo, snagless};

const RUN: f64 = 120.0;
const STEPS: usize = 150;
/// Half the size of the box.
const HALF: DVec2 = DVec2::new(6.0, 7.0);

/// Where the middle of the box is when it stands at `y`.
fn standing(y: f64) -> f64 {
    y - HALF.y
}

/// A box that runs to the right across a level.
struct Course {
    level: PathBuf,
    start: DVec2,
    /// Its speed downwards at the start.
    fall: f64,
    /// It passes each of these places.
    passes: Vec<DVec2>,
}

fn courses() -> Vec<Course> {
    let course = |name: &str, start: [f64; 2], fall, passes: &[[f64; 2]]| Course {
        level: repo("tests/cases/files/phaser-recipe").join(name),
        start: DVec2::new(start[0], standing(start[1])),
        fall,
        passes: passes.iter().map(|&[x, y]| DVec2::new(x, standing(y))).collect(),
    };
    let level = [[70.0, 64.0], [100.0, 64.0], [130.0, 64.0]];
    let mut courses = vec![
        course("slab.tmx", [10.0, 64.0], 0.0, &level),
        course("object-floor.tmx", [10.0, 64.0], 0.0, &level),
        course("ladder.ron", [10.0, 64.0], 0.0, &[[72.0, 64.0], [120.0, 64.0]]),
        course("slope.tmx", [10.0, 64.0], 0.0, &[[66.0, 56.0], [150.0, 64.0]]),
        course("hill.ron", [10.0, 64.0], 0.0, &[[34.0, 56.0], [50.0, 40.0], [130.0, 32.0]]),
        course("plateau.ron", [10.0, 64.0], 0.0, &[[34.0, 56.0], [130.0, 48.0]]),
        course("lines.ron", [10.0, 64.0], 0.0, &[[50.0, 64.0], [106.0, 56.0], [145.0, 48.0]]),
        // It walks through the low one-way, and jumps up through the high one to run along it.
        course("one-ways.ron", [10.0, 112.0], 0.0, &[[72.0, 112.0], [150.0, 112.0]]),
        course("one-ways.ron", [10.0, 112.0], -360.0, &[[110.0, 64.0], [150.0, 64.0]]),
    ];
    // A jump that falls short is not lifted, and however deep its last step takes it, it lands.
    courses.push(course("one-ways.ron", [100.0, 112.0], -270.0, &[[170.0, 112.0]]));
    let landing = |nth: u32| course("one-ways.ron", [10.0, 40.0 - f64::from(nth)], 80.0 * f64::from(nth % 7), &level);
    courses.extend((0..14).map(landing));
    courses
}

/// Plays every course under both geometries. `play` is given each course's export, as text.
fn assert_all_are_run(flags: &[&str], file: &str, play: impl Fn(&[(&Course, String)]) -> Vec<Vec<DVec2>>) {
    assert_all_are_run_under(&["merged", "tiles"], flags, file, play);
}

fn assert_all_are_run_under(
    geometries: &[&str],
    flags: &[&str],
    file: &str,
    play: impl Fn(&[(&Course, String)]) -> Vec<Vec<DVec2>>,
) {
    let folder = tempfile::tempdir().unwrap();
    let courses = courses();
    let mut wrong = Vec::new();
    for &geometry in geometries {
        let export = |course: &Course| {
            let command = ["export", course.level.to_str().unwrap(), "-o", file, "--geometry", geometry];
            assert_eq!(snagless(folder.path(), command.iter().chain(flags)).status, 0);
            std::fs::read_to_string(folder.path().join(file)).unwrap()
        };
        let traces = play(&courses.iter().map(|course| (course, export(course))).collect::<Vec<_>>());
        assert_eq!(traces.len(), courses.len());
        for (course, trace) in courses.iter().zip(traces) {
            let is_passed = |place: &&DVec2| trace.iter().any(|centre| centre.distance(**place) < 2.0);
            if let Some(missed) = course.passes.iter().find(|place| !is_passed(place)) {
                let end = trace[STEPS - 1];
                let Course { level, start, fall, .. } = course;
                wrong.push(format!("{level:?}, {geometry}, from {start} at {fall}, misses {missed}: it ends at {end}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Each block of code in the manual, with the heading that it is under.
fn recipes() -> Vec<(String, String)> {
    let manual = std::fs::read_to_string(repo("docs/exports.md")).unwrap().replace("\r\n", "\n");
    let mut found = Vec::new();
    for section in manual.split("\n## ") {
        let blocks = section.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
        let heading = section.lines().next().unwrap();
        found.extend(blocks.filter(|(language, _)| *language != "sh").map(|(_, code)| (heading.into(), code.into())));
    }
    found
}

#[test]
fn the_manuals_code_is_the_examples_own() {
    let mut headings = Vec::new();
    for (heading, code) in recipes() {
        let examples: &[&str] = match heading.as_str() {
            "Rust, with no engine" => &["slide.rs"],
            "Rapier and Box2D" => &["rapier.rs", "box2d.rs"],
            "Rapier" => &["rapier.rs"],
            "Box2D" => &["box2d.rs"],
            "Phaser" => &["phaser.mjs"],
            "Bevy with Avian" => &["bevy/src/main.rs"],
            "LÖVE with bump.lua" => &["bump.lua"],
            "Matter.js" => &["matter.mjs"],
            _ => panic!("no test runs the recipe under {heading}"),
        };
        for example in examples {
            let source = std::fs::read_to_string(repo("examples").join(example)).unwrap().replace("\r\n", "\n");
            assert!(source.contains(&code), "{example} differs from the manual under {heading}");
        }
        headings.push(heading);
    }
    assert_eq!(headings.len(), 8);
}

#[test]
fn with_no_engine() {
    let play = |(course, text): &(&Course, String)| {
        let map = CollisionMap::from_ron(text).unwrap();
        let mut body = Body::rect((course.start - HALF).into(), (2.0 * HALF).into());
        body.set_velocity([RUN, course.fall]);
        let step = |_| {
            slide::step(&map, &mut body);
            DVec2::from(body.position()) + HALF
        };
        (0..STEPS).map(step).collect()
    };
    assert_all_are_run(&[], "map.ron", |all| all.iter().map(play).collect());
}

#[test]
fn as_the_librarys_player() {
    let play = |(course, text): &(&Course, String)| {
        let map = CollisionMap::from_ron(text).unwrap();
        let mut player = Player::new(&map, (course.start - HALF).into(), (2.0 * HALF).into()).unwrap();
        player.set_velocity([RUN, course.fall]).unwrap();
        let step = |_| {
            player.step(&map, Keys::RIGHT);
            DVec2::from(player.position()) + HALF
        };
        (0..STEPS).map(step).collect()
    };
    assert_all_are_run(&[], "map.ron", |all| all.iter().map(play).collect());
}

/// `play` takes the export, the start and the speeds up and sideways, all in metres.
fn in_metres(play: impl Fn(&str, [f32; 2], f32, f32) -> Vec<[f32; 2]>) {
    let play = |(course, text): &(&Course, String)| {
        let start = (course.start * DVec2::new(1.0, -1.0) / 16.0).as_vec2().into();
        play(text, start, -course.fall as f32 / 16.0, RUN as f32 / 16.0).into_iter().map(in_pixels).collect()
    };
    assert_all_are_run(&METRES, "map.ron", |all| all.iter().map(play).collect());
}

#[test]
fn in_rapier() {
    in_metres(|text, start, rise, run| {
        rapier::play(&ron::from_str(text).unwrap(), start, rise, |_| run).take(STEPS).collect()
    });
}

#[test]
fn in_box2d() {
    in_metres(|text, start, rise, run| {
        box2d::play(&ron::from_str(text).unwrap(), start, rise, |_| run).take(STEPS).collect()
    });
}

fn in_node(engine: &str, heading: &str) {
    let (_, code) = recipes().into_iter().find(|(found, _)| found == heading).unwrap();
    let line = |(course, text): &(&Course, String)| {
        let map: Value = serde_json::from_str(text).unwrap();
        json!({ "map": map, "start": course.start, "velocity": [RUN, course.fall], "steps": STEPS })
    };
    assert_all_are_run(&[], "map.json", |all| {
        let traces = node("tests/suite/engines/recipe.mjs", &[engine, &code], &Vec::from_iter(all.iter().map(line)));
        traces.into_iter().map(|trace| serde_json::from_value(trace).unwrap()).collect()
    });
}

#[test]
#[ignore = "needs Node"]
fn in_phaser() {
    in_node("phaser", "Phaser");
}

#[test]
#[ignore = "needs Node"]
fn in_matter() {
    in_node("matter", "Matter.js");
}

#[test]
#[ignore = "needs Godot"]
fn in_godot_as_a_scene() {
    let play = |(course, scene): &(&Course, String)| {
        let run = json!({ "shape": "box", "start": course.start, "velocity": [RUN, course.fall], "steps": STEPS });
        let (_, mut traces) = in_godot(scene, &[run]);
        traces.remove(0).into_iter().map(|(x, y, ..)| DVec2::new(x, y)).collect()
    };
    assert_all_are_run_under(&["merged"], &[], "map.tscn", |all| all.iter().map(play).collect());
}

fn as_lua(value: &Value) -> String {
    let table = |fields: Vec<String>| format!("{{{}}}", fields.join(","));
    match value {
        Value::Array(items) => table(items.iter().map(as_lua).collect()),
        Value::Object(fields) => table(fields.iter().map(|(key, it)| format!("[{key:?}]={}", as_lua(it))).collect()),
        plain => plain.to_string(),
    }
}

/// No registry has bump.lua, so this looks at the boxes that the recipe would give it.
#[test]
#[ignore = "needs LuaJIT"]
fn the_love_recipe_adds_the_boxes_that_the_bump_solver_plays_on() {
    const WORLD: &str = "{ add = function(_, item, ...) print(item.oneWay and 1 or 0, ...) end }";
    let mut levels: Vec<_> = courses().into_iter().map(|course| course.level).collect();
    levels.dedup();
    for (path, geometry) in levels.iter().flat_map(|path| [(path, Geometry::Tiles), (path, Geometry::Merged)]) {
        let level = snagless::format::open(path, &Default::default()).unwrap().level;
        let terrain = snagless::level::bake::bake(&level);
        let target = snagless::level::ExportTarget { geometry: Some(geometry), ..Default::default() };
        let map = json!(snagless::format::export::collision_map(&level, &terrain, &target).unwrap());
        let script = format!("dofile({:?}).add({WORLD}, {})", repo("examples/bump.lua"), as_lua(&map));
        let printed = std::process::Command::new("luajit").args(["-e", &script]).output().unwrap().stdout;
        let mut added: Vec<_> = std::str::from_utf8(&printed).unwrap().lines().collect();

        let simulator = Physics { solver: named("bump"), geometry, ..Physics::default() }.simulator(&terrain);
        let boxes = simulator.terrain().colliders(geometry).into_iter().map(|it| (u8::from(it.one_way), it.bounds));
        let mut boxes: Vec<_> =
            boxes.map(|(one_way, r)| format!("{one_way}\t{}\t{}\t{}\t{}", r.x, r.y, r.w, r.h)).collect();
        added.sort_unstable();
        boxes.sort_unstable();
        assert!(!boxes.is_empty());
        assert_eq!(added, boxes, "{path:?}, {geometry}");
    }
}
