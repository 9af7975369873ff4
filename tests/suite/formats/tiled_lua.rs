//! Tiled's Lua export, which is read as data.

use std::path::Path;
use std::process::Command;

use glam::{DVec2, IVec2};
use snagless::format;
use snagless::level::{Colour, Level, Shape, Value};

use super::tiled_writing::count;
use super::{Folder, assert_says, layer, read, solid, tiles};
use crate::support::{corpus, repo};

/// A map of 2 by 1 tiles, whose second line is `fields`.
fn lua(fields: &str) -> String {
    let sizes = "width = 2, height = 1, tilewidth = 16, tileheight = 16";
    format!(
        "return {{ version = \"1.5\", luaversion = \"5.1\", orientation = \"orthogonal\", {sizes}, layers = {{}},\n{fields}\n}}\n"
    )
}

fn error(text: &str) -> String {
    format::from_str(text, "map.lua".as_ref()).map(|_| ()).unwrap_err().to_string()
}

fn seed() -> String {
    std::fs::read_to_string(repo("tests/damaged/seeds/level/exported.lua")).unwrap()
}

#[test]
fn an_export_has_its_chunks_groups_shapes_and_properties() {
    let level = read("map.lua", &seed()).level;
    assert_eq!((level.bounds.min, tiles(&level, "Ground").iter().count()), (IVec2::new(-4, 0), 5));
    assert_eq!(solid(&level).0, 4.0 * 256.0 + 128.0);
    assert_eq!(
        (level.background, layer(&level, "World").tint),
        (Some(Colour([1, 2, 3, 255])), Some(Colour([4, 5, 6, 128])))
    );
    let [door, ball, mark, route, label, coin] = layer(&level, "Things").objects() else { panic!() };
    let lock = Value::Record { class: String::new(), fields: [("id".into(), Value::Int(7))].into() };
    assert_eq!((&door.properties["lock"], &door.properties["key"]), (&lock, &Value::Object(6)));
    assert_eq!(
        (&ball.shape, &mark.shape, &label.shape),
        (&Shape::Ellipse, &Shape::Point, &Shape::Text("\"Exit\"\n".into()))
    );
    assert_eq!(route.shape, Shape::Polyline(vec![DVec2::ZERO, DVec2::new(-8.5, 4.0)]));
    assert_eq!((coin.kind.as_str(), coin.position), ("Coin", DVec2::new(8.0, 24.0)));
}

#[test]
fn every_spelling_of_a_value_is_read() {
    let text = |text: &str| Value::Text(text.into());
    for (written, value) in [
        (r#""a\"\\\n\t\65\x42\u{e9}\195\169 \z   b""#, text("a\"\\\n\tABéé b")),
        ("'it\\'s -- \\\r\nhere'", text("it's -- \nhere")),
        ("[==[\r\na]]\\n\r\n]==]", text("a]]\\n\n")),
        ("--[[ } ]] -0x1F -- }\n", Value::Int(-31)),
        ("1e+06", Value::Int(1_000_000)),
        ("-.5E-1", Value::Float(-0.05)),
        ("false; gone = nil;", Value::Bool(false)),
        ("{ 1, { id = 2 }, }", Value::List(vec![Value::Int(1), Value::Object(2)])),
    ] {
        let map = format!("-- Saved by hand\n{};", lua(&format!("properties = {{ ['data'] = {written} }}")));
        assert_eq!(read("map.lua", &map).level.properties, [("data".into(), value)].into(), "{written}");
    }
}

#[test]
fn old_versions_spell_out_external_tilesets_and_quote_numbers() {
    let map = lua(r#"tilesets = {{ name = "t", firstgid = 1, filename = "gone.tsx", tilewidth = 16, tileheight = 16,
        terrains = {}, tiles = {
          { id = 0, properties = { ["collides"] = "true" }, animation = {{ tileid = "1", duration = "100" }} },
          { id = 1, image = "a.png", width = 20, height = 30 },
          { id = 2, image = "a.png", x = 4, y = 0, width = 8, height = 6 } } }},
        layers = {{ type = "tilelayer", name = "L", encoding = "base64", data = "AQAAAAAAAAA=" }}"#);
    let opened = read("map.lua", &map);
    let tileset = &opened.level.tilesets[0];
    assert_eq!((solid(&opened.level).0, opened.missing.len(), opened.dropped.len()), (256.0, 0, 0));
    assert_eq!((&tileset.tiles[&0].animation[..], tileset.size_of(1)), (&[(1, 100)][..], DVec2::new(20.0, 30.0)));
    assert_eq!((tileset.image_of(2).unwrap().1.x, tileset.size_of(2)), (4.0, DVec2::new(8.0, 6.0)));
}

#[test]
fn an_external_tileset_is_read_from_its_source_or_else_its_export() {
    let folder = Folder::with_fixtures();
    let map = lua(r#"tilesets = {{ name = "room", firstgid = 1, filename = "room.tsx", exportfilename = "room.lua" }},
        layers = {{ type = "tilelayer", name = "L", encoding = "lua", data = { 1, 2 } }}"#);
    folder.write("map.lua", map);
    let tileset = r#"return { version = "1.5", luaversion = "5.1", name = "room", tilewidth = 16, tileheight = 16,
        grid = { orientation = "orthogonal" }, tiles = {{ id = 0, properties = { ["collides"] = true } }} }"#;
    folder.write("room.lua", tileset);
    assert_eq!(solid(&folder.open("map.lua").level).0, 384.0);
    std::fs::remove_file(folder.path("room.tsx")).unwrap();
    assert_eq!(solid(&folder.open("map.lua").level).0, 256.0);
    assert_says(&folder.error("room.lua"), "only part of a map");
    std::fs::remove_file(folder.path("room.lua")).unwrap();
    assert_eq!(folder.open("map.lua").missing, [folder.path("room.tsx")]);
}

