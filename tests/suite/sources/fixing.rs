//! `check --diff` and `--fix`, and what a finding blames.

use std::process::{Command, Stdio};

use serde_json::json;

use super::{contents, differences};
use crate::formats::{Folder, assert_says};

const FLAGS: &str = "--solver swept --solid Ground,Shapes --fail-on minor";

/// Tile 1 stops 0.8 px short of its cell's right edge.
const TILESET: &str = r#"<tileset name="rock" tilewidth="16" tileheight="16" tilecount="4" columns="0">
 <tile id="1">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 15.2,0 15.2,16 0,16.0"/>
   </object>
  </objectgroup>
 </tile>
</tileset>
"#;

fn map(floor: &str, objects: &str) -> String {
    let air = "0,".repeat(24);
    format!(
        r#"<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="rock.tsx"/>
 <layer id="1" name="Ground" width="8" height="4"><data encoding="csv">{air}{floor}</data></layer>
 <objectgroup id="2" name="Shapes">
{objects}
 </objectgroup>
 <objectgroup id="3" name="Notes"><object id="9" name="camera" x="0.3" y="0.7" width="99.4" height="20.2"/></objectgroup>
</map>
"#
    )
}

fn with_map(floor: &str, objects: &str) -> Folder {
    let folder = Folder::new();
    folder.write("rock.tsx", TILESET);
    folder.write("map.tmx", map(floor, objects));
    folder
}

fn blame(folder: &Folder, level: &str, flags: &str) -> serde_json::Value {
    folder.run(&format!("check {level} {flags} --format json")).json()["findings"][0]["blame"].clone()
}

#[test]
fn a_tiles_crack_is_blamed_on_its_vertex_and_mended_in_its_tileset() {
    let folder = with_map("1,2,1,1,2,1,1,1", "");
    let blamed = blame(&folder, "map.tmx", FLAGS);
    assert_eq!(
        ["file", "tile", "shape", "vertex", "point"].map(|key| blamed[key].clone()),
        [json!("rock.tsx"), json!(1), json!(0), json!(1), json!([15.2, 0.0])]
    );
    assert_says(
        &folder.run(&format!("check map.tmx {FLAGS}")).stdout,
        "In rock.tsx: tile 1 of \"rock\", shape 0, vertex 1 at 15.2, 0",
    );

    let before = contents(&folder.path(""));
    let diff = folder.run("check map.tmx --solver swept --solid Ground --diff");
    assert_eq!((diff.status, contents(&folder.path("")) == before), (1, true));
    let lines: Vec<_> = diff.stdout.lines().filter(|line| line.starts_with(['+', '-'])).collect();
    assert_eq!(
        lines,
        [
            "--- a/rock.tsx",
            "+++ b/rock.tsx",
            r#"-    <polygon points="0,0 15.2,0 15.2,16 0,16.0"/>"#,
            r#"+    <polygon points="0,0 16,0 16,16 0,16.0"/>"#
        ]
    );

    let fixed = folder.ok(&format!("check map.tmx {FLAGS} --fix"));
    assert_says(&fixed.stdout, "No findings");
    assert_says(&fixed.stderr, "fixed 1 shape in 1 file");
    assert_eq!(
        [folder.text("rock.tsx"), folder.text("map.tmx")],
        [TILESET.replace("15.2", "16"), map("1,2,1,1,2,1,1,1", "")]
    );
    assert_eq!(folder.ok("check map.tmx --solver swept --solid Ground --diff").stdout, "");
}

