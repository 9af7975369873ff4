//! A Godot scene as a level: its player and physics, links to it, and a project's folder.

use glam::DVec2;
use snagless::format;
use snagless::geometry::BodyShape;
use snagless::level::Level;

use super::scene_shapes::{body, floor, said, scene};
use super::{Folder, assert_says, read, solid};
use crate::support::{corpus, repo};

const PLAYER: &str = r#"[gd_scene format=3]
[ext_resource type="Script" path="res://player.gd" id="1"]
[sub_resource type="CapsuleShape2D" id="shape"]
[node name="CharacterBody2D" type="CharacterBody2D"]
scale = Vector2(0.5, 0.5)
safe_margin = 0.02
script = ExtResource("1")
[node name="Shape" type="CollisionShape2D" parent="."]
shape = SubResource("shape")
"#;

fn instance(file: &str) -> String {
    format!(
        "[ext_resource path=\"res://{file}.tscn\" id=\"{file}\"]\n[node name=\"It\" parent=\".\" instance=ExtResource(\"{file}\")]\n"
    )
}

/// A project with a player, a room that lacks it and a level that has it.
fn game() -> Folder {
    let folder = Folder::new();
    folder.write("project.godot", "");
    folder.write("player.tscn", PLAYER);
    folder.write("room.tscn", scene("", &floor()));
    folder.write("level.tscn", scene("", &(floor() + "physics_quadrant_size = 4\n" + &instance("player"))));
    folder
}

fn option(level: &Level, name: &str) -> f64 {
    level.physics.options.iter().find(|(option, _)| option.name == name).unwrap().1.as_number()
}

fn listed(folder: &std::path::Path) -> Vec<String> {
    format::list(folder).unwrap().into_iter().map(|entry| entry.name).collect()
}

#[test]
fn the_physics_come_from_the_scene_and_the_project() {
    let folder = game();
    folder.write(
        "project.godot",
        "[physics]\ncommon/physics_ticks_per_second=120\n2d/default_gravity=1500.0\n2d/physics_engine=\"Rapier2D\"",
    );
    let opened = folder.open("level.tscn");
    let physics = opened.level.player_physics();
    assert_eq!((physics.hz, physics.gravity, physics.shape), (120.0, 1500.0, BodyShape::Capsule));
    assert_eq!((physics.body, opened.level.preset.as_deref()), (DVec2::new(10.0, 15.0), Some("godot")));
    assert_eq!([option(&opened.level, "safe_margin"), option(&opened.level, "physics_quadrant_size")], [0.02, 4.0]);
    assert_says(&said(&opened), "physics engine is Rapier2D");
    assert_says(&said(&opened), &format!("assumed: --run-speed 120 --jump-speed {}", physics.jump_speed));
    assert!(!folder.ok("export level.tscn -o out.json --run-speed 90 --jump-speed 300").stderr.contains("assumed"));

    folder.write("project.godot", "[application]\nconfig/features=PackedStringArray(\"4.2\", \"Mobile\")");
    assert_says(&said(&folder.open("level.tscn")), "Godot 4.2, which merges no tiles");
}

#[test]
fn gravity_is_left_out_on_the_floor_only_if_the_script_plainly_does_so() {
    let folder = game();
    for (script, on_floor) in [
        ("\tif not is_on_floor():\r\n\t\tvelocity += get_gravity() * delta", 0.0),
        ("\tif !is_on_floor(): velocity.y += GRAVITY * delta", 0.0),
        ("  if (!IsOnFloor())\n  {\n    velocity += GetGravity() * (float)delta;", 0.0),
        ("\tif not is_on_floor(): # air\n\t\t# fall\n\t\tvelocity.y += gravity * delta", 0.0),
        ("\t# if not is_on_floor():\n\tvelocity.y += gravity * delta", 1.0),
        ("\tif not is_on_floor():\n\t\tplay(\"fall\")\n\tvelocity.y += gravity * delta", 1.0),
    ] {
        folder.write("player.gd", script);
        assert_eq!(option(&folder.open("level.tscn").level, "gravity_on_floor"), on_floor, "{script}");
    }
}

