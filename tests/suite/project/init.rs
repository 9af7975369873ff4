//! `snagless init`.

use snagless::format::project::GameFile;

use super::{ROOM, map};
use crate::formats::{Folder, assert_says};

fn game(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.write("assets/one.tmj", map("Ground", 32, &ROOM));
    files.iter().for_each(|(name, text)| _ = folder.write(name, text));
    folder
}

fn project(folder: &Folder) -> GameFile {
    GameFile::read(&folder.path("snagless.ron")).unwrap()
}

#[test]
fn the_engine_is_told_from_manifests_and_code_with_the_evidence() {
    let phaser = ("package.json", r#"{"dependencies": {"phaser": "^4"}}"#);
    let bevy = ("Cargo.toml", "[dependencies]\nbevy_rapier2d = \"0.27\"");
    let lock = ("Cargo.lock", "[[package]]\nname = \"rapier2d\"\nversion = \"0.21.0\"");
    for (files, preset, said) in [
        (&[phaser, ("src/a.js", "layer.setCollisionByProperty()")][..], Some("phaser-layer"), "a.js has setCollision"),
        (
            &[phaser, ("src/a.ts", "this.physics.add.staticGroup()")],
            Some("phaser-group"),
            "package.json has \"phaser\"",
        ),
        (
            &[phaser, ("src/a.js", "this.matter.world"), ("node_modules/p.js", "setCollision")],
            None,
            "snagless adapter matter",
        ),
        (&[bevy], Some("rapier-tiles"), "Cargo.toml has rapier2d"),
        (
            &[bevy, lock, ("src/main.rs", "KinematicCharacterController")],
            Some("bevy-rapier-legacy-controller"),
            "older release",
        ),
        (&[("game.py", "import pygame")], Some("pygame"), "game.py has import pygame"),
        (&[("project.godot", "config_version=5")], Some("godot"), "Godot"),
        (&[("main.lua", "function love.load() end")], None, "LÖVE"),
        (&[("main.lua", "world = bump.newWorld(64)")], Some("bump"), "main.lua has bump.newWorld("),
        (&[("Cargo.toml", "[dependencies]\navian2d = \"0.7\"")], None, "snagless adapter avian"),
        (&[], None, "not known"),
    ] {
        let folder = game(files);
        assert_says(&folder.ok("init").stdout, said);
        assert_eq!(project(&folder).preset.as_deref(), preset, "{said}");
    }
}

#[test]
fn flags_are_written_and_win_and_an_existing_file_is_never_replaced() {
    let folder = game(&[("game.py", "import pygame"), ("grid.csv", "0,0,0\n0,0,0\n0,0,0\n0,0,0\n1,1,1\n")]);
    folder.ok("init --solver arcade --set tile_bias=32 --body 10x20 --gravity 900 --tile 8 --solid 'Ground; value=1' --goal Door");
    let written = folder.text("snagless.ron");
    for name in ["assets/one.tmj", "grid.csv"] {
        let level = folder.open(name).level;
        assert_eq!(level.player_physics().to_string(), "arcade on tiles at 60 Hz (tile_bias 32)");
        assert_eq!((level.player_physics().body.to_array(), level.physics.gravity), ([10.0, 20.0], 900.0));
    }
    assert_eq!((folder.open("grid.csv").level.tile_size.x, &*project(&folder).goals[0]), (8, "Door"));
    assert_says(&folder.refused("init --preset swept"), "never replaces it");
    assert_eq!(folder.text("snagless.ron"), written);
    assert_says(&game(&[]).refused("init --hz 0"), "hz");
}

#[test]
fn one_rule_covers_all_the_levels_and_what_is_left_out_is_said() {
    let other = map("Walls", 32, &ROOM);
    let folder =
        game(&[("assets/two.tmj", &other), ("dist/two.tmj", &other), ("assets/title[1].tmj", &map("Sky", 32, &ROOM))]);
    let said = folder.ok("init --preset swept").stdout.replace(std::path::MAIN_SEPARATOR, "/");
    for line in [
        "layer=Ground,Walls",
        "it forms 12 cells of ground",
        "left out dist/",
        "nothing is solid in assets/title[1].tmj",
        "a 24x28 box",
    ] {
        assert_says(&said, line);
    }
    // It may yet be painted, so leaving it out is for its owner to say.
    assert_says(&folder.refused("check"), "title[1].tmj");
    folder.replace("snagless.ron", "\"dist\",", "\"dist\", \"assets/title*\",");
    let ran = folder.ok("check");
    assert!(ran.stdout.contains("No faults in 2 levels") && !ran.stderr.contains("guessed"), "{ran:?}");
}

#[test]
fn where_no_one_rule_fits_each_level_keeps_its_own_guess() {
    let folder = game(&[]);
    let mut level = folder.json("assets/one.tmj");
    level["layers"][0]["name"] = "Collision".into();
    let art = folder.json("assets/one.tmj")["layers"][0].take();
    level["layers"].as_array_mut().unwrap().push(art);
    folder.write("assets/two.tmj", level.to_string());
    assert_says(&folder.ok("init").stdout, "no one rule fits them all");
    assert!(project(&folder).solid.is_empty());
    assert_eq!(folder.open("assets/two.tmj").level.solid.to_string(), "layer=Collision");
}

#[test]
fn a_broken_level_stays_in_the_project_and_an_empty_folder_gets_one_too() {
    let folder = game(&[("assets/cut.tmx", "<map")]);
    assert_says(&folder.ok("init --preset swept").stdout, "fails every check until it is mended");
    assert_says(&folder.refused("check"), "cut.tmx");
    let empty = Folder::new();
    empty.ok("init");
    assert_says(&empty.refused("check"), "it holds no levels");
}
