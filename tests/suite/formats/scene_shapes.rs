//! What a Godot scene makes solid, against what real Godot makes of it, and where its art goes.

use std::path::Path;

use glam::{DVec2, IVec2};
use serde_json::Value;
use snagless::collision::{Geometry, Material};
use snagless::format::{self, OpenOptions, Opened};
use snagless::geometry::{Rect, cell_rect};
use snagless::level::bake::bake;
use snagless::level::{Flips, Level, Shape};

use super::{Folder, assert_says, layer, read, solid, tiles};
use crate::support::{corpus, repo};

/// Godot's facts are for every collision layer, whatever the player's mask, and leave out what moves.
const FIXED: &str = "object.collision_layer and not object.one_way and not object.moving and not polyline";
const ONE_WAYS: &str = "object.collision_layer and object.one_way and not object.moving";
const MOVING: &str = "object.moving";

fn only(level: &Level, rule: &str) -> Level {
    let rule = format!("{rule}; none: layer.collision_off; none: layer=\"Actors and areas\"");
    Level { solid: rule.parse().unwrap(), ..level.clone() }
}

#[track_caller]
fn assert_near(found: &[f64], expected: &Value, what: &str) {
    let expected: Vec<f64> = serde_json::from_value(expected.clone()).unwrap();
    assert!(found.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= 0.02), "{what}: {found:?}, not {expected:?}");
}

fn edges(area: Rect) -> [f64; 4] {
    [area.x, area.y, area.max().x, area.max().y]
}

#[track_caller]
fn assert_area(level: &Level, expected: &Value, what: &str) {
    let [found, expected] = [solid(level).0, expected.as_f64().unwrap()];
    assert!((found - expected).abs() <= 1e-4 * expected, "{what}: an area of {found}, not {expected}");
}

/// Returns how many scenes there were.
fn assert_facts(folder: &Path) -> usize {
    let cases: Vec<Value> =
        serde_json::from_str(&std::fs::read_to_string(folder.join("expected.json")).unwrap()).unwrap();
    for case in &cases {
        let path = folder.join(case["project"].as_str().unwrap()).join(case["scene"].as_str().unwrap());
        let name = &path.display().to_string();
        let opened = format::open(&path, &OpenOptions::default()).unwrap_or_else(|error| panic!("{error}"));
        assert!(opened.missing.is_empty() && opened.guess.is_none() && !opened.guessed_physics, "{name}");
        let level = &opened.level;

        let fixed = only(level, FIXED);
        assert_area(&fixed, &case["solid_area"], name);
        assert_near(&edges(solid(&fixed).1), &case["solid_bounds"], name);
        assert_near(&solid(&fixed).2.to_array(), &case["solid_centroid"], name);
        for (bits, area) in case["solid_area_by_layer"].as_object().unwrap() {
            assert_area(&only(level, &format!("{FIXED} and object.collision_layer={bits}")), area, name);
        }
        assert_area(&only(level, ONE_WAYS), &case["one_way_area"], name);
        if !case["one_way_bounds"].is_null() {
            assert_near(&edges(solid(&only(level, ONE_WAYS)).1), &case["one_way_bounds"], name);
        }
        assert_eq!(
            case["moving_shapes"],
            level.objects().filter(|(.., it)| it.properties.contains_key("moving")).count()
        );

        // What the player meets, by the scene's own rule.
        let player = &case["player"];
        let mask = player["collision_mask"].as_u64().unwrap();
        let met =
            case["solid_area_by_layer"].as_object().unwrap().keys().filter(|it| it.parse::<u64>().unwrap() & mask != 0);
        let met = format!("{FIXED} and object.collision_layer={}", met.cloned().collect::<Vec<_>>().join(","));
        assert_area(
            &only(level, &format!("{}; none: {MOVING}", level.solid)),
            &solid(&only(level, &met)).0.into(),
            name,
        );

        let placed = level.player().unwrap();
        assert_near(&edges(placed.bounds), &player["bounds"], name);
        assert_eq!(player["shapes"][0], placed.sprite.shape.to_string().replace("box", "rectangle"), "{name}");
        for (option, value) in level.physics.options.iter().filter(|(option, _)| option.name != "motion_mode") {
            let expected = &player[option.name];
            let expected = expected.as_f64().or(expected.as_bool().map(|is_on| f64::from(u8::from(is_on))));
            assert!(expected.is_none_or(|it| it == value.as_number()), "{name}: {} is {value}", option.name);
        }
    }
    cases.len()
}

#[test]
fn the_sample_is_what_godot_makes_of_it() {
    assert_eq!(assert_facts(&repo("tests/cases/files/godot-sample")), 1);
}