#[test]
fn plainly_named_numbers_are_taken_from_the_scene_and_then_the_script() {
    let folder = game();
    folder.write("player.gd", "const SPEED = 130.0\n@export var jump_velocity: float = -300 # up\nvar gravity = 20\nfunc f():\n\tvar max_speed = 999");
    let speeds = || {
        let physics = folder.open("level.tscn").level.physics;
        [physics.run_speed, physics.jump_speed, physics.gravity]
    };
    assert_eq!(speeds(), [130.0, 300.0, 980.0]);
    assert_says(&said(&folder.open("level.tscn")), "run speed 130 from SPEED in player.gd");
    folder.write("level.tscn", folder.text("level.tscn") + "jump_velocity = -350.0");
    assert_eq!(speeds(), [130.0, 350.0, 980.0]);
}

#[test]
fn a_room_takes_the_projects_player_and_starts_at_its_marker() {
    let folder = game();
    let opened = folder.open("room.tscn");
    assert_says(&said(&opened), "the one in player.tscn is used");
    assert!(opened.level.guessed_start && opened.level.player().unwrap().bounds.size() == DVec2::new(10.0, 15.0));
    folder.write(
        "room.tscn",
        folder.text("room.tscn")
            + "[node name=\"PlayerSpawn\" type=\"Marker2D\" parent=\".\"]\nposition = Vector2(40, 20)",
    );
    let level = folder.open("room.tscn").level;
    assert!(!level.guessed_start && level.player().unwrap().bounds.min() == DVec2::new(35.0, 5.0));
}

#[test]
fn the_player_is_told_from_other_characters() {
    let at = |name: &str, x: i32| body(name, "CharacterBody2D", &format!("position = Vector2({x}, 0)"), "");
    let camera = "[node name=\"Eye\" type=\"Camera2D\" parent=\"Knight\"]\n";
    for nodes in [at("PlayerBullet", 0) + &at("Player2", 30), at("Slime", 0) + &at("Knight", 30) + camera] {
        let level = read("a.tscn", &scene("", &(floor() + &nodes))).level;
        assert_eq!(level.player().unwrap().bounds.centre(), DVec2::new(30.0, 0.0));
    }
    assert_says(&said(&read("a.tscn", &scene("", &(floor() + &at("Slime", 0))))), "no player was found");
    let tilted = body("Player", "CharacterBody2D", "motion_mode = 1", "rotation = 0.4");
    let opened = read("a.tscn", &scene("", &(floor() + &tilted)));
    assert_says(&said(&opened), "the box around it is used");
    assert!(opened.level.physics.is_top_down());
}

#[test]
fn a_project_wins_in_what_it_states_and_init_states_only_what_was_assumed() {
    let folder = game();
    let before = folder.open("level.tscn").level;
    assert_says(&folder.ok("init --preset godot").stdout, "what each scene says");
    assert!(!folder.text("snagless.ron").contains("body") && folder.text("snagless.ron").contains("run_speed"));
    let opened = folder.open("level.tscn");
    assert!(
        opened.level.physics == before.physics
            && opened.level.solid == before.solid
            && !said(&opened).contains("assumed")
    );
    folder.write(
        "snagless.ron",
        r#"(format: "snagless-game", version: 1, preset: "godot-unmerged", physics: (body: (8, 12)))"#,
    );
    let level = folder.open("level.tscn").level;
    assert_eq!([option(&level, "safe_margin"), option(&level, "physics_quadrant_size")], [0.02, 1.0]);
    assert_eq!(level.player_physics().body, DVec2::new(8.0, 12.0));
}

