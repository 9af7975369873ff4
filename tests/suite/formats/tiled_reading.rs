//! Tiled's maps, in the forms that its versions have written.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use glam::{DVec2, IVec2};
use snagless::format::{self, Opened};
use snagless::geometry::CellRect;
use snagless::level::{Colour, Flips, Shape, Tile, Value};

use super::{Folder, assert_says, layer, read, solid, tiles, tmx, tmx_layer};
use crate::support::repo;

/// One of the maps in `tests/cases/files`.
pub fn open_case(name: &str) -> Opened {
    format::open(&repo("tests/cases/files").join(name), &Default::default()).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let gids = [0, 1, 2, 0, 0xa000_0003_u32, 0x1000_0004, 0, 8];
    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let mut zlib = ZlibEncoder::new(vec![], Compression::fast());
    let mut gzip = GzEncoder::new(vec![], Compression::fast());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let listed = gids.map(|gid| gid.to_string()).join(",");
    let json = |data: String| {
        let layer = format!(r#"{{"type": "tilelayer", "name": "L", "width": 4, "height": 2, {data}}}"#);
        let sizes = r#""width": 4, "height": 2, "tilewidth": 16, "tileheight": 16"#;
        ("map.json", format!(r#"{{{sizes}, "tilesets": [{{"firstgid": 1}}], "layers": [{layer}]}}"#))
    };
    let xml = |data: String| ("map.tmx", tmx("", &format!(r#"<layer name="L" width="4" height="2">{data}</layer>"#)));
    let mut maps = vec![
        ("map.tmx", tmx("", &tmx_layer("L", &listed.replace(",0,", ",\r\n\r\n0,")))),
        xml(format!(
            "<data>{}</data>",
            gids.map(|gid| format!("<tile gid=\"{gid}\"/>")).concat().replace(" gid=\"0\"", "")
        )),
        json(format!(r#""data": [{listed}]"#)),
        json(format!(r#""class": "\" 1.0 ", "opacity": 0.05, "data": [{}.00]"#, listed.replace(',', ".0,"))),
    ];
    for (name, packed) in
        [("", bytes), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)]
    {
        let text = BASE64_STANDARD.encode(packed);
        maps.push(xml(format!("<data encoding=\"base64\" compression=\"{name}\">\n  {text}\n</data>")));
        maps.push(json(format!(r#""encoding": "base64", "compression": "{name}", "data": "{text}""#)));
    }
    for (name, text) in maps {
        let found: Vec<_> =
            tiles(&read(name, &text).level, "L").iter().map(|(at, tile)| format!("{at}{tile}")).collect();
        assert_eq!(found, ["[1, 0]0", "[2, 0]1", "[0, 1]2hd", "[1, 1]3", "[3, 1]7"], "{text}");
    }
}

#[test]
fn an_infinite_map_is_as_big_as_its_tiles() {
    let chunks = r#"<layer name="Walls" width="4" height="2"><data encoding="csv">
        <chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk><chunk x="8" y="0" width="2" height="1">1,0</chunk>
        </data></layer>"#;
    let level = read("map.tmx", &tmx("", chunks).replace("<map", "<map infinite=\"1\"")).level;
    assert_eq!((level.bounds, solid(&level).0), (CellRect::spanning(IVec2::new(-3, -1), IVec2::new(8, 0)), 512.0));
}

#[test]
fn a_template_gives_defaults_and_a_tile_from_its_own_tileset() {
    let folder = Folder::with_fixtures();
    let template = r#"<template><tileset firstgid="5" source="..\Room.TSX"/>
        <object name="crate" class="Box" gid="7" width="32" height="32"><properties>
        <property name="weight" type="int" value="3"/><property name="label">two
lines</property></properties></object></template>"#;
    folder.write("things/crate.tx", template);
    let object = r#"<objectgroup name="O"><object id="4" template="things/crate.tx" x="8" y="40" width="20" height="32">
        <properties><property name="weight" type="int" value="9"/></properties></object></objectgroup>"#;
    folder.write("map.tmx", tmx("", object));
    let level = folder.open("map.tmx").level;
    let object = &layer(&level, "O").objects()[0];
    assert_eq!((object.name.as_str(), object.kind.as_str()), ("crate", "Box"));
    assert_eq!((object.position, object.size), (DVec2::new(8.0, 8.0), DVec2::new(20.0, 32.0)));
    assert_eq!(object.shape, Shape::Tile(Tile::new(1, 2, Flips::default()).unwrap()));
    assert_eq!(
        (&object.properties["weight"], &object.properties["label"]),
        (&Value::Int(9), &Value::Text("two\nlines".into()))
    );
    assert_eq!(level.tilesets[1].image.as_ref().unwrap().path, folder.path("room.png"));
}

#[test]
fn a_collection_may_have_gaps_and_its_own_alignment() {
    let tile = r#"<tile id="40"><image source="tree.png" width="20" height="50"/></tile>"#;
    let map = tmx(tile, r#"<objectgroup name="O"><object gid="41" x="100" y="100"/></objectgroup>"#);
    let level = read("map.tmx", &map.replace("<tileset", "<tileset objectalignment=\"bottom\"")).level;
    let tree = &layer(&level, "O").objects()[0];
    assert_eq!((tree.position, tree.size), (DVec2::new(90.0, 50.0), DVec2::new(20.0, 50.0)));
}

#[test]
fn an_empty_tileset_takes_no_tiles_from_the_next() {
    let map = tmx("", &tmx_layer("L", "1,0,0,0,0,0,0,0")).replace("<tileset", "<tileset firstgid=\"1\"/><tileset");
    assert_eq!(tiles(&read("map.tmx", &map).level, "L").get(IVec2::ZERO).tileset(), 1);
}

#[test]
fn old_json_keeps_properties_and_tiles_as_objects_and_may_use_an_xml_tileset() {
    let folder = Folder::with_fixtures();
    let map = r##"{"version": 1, "width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "backgroundcolor": "#80112233",
        "properties": {"music": "cave", "par": 30},
        "tilesets": [{"firstgid": 1, "source": "room.tsx"},
            {"firstgid": 9, "tileproperties": {"1": {"collides": true}}, "tiles": {"1": {"type": "rock"}}}],
        "layers": [{"type": "tilelayer", "name": "L", "width": 2, "height": 1, "data": [1, 10]}]}"##;
    folder.write("old.json", map);
    let level = folder.open("old.json").level;
    assert_eq!((solid(&level).0, &level.properties["par"]), (512.0, &Value::Int(30)));
    assert_eq!(
        (level.background, level.tilesets[1].tiles[&1].kind.as_str()),
        (Some(Colour([0x11, 0x22, 0x33, 0x80])), "rock")
    );
}

#[test]
fn old_json_gives_the_types_of_properties_apart() {
    let map = r##"{"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [],
        "properties": {"speed": 2, "sky": "#ff102030"}, "propertytypes": {"speed": "float", "sky": "color"},
        "tilesets": [{"firstgid": 1, "tileproperties": {"0": {"collides": "false"}},
            "tilepropertytypes": {"0": {"collides": "bool"}},
            "tiles": {"0": {"objectgroup": {"properties": {"oneway": "true"}, "propertytypes": {"oneway": "bool"}}}}}]}"##;
    let Opened { level, dropped, .. } = read("old.json", map);
    assert_eq!(level.properties["speed"], Value::Float(2.0));
    assert_eq!(level.properties["sky"], Value::Colour(Colour([0x10, 0x20, 0x30, 0xff])));
    let of_tile = [("collides".into(), Value::Bool(false)), ("oneway".into(), Value::Bool(true))];
    assert_eq!((&level.tilesets[0].tiles[&0].properties, dropped), (&of_tile.into(), Vec::new()));
}

#[test]
fn a_shape_group_gives_its_properties_to_the_tile_and_its_offset_to_the_shapes() {
    assert_eq!(solid(&open_case("shape-group-properties.tmx").level).0, 2048.0);
    let both = |value| format!(r#"<properties><property name="both" value="{value}"/></properties>"#);
    let shape = r#"<object x="1" width="4" height="4"/>"#;
    let tile = format!(
        r#"<tile id="0">{}<objectgroup offsetx="2" offsety="8">{}{shape}</objectgroup></tile>"#,
        both("tile"),
        both("group")
    );
    let opened = read("map.tmx", &tmx(&tile, ""));
    let info = &opened.level.tilesets[0].tiles[&0];
    assert_eq!(
        (&info.properties["both"], info.shapes[0].position),
        (&Value::Text("tile".into()), DVec2::new(3.0, 8.0))
    );
    assert_says(&opened.warnings.concat(), "groups of shapes with an offset, first in tile 0");
}

#[test]
fn what_is_stated_twice_adds_up() {
    let flag = |name| format!(r#"<properties><property name="{name}" value="">text</property></properties>"#);
    let tiles =
        format!(r#"<tile id="0" type="Rock">{}{}</tile><tile id="0">{}</tile>"#, flag("a"), flag("b"), flag("c"));
    let level = read("map.tmx", &tmx(&tiles, "")).level;
    let info = &level.tilesets[0].tiles[&0];
    assert_eq!(info.kind, "Rock");
    assert_eq!(info.properties, ["a", "b", "c"].map(|name| (name.into(), Value::Text("text".into()))).into());
}

#[test]
fn a_map_saved_on_windows_reads_the_same() {
    let folder = Folder::with_fixtures();
    let clean = folder.open("room.tmx").level;
    assert_eq!(layer(&clean, "Things").objects()[1].name, "Porte d'entrée & co");
    for name in ["room.tmx", "room.tsx"] {
        folder.write(name, format!("\u{feff}{}", folder.text(name).replace('\n', "\r\n\r\n")));
    }
    assert!(folder.open("room.tmx").level == clean);
}

#[test]
fn what_cannot_be_read_is_named() {
    for (old, new, cause) in [
        ("orthogonal", "isometric", "the map is isometric"),
        ("orthogonal", "hexagonal", "the map is hexagonal"),
        ("1,1,1,1,1,1,1,1", "1,1,1", "layer \"Ground\": its data has fewer cells"),
        ("1,1,1,1,1,1,1,1", "1,1,1,1,1,1,1,1,1", "its data has more cells"),
        ("1,1,1,1,1,1,1,1", "1,1,1,x,1,1,1,1", "x in its data is not a tile number"),
        ("encoding=\"csv\"", "encoding=\"base64\"", "its base64 is broken"),
        ("x=\"24\"", "x=\"left\"", "line 16, column 3: x=\"left\" is not a finite number"),
        ("</map>", "", "the file ends before"),
    ] {
        let folder = Folder::with_fixtures();
        folder.replace("room.tmx", old, new);
        assert_says(&folder.error("room.tmx"), cause);
    }
    assert_says(&Folder::with_fixtures().error("room.tsx"), "only part of a map");
}