#[test]
fn awkward_scenes_are_what_godot_makes_of_them() {
    assert!(assert_facts(&repo("tests/cases/files/godot-awkward")) >= 2);
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn corpus_scenes_are_what_godot_makes_of_them() {
    assert!(assert_facts(&corpus("godot")) >= 4);
}

/// A scene with a tile set, a 20 px box and these further sections. Tile 0:0 is a whole cell.
pub fn scene(atlas: &str, nodes: &str) -> String {
    format!(
        r#"[gd_scene format=3]
[ext_resource type="Texture2D" path="res://sheet.png" id="1"]
[sub_resource type="TileSetAtlasSource" id="atlas"]
texture = ExtResource("1")
0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)
{atlas}
[sub_resource type="TileSet" id="set"]
physics_layer_0/collision_layer = 1
sources/0 = SubResource("atlas")
[sub_resource type="RectangleShape2D" id="box"]
[sub_resource type="WorldBoundaryShape2D" id="plane"]
[node name="Level" type="Node2D"]
{nodes}
"#
    )
}

/// Each cell is its column and row, those of its tile in the atlas, and its alternative with its flips.
pub fn tile_layer(name: &str, properties: &str, cells: &[[i16; 5]]) -> String {
    let words = cells.iter().flat_map(|&[x, y, column, row, last]| [x, y, 0, column, row, last]);
    let bytes: Vec<_> = [0].into_iter().chain(words).flat_map(i16::to_le_bytes).map(|byte| byte.to_string()).collect();
    format!(
        "[node name=\"{name}\" type=\"TileMapLayer\" parent=\".\"]\ntile_set = SubResource(\"set\")\n\
         tile_map_data = PackedByteArray({})\n{properties}\n",
        bytes.join(", ")
    )
}

/// A body with the scene's box as its shape.
pub fn body(name: &str, class: &str, properties: &str, shape_properties: &str) -> String {
    format!(
        "[node name=\"{name}\" type=\"{class}\" parent=\".\"]\n{properties}\n\
         [node name=\"Shape\" type=\"CollisionShape2D\" parent=\"{name}\"]\nshape = SubResource(\"box\")\n{shape_properties}\n"
    )
}

pub fn floor() -> String {
    tile_layer("Ground", "", &std::array::from_fn::<_, 8, _>(|x| [x as i16 - 4, 2, 0, 0, 0]))
}

pub fn said(opened: &Opened) -> String {
    opened.remarks().join("\n")
}

#[test]
fn a_layer_keeps_godots_cells_and_origin() {
    let nodes = tile_layer("Ground", "position = Vector2(100.5, -7)", &[[-3, 20, 0, 0, 0]])
        + &body("Wall", "StaticBody2D", "rotation = 1.5708", "");
    let level = read("a.tscn", &scene("", &nodes)).level;
    assert_eq!(layer(&level, "Ground").kind, "TileMapLayer");
    assert_eq!(layer(&level, "Ground").offset, DVec2::new(100.5, -7.0));
    assert_eq!(tiles(&level, "Ground").iter().map(|(cell, _)| cell).collect::<Vec<_>>(), [IVec2::new(-3, 20)]);
    let wall = &layer(&level, "Bodies").objects()[0];
    assert_eq!((&wall.shape, wall.bounds()), (&Shape::Rect, Rect::new(DVec2::splat(-10.0), DVec2::splat(20.0))));
}

#[test]
fn a_picture_is_cut_from_its_atlas_and_centred_on_its_origin() {
    let atlas = "margins = Vector2i(3, 5)\nseparation = Vector2i(2, 4)\n1:2/size_in_atlas = Vector2i(2, 1)\n\
                 1:2/0/texture_origin = Vector2i(4, -6)\n1:2/1/flip_h = true";
    let cells = [[0, 0, 1, 2, 0], [1, 0, 1, 2, 0x4000], [2, 0, 1, 2, 1], [3, 0, 1, 2, 0x1001]];
    let level = read("a.tscn", &scene(atlas, &tile_layer("Art", "", &cells))).level;
    let drawn = |x: i32| {
        let tile = tiles(&level, "Art").get(IVec2::new(x, 0));
        let tileset = &level.tilesets[tile.tileset()];
        assert_eq!(tileset.image_of(tile.id()).unwrap().1, Rect::new(DVec2::new(21.0, 45.0), DVec2::new(34.0, 16.0)));
        let place = tileset.placement(tile, cell_rect(IVec2::ZERO, level.tile()));
        (place.centre().to_array(), place.size().to_array(), tile.flips())
    };
    assert_eq!(drawn(0), ([4.0, 14.0], [34.0, 16.0], Flips::default()));
    assert_eq!(drawn(1), ([14.0, 4.0], [16.0, 34.0], Flips { diagonal: true, ..Flips::default() }));
    assert_eq!(drawn(2), ([8.0, 8.0], [34.0, 16.0], Flips { horizontal: true, ..Flips::default() }));
    assert_eq!(drawn(3), ([8.0, 8.0], [34.0, 16.0], Flips::default()));
}

