//! `export`, `convert` and `simulate`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;
use snagless::CollisionMap;

use super::{Folder, assert_says, tmx, tmx_layer};

const SNAG: &str = r#"{"tile": [16, 16], "rows": ["........", "========"], "gravity": 900,
    "body": {"x": 105.9, "y": 2, "w": 12, "h": 14}, "hold": [{"from": 0, "to": 30, "vx": -120}], "steps": 30}"#;

fn with_scenario() -> Folder {
    let folder = Folder::with_fixtures();
    folder.write("snag.json", SNAG.replace('=', "#"));
    folder
}

#[test]
fn an_import_is_exported_merged_with_its_guess_and_seams_said() {
    let folder = Folder::with_fixtures();
    let ran = folder.ok("export room.tmx -o room.json");
    assert_says(&ran.stderr, "guessed --solid \"tile.collides; one-way: tile.oneway; hazard: class=Spike\"");
    assert_says(&ran.stdout, "(merged): 1 rectangle and 1 polygon, leaving 0 seams; 1 outline");
    let map = folder.json("room.json");
    assert_eq!(
        (&map["format"], &map["version"], &map["size"]),
        (&json!("snagless-collision"), &json!(1), &json!([8, 4]))
    );
    assert_eq!(
        (&map["rects"], &map["one_way"]),
        (&json!([{"x": 0, "y": 48, "w": 128, "h": 16}]), &json!([{"x": 32, "y": 16, "w": 16, "h": 16}]))
    );
    assert_eq!(map["objects"][1]["properties"], json!({"locked": true}));
    assert_says(
        &folder.ok("export room.tmx -o room.ron --geometry tiles").stdout,
        "8 rectangles and 1 polygon, leaving 12 seams",
    );
    assert_eq!(CollisionMap::load(folder.path("room.ron")).unwrap().rects().count(), 8);
    folder.ok("export version-1.ron -o own.json");
    assert_eq!(folder.json("own.json")["geometry"], "tiles");
}

#[test]
fn an_export_can_be_in_metres_with_y_up_small_polygons_and_art() {
    let folder = Folder::with_fixtures();
    folder.ok("export version-1.ron -o out/map.json --geometry merged --pixels-per-unit 16 --y-up --art");
    let map = folder.json("out/map.json");
    assert_eq!(map["rects"][1], json!({"x": 0, "y": -4, "w": 8, "h": 1}));
    assert_eq!(map["art"][0]["tiles"][1], json!({"frame": 1, "at": [1, -4, 1, 1], "flips": 4}));
    assert!(folder.path("out").join(map["frames"][1]["image"].as_str().unwrap()).is_file());
    folder.write(
        "round.tmx",
        tmx("", r#"<objectgroup name="Solid"><object width="60" height="30"><ellipse/></object></objectgroup>"#),
    );
    folder.ok("export round.tmx -o round.json --max-vertices 5");
    let sizes =
        folder.json("round.json")["polygons"].as_array().unwrap().iter().map(|it| it.as_array().unwrap().len()).max();
    assert_eq!(sizes, Some(5));
}

#[test]
fn a_map_with_nothing_solid_is_refused_with_the_layers_to_choose_from() {
    let folder = Folder::new();
    folder.write(
        "map.tmx",
        tmx("", &(tmx_layer("Layer 1", "1,1,0,0,0,0,0,0") + &tmx_layer("Layer 2", "0,0,0,0,0,0,0,1"))),
    );
    assert_says(&folder.refused("export map.tmx -o out.json"), "its layers are \"Layer 1\", \"Layer 2\"");
    assert_says(&folder.refused("export map.tmx -o out.json --solid Walls"), "names a layer \"Walls\"");
    assert_eq!(folder.names(), ["map.tmx"]);
    folder.ok("export map.tmx -o out.json --solid 'layer 2'");
    assert_eq!(folder.json("out.json")["rects"], json!([{"x": 48, "y": 16, "w": 16, "h": 16}]));
}

#[test]
fn an_export_never_overwrites_a_level_and_a_folder_never_overwrites_an_import() {
    let folder = with_scenario();
    folder.ok("convert room.tmx -o tiled.json");
    folder.write("broken.ron", &folder.text("version-1.ron")[..200]);
    for name in ["version-1.ron", "snag.json", "tiled.json", "broken.ron", "room.tmx"] {
        let before = folder.text(name);
        assert_says(&folder.refused(&format!("export room.tmx -o ./{name}")), "never overwrites");
        assert_eq!(folder.text(name), before);
    }
    let before = folder.text("room.tmx");
    assert_says(&folder.refused("convert room.tmx -o . --to tmx"), "name it with -o");
    assert_eq!(folder.text("room.tmx"), before);
    folder.ok("convert room.tmx -o room.tmx");
    assert_ne!(folder.text("room.tmx"), before);
}

#[test]
fn several_levels_go_into_a_folder_or_need_a_name() {
    let folder = with_scenario();
    assert_says(&folder.refused("export world.ldtk -o one.json"), "--level NAME from Entrée, Cellar");
    folder.ok("export world.ldtk -o one.json --level cellar");
    assert_eq!(folder.json("one.json")["name"], "Cellar");
    folder.write("package.json", "{}");
    folder.write("dialogue.csv", "id,text\n1,hello\n");
    // The second time, the folder holds our own exports too.
    for _ in 0..2 {
        assert_eq!(folder.ok("export . -o out --to json").stdout.lines().count(), 5);
    }
    assert_eq!(folder.json("out/world/Cellar.json"), folder.json("one.json"));
    folder.write("bad.tmx", "<map");
    let said = folder.refused("convert . -o copies/");
    assert_says(&said, "bad.tmx: line 1");
    assert_says(&said, "1 of 6 levels were not written");
    assert!(folder.path("copies/room.ron").is_file());
}

#[test]
fn convert_stores_the_flags_and_is_independent_unless_linked() {
    let folder = Folder::with_fixtures();
    folder.ok("convert room.tmx -o copy.ron --solver arcade --set tile_bias=32 --body 8x8 --solid Ground");
    folder.ok("convert room.tmx -o linked.ron --link");
    assert_says(&folder.refused("convert room.tmx -o x.ron --set friction=1"), "has no setting \"friction\"");
    assert_says(&folder.refused("convert room.tmx -o x.png"), ".ron, .tmj or .tmx");
    std::fs::remove_file(folder.path("room.tmx")).unwrap();
    let level = folder.open("copy.ron").level;
    assert_eq!(level.player_physics().to_string(), "arcade on tiles at 60 Hz (tile_bias 32)");
    assert_eq!((level.player().unwrap().bounds.max().y, level.solid.to_string().as_str()), (48.0, "layer=Ground"));
    assert_says(&folder.error("linked.ron"), "room.tmx");
}

#[test]
fn watching_exports_again_when_a_tileset_changes_and_outlives_a_broken_save() {
    let folder = Folder::with_fixtures();
    let mut command = Command::new(env!("CARGO_BIN_EXE_snagless"));
    let (reader, writer) = std::io::pipe().unwrap();
    command.current_dir(folder.path("")).args(["export", "room.tmx", "-o", "out.json", "--watch"]);
    let mut child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap())));
    let says = |wanted| {
        std::iter::from_fn(|| lines.recv_timeout(std::time::Duration::from_secs(30)).ok()).any(|it| it.contains(wanted))
    };
    let tileset = folder.text("room.tsx");
    let mut heard = says("watching");
    folder.write("room.tsx", &tileset[..100]);
    heard &= says("error");
    folder.write("room.tsx", tileset.replace("value=\"false\"", "value=\"true\" "));
    heard &= says("2 rectangles");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(heard);
}

