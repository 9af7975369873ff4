//! Godot's files: their text, how they find each other, and those that are refused or missing.

use super::scene_shapes::{body, floor, said, scene};
use super::{Folder, assert_says, read, solid};
use crate::support::repo;

fn sample() -> Folder {
    Folder::copy_of(&repo("tests/cases/files/godot-sample"))
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let folder = sample();
    folder.write("project.godot", "; Settings\nconfig_version=5\n\n[physics]\n\n2d/default_gravity=700\n");
    let clean = folder.open("level.tscn").level;
    for name in ["level.tscn", "tiles.tres", "crate.tscn", "project.godot"] {
        folder.write(name, format!("\u{feff}{}", folder.text(name).replace('\n', "\r\n")));
    }
    assert!(folder.open("level.tscn").level == clean && clean.physics.gravity == 700.0);
}

#[test]
fn text_within_strings_and_comments_is_not_read() {
    let script = "note = \"a \\\" ;\n[node name=\\\"Fake\\\" type=\\\"StaticBody2D\\\" parent=\\\".\\\"]\nscale = Vector2(9, 9)\"\n\
                  ; scale = Vector2(5, 5)\n\"odd key\" = Array[int]([1,\n2]) ; \"\nmore = {\n&\"a]\": [Object(Key,\"b\":null)]\n}";
    let level = read("a.tscn", &scene("", &body("Wall", "StaticBody2D", script, "scale = Vector2( 2,\n 1 )"))).level;
    assert_eq!(solid(&level).0, 800.0);
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    for (file, old, new, cause) in [
        ("crate.tscn", "Vector2(3, 1)", "Vector2(3, 1", "crate.tscn: line 6, column 19: this bracket is not closed"),
        (
            "crate.tscn",
            "Vector2(2, 0)",
            "Vector2(2,5, 0)",
            "crate.tscn: line 9, column 12: position is Vector2(2,5, 0)",
        ),
        ("crate.tscn", "Vector2(2, 0)", "", "line 9, column 12: expected a value"),
        ("crate.tscn", "SubResource(\"box\")", "SubResource(\"bax\")", "declares no SubResource(\"bax\")"),
        ("crate.tscn", "position =", "position\u{a0}=", "invisible character U+00A0"),
        ("crate.tscn", "position =", "<<<<<<< HEAD\nposition =", "line 6, column 1: a merge conflict"),
        ("crate.tscn", "format=3", "format=2", "crate.tscn: it is from Godot 3"),
        ("tiles.tres", "format=3", "format=2", "tiles.tres: it is from Godot 3"),
        ("level.tscn", "format=4", "format=5", "format 5 is newer"),
        ("level.tscn", "format = 2", "format = 1", "this TileMap's cells are from Godot 3"),
        ("level.tscn", "(5, 3, 0)", "(5, 3, 0)\nlayer_2/tile_data = PackedInt32Array(1, 3)", "last cell is cut short"),
        ("level.tscn", "safe_margin = 0.01", "safe_margin = -1", "safe_margin"),
        (
            "tiles.tres",
            "[resource]",
            "[resource]\ntile_shape = 1",
            "tiles.tres: line 31, column 14: the tile set is isometric",
        ),
        ("tiles.tres", "[resource]", "[resource]\ntile_shape = 3", "hexagonal"),
        ("tiles.tres", "[resource]", "", "no [resource] section"),
        ("project.godot", "=5", "=5\n[physics]\ncommon/physics_ticks_per_second=1", "project.godot: line 3"),
    ] {
        let folder = sample();
        folder.replace(file, old, new);
        assert_says(&folder.error("level.tscn"), cause);
    }
}

#[test]
fn binary_files_are_refused_where_they_could_change_what_collides() {
    let folder = sample();
    for name in ["level.scn", "crate.scn", "tiles.res", "song.res"] {
        folder.write(name, b"RSRC\0\xff\xfe");
    }
    assert_says(&folder.error("level.scn"), "level.scn: it is one of Godot's binary files");
    folder.replace("level.tscn", "[sub_resource", "[ext_resource path=\"res://song.res\" id=\"9\"]\n[sub_resource");
    folder.replace(
        "level.tscn",
        "[editable",
        "[node name=\"A\" type=\"AudioStreamPlayer\" parent=\".\"]\nstream = ExtResource(\"9\")\n[editable",
    );
    assert!(folder.open("level.tscn").missing.is_empty());
    let whole = folder.text("level.tscn");
    for (old, new) in [
        ("path=\"res://crate.tscn", "crate.scn"),
        ("uid=\"uid://c1sample0tiles\" path=\"res://moved/tiles.tres", "tiles.res"),
    ] {
        folder.write("level.tscn", whole.replace(old, &format!("path=\"res://{new}")));
        assert_says(&folder.error("level.tscn"), &format!("depends on {new}: it is one of Godot's binary files"));
    }
}

#[test]
fn a_missing_scene_or_tile_set_stops_a_check_and_a_copy() {
    for (file, missing) in [("crate.tscn", "crate.tscn"), ("tiles.tres", "moved/tiles.tres")] {
        let folder = sample();
        std::fs::remove_file(folder.path(file)).unwrap();
        assert_eq!(folder.open("level.tscn").missing, [folder.path(missing)]);
        for command in ["check level.tscn", "export level.tscn -o out.json", "convert level.tscn -o out.ron"] {
            assert_says(&folder.refused(command), "what collides cannot be known without");
        }
    }
}

#[test]
fn a_missing_menu_does_not() {
    let menu = "[ext_resource path=\"res://menu.tscn\" id=\"2\"]\n[node name=\"UI\" type=\"CanvasLayer\" parent=\".\"]\n\
                [node name=\"Menu\" parent=\"UI\" instance=ExtResource(\"2\")]";
    let opened = read("a.tscn", &scene("", &(floor() + menu)));
    assert!(opened.missing.is_empty());
    assert_says(&said(&opened), "taken for user interface, and left out: menu.tscn");
}

#[test]
fn a_uid_wins_over_a_path_unless_that_file_has_it_too() {
    let folder = sample();
    let area = || solid(&folder.open("level.tscn").level).0;
    let before = area();
    let bare =
        folder.text("tiles.tres").replace("physics_layer_0/collision_layer = 1", "physics_layer_0/collision_layer = 0");
    folder.write("moved/tiles.tres", bare.replace("c1sample0tiles", "other"));
    folder.write(".godot/tiles.tres", &bare);
    assert_eq!(area(), before);
    folder.write("moved/tiles.tres", &bare);
    assert!(area() < before);
}

#[test]
fn an_image_is_found_by_the_uid_beside_it() {
    let folder = sample();
    folder.replace("tiles.tres", "path=\"res://absent.png\"", "uid=\"uid://sheet\" path=\"res://absent.png\"");
    folder.write("art/new.png", "");
    folder.write("art/new.png.import", "[remap]\n\nimporter=\"texture\"\nuid=\"uid://sheet\"\n");
    assert!(folder.open("level.tscn").files.contains(&folder.path("art/new.png")));
}
