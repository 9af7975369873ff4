//! Other people's maps, against what is known of them.

use serde_json::Value;
use snagless::format::{self, OpenOptions};
use snagless::level::bake::bake;
use snagless::level::{Content, Level};

use super::tiled_writing::{cells_in, count, count_with_crate, through_tiled};
use super::{Folder, assert_says, solid};
use crate::support::corpus;

fn open(case: &Value) -> format::Result<Level> {
    // The expected area of the one CSV grid assumes 8 px tiles.
    let options = OpenOptions {
        level: case["level"].as_str().map(Into::into),
        tile: Some([8, 8].into()),
        ..OpenOptions::default()
    };
    Ok(format::open(&corpus(case["path"].as_str().unwrap()), &options)?.level)
}

fn cases() -> Vec<Value> {
    serde_json::from_str(&std::fs::read_to_string(corpus("expected.json")).unwrap()).unwrap()
}

fn levels() -> impl Iterator<Item = (String, Value, Level)> {
    cases().into_iter().filter(|case| case["refuse"].is_null()).map(|case| {
        let level = open(&case).unwrap_or_else(|error| panic!("{error}"));
        (format!("{} {}", case["path"], case["level"]), case, level)
    })
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn every_map_opens_with_its_cells_and_objects_or_is_refused_by_name() {
    for case in cases().iter().filter(|case| !case["refuse"].is_null()) {
        assert_says(&open(case).unwrap_err().cause, case["orientation"].as_str().unwrap());
    }
    for (name, case, level) in levels() {
        let size = case.get("infinite_bounds").unwrap_or(&case);
        assert!(size["width"] == level.bounds.size().x && size["height"] == level.bounds.size().y, "{name}");
        let entities = level.placed_layers().into_iter().filter(|placed| placed.layer.name != "Background image");
        let objects = entities.flat_map(|placed| placed.layer.objects()).filter(|object| object.sprite.is_none());
        assert_eq!(case["object_count"], objects.count(), "{name}");
        for expected in case["layers"].as_array().unwrap() {
            let under = |name: &str| -> usize {
                let layers = level.placed_layers().into_iter();
                let inside = layers.filter(|it| it.parents.iter().chain([&it.layer]).any(|layer| layer.name == name));
                inside.map(|placed| cells_in(&placed.layer.content)).sum()
            };
            let layer = expected["name"].as_str().unwrap();
            let instances = expected.get("tile_instances");
            if expected["kind"] == "intgrid" {
                assert_eq!(expected["cells"], under(layer), "{name}: {layer}");
                assert_eq!(*instances.unwrap(), under(&format!("{layer} art")), "{name}: {layer}");
            } else {
                assert_eq!(*instances.unwrap_or(&expected["cells"]), under(layer), "{name}: {layer}");
            }
        }
    }
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn what_is_guessed_to_be_solid_is_one_of_the_accepted_readings() {
    for (name, case, level) in levels() {
        let others = case["other_readings"].as_array().into_iter().flatten();
        let readings: Vec<_> = others.chain([&case]).filter(|reading| reading["solid_area"].is_number()).collect();
        let (area, bounds, centroid) = solid(&level);
        let slack = 0.005 * bounds.size().min_element();
        let near = |listed: &Value, found: &[f64]| {
            (0..found.len()).all(|i| (listed[i].as_f64().unwrap() - found[i]).abs() <= slack)
        };
        let matches = |reading: &&Value| {
            (area / reading["solid_area"].as_f64().unwrap() - 1.0).abs() <= 0.005
                && near(&reading["solid_bounds"], &[bounds.x, bounds.y, bounds.max().x, bounds.max().y])
                && near(&reading["solid_centroid"], &centroid.to_array())
        };
        let is_right = if readings.is_empty() { level.solid.is_empty() } else { readings.iter().any(matches) };
        assert!(is_right, "{name}: {} gives {area} in {bounds:?} about {centroid}", level.solid);
        assert!(!bake(&level).solid_at(level.player().unwrap().bounds.centre()), "{name}: the player is in a wall");
    }
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS and Tiled"]
fn we_and_tiled_and_the_tiled_crate_read_what_we_write() {
    let mut seen = std::collections::HashSet::new();
    for (name, _, level) in levels().filter(|(_, case, _)| seen.insert(case["path"].to_string())) {
        let folder = Folder::new();
        let level = Level { link: None, ..level };
        folder.save(&level, "copy.ron");
        assert!(folder.open("copy.ron").level == level, "{name}");
        // Tiled 1.8 cannot write an object reference inside a class as JSON, so it writes XML from both.
        for (ours, theirs) in [("ours.tmx", "theirs.tmx"), ("ours.tmj", "theirs.tmx")] {
            folder.save(&level, ours);
            through_tiled(&folder.path(ours), &folder.path(theirs));
            let [ours, theirs] = [ours, theirs].map(|file| folder.open(file).level);
            assert!((solid(&ours).0 - solid(&level).0).abs() < 1e-3, "{name}");
            // Tiled rounds coordinates to six digits.
            assert!((solid(&theirs).0 - solid(&level).0).abs() <= 1e-4 * solid(&level).0, "{name}");
            assert_eq!((count(&ours), count(&theirs)), (count(&level), count(&level)), "{name}");
            for (a, b) in ours.placed_layers().iter().zip(theirs.placed_layers()) {
                let properties = |layer: &snagless::level::Layer| -> Vec<Vec<String>> {
                    let all = layer.objects().iter().map(|object| &object.properties).chain([&layer.properties]);
                    all.map(|properties| properties.keys().cloned().collect()).collect()
                };
                assert_eq!(properties(a.layer), properties(b.layer), "{name}");
                assert!(!matches!(a.layer.content, Content::Tiles(_)) || a.layer.content == b.layer.content, "{name}");
            }
        }
        assert_eq!(count_with_crate(&folder.path("ours.tmx")), count(&level), "{name}");
    }
}
