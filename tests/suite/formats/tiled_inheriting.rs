//! What things in a Tiled map take from templates, tiles and the project's classes.

use serde_json::json;
use snagless::level::{Colour, Properties, Shape, Value};

use super::tiled_reading::open_case;
use super::{Folder, assert_says, layer, solid, tmx};

fn ints(values: &[(&str, i64)]) -> Properties {
    values.iter().map(|&(name, value)| (name.into(), Value::Int(value))).collect()
}

fn xml_ints(names: &str, value: i64) -> String {
    let one = |name| format!(r#"<property name="{name}" type="int" value="{value}"/>"#);
    format!("<properties>{}</properties>", names.split(' ').map(one).collect::<String>())
}

fn class(name: &str, owners: &str, members: &str, value: i64) -> serde_json::Value {
    let members: Vec<_> = members.split(' ').map(|name| json!({"name": name, "type": "int", "value": value})).collect();
    json!({"type": "class", "name": name, "useAs": owners.split(' ').collect::<Vec<_>>(), "members": members})
}

fn project(types: impl serde::Serialize) -> Folder {
    let folder = Folder::new();
    folder.write("game.tiled-project", json!({ "propertyTypes": types }).to_string());
    folder
}

fn record(class: &str, fields: Properties) -> Value {
    Value::Record { class: class.into(), fields }
}

#[test]
fn a_tile_object_has_its_tiles_class_and_properties() {
    let level = open_case("tile-object-inherits.tmx").level;
    for (coin, value) in layer(&level, "Things").objects().iter().zip([5, 50]) {
        let properties = [("respawns".into(), Value::Bool(true)), ("value".into(), Value::Int(value))];
        assert_eq!((coin.kind.as_str(), &coin.properties), ("Coin", &properties.into()));
    }
}

#[test]
fn the_object_wins_then_its_template_its_tile_and_its_class() {
    let folder = project([class("Coin", "object tile", "a b c d", 4), class("Gem", "object", "e", 5)]);
    let tile = format!(r#"<tile id="0" type="Coin">{}</tile>"#, xml_ints("a b c", 3));
    folder.write("t.tsx", format!(r#"<tileset tilewidth="16" tileheight="16">{tile}</tileset>"#));
    let shown = format!(r#"<object name="coin" gid="1">{}</object>"#, xml_ints("a b", 2));
    folder.write("coin.tx", format!(r#"<template><tileset firstgid="1" source="t.tsx"/>{shown}</template>"#));
    let objects = format!(
        r#"<objectgroup name="O"><object template="../coin.tx" name="" type="">{}</object>
        <object template="../coin.tx" type="Gem"/></objectgroup>"#,
        xml_ints("a", 1)
    );
    folder.write("maps/map.tmx", tmx("", &objects));
    let opened = folder.open("maps/map.tmx");
    let [coin, gem] = layer(&opened.level, "O").objects() else { panic!() };
    assert_eq!((coin.name.as_str(), coin.kind.as_str()), ("coin", "Coin"));
    assert_eq!(coin.properties, ints(&[("a", 1), ("b", 2), ("c", 3), ("d", 4)]));
    assert_eq!(gem.properties, ints(&[("a", 2), ("b", 2), ("c", 3), ("e", 5)]));
    assert!(opened.files.contains(&folder.path("game.tiled-project")));
}

#[test]
fn class_defaults_make_a_floor_solid() {
    let level = open_case("project-class-defaults/level.tmx").level;
    let door = &layer(&level, "Things").objects()[0].properties;
    assert_eq!((solid(&level).0, &door["locked"], &door["keys"]), (2048.0, &Value::Bool(true), &Value::Int(3)));
}

#[test]
fn each_owner_gets_the_class_that_is_meant_for_it_from_the_nearest_project() {
    let owners = ["map", "layer", "object", "tile", "tileset", "wangset"];
    let folder = project(owners.map(|owner| class("Same", owner, owner, 1)));
    let tile = r#"<tile id="0" type="Same"><objectgroup><object class="Same"/></objectgroup></tile>"#;
    let layers = r#"<group name="G" class="Same"><objectgroup name="O"><object type="Same"/></objectgroup></group>"#;
    let map = tmx(tile, layers).replace("<map", "<map class=\"Same\"").replace("<tileset", "<tileset class=\"Same\"");
    folder.write("a/b/map.tmx", map);
    let level = folder.open("a/b/map.tmx").level;
    let info = &level.tilesets[0].tiles[&0];
    for (properties, owner) in [
        (&level.properties, "map"),
        (&layer(&level, "G").properties, "layer"),
        (&layer(&level, "O").objects()[0].properties, "object"),
        (&info.shapes[0].properties, "object"),
        (&info.properties, "tile"),
        (&level.tilesets[0].properties, "tileset"),
    ] {
        assert_eq!(*properties, ints(&[(owner, 1)]));
    }
    folder.write("a/nearer.tiled-project", "{}");
    assert_eq!(folder.open("a/b/map.tmx").level.properties, Properties::new());
    folder.write("a/other.tiled-project", "{}");
    assert_says(&folder.open("a/b/map.tmx").warnings.concat(), "other.tiled-project beside it");
}

#[test]
fn members_of_a_class_typed_property_get_their_defaults_and_types() {
    let surface = json!({"type": "class", "name": "Surface", "members": [
        {"name": "grip", "type": "float", "value": 0.5}, {"name": "tint", "type": "color", "value": ""},
        {"name": "door", "type": "object", "value": 0}, {"name": "sound", "type": "file", "value": "step.wav"},
        {"name": "edge", "type": "class", "propertyType": "Edge", "value": {}},
        {"name": "lip", "type": "class", "propertyType": "Edge", "value": {"b": 7}}]});
    let folder = project([surface, class("Edge", "property", "a b", 1)]);
    let stated = json!({"grip": 2, "tint": "#ff102030", "door": 9, "edge": {"a": 5}});
    let properties = json!([{"name": "top", "type": "class", "propertytype": "Surface", "value": stated}]);
    let map = json!({"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "properties": properties});
    folder.write("maps/map.tmj", map.to_string());
    let fields = [
        ("grip", Value::Float(2.0)),
        ("tint", Value::Colour(Colour([0x10, 0x20, 0x30, 0xff]))),
        ("door", Value::Object(9)),
        ("sound", Value::File("../step.wav".into())),
        ("edge", record("Edge", ints(&[("a", 5), ("b", 1)]))),
        ("lip", record("Edge", ints(&[("a", 1), ("b", 7)]))),
    ];
    let wanted = record("Surface", fields.map(|(name, value)| (name.into(), value)).into());
    assert_eq!(folder.open("maps/map.tmj").level.properties["top"], wanted);
}

#[test]
fn an_old_project_keeps_its_classes_in_a_file_of_object_types() {
    let folder = Folder::new();
    folder.write("game.tiled-project", r#"{"objectTypesFile": "types"}"#);
    folder.write("map.tmx", tmx(r#"<tile id="0" type="Rock"/>"#, ""));
    assert_says(&folder.open("map.tmx").warnings.concat(), "types are missing");
    folder.write("used.tmx", tmx(r#"<tile id="0" type="Rock"/>"#, &super::tmx_layer("Ground", "0,0,0,0,1,1,1,1")));
    assert_says(&folder.refused("export used.tmx -o out.json"), "cannot be known without");
    for types in [
        r#"<objecttypes><objecttype name="Rock"><property name="a" type="int" default="3"/></objecttype></objecttypes>"#,
        r#"[{"name": "Rock", "properties": [{"name": "a", "type": "int", "value": 3}]}]"#,
    ] {
        folder.write("types", types);
        assert_eq!(folder.open("map.tmx").level.tilesets[0].tiles[&0].properties, ints(&[("a", 3)]));
    }
}

#[test]
fn a_broken_circular_or_explosive_project_is_refused() {
    let holding = |name: usize, inner: usize| {
        let member = |at: usize| json!({"name": at.to_string(), "type": "class", "propertyType": inner.to_string(), "value": {}});
        let members: Vec<_> = (0..20).map(member).collect();
        json!({"type": "class", "name": name.to_string(), "useAs": ["map", "property"], "members": members})
    };
    let broken = Folder::new();
    broken.write("game.tiled-project", "{\n\"propertyTypes\": [");
    for (folder, cause) in [
        (broken, "game.tiled-project: line 2"),
        (project([holding(0, 1), holding(1, 0)]), "game.tiled-project contains itself"),
        (project((0..12).map(|at| holding(at, at + 1)).collect::<Vec<_>>()), "inherited properties are past the limit"),
    ] {
        folder.write("map.tmx", tmx("", "").replace("<map", "<map class=\"0\""));
        assert_says(&folder.error("map.tmx"), cause);
    }
}

#[test]
fn a_tiles_shape_may_be_a_template_beside_its_tileset() {
    assert_eq!(solid(&open_case("template-in-tile-shape/level.tmx").level).0, 1920.0);
    let folder = Folder::new();
    let sound = r#"<properties><property name="sound" type="file" value="a.wav"/></properties>"#;
    folder.write(
        "art/parts/ball.tx",
        format!(r#"<template><object width="8" height="6">{sound}<ellipse/></object></template>"#),
    );
    let tile = r#"<tile id="0"><objectgroup><object template="parts/ball.tx" x="4"/></objectgroup></tile>"#;
    folder.write("art/t.tsx", format!("<tileset>{tile}</tileset>"));
    folder.write("map.tmx", tmx("", "").replace("<tileset", "<tileset source=\"art/t.tsx\""));
    let level = folder.open("map.tmx").level;
    let ball = &level.tilesets[0].tiles[&0].shapes[0];
    assert_eq!((&ball.shape, ball.position.x, ball.size.y), (&Shape::Ellipse, 4.0, 6.0));
    assert_eq!(ball.properties["sound"], Value::File("art/parts/a.wav".into()));
}
