//! Files and flags past the limits get a quick and clear refusal, under a cap on memory and time.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Folder, assert_says, tmx, tmx_layer};

/// Runs a command in 400 MB and 10 seconds of CPU.
fn capped(folder: &Folder, line: &str) -> (Option<i32>, String) {
    let script = format!("ulimit -v 400000; ulimit -t 10; exec \"$0\" {line}");
    let mut shell = Command::new("sh");
    let ran =
        shell.current_dir(folder.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_snagless")]).output().unwrap();
    (ran.status.code(), String::from_utf8_lossy(&ran.stderr).into())
}

#[track_caller]
fn assert_refused(folder: &Folder, line: &str, cause: &str) {
    let (status, said) = capped(folder, line);
    assert_says(&said, cause);
    assert_eq!(status, Some(2), "{line}: {said}");
    assert!(!folder.path("out.json").exists());
}

#[test]
fn hostile_tiled_maps_are_refused() {
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..500).for_each(|_| bomb.write_all(&[0; 1 << 20]).unwrap());
    let bomb = format!(r#"compression="zlib" encoding="base64">{}"#, BASE64_STANDARD.encode(bomb.finish().unwrap()));
    let floor = tmx("", &tmx_layer("Walls", "0,0,0,0,1,1,1,1"));
    let chunk = |x: i64, y: i64| format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">1</chunk>"#);
    let apart =
        |x, y| tmx("", &tmx_layer("Walls", &(chunk(0, 0) + &chunk(x, y)))).replace("<map", "<map infinite=\"1\"");
    let objects = |object: &str| tmx("", &format!("<objectgroup name=\"Walls\">{object}</objectgroup>"));
    let corner = |index: i32| glam::DVec2::from_angle(f64::from(index) * 3.1) * 999.0;
    let star: String = (0..16_000).map(|index| format!("{},{} ", corner(index).x, corner(index).y)).collect();
    for (map, cause) in [
        (floor.replace("width=\"4\" height=\"2\"", "width=\"2000000000\" height=\"2000000000\""), "past the limit"),
        (floor.replace("width=\"4\" height=\"2\"", "width=\"8192\" height=\"8192\""), "fewer cells"),
        (floor.replace("width=\"4\"", "width=\"-4\""), "-4 by 2 cells"),
        (floor.replace("tilewidth=\"16\"", "tilewidth=\"0\""), "the tile size is 0"),
        (floor.replace("tilecount=\"8\"", "tilecount=\"4000000000\""), "its number of tiles"),
        (floor.replace("1,1,1,1", "1,1,1,99999999"), "tile number 99999999 is past the limit"),
        (floor.replace("encoding=\"csv\">0,0,0,0,1,1,1,1", &bomb), "more cells"),
        (
            objects(r#"<object width="2e5" height="2e5"/>"#)
                .replace("width=\"4\" height=\"2\"", "width=\"8192\" height=\"8192\""),
            "past the limit of 4000000 pieces",
        ),
        (apart(1_000_000_000, 0), "past the limit"),
        (apart(900_000, 900_000), "past the limit"),
        (tmx("", &("<group>".repeat(100_000) + &"</group>".repeat(100_000))), "nest past the limit"),
        (objects(r#"<object template="loop.tx"/>"#), "templates cannot nest"),
        (objects(&r#"<object template="heavy.tx"/>"#.repeat(100_000)), "copies of templates are past the limit"),
        (objects(&format!(r#"<object><polygon points="{star}"/></object>"#)), "cross each other past the limit"),
        (objects(r#"<object x="NaN" width="9" height="9"/>"#), "not a finite number"),
        (objects(r#"<object width="1e300" height="9"/>"#), "its size is 1e300"),
        (objects(r#"<object><polygon points="0,0 inf,0 0,9"/></object>"#), "finite numbers"),
        (floor.replace("<tileset firstgid=\"1\"", "<tileset firstgid=\"1\" source=\".\""), "it is not a file"),
    ] {
        let folder = Folder::new();
        folder.write("loop.tx", r#"<template><object template="loop.tx"/></template>"#);
        folder.write("heavy.tx", format!(r#"<template><object name="{}"/></template>"#, "n".repeat(100_000)));
        folder.write("map.tmx", map);
        assert_refused(&folder, "export map.tmx -o out.json", cause);
    }
}

#[test]
fn values_out_of_range_in_other_formats_are_refused() {
    let deep = "List([".repeat(10_000);
    for (name, old, new, cause) in [
        ("version-1.ron", "size: (8, 4)", "size: (100000, 100000)", "past the limit"),
        ("version-1.ron", "(0, 3): \"####", "(2147483647, 3): \"####", "past the limit"),
        ("version-1.ron", "gravity: 900.0", "gravity: NaN", "gravity is NaN"),
        ("version-1.ron", "hz: 60.0", "hz: 0.0", "hz is 0"),
        ("version-1.ron", "tile_size: (16, 16)", "tile_size: (0, 16)", "the tile size is 0"),
        ("version-1.ron", "position: (18.0", "position: (inf", "its position is inf"),
        ("version-1.ron", "File(", &deep, "recursion limit"),
        ("world.ldtk", "\"pxWid\": 32, \"pxHei\": 24", "\"pxWid\": 4000000000, \"pxHei\": 24", "past the limit"),
        ("world.ldtk", "\"__gridSize\": 8", "\"__gridSize\": 0", "grid size is 0"),
        (
            "world.ldtk",
            "\"__cWid\": 4, \"__cHei\": 3, \"intGridCsv\"",
            "\"__cWid\": 8000, \"__cHei\": 8000, \"intGridCsv\"",
            "12 values",
        ),
    ] {
        let folder = Folder::with_fixtures();
        folder.replace(name, old, new);
        let level = if name == "world.ldtk" { "--level Entrée" } else { "" };
        assert_refused(&folder, &format!("export {name} {level} -o out.json"), cause);
    }
}

#[test]
fn flags_out_of_range_and_a_vast_file_are_refused() {
    let folder = Folder::with_fixtures();
    for (flags, cause) in [
        ("--hz 0", "hz is 0"),
        ("--gravity nan", "gravity is NaN"),
        ("--run-speed inf", "run_speed is inf"),
        ("--substeps 0", "substeps is 0"),
        ("--tile 0x8", "the tile size is 0"),
        ("--body 4000x10", "larger than the 48x32 px level"),
        ("--pixels-per-unit 0", "pixels per unit is 0"),
        ("--max-vertices 2", "the most vertices is 2"),
    ] {
        folder.write("grid.csv", "0,0,0\n1,1,1\n");
        assert_refused(&folder, &format!("export grid.csv -o out.json {flags}"), cause);
    }
    std::fs::File::create(folder.path("vast.tmx")).unwrap().set_len(5 << 30).unwrap();
    assert_refused(&folder, "export vast.tmx -o out.json", "bytes are past the limit");
}

#[test]
fn an_image_that_claims_a_vast_size_gets_a_warning_and_placeholders() {
    let folder = Folder::with_fixtures();
    folder
        .write("room.png", [&b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\x02\0;"[..], &[0; 16]].concat());
    let (status, said) = capped(&folder, "render room.tmx -o out.png");
    assert_says(&said, "65535 by 65535, past the limit");
    assert_eq!(status, Some(0), "{said}");
}

#[test]
fn a_tiny_level_with_many_vast_layers_is_saved_small_or_refused() {
    let folder = Folder::new();
    let layer = |id| format!(r##"(id: {id}, name: "{id}", grid_size: (1, 1), collision: {{(5, 5): "#"}}),"##);
    let layers: String = (1..100).map(layer).collect();
    let header = r#"format: "snagless-level", version: 1, tile_size: (4096, 4096), size: (8192, 8192)"#;
    folder.write("vast.ron", format!("({header}, layers: [{layers}])"));
    assert_refused(&folder, "convert vast.ron -o out.json", "the layers together are past the limit");
    assert_eq!(capped(&folder, "convert vast.ron -o copy.ron"), (Some(0), String::new()));
    assert_eq!(folder.open("copy.ron").level.layers, folder.open("vast.ron").level.layers);
}

#[test]
fn a_run_past_its_limits_is_refused() {
    let folder = Folder::new();
    for (fields, cause) in [
        (r#""steps": 20000001"#, "steps is 20000001"),
        (r#""steps": 9, "substeps": 1025"#, "substeps is 1025"),
        (r#""steps": 9, "velocity": [1e7, 0]"#, "velocity is 10000000"),
        (r#""steps": 9, "hold": [{"from": 0, "to": 1, "vy": -1e300}]"#, "hold 0"),
        (r#""steps": 9, "tile": [0, 16]"#, "the tile size is 0"),
        (r#""steps": 9, "tile": [2, 2]"#, "larger than the 4x4 px level"),
    ] {
        folder.write(
            "run.json",
            format!(r#"{{"rows": ["..", "--"], "body": {{"x": 0, "y": 0, "w": 8, "h": 8}}, {fields}}}"#),
        );
        assert_refused(&folder, "simulate run.json", cause);
    }
}

#[test]
fn one_large_number_in_a_grid_does_not_cost_a_vast_image_of_markers() {
    let folder = Folder::new();
    folder.write("grid.csv", "214748\n");
    assert_eq!(capped(&folder, "convert grid.csv -o copy.tmj").0, Some(0));
    assert_eq!(folder.names(), ["copy.tmj", "grid.csv"]);
    assert_eq!(folder.open("copy.tmj").level.layers, folder.open("grid.csv").level.layers);
}

#[test]
fn a_level_at_the_limits_is_written_so_that_it_opens_or_is_not_written() {
    let folder = Folder::new();
    let level = |place: &str, rows: &str| {
        let layers: String = (1..=4).map(|id| format!("(id: {id}, values: {{{rows}}}),")).collect();
        format!(r#"(format: "snagless-level", version: 1, tile_size: (8, 8), {place}, layers: [{layers}])"#)
    };
    folder.write("far.ron", level("origin: (0, 1048570), size: (16, 16)", r#"(0, 1048585): "1""#));
    folder.write("wide.ron", level("origin: (1, 1), size: (8192, 8192)", r#"(1, 1): "1", (8192, 8192): "1""#));
    for (name, copy) in [("far.ron", "far.tmj"), ("far.ron", "far-copy.ron"), ("wide.ron", "wide-copy.ron")] {
        assert_eq!(capped(&folder, &format!("convert {name} -o {copy}")).0, Some(0), "{copy}");
        assert!(folder.open(copy).level.layers == folder.open(name).level.layers, "{copy}");
    }
    assert_refused(&folder, "convert wide.ron -o out.json", "8208 by 8208 cells is past the limit");
}

#[test]
fn text_levels_and_worlds_past_their_limits_are_refused() {
    let folder = Folder::new();
    folder.write("a.tmx", tmx("", &tmx_layer("Walls", "0,0,0,0,1,1,1,1")));
    let world = |patterns: Vec<serde_json::Value>| serde_json::json!({ "patterns": patterns }).to_string();
    let pattern = |regexp: &str| serde_json::json!({ "regexp": regexp });
    for (name, text, cause) in [
        ("wide.txt", "#".repeat(100_000) + &"\n#".repeat(100_000), "past the limit"),
        ("many.txt", ('\u{4e00}'..'\u{5e00}').collect(), "past the limit of 256 different characters"),
        ("many.world", world(vec![pattern("(a)(.)"); 65]), "the number of patterns"),
        ("vast.world", world(vec![pattern("((?:a{1000}){1000})(.)")]), "size limit"),
        ("far.world", r#"{"maps": [{"fileName": "a.tmx", "x": 1e300}]}"#.into(), "the world position"),
        ("self.world", r#"{"maps": [{"fileName": "self.world"}]}"#.into(), "not a Tiled map"),
    ] {
        folder.write(name, text);
        assert_refused(&folder, &format!("export {name} -o out.json"), cause);
    }
}

#[test]
fn a_grid_of_all_different_values_is_guessed_within_the_cap() {
    let folder = Folder::new();
    let row = |y: u32| (0..400).map(|x| ((y * 400 + x) * 2 * (x % 2)).to_string()).collect::<Vec<_>>().join(",");
    folder.write("grid.csv", (0..400).map(row).collect::<Vec<_>>().join("\n"));
    let (status, said) = capped(&folder, "export grid.csv -o out.json");
    assert!(status == Some(0) && said.len() < 4000, "{said:.400}");
}

#[test]
fn hostile_scenes_are_refused() {
    let scene = |rest: &str| format!("[gd_scene format=3]\n{rest}");
    let holding = |inner: &str, copies: usize| {
        let nodes: String =
            (0..copies).map(|n| format!("[node name=\"N{n}\" parent=\".\" instance=ExtResource(\"1\")]\n")).collect();
        scene(&format!("[ext_resource path=\"{inner}.tscn\" id=\"1\"]\n[node name=\"R\" type=\"Node2D\"]\n{nodes}"))
    };
    let body = |points: &str| {
        scene(&format!(
            "[node name=\"B\" type=\"StaticBody2D\"]\n[node name=\"P\" type=\"CollisionPolygon2D\" parent=\".\"]\n\
             polygon = PackedVector2Array({points})"
        ))
    };
    let layer = |cells: &str| {
        scene(&format!(
            "[ext_resource path=\"tiles.tres\" id=\"1\"]\n[node name=\"L\" type=\"TileMap\"]\ntile_set = ExtResource(\"1\")\n\
             layer_0/tile_data = PackedInt32Array({cells})"
        ))
    };
    let folder = Folder::copy_of(&crate::support::repo("tests/cases/files/godot-sample"));
    (0..70).for_each(|n| _ = folder.write(&format!("deep{n}.tscn"), holding(&format!("deep{}", n + 1), 1)));
    (0..9).for_each(|n| _ = folder.write(&format!("wide{n}.tscn"), holding(&format!("wide{}", n + 1), 10)));
    folder.write("wide9.tscn", holding("none", 0));
    folder.write("wordy.tscn", holding("none", 0) + &format!("text = \"{}\"", "a".repeat(1 << 20)));
    folder.write("jagged.tscn", body(&"0,0, 1,0, 1,1,".repeat(5000)));
    folder.write("layer.tscn", layer("0, 3, 0"));
    folder.write("crate.tscn", layer("0, 5, 65536"));
    for (text, cause) in [
        (holding("map", 1), "map.tscn contains itself"),
        (holding("crate", 1), "or one contains itself"),
        (holding("deep0", 1), "nest past the limit of 64"),
        (holding("wide0", 10), "past the limit of 250000 nodes"),
        (holding("wordy", 200), "bytes of text"),
        (holding("jagged", 200), "past the limit of 2000000 vertices"),
        (holding("layer", 5000), "past the limit of 4096 layers"),
        (layer("0, 3, 0, 2000000000, 3, 0"), "past the limit of 67108864 cells"),
        (body("0,0, 1e30,0, 0,9"), "a place in the scene is 1e30"),
        (body("0,0, nan,0, 0,9"), "finite numbers"),
        (holding("none", 0) + "deep = " + &"[".repeat(1_000_000), "this bracket is not closed"),
    ] {
        folder.write("map.tscn", text);
        assert_refused(&folder, "export map.tscn -o out.json", cause);
    }
}
