//! Whatever a conversion leaves out is named, and nothing else is.

use serde_json::json;

use super::tiled_reading::open_case;
use super::tiled_writing::through_tiled;
use super::{Folder, assert_says, read, tmx};

const TILE: &str = r#"<tileoffset x="0" y="0"/><image source="t.png" width="64" height="32"/><tile id="0">
    <objectgroup><object/></objectgroup><animation><frame tileid="0" duration="1"/></animation></tile>"#;
const LAYERS: &str = r#"<properties><property name="p" value=""/></properties>
    <layer><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk></data></layer><imagelayer/><group/>
    <objectgroup name="O"><object><ellipse/></object><object><polygon points="0,0"/></object></objectgroup>"#;

#[test]
fn each_thing_that_a_level_lacks_is_named_once() {
    let lost = [
        "object layers' \"color\"",
        "the map's class",
        "the names of enum types (\"propertytype\"); their values are kept",
        "the style of text objects",
        "tilesets' \"backgroundcolor\"",
        "tilesets' \"objectalignment\"; objects stay where they are shown",
        "tilesets' class",
    ];
    let opened = open_case("round-trip-losses.tmx");
    assert_eq!(opened.dropped, lost.map(|what| format!("not carried over: {what}")));
    let folder = Folder::new();
    folder.save(&opened.level, "copy.tmx");
    assert_says(&folder.text("copy.tmx"), r#"fillmode="preserve-aspect-fit""#);
    assert_eq!(folder.open("copy.tmx").dropped, [""; 0]);
}

#[test]
fn an_unknown_attribute_or_element_is_named_wherever_it_is() {
    let map = tmx(TILE, LAYERS);
    assert_eq!(read("map.tmx", &map).dropped, [""; 0]);
    let starts_element = |at: &usize| map[at + 1..].starts_with(char::is_alphabetic);
    for at in map.match_indices('<').map(|(at, _)| at).filter(starts_element) {
        let name_end = at + map[at..].find([' ', '/', '>']).unwrap();
        let tag_end = at + map[at..].find('>').unwrap();
        let attribute = format!("{} novel=\"0\"{}", &map[..name_end], &map[name_end..]);
        let child = match map[..tag_end].strip_suffix('/') {
            Some(before) => format!("{before}><novel/></{}{}", &map[at + 1..name_end], &map[tag_end..]),
            None => format!("{}><novel/{}", &map[..tag_end], &map[tag_end..]),
        };
        for changed in [attribute, child] {
            assert!(read("map.tmx", &changed).dropped.concat().contains("novel"), "{changed}");
        }
    }
}

#[test]
fn an_unknown_json_key_is_named_wherever_it_is() {
    let folder = Folder::new();
    folder.save(&read("map.tmx", &tmx(TILE, LAYERS)).level, "map.tmj");
    let map = folder.json("map.tmj").to_string();
    let objects: Vec<_> = map.match_indices("{\"").collect();
    assert!(objects.len() > 12);
    for (at, _) in objects {
        let changed = format!("{}{{\"novel\": false,{}", &map[..at], &map[at + 1..]);
        assert!(read("map.tmj", &changed).dropped.concat().contains("novel"), "{changed}");
    }
}

#[test]
fn what_is_read_but_changed_is_named() {
    let objects = |inside: &str| tmx("", &format!("<objectgroup><object>{inside}</object></objectgroup>"));
    for (map, wanted) in [
        (objects("<capsule/>"), "capsules"),
        (objects("<text>No wrapping</text>"), "the style of text"),
        (objects(r#"<properties><property name="p" type="vector" value="1"/></properties>"#), "type \"vector\""),
        (tmx("", r#"<group tintcolor="red"/>"#), "colours that are not"),
        (tmx("", "").replace("<map", "<map infinite=\"1\""), "infinite"),
        (tmx(r#"<tile id="0"><objectgroup name="hit"/></tile>"#, ""), "shape groups' \"name\""),
        (tmx(r#"<tile id="0"><image format="png"><data>AA==</data></image></tile>"#, ""), "image data"),
        (tmx(r#"<grid orientation="isometric" width="2" height="1"/>"#, ""), "\"grid\""),
    ] {
        assert_says(&read("map.tmx", &map).dropped.concat(), wanted);
    }
}

#[test]
fn defaults_and_bookkeeping_are_not_named() {
    let tileset = json!({"firstgid": 1, "type": "tileset", "version": "1.10", "class": "", "fillmode": "stretch",
        "objectalignment": "unspecified", "wangsets": [], "grid": {"orientation": "orthogonal", "width": 1, "height": 1},
        "transformations": {"hflip": false, "rotate": false}, "tiles": [{"id": 0, "probability": 1.0}]});
    let label = json!({"opacity": 1, "text": {"text": "Exit", "wrap": true, "pixelsize": 16, "bold": false}});
    let map = json!({"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "tiledversion": "1.11.2",
        "compressionlevel": 9, "nextlayerid": 5, "editorsettings": {"export": {"target": "a.lua"}}, "parallaxoriginx": 0.0,
        "tilesets": [tileset], "layers": [{"type": "objectgroup", "draworder": "topdown", "mode": "normal", "objects": [label]}]});
    assert_eq!(read("map.tmj", &map.to_string()).dropped, [""; 0]);
    let settings = r#"<editorsettings><chunksize width="8" height="8"/></editorsettings>"#;
    let map = tmx(r#"<grid orientation="orthogonal" width="1" height="1"/><transformations hflip="0"/>"#, settings);
    assert_eq!(
        read("map.tmx", &map.replace("<map", "<map nextobjectid=\"4\" compressionlevel=\"0\"")).dropped,
        [""; 0]
    );
}

#[test]
#[ignore = "needs Tiled"]
fn a_plain_map_as_tiled_writes_it_loses_nothing() {
    let folder = Folder::with_fixtures();
    for copy in ["copy.tmx", "copy.json", "copy.lua"] {
        through_tiled(&folder.path("room.tmx"), &folder.path(copy));
        assert_eq!(folder.open(copy).dropped, [""; 0], "{copy}");
    }
}