#[test]
#[ignore = "needs git"]
fn the_diff_applied_is_the_fix() {
    let [patched, fixed] = [(); 2].map(|()| {
        let folder = with_map("1,2,1,1,0,0,0,1", r#"<object id="1" x="64" y="48" width="47.3" height="16"/>"#);
        folder.write("my map.tmx", format!("\u{feff}{}", folder.text("map.tmx").replace('\n', "\r\n")));
        folder
    });
    patched.write("fix.diff", patched.run("check 'my map.tmx' --solver swept --solid Ground,Shapes --diff").stdout);
    let applied = Command::new("git").args(["apply", "fix.diff"]).current_dir(patched.path("")).output().unwrap();
    assert!(applied.status.success(), "{applied:?}");
    fixed.ok(&format!("check 'my map.tmx' {FLAGS} --fix"));
    assert_says(&fixed.text("my map.tmx"), "width=\"48\"");
    ["my map.tmx", "rock.tsx"].iter().for_each(|name| assert_eq!(patched.text(name), fixed.text(name)));
}

#[test]
fn a_templates_shape_is_mended_in_the_template() {
    for (template, mended) in [
        (r#"<object><polygon points="0,0 31.4,0 31.4,16 0,16"/></object>"#, "0,0 32,0 32,16 0,16"),
        (r#"<object width="31.4" height="16"/>"#, r#"width="32""#),
    ] {
        let objects =
            r#"<object id="1" template="plank.tx" x="16" y="48"/><object id="2" template="plank.tx" x="80" y="48"/>"#;
        let folder = with_map("1,0,0,1,1,0,0,1", objects);
        folder.write("plank.tx", format!("<template>{template}</template>"));
        assert_eq!(blame(&folder, "map.tmx", FLAGS)["file"], "plank.tx");
        folder.ok(&format!("check map.tmx {FLAGS} --fix"));
        assert_says(&folder.text("plank.tx"), mended);
        assert_eq!(folder.text("map.tmx"), map("1,0,0,1,1,0,0,1", objects));
    }
}

#[test]
fn a_fix_that_spoils_another_level_is_left_and_an_accepted_finding_is_not_fixed() {
    let folder = with_map("1,2,1,1,1,1,1,1", "");
    folder.write("rock.tsx", TILESET.replace("0,0 15.2,0 15.2,16", "0,0.6 16,0.6 16,16"));
    // Here the tile is level with its neighbours just as it is.
    let planks = r#"<object id="1" x="0" y="48.6" width="16" height="15.4"/><object id="2" x="32" y="48.6" width="96" height="15.4"/>"#;
    folder.write("other.tmx", map("0,2,0,0,0,0,0,0", planks));
    let before = contents(&folder.path(""));
    let ran = folder.run(&format!("check . {FLAGS} --fix"));
    assert_says(&ran.stderr, "other.tmx worse");
    assert!(ran.status == 1 && contents(&folder.path("")) == before, "{ran:?}");
    folder.write("snagless.ron", r#"(format: "snagless-game", version: 1)"#);
    assert_says(&folder.run(&format!("check map.tmx {FLAGS} --fix")).stderr, "other.tmx worse");

    let folder = with_map("1,2,1,1,1,1,1,1", "");
    folder.ok("init --solver swept --solid Ground");
    folder.ok("check --accept 'a drain'");
    assert_eq!(folder.ok("check --diff").stdout, "");
}

#[test]
fn a_level_of_our_own_is_fixed_without_the_flags_being_saved() {
    let folder = with_map("1,1,1,1,0,0,0,1", r#"<object id="1" x="64" y="48" width="47.3" height="16"/>"#);
    folder.ok("convert map.tmx -o own.ron --solid Ground,Shapes");
    let before = folder.text("own.ron");
    assert_says(
        &folder.run("check own.ron --solver swept --fail-on minor").stdout,
        "In own.ron: object 1 in layer \"Shapes\", top-right corner at 111.3, 48",
    );
    folder.ok("check own.ron --solver swept --run-speed 90 --fail-on minor --fix");
    assert_eq!(folder.text("own.ron"), before.replace("47.3", "48.0"));
}

#[test]
fn a_whole_tiles_finding_names_its_cell() {
    let blamed = blame(&with_map("1,1,1,1,1,1,1,1", ""), "map.tmx", "--solver least-penetration --solid Ground");
    assert_eq!(
        ["file", "layer", "tile", "vertex"].map(|key| blamed[key].clone()),
        [json!("map.tmx"), json!("Ground"), json!(0), json!(null)]
    );
    assert_eq!(blamed["cell"][1], 3);
}

#[test]
fn a_godot_tiles_polygon_is_mended_in_its_tile_set_however_its_cells_are_flipped() {
    let tiles = "[gd_resource type=\"TileSet\" format=3]\n\n[ext_resource type=\"Texture2D\" path=\"res://absent.png\" id=\"1\"]\n\n\
        [sub_resource type=\"TileSetAtlasSource\" id=\"a\"]\ntexture = ExtResource(\"1\")\n\
        0:0/0 = 0\n0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)\n\
        1:0/0 = 0\n1:0/0/texture_origin = Vector2i(2, 1)\n1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 7.25, -8, 7.25, 8.0, -8, 8)\n\n\
        [resource]\nphysics_layer_0/collision_layer = 1\nsources/0 = SubResource(\"a\")\n";
    let cell =
        |x: u8| format!(", {x}, 0, 0, 0, 0, 0, {}, 0, 0, 0, 0, {}", u8::from(x % 3 == 1), if x == 1 { 16 } else { 0 });
    let scene = format!(
        "[gd_scene format=3]\n\n[ext_resource type=\"TileSet\" path=\"res://tiles.tres\" id=\"1\"]\n\n\
         [node name=\"Ground\" type=\"TileMapLayer\"]\ntile_map_data = PackedByteArray(0, 0{})\ntile_set = ExtResource(\"1\")\n",
        String::from_iter((0..7).map(cell))
    );
    let folder = Folder::new();
    for (name, text) in [("project.godot", "config_version=5\n"), ("tiles.tres", tiles), ("room.tscn", &scene)] {
        folder.write(name, text);
    }
    let blamed = blame(&folder, "room.tscn", "--solver swept");
    assert_eq!(
        ["file", "key", "point"].map(|key| blamed[key].clone()),
        [json!("tiles.tres"), json!("1:0/0/physics_layer_0/polygon_0/points"), json!([7.25, -8.0])]
    );
    folder.ok("check room.tscn --solver swept --fail-on minor --fix");
    assert_eq!(differences(&tiles.replace("7.25", "8"), &folder.text("tiles.tres")), [""; 0]);
    assert_eq!(folder.text("room.tscn"), scene);
}

#[test]
fn a_file_that_cannot_be_written_leaves_all_the_others_as_they_were() {
    let folder = with_map("1,2,1,1,0,0,0,1", r#"<object id="1" x="64" y="48" width="47.3" height="16"/>"#);
    let mut permissions = folder.path("rock.tsx").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("rock.tsx"), permissions).unwrap();
    let before = contents(&folder.path(""));
    assert_says(
        &folder.refused(&format!("check map.tmx {FLAGS} --fix")),
        "rock.tsx: could not write it: it is read-only",
    );
    assert!(contents(&folder.path("")) == before && folder.names().len() == 2);
}

#[test]
fn a_kill_during_a_write_leaves_each_file_old_or_new() {
    // Long enough to be caught being written.
    let padding = format!("<!--{}-->", " ".repeat(1 << 20));
    let old = [map("1,2,1,1,0,0,0,1", r#"<object id="1" x="64" y="48" width="47.3" height="16"/>"#), TILESET.into()]
        .map(|text| text + &padding);
    let new = [old[0].replace("47.3", "48"), old[1].replace("15.2", "16")];
    let names = ["map.tmx", "rock.tsx"];
    for glimpses in [1, 5, 25, 125] {
        let folder = Folder::new();
        names.iter().zip(&old).for_each(|(name, text)| _ = folder.write(name, text));
        // Writing in place would be the way to keep this.
        std::fs::hard_link(folder.path("map.tmx"), folder.path("twin")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_snagless"));
        command.args(format!("check map.tmx {FLAGS} --fix").split(' ')).current_dir(folder.path(""));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut seen = 0;
        while seen < glimpses && child.try_wait().unwrap().is_none() {
            seen += usize::from(seen > 0 || folder.names().len() > 3);
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        for (place, name) in names.iter().enumerate() {
            assert!([&old[place], &new[place]].contains(&&folder.text(name)), "{name} after {glimpses}");
        }
        assert!(folder.text("twin") == old[0]);
    }
}

#[test]
fn a_godot_bodys_polygon_is_mended_in_the_scene_that_is_instanced() {
    let plank = "[gd_scene format=3]\n\n[node name=\"Plank\" type=\"StaticBody2D\"]\n\n\
        [node name=\"Edge\" type=\"CollisionPolygon2D\" parent=\".\"]\npolygon = PackedVector2Array(0.25, 0, 32, 0, 32, 8.0, 0.25, 8)\n";
    let instance = |x: u32| {
        format!(
            "[node name=\"At{x}\" parent=\".\" instance=ExtResource(\"1\")]\nposition = Vector2({x}, 64)\nscale = Vector2(3, 3)\n\n"
        )
    };
    let room = format!(
        "[gd_scene format=3]\n\n[ext_resource type=\"PackedScene\" path=\"res://plank.tscn\" id=\"1\"]\n\n\
         [node name=\"Room\" type=\"Node2D\"]\n\n{}",
        String::from_iter([0, 96, 192].map(instance))
    );
    let folder = Folder::new();
    for (name, text) in [("project.godot", "config_version=5\n"), ("plank.tscn", plank), ("room.tscn", &room)] {
        folder.write(name, text);
    }
    let said = folder.ok("check room.tscn --solver swept --fail-on minor --fix").stderr;
    assert_says(&said, "/Edge, vertex 0 at 0.25, 0");
    assert_eq!([folder.text("plank.tscn"), folder.text("room.tscn")], [plank.replace("0.25", "0"), room]);

    let level = folder.open("room.tscn").level;
    let mut moved = level.clone();
    moved.object_mut(2).unwrap().position.y -= 8.0;
    let plan = super::plan(&moved, &level);
    assert!(plan.drafts.is_empty() && plan.unheld.len() == 1, "{:?}", plan.unheld);
}

#[test]
fn of_a_shared_shape_and_the_object_that_places_it_the_one_off_whole_pixels_moves() {
    let planks = |y| {
        format!(
            r#"<object id="1" template="plank.tx" x="16" y="{y}"/><object id="2" template="plank.tx" x="80" y="48"/>"#
        )
    };
    for template in
        [r#"<object><polygon points="0,0 32,0 32,16 0,16"/></object>"#, r#"<object width="32" height="16"/>"#]
    {
        let folder = with_map("1,0,0,1,1,0,0,1", &planks(48.5));
        let template = format!("<template>{template}</template>");
        folder.write("plank.tx", &template);
        assert_eq!(
            ["file", "object"].map(|key| blame(&folder, "map.tmx", FLAGS)[key].clone()),
            [json!("map.tmx"), json!(1)]
        );
        folder.ok(&format!("check map.tmx {FLAGS} --fix"));
        assert_eq!(
            [folder.text("plank.tx"), folder.text("map.tmx")],
            [template, map("1,0,0,1,1,0,0,1", &planks(48.0))]
        );
    }

    let folder = with_map("1,0,1,1,1,1,1,1", r#"<object id="1" gid="2" x="16" y="64" width="16" height="16"/>"#);
    assert_eq!(
        ["file", "tile", "object"].map(|key| blame(&folder, "map.tmx", FLAGS)[key].clone()),
        [json!("rock.tsx"), json!(1), json!(1)]
    );
    folder.ok(&format!("check map.tmx {FLAGS} --fix"));
    assert_eq!(folder.text("rock.tsx"), TILESET.replace("15.2", "16"));
}