#[test]
fn simulate_prints_the_trace_and_faults_and_takes_flags() {
    let folder = with_scenario();
    let played = folder.ok("simulate snag.json --format json").json();
    assert_eq!(played["trace"].as_array().unwrap().len(), 30);
    assert_eq!((&played["faults"][0]["kind"], &played["faults"][0]["step"]), (&json!("snag"), &json!(4)));
    let cured = folder.ok("simulate snag.json --format json --no-trace --geometry merged").json();
    assert_eq!((cured.get("trace"), &cured["faults"]), (None, &json!([])));
    assert_says(&folder.ok("simulate snag.json --no-trace").stdout, "snag (buried-face) at step 4, at (96.00, 16.00)");

    folder.write(
        "run.ron",
        "(gravity: 900, body: (x: 105.9, y: 2, w: 12, h: 14), hold: [(from: 0, to: 30, vx: -120)], steps: 30)",
    );
    assert_says(&folder.refused("simulate run.ron"), "--on LEVEL");
    folder.ok("convert snag.json -o floor.tmj");
    assert_eq!(folder.ok("simulate run.ron --on floor.tmj --format json").json(), played);
}

#[test]
fn output_ends_quietly_when_its_reader_has_had_enough() {
    let folder = with_scenario();
    folder.replace("snag.json", "\"steps\": 30", "\"steps\": 20000");
    for line in [
        "simulate snag.json",
        "simulate snag.json --format json",
        "export snag.json -o out.json",
        "check snag.json --solver swept --format json",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_snagless"));
        let ran = command
            .current_dir(folder.path(""))
            .args(line.split(' '))
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!((ran.status.code(), &ran.stderr[..]), (Some(0), &[][..]), "{line}");
    }
}

#[test]
fn a_mistyped_subcommand_gets_a_suggestion_and_each_shell_its_completions() {
    let folder = Folder::with_fixtures();
    assert_says(&folder.refused("chek room.tmx"), "a similar subcommand exists: 'check'");
    assert_says(&folder.refused("meadow"), "cannot open meadow");
    assert_says(&folder.ok("completions bash").stdout, "phaser-layer phaser-group");
    assert_says(&folder.refused("export room.tmx -o a.json --pixels-per-unit 1e-300"), "is 1e-300,");
    assert_says(&folder.ok("help export").stdout, "--pixels-per-unit");
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_says(&folder.ok(&format!("completions {shell}")).stdout, "pixels-per-unit");
    }
}
