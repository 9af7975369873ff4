//! The maps that we write for Tiled.

use std::path::Path;
use std::process::Command;

use glam::IVec2;
use snagless::level::{Block, Content, Level, Value};

use super::random_level::random_level;
use super::{Folder, assert_says, layer, solid};

/// Has Tiled read a map and write it again.
pub fn through_tiled(from: &Path, to: &Path) {
    let mut tiled = Command::new("tiled");
    let ran = tiled.env("QT_QPA_PLATFORM", "offscreen").arg("--export-map").args([from, to]).output().unwrap();
    assert!(ran.status.success(), "{}: {}", from.display(), String::from_utf8_lossy(&ran.stderr));
}

/// How many tiles and objects the `tiled` crate finds.
pub fn count_with_crate(path: &Path) -> (usize, usize) {
    let map = tiled::Loader::new().load_tmx_map(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut counts = (0, 0);
    let mut layers = map.layers().collect::<Vec<_>>();
    while let Some(layer) = layers.pop() {
        match layer.layer_type() {
            tiled::LayerType::Tiles(tiled::TileLayer::Finite(tiles)) => {
                let cells = (0..tiles.height() as i32).flat_map(|y| (0..tiles.width() as i32).map(move |x| (x, y)));
                counts.0 += cells.filter(|&(x, y)| tiles.get_tile(x, y).is_some()).count();
            }
            tiled::LayerType::Tiles(tiled::TileLayer::Infinite(tiles)) => {
                let in_chunk =
                    |chunk: tiled::Chunk| (0..256).filter(|i| chunk.get_tile(i % 16, i / 16).is_some()).count();
                counts.0 += tiles.chunks().map(|(_, chunk)| in_chunk(chunk)).sum::<usize>();
            }
            tiled::LayerType::Objects(objects) => counts.1 += objects.objects().count(),
            tiled::LayerType::Group(group) => layers.extend(group.layers()),
            tiled::LayerType::Image(_) => {}
        }
    }
    counts
}

pub fn cells_in(content: &Content) -> usize {
    match content {
        Content::Tiles(grid) => grid.iter().count(),
        Content::Collision(grid) => grid.iter().count(),
        Content::Values { grid, .. } => grid.iter().count(),
        _ => 0,
    }
}

/// How many cells and objects a level has, without its test sprites.
pub fn count(level: &Level) -> (usize, usize) {
    let cells = level.placed_layers().iter().map(|placed| cells_in(&placed.layer.content)).sum();
    (cells, level.objects().filter(|(.., object)| object.sprite.is_none()).count())
}

#[test]
fn a_level_comes_back_unchanged_from_both_formats() {
    let folder = Folder::new();
    for seed in 0..60 {
        let level = random_level(seed, &folder.path(""));
        for name in ["level.tmx", "level.tmj"] {
            folder.save(&level, name);
            let back = Level { link: None, ..folder.open(name).level };
            let text = |level| format!("{level:#?}");
            let (before, after) = if back == level { Default::default() } else { (text(&level), text(&back)) };
            assert_eq!(before.lines().zip(after.lines()).find(|(a, b)| a != b), None, "seed {seed}, {name}");
        }
        assert_eq!(count_with_crate(&folder.path("level.tmx")), count(&level), "seed {seed}");
    }
}

#[test]
fn json_has_what_phaser_needs_and_the_images_beside_it() {
    let folder = Folder::with_fixtures();
    folder.ok("convert version-1.ron -o out/level.tmj");
    let map = folder.json("out/level.tmj");
    assert_eq!(map["layers"][1]["data"].as_array().unwrap().len(), 32);
    assert_eq!(
        map["tilesets"][1]["tiles"][0]["properties"][0],
        serde_json::json!({"name": "collides", "type": "bool", "value": true})
    );
    for tileset in map["tilesets"].as_array().unwrap() {
        let image = image::open(folder.path("out").join(tileset["image"].as_str().unwrap())).unwrap();
        assert_eq!(tileset["imagewidth"], image.width());
    }
}

#[test]
fn large_ids_are_renumbered_along_with_references_to_them() {
    let folder = Folder::with_fixtures();
    let mut level = folder.open("version-1.ron").level;
    let goal = level.object_mut(7).unwrap();
    goal.id = 1 << 45;
    goal.properties.insert("itself".into(), Value::Object(1 << 45));
    folder.save(&level, "level.tmx");
    let back = folder.open("level.tmx").level;
    let goal = &layer(&back, "Objects").objects()[0];
    assert_eq!((goal.id, &goal.properties["itself"]), (1, &Value::Object(1)));
}

#[test]
fn what_tiled_cannot_hold_is_named() {
    let folder = Folder::with_fixtures();
    let mut level = folder.open("world.ldtk").level;
    level.layers[0].grid_size = Some(glam::UVec2::splat(4));
    level.layers[0].name.push('\u{7}');
    let warnings = folder.save(&level, "level.tmx").join("\n");
    for wanted in ["\"items\" is a list", "a grid size of its own", "control characters"] {
        assert_says(&warnings, wanted);
    }
    folder.replace("room.tsx", "</tileset>", "<novel/></tileset>");
    assert_says(&folder.ok("convert room.tmx -o room.tmj").stderr, "not carried over: tilesets' \"novel\"");
}

#[test]
fn a_marker_flipped_in_tiled_is_the_slope_that_it_shows() {
    let folder = Folder::with_fixtures();
    folder.ok("convert version-1.ron -o level.tmj");
    let mut map = folder.json("level.tmj");
    let slope = &mut map["layers"][1]["data"][2 * 8 + 6];
    *slope = (slope.as_u64().unwrap() | 1 << 31).into();
    folder.write("level.tmj", map.to_string());
    let Content::Collision(grid) = layer(&folder.open("level.tmj").level, "Collision").content.clone() else {
        panic!()
    };
    assert_eq!(grid.get(IVec2::new(6, 2)), Block::SlopeBottomLeft);
}

#[test]
#[ignore = "needs Tiled"]
fn painted_collision_and_settings_survive_being_saved_by_tiled() {
    let folder = Folder::with_fixtures();
    let level = folder.open("version-1.ron").level;
    for (ours, theirs) in [("ours.tmx", "theirs.json"), ("ours.tmj", "theirs.tmx")] {
        folder.save(&level, ours);
        through_tiled(&folder.path(ours), &folder.path(theirs));
        let back = folder.open(theirs).level;
        assert_eq!(back.layers[..2], level.layers[..2]);
        assert_eq!((back.physics, back.player(), solid(&back)), (level.physics, level.player(), solid(&level)));
    }
}