#[test]
fn a_link_follows_its_scene_in_all_that_it_has_not_changed() {
    let folder = game();
    folder.ok("convert level.tscn -o plain.ron --link");
    folder.ok("convert level.tscn -o fast.ron --link --run-speed 500");
    let mut opened = folder.open("plain.ron");
    assert!(
        ["level.tscn", "player.tscn", "project.godot"].iter().all(|name| opened.files.contains(&folder.path(name)))
    );
    opened.level.physics.run_speed = 77.0;

    folder.replace("player.tscn", "safe_margin = 0.02", "safe_margin = 0.5\nposition = Vector2(20, 0)");
    folder.write(
        "level.tscn",
        folder.text("level.tscn") + &body("Wall", "StaticBody2D", "position = Vector2(-40, 0)", ""),
    );
    let reloaded = format::reload(&opened.level).unwrap().level;
    for level in [&folder.open("plain.ron").level, &reloaded] {
        assert_eq!((option(level, "safe_margin"), solid(level).0), (0.5, 8.0 * 256.0 + 400.0));
        assert_eq!(level.sprites().iter().map(|it| it.bounds.centre()).collect::<Vec<_>>(), [DVec2::new(20.0, 0.0)]);
    }
    assert_eq!(reloaded.physics.run_speed, 77.0);
    let fast = folder.open("fast.ron");
    assert_eq!(fast.level.physics.run_speed, 500.0);
    assert_says(&said(&fast), "win over its scene's safe_margin 0.5");
}

#[test]
fn a_character_whose_script_reads_the_keys_is_the_player_and_its_script_can_make_it_top_down() {
    let folder = game();
    let script = "[ext_resource type=\"Script\" path=\"res://knight.gd\" id=\"knight\"]\n";
    let knight = body("Knight", "CharacterBody2D", "position = Vector2(30, 0)\nscript = ExtResource(\"knight\")", "");
    folder.write(
        "level.tscn",
        scene("", &(floor() + script + &body("CharacterBody2D", "CharacterBody2D", "", "") + &knight)),
    );
    for (code, is_top_down) in
        [("velocity = Input.get_vector(a, b, c, d)", true), ("Input.get_vector(a, b, c, d)\nvar gravity = 30", false)]
    {
        folder.write("knight.gd", code);
        let opened = folder.open("level.tscn");
        assert_eq!(opened.level.player().unwrap().bounds.centre(), DVec2::new(30.0, 0.0));
        assert_eq!(opened.level.physics.is_top_down(), is_top_down);
        assert_eq!(said(&opened).contains("gravity in knight.gd is 30"), !is_top_down);
    }
}

#[test]
fn a_level_is_listed_whatever_else_its_name_says() {
    let folder = Folder::new();
    folder.write("project.godot", "");
    for name in ["level_2_title_fight", "levels/background_caves", "title"] {
        folder.write(&format!("{name}.tscn"), scene("", &floor()).replace("name=\"Level\"", "name=\"CreditMine\""));
    }
    assert_eq!(listed(&folder.path("")).len(), 2);
}

#[test]
fn a_folder_lists_each_level_once() {
    let folder = game();
    let sample = |name| std::fs::read_to_string(repo("tests/cases/files/godot-sample").join(name)).unwrap();
    folder.write("crate.tscn", sample("crate.tscn"));
    folder.write("ledge.tscn", scene("", &floor()));
    folder.write("level.tscn", folder.text("level.tscn") + &instance("ledge") + &instance("crate"));
    folder.write("main.tscn", scene("", &instance("level")));
    folder.write("lone.tscn", scene("", &floor()));
    folder.write("game.tscn", scene("", &(instance("room") + &instance("player"))));
    folder.write("game_split.tscn", folder.text("game.tscn"));
    for name in ["main_menu", "addons/tool/demo", ".godot/cached", "old/room"] {
        folder.write(&format!("{name}.tscn"), scene("", &floor()));
    }
    folder.write("old/.gdignore", "");
    folder.write("broken.tscn", "[gd_scene format=3]\n[node");
    assert_eq!(listed(&folder.path("")), ["broken", "game", "level", "lone"]);
    assert_eq!(listed(&folder.path("project.godot")), listed(&folder.path("")));
    assert_eq!(listed(&folder.path("addons/tool")), ["demo"]);
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn corpus_projects_list_their_levels() {
    assert_eq!(listed(&corpus("godot/brackeys")), ["scenes/game"]);
    assert_eq!(listed(&corpus("godot/demo-platformer")), ["game_singleplayer"]);
    assert_eq!(listed(&corpus("godot/scalable-template")), ["Scenes/Levels/test_level", "Scenes/Levels/test_level_2"]);
}