#[test]
fn a_tile_outside_its_texture_is_dropped() {
    let folder = Folder::new();
    let atlas = "99:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)";
    folder.write("a.tscn", scene(atlas, &tile_layer("Ground", "", &[[0, 0, 0, 0, 0], [1, 0, 99, 0, 0]])));
    assert_eq!(solid(&folder.open("a.tscn").level).0, 512.0);
    std::fs::copy(repo("tests/cases/files/tiles.png"), folder.path("sheet.png")).unwrap();
    assert_eq!(solid(&folder.open("a.tscn").level).0, 256.0);
    assert_says(&said(&folder.open("a.tscn")), "outside their texture are left out, as in Godot: Ground");
}

#[test]
fn what_a_level_cannot_hold_is_named() {
    let one_way = |turn: &str| body("Gate", "StaticBody2D", turn, "one_way_collision = true");
    let plane = body("Edge", "StaticBody2D", "position = Vector2(0, 90)", "shape = SubResource(\"plane\")");
    let inside = body("Wall", "StaticBody2D", "", "")
        .replace("parent=\".\"", "parent=\"View\"")
        .replace("parent=\"Wall", "parent=\"View/Wall");
    let margins =
        one_way("") + &body("B", "StaticBody2D", "", "one_way_collision = true\none_way_collision_margin = 4.0");
    for (nodes, warning, one_ways) in [
        (one_way("rotation = 1.5708"), "do not block downwards are left out: Gate", 0),
        (one_way("scale = Vector2(1, -1)"), "do not block downwards are left out: Gate", 0),
        (one_way("") + "one_way_collision_direction = Vector2(-1, 0)", "do not block downwards", 0),
        (one_way("rotation = 0.3"), "taken to block straight down: Gate", 1),
        (margins, "one_way_margin, so 1 stands for 4 too", 2),
        (body("Belt", "StaticBody2D", "constant_linear_velocity = Vector2(9, 0)", ""), "conveyors", 0),
        (body("Lift", "AnimatableBody2D", "", "one_way_collision = true"), "there and back at one speed: Lift", 1),
        (body("Box", "RigidBody2D", "", ""), "rigid bodies do not collide: Box", 0),
        (body("Odd", "FluidBody2D", "", ""), "not one of Godot's own bodies are left out: Odd (FluidBody2D)", 0),
        (plane.clone(), "world boundary", 0),
        (tile_layer("Small", "scale = Vector2(0.3, 0.3)", &[[0, 0, 0, 0, 0]]), "tile by tile", 0),
        (tile_layer("Few", "physics_quadrant_size = 1", &[[0, 0, 0, 0, 0]]), "so 16 stands for 1 too", 0),
        (tile_layer("Stale", "", &[[0, 0, 7, 7, 0]]), "not in the tile set", 0),
        (
            format!("[node name=\"View\" type=\"SubViewport\" parent=\".\"]\n{inside}"),
            "another world, and is left out: View",
            0,
        ),
        ("[node name=\"Gone\" parent=\"Ground\"]".into(), "no longer have: Ground/Gone", 0),
        ("[node name=\"Later\" parent=\".\" instance_placeholder=\"res://b.tscn\"]".into(), "res://b.tscn", 0),
    ] {
        let opened = read("a.tscn", &scene("", &(floor() + &nodes)));
        assert_says(&said(&opened), warning);
        assert_eq!(
            bake(&opened.level).colliders(Geometry::Tiles).iter().filter(|it| it.one_way).count(),
            one_ways,
            "{nodes}"
        );
    }
    let level = read("a.tscn", &scene("", &(floor() + &plane))).level;
    let is_solid =
        |y| bake(&level).overlaps(Rect::new(DVec2::new(level.pixel_bounds().x, y), DVec2::ONE), Material::Solid);
    assert!(!is_solid(88.5) && is_solid(90.5));
}

#[test]
fn a_rule_wins_over_the_scene() {
    let folder = Folder::new();
    folder.write("a.tscn", scene("1:0/0 = 0", &(floor() + &tile_layer("Art", "", &[[0, 0, 1, 0, 0]]))));
    assert_eq!(solid(&folder.open("a.tscn").level).0, 8.0 * 256.0);
    assert!(!said(&folder.open("a.tscn")).contains("Guessed"));
    let options = OpenOptions { solid: Some("Art".parse().unwrap()), ..OpenOptions::default() };
    assert_eq!(solid(&format::open(&folder.path("a.tscn"), &options).unwrap().level).0, 256.0);
    folder.write("snagless.ron", r#"(format: "snagless-game", version: 1, solid: "Art")"#);
    assert_eq!(solid(&folder.open("a.tscn").level).0, 256.0);
}

#[test]
fn a_copy_collides_as_the_scene_does() {
    let folder = Folder::copy_of(&repo("tests/cases/files/godot-sample"));
    let (area, bounds, _) = solid(&folder.open("level.tscn").level);
    for copy in ["copy.ron", "copy.tmx", "copy.tmj"] {
        folder.ok(&format!("convert level.tscn -o {copy}"));
        let (copied, within, _) = solid(&folder.open(copy).level);
        assert!((copied - area).abs() < 1e-3, "{copy}: {copied}, not {area}");
        assert_near(&edges(within), &edges(bounds).into(), copy);
    }
}