#[test]
fn a_property_whose_class_the_export_leaves_out_is_warned_of() {
    let folder = Folder::new();
    folder.write("map.lua", lua(r#"properties = { ["surface"] = {} }"#));
    assert_eq!(folder.open("map.lua").warnings, [""; 0]);
    folder.write("game.tiled-project", r#"{"propertyTypes": [{"type": "class", "name": "Surface"}]}"#);
    assert_says(&folder.open("map.lua").warnings.concat(), "does not name the class of property \"surface\"");
}

#[test]
fn code_and_mistakes_are_refused_at_their_place() {
    let deep = format!("properties = {}", "{".repeat(100_000));
    for (fields, cause) in [
        ("a = os.exit()", "line 2, column 5: expected a value, not `os.exit()`; only the plain table"),
        ("width = 1 + 1", "line 2, column 11: expected `,` or `}`, not `+ 1`"),
        ("a = 'x' .. 'y'", "line 2, column 9: expected `,` or `}`"),
        ("a = function() end", "code is never run"),
        ("[f()] = 1", "line 2, column 2: expected a name in quotes"),
        ("} print {", "line 2, column 3: expected the end of the file"),
        ("a = \"open", "line 2, column 5: this string is not closed"),
        ("--[[", "line 2, column 1: this comment is not closed"),
        (r#"a = "\q""#, "an escape that Lua does not know"),
        (r#"a = "\255""#, "do not spell UTF-8"),
        ("a = 1e999", "1e999 is not a finite number"),
        ("tilewidth = 'wide'", "line 2, column 13: tilewidth=\"wide\" is not a whole number"),
        ("width = {}", "line 2, column 9: width is not a number"),
        ("layers = { 5 }", "line 2, column 12: expected a table"),
        ("backgroundcolor = { 1, 2 }", "backgroundcolor is not a colour"),
        ("{}", "line 2, column 1: a table has values both with and without names"),
        ("layers = {{ data = { 1, -1 } }}", "line 2, column 25: -1 in a layer's data is not a tile number"),
        ("layers = {{ type = 'tilelayer', data = { 1 } }}", "its data has fewer cells"),
        ("layers = {{ objects = {{ shape = 'star' }} }}", "\"star\" is not a shape"),
        ("<<<<<<< HEAD", "a merge conflict"),
        (&deep, "nest past the limit"),
    ] {
        assert_says(&error(&lua(fields)), cause);
    }
    assert_says(&error(&format!("os.exit() {}", lua(""))), "line 1, column 1: expected `return`");
}

#[test]
fn a_cut_export_is_a_broken_map_and_other_lua_is_no_map() {
    let whole = seed();
    for end in whole.find("\",").unwrap()..whole.trim_end().len() {
        assert_says(&error(&whole[..end]), "map.lua: line ");
    }
    let maker = format!("return function()\n{}end", lua(""));
    for other in ["return { version = '1.0', name = 'game' }", "return { luaversion = '5.1' }", &maker] {
        assert_says(&error(other), "it is not a Snagless level");
    }
}

fn assert_export_is_alike(map: &Path, folder: &Folder) {
    let source = format::open(map, &Default::default()).unwrap();
    for flags in [&[][..], &["--embed-tilesets", "--detach-templates", "--minimize"]] {
        let mut tiled = Command::new("tiled");
        tiled.env("QT_QPA_PLATFORM", "offscreen").args(flags).args(["--export-map", "lua"]);
        assert!(tiled.arg(map).arg(folder.path("export.lua")).output().unwrap().status.success(), "{map:?}");
        let level = folder.open("export.lua").level;
        let outline = |level: &Level| (level.bounds, count(level), level.solid.clone());
        assert_eq!(outline(&level), outline(&source.level), "{map:?} {flags:?}");
        let [(area, _, centre), (wanted_area, _, wanted_centre)] = [&level, &source.level].map(solid);
        // Tiled rounds coordinates to six digits.
        assert!((area - wanted_area).abs() <= 1e-5 * wanted_area, "{map:?}: {area}, not {wanted_area}");
        assert!(area == 0.0 || centre.distance(wanted_centre) < 0.01, "{map:?}");
    }
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS and Tiled"]
fn tileds_own_exports_of_the_corpus_collide_as_their_maps_do() {
    let folder = Folder::with_fixtures();
    let cases = ["tile-object-inherits.tmx", "template-in-tile-shape/level.tmx", "shape-group-properties.tmx"];
    let mut maps = Vec::from(cases.map(|name| repo("tests/cases/files").join(name)));
    maps.push(folder.path("room.tmx"));
    let listed: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(corpus("expected.json")).unwrap()).unwrap();
    let opened =
        listed.iter().filter(|case| case["refuse"].is_null()).map(|case| corpus(case["path"].as_str().unwrap()));
    maps.extend(opened.filter(|map| ["tmx", "tmj", "json"].contains(&format::extension(map).as_str())));
    assert!(maps.len() > 20);
    maps.iter().for_each(|map| assert_export_is_alike(map, &folder));
}
