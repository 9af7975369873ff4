//! Tiled's maps, tilesets and templates.

use std::sync::Arc;

use glam::{DVec2, IVec2};
use snagless::format::source::{self, Refusal};
use snagless::format::{self, Drafts};
use snagless::geometry::CellRect;
use snagless::level::edit::{Cell, Editor, layers};
use snagless::level::{Content, Flips, Grid, Level, Object, Shape, Tile, Value};

use super::{changed, differences, layer, objects, paint, plan, saved};
use crate::formats::{Folder, assert_says};
use crate::support::seeds;

const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- ours -->
<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16" nextlayerid="5" nextobjectid="9" studio='x &amp; y'>
 <tileset firstgid="1" source="rock.tsx"/>
 <layer id="1" name="Ground" width="4" height="2" visible="0">
  <data encoding="csv">
0,0,0,0,
1, 1,02,1
</data>
 </layer>
 <objectgroup id="2" name="Things">
  <!-- the first door -->
  <object id="1" name="door" x="8.50" y="4" width="8" height="12" odd="kept">
   <properties>
    <property name="locked" type="bool" value="true"/>
    <property name="side" propertytype="Side" value="left"/>
   </properties>
  </object>
  <object id="2" gid="2" x="40" y="24" width="16" height="16"/>
  <object id="3" template="ramp.tx" x="0" y="16"/>
  <object id="4" template="ramp.tx" x="32" y="16"/>
  <object id="5" x="1" y="1">
   <polygon points="0,0 4.0,0 4,4"/>
  </object>
 </objectgroup>
 <group id="3" name="Far">
  <objectgroup id="4" name="Notes"/>
 </group>
</map>
"#;

const TILESET: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset name="rock" tilewidth="16" tileheight="16" tilecount="8" columns="4" objectalignment="center">
 <image source="rock.png" width="64" height="32"/>
 <tile id="1">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="16">
    <polygon points="0,0 15.20,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <wangsets/>
</tileset>
"#;

const TEMPLATE: &str =
    "<template>\n <object name=\"ramp\">\n  <polygon points=\"0,0 16,-8 16,0\"/>\n </object>\n</template>\n";

fn project() -> (Folder, Level) {
    let folder = Folder::new();
    for (name, text) in [("map.tmx", MAP), ("rock.tsx", TILESET), ("ramp.tx", TEMPLATE)] {
        folder.write(name, text);
    }
    let level = folder.open("map.tmx").level;
    (folder, level)
}

/// What an edit does to the map, the tileset and the template.
#[track_caller]
fn effect(change: impl FnOnce(&mut Level)) -> [Vec<String>; 3] {
    let (folder, level) = project();
    changed(&level, change);
    [("map.tmx", MAP), ("rock.tsx", TILESET), ("ramp.tx", TEMPLATE)]
        .map(|(name, old)| differences(old, &folder.text(name)))
}

#[track_caller]
fn in_map(change: impl FnOnce(&mut Level)) -> Vec<String> {
    let [map, tileset, template] = effect(change);
    assert_eq!([tileset, template].concat(), [""; 0]);
    map
}

fn tile(id: u32) -> Cell {
    Cell::Tile(Tile::new(0, id, Flips::default()).unwrap())
}

fn points(object: &mut Object) -> &mut Vec<DVec2> {
    let Shape::Polygon(points) = &mut object.shape else { panic!("it is no polygon") };
    points
}

#[test]
fn a_cell_changes_one_number_and_a_layer_shown_to_paint_on_stays_hidden() {
    let (folder, level) = project();
    saved(&level, |editor| {
        editor.edit("Show", |level| level.layers[0].hidden = false);
        paint(editor, 1, IVec2::new(3, 1), Cell::Tile("2h".parse().unwrap()));
    });
    assert_eq!(folder.text("map.tmx"), MAP.replace("02,1\n", "02,2147483651\n"));
}

#[test]
fn an_object_changes_only_in_what_was_edited() {
    assert_eq!(
        in_map(|level| level.object_mut(1).unwrap().position.y = 6.25)[1],
        r#"+  <object id="1" name="door" x="8.50" y="6.25" width="8" height="12" odd="kept">"#
    );
    // Its tileset places it by its middle.
    assert_eq!(
        in_map(|level| level.object_mut(2).unwrap().size.x = 32.0)[1],
        r#"+  <object id="2" gid="2" x="48" y="24" width="32" height="16"/>"#
    );
    assert_eq!(
        in_map(|level| points(level.object_mut(5).unwrap()).insert(2, DVec2::new(6.0, 2.0)))[1],
        r#"+   <polygon points="0,0 4.0,0 6,2 4,4"/>"#
    );
    let properties = in_map(|level| {
        let door = &mut level.object_mut(1).unwrap().properties;
        door.remove("locked");
        door.extend(
            [("side", "right"), ("say", "<\"a\" & b>\n")].map(|(name, text)| (name.into(), Value::Text(text.into()))),
        );
    });
    assert_eq!(
        properties[2..],
        [
            r#"+    <property name="say" type="string" value="&lt;&quot;a&quot; &amp; b&gt;&#10;"/>"#,
            r#"+    <property name="side" propertytype="Side" value="right"/>"#,
        ]
    );
}

#[test]
fn a_new_object_takes_the_next_id_and_references_follow_it() {
    let lines = in_map(|level| {
        let key = Object { id: Object::random_id(), name: "key".into(), shape: Shape::Point, ..Object::default() };
        level.object_mut(2).unwrap().properties.insert("opens".into(), Value::Object(key.id));
        objects(level, "Notes").push(key);
    });
    let added = lines.iter().filter(|line| line.starts_with('+')).cloned().collect::<Vec<_>>().join("\n");
    assert_says(&added, r#"nextobjectid="10""#);
    assert_says(
        &added,
        "+   <properties>\n+    <property name=\"opens\" type=\"object\" value=\"9\"/>\n+   </properties>\n+  </object>",
    );
    assert_says(
        &added,
        "+   <object id=\"9\" name=\"key\" x=\"0\" y=\"0\">\n+    <point/>\n+   </object>\n+  </objectgroup>",
    );
}

#[test]
fn an_object_that_changes_layer_keeps_what_we_do_not_know_and_a_deletion_keeps_comments() {
    let (folder, level) = project();
    changed(&level, |level| {
        let door = objects(level, "Things").extract_if(.., |object| object.id == 1).collect();
        *objects(level, "Notes") = door;
    });
    let text = folder.text("map.tmx");
    assert!(text.find("odd=\"kept\"") > text.find("name=\"Notes\"") && text.contains("the first door"), "{text}");
    assert_eq!(
        in_map(|level| objects(level, "Things").retain(|it| it.id != 2)),
        [r#"-  <object id="2" gid="2" x="40" y="24" width="16" height="16"/>"#]
    );
}

#[test]
fn a_tiles_shape_is_written_in_its_tileset() {
    fn shapes(level: &mut Level, id: u32) -> &mut Vec<Object> {
        &mut Arc::make_mut(&mut level.tilesets[0]).tiles.entry(id).or_default().shapes
    }
    let [map, tileset, _] = effect(|level| points(&mut shapes(level, 1)[0])[1].x = 16.0);
    assert_eq!((map.len(), &tileset[1][..]), (0, r#"+    <polygon points="0,0 16,-16 16,0"/>"#));
    let half = Object { id: Object::random_id(), size: DVec2::new(16.0, 8.0), ..Object::default() };
    let (folder, level) = project();
    changed(&level, |level| shapes(level, 3).push(half));
    let new = " <tile id=\"3\">\n  <objectgroup draworder=\"index\">\n   <object id=\"1\" x=\"0\" y=\"0\" width=\"16\" height=\"8\"/>\n  </objectgroup>\n </tile>\n";
    assert_eq!(folder.text("rock.tsx"), TILESET.replace(" <wangsets", &format!("{new} <wangsets")));
}

#[test]
fn a_templates_outline_changes_in_all_its_objects_and_is_written_in_the_template() {
    let [map, _, template] = effect(|level| points(level.object_mut(3).unwrap())[1].y = -16.0);
    assert_eq!((map.len(), &template[1][..]), (0, r#"+  <polygon points="0,0 16,-16 16,0"/>"#));
    let mut editor = Editor::new(project().1);
    editor.edit("Shape", |level| points(level.object_mut(3).unwrap())[1].y = -16.0);
    let shapes: Vec<_> =
        editor.level().objects().filter(|(.., it)| it.name == "ramp").map(|(.., it)| &it.shape).collect();
    assert_eq!((shapes.len(), shapes[0]), (2, shapes[1]));
}

#[test]
fn layers_are_added_renamed_moved_and_removed() {
    let (folder, level) = project();
    let after = saved(&level, |editor| {
        let id = editor.edit("Add", |level| layers::add(level, "Moss", Content::Tiles(Grid::default()), Some(4)));
        paint(editor, id, IVec2::ONE, tile(4));
        editor.edit("Arrange", |level| {
            level.layers[0].name = "Rock".into();
            level.layers[0].parallax.x = 0.5;
            layers::move_beside(level, 1, 4, layers::Side::Below);
            layers::remove(level, 2);
        });
    });
    let names: Vec<_> = layer(&after, "Far").children().iter().map(|layer| (layer.id, layer.name.as_str())).collect();
    assert_eq!(names, [(1, "Rock"), (4, "Notes"), (5, "Moss")]);
    assert_says(&folder.text("map.tmx"), "0,0,0,0,\n0,5,0,0\n");
    assert_says(&folder.text("map.tmx"), "1, 1,02,1\n");
}

#[test]
fn what_a_map_cannot_hold_is_named() {
    let (_folder, level) = project();
    let mut edited = level.clone();
    edited.bounds = CellRect::new(IVec2::ZERO, IVec2::new(6, 2));
    edited.tilesets.push(Arc::new(snagless::draw::starter_tileset()));
    let Content::Tiles(grid) = &mut edited.layers[0].content else { unreachable!() };
    grid.set(IVec2::new(5, 0), "1".parse().unwrap());
    grid.set(IVec2::ZERO, "1:1".parse().unwrap());
    let plan = plan(&edited, &level);
    assert!(plan.drafts.is_empty());
    assert_eq!([&plan.unheld[0][..], &plan.unheld[2]], ["the level's size", "2 cells of layer \"Ground\""]);
    assert_says(&plan.unheld[1], "the new tileset");
}

#[test]
fn a_platforms_speed_goes_where_the_game_reads_it_and_its_route_stays_with_its_path() {
    let (folder, _) = project();
    let lift = r#"<object id="7" name="lift" x="0" y="0" width="16" height="4"><properties><property name="path" type="object" value="8"/><property name="speed" type="int" value="40"/></properties></object><object id="8" x="0" y="0"><polyline points="0,0 32,0"/></object>"#;
    folder.replace("map.tmx", "<!-- the first door -->", lift);
    let before = folder.text("map.tmx");
    let level = changed(&folder.open("map.tmx").level, |level| {
        level.object_mut(7).unwrap().route.as_mut().unwrap().speed = 25.0
    });
    assert_eq!(folder.text("map.tmx"), before.replace("value=\"40\"", "value=\"25\""));
    let mut rerouted = level.clone();
    rerouted.object_mut(7).unwrap().route.as_mut().unwrap().path[0].y = 8.0;
    assert_says(&plan(&rerouted, &level).unheld[0], "the route of \"lift\"");
}

#[test]
fn a_file_that_has_changed_since_it_was_read_is_not_overwritten() {
    let (folder, level) = project();
    let mut editor = Editor::new(level.clone());
    paint(&mut editor, 1, IVec2::ZERO, tile(0));
    let ready = plan(editor.level(), &level);
    // What we do not read is no obstacle, and stays.
    folder.replace("map.tmx", "ours", "theirs");
    assert_says(&format::write_drafts(&ready.drafts).unwrap_err().to_string(), "has changed since it was read");
    assert!(plan(editor.level(), &level).drafts.iter().all(|(_, draft)| draft.new.contains("theirs")));
    folder.replace("map.tmx", "8.50", "9");
    assert!(matches!(source::plan(editor.level(), &level, Drafts::default()), Err(Refusal::Changed(_))));
    assert_eq!(folder.text("map.tmx"), MAP.replace("ours", "theirs").replace("8.50", "9"));
}

#[test]
fn line_ends_and_byte_order_marks_stay() {
    let utf16 = |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let ways = [|text: &str| text.replace('\n', "\r\n").into(), |text: &str| format!("\u{feff}{text}").into(), utf16];
    let edit = |level: &mut Level| {
        let shape = Shape::Polygon(vec![DVec2::ZERO, DVec2::X, DVec2::Y]);
        objects(level, "Notes").push(Object { id: Object::random_id(), shape, ..Object::default() });
        layers::add(level, "Moss", Content::Tiles(Grid::default()), None);
    };
    let (plain, level) = project();
    changed(&level, edit);
    for saved_as in ways {
        let (folder, _) = project();
        folder.write("map.tmx", saved_as(MAP));
        changed(&folder.open("map.tmx").level, edit);
        assert_eq!(std::fs::read(folder.path("map.tmx")).unwrap(), saved_as(&plain.text("map.tmx")));
    }
}

/// A map of 4 by 2 cells, or an infinite one, in each way that Tiled writes cells.
fn encodings() -> Vec<(String, String)> {
    let head = r#""width":4,"height":2,"tilewidth":16,"tileheight":16,"orientation":"orthogonal","type":"map","tilesets":[{"firstgid":1,"source":"rock.tsx"}]"#;
    let json = |layer: &str, more: &str| {
        let notes = r#"{"id":2,"type":"objectgroup","name":"Notes","objects":[]}"#;
        format!(
            r#"{{{head},{more}"layers":[{{"id":1,"type":"tilelayer","name":"Ground","width":4,"height":2,{layer}}}, {notes}]}}"#
        )
    };
    let csv = "<data encoding=\"csv\">\n0,0,0,0,\n1, 1,02,1\n</data>";
    let xml = |data: &str| MAP.replace(csv, data);
    let endless = |data: &str| xml(data).replace("studio", "infinite=\"1\" studio");
    let plain = "AAAAAAAAAAAAAAAAAAAAAAEAAAABAAAAAgAAAAEAAAA=";
    let zlib = "eJxjYEAFjFDMBKUBAFAABg==";
    let chunk = r#""x":0,"y":0,"width":4,"height":2"#;
    let maps = [
        xml(csv),
        xml(&format!("<data encoding=\"base64\">\n   {}\n   {}\n  </data>", &plain[..20], &plain[20..])),
        xml(&format!("<data encoding=\"base64\" compression=\"zlib\">{zlib}</data>")),
        xml(&format!("<data>{}{}</data>", "<tile/>".repeat(4), "<tile gid=\"1\"/>".repeat(4))),
        endless(
            "<data encoding=\"csv\">\n   <chunk x=\"0\" y=\"0\" width=\"4\" height=\"2\">0,0,0,0,1,1,2,1</chunk>\n  </data>",
        ),
        endless("<data encoding=\"base64\" compression=\"gzip\"/>"),
        endless("<data encoding=\"base64\" compression=\"zstd\"/>"),
        json(r#""data":[0, 0, 0, 0, 1, 1, 2, 1]"#, ""),
        json(&format!(r#""encoding":"base64","compression":"zlib","data":"{zlib}""#), ""),
        json(&format!(r#""chunks":[{{{chunk},"data":[0,0,0,0,1,1,2,1]}}]"#), r#""infinite":true,"#),
    ];
    maps.map(|text| (if text.starts_with('{') { "map.tmj" } else { "map.tmx" }.into(), text)).into()
}

#[test]
fn any_edits_in_any_encoding_come_back_as_they_were_made() {
    for (seed, (name, text)) in seeds(4).flat_map(|seed| encodings().into_iter().map(move |map| (seed, map))) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (folder, _) = project();
        folder.write(&name, &text);
        let mut level = folder.open(&name).level;
        assert!(plan(&level, &level).drafts.is_empty());
        for _ in 0..3 {
            let mut wanted = level.clone();
            let area = if text.contains("infinite") { level.bounds.grown(20) } else { level.bounds };
            let Content::Tiles(grid) = &mut wanted.layers[0].content else { unreachable!() };
            for _ in 0..rng.usize(1..6) {
                let cell = IVec2::new(rng.i32(area.min.x..area.max.x), rng.i32(area.min.y..area.max.y));
                grid.set(
                    cell,
                    Tile::new(0, rng.u32(..8), Flips::from_bits(rng.u32(..8)))
                        .filter(|_| rng.bool())
                        .unwrap_or_default(),
                );
            }
            let notes = objects(&mut wanted, "Notes");
            notes.retain(|_| rng.bool());
            notes.iter_mut().for_each(|note| note.position.x += 0.25);
            let shapes = [
                Shape::Ellipse,
                Shape::Text("a <b>".into()),
                Shape::Polyline(vec![DVec2::ZERO, DVec2::ONE]),
                Shape::Tile("3v".parse().unwrap()),
            ];
            let properties =
                [("n".into(), Value::Int(rng.i64(0..9))), ("all".into(), Value::List(vec![Value::Float(0.5)]))].into();
            let position = DVec2::new(rng.u8(..).into(), rng.u8(..).into());
            let shape = rng.choice(shapes).unwrap();
            notes.push(Object {
                id: Object::random_id(),
                position,
                size: DVec2::splat(8.0),
                shape,
                properties,
                ..Object::default()
            });
            level = changed(&level, |level| *level = wanted.clone());
            assert_eq!(level.layers[0], wanted.layers[0], "seed {seed}: {text}");
            let plain = |level: &mut Level| {
                let mut all = Vec::from_iter(
                    objects(level, "Notes").iter().map(|it| format!("{:?}", Object { id: 0, ..it.clone() })),
                );
                all.sort();
                all
            };
            assert_eq!(plain(&mut level.clone()), plain(&mut wanted), "seed {seed}: {text}");
        }
        let marks = |text: &str| ["base64", "zlib", "gzip", "zstd", "csv"].map(|mark| text.contains(mark));
        assert_eq!(marks(&folder.text(&name)), marks(&text));
    }
}

#[test]
fn collision_painted_in_a_copy_of_ours_goes_back_as_its_markers() {
    let folder = Folder::new();
    folder.save(&Level::new("copy", [16, 16].into(), IVec2::splat(4)), "copy.tmj");
    let slope = Cell::Block(snagless::level::Block::SlopeBottomLeft);
    let after = saved(&folder.open("copy.tmj").level, |editor| paint(editor, 2, IVec2::ONE, slope));
    assert_eq!(snagless::level::edit::LayerGrid::of(&after, 2).unwrap().get(&after, IVec2::ONE), slope);
}

#[test]
fn a_wall_is_made_thicker_with_its_own_tile() {
    let (folder, mut level) = project();
    level.solid = "Ground".parse().unwrap();
    let cells = CellRect::new(IVec2::ZERO, IVec2::new(2, 1));
    changed(&level, |level| snagless::check::fixes::Change::Thicken { cells, by: 1 }.make(level));
    assert_eq!(folder.text("map.tmx"), MAP.replace("0,0,0,0,", "1,1,0,0,"));
}

#[test]
fn an_object_of_a_template_states_both_sides_of_a_size_of_its_own() {
    let (folder, _) = project();
    folder.write("ramp.tx", r#"<template><object name="coin" width="12" height="12"/></template>"#);
    folder.replace("map.tmx", r#"id="4" template="ramp.tx""#, r#"id="4" template="ramp.tx" height="30""#);
    let level = folder.open("map.tmx").level;
    assert!(level.objects().all(|(.., object)| object.name != "coin" || object.size == DVec2::splat(12.0)));
    changed(&level, |level| level.object_mut(3).unwrap().size.x = 48.0);
    assert_says(&folder.text("map.tmx"), r#"x="0" y="16" width="48" height="12"/>"#);
}

#[test]
fn a_copy_keeps_its_template_and_what_we_do_not_know() {
    let lines = in_map(|level| {
        let mut copies = [1, 3].map(|id| level.object_mut(id).unwrap().clone());
        Object::make_copies(&mut copies, DVec2::Y, DVec2::splat(16.0));
        objects(level, "Things").extend(copies);
    });
    assert_says(&lines.join("\n"), r#"+  <object id="9" name="door" x="8.50" y="5" width="8" height="12" odd="kept">"#);
    assert_says(&lines.join("\n"), r#"+  <object id="10" template="ramp.tx" x="0" y="17"/>"#);
}

#[test]
fn an_undo_past_a_save_restores_a_map_that_has_no_ids() {
    let (folder, _) = project();
    let mut old = MAP.replace("  <!-- the first door -->\n", "");
    for element in ["layer", "objectgroup", "group", "object"] {
        (1..6).for_each(|id| old = old.replace(&format!("<{element} id=\"{id}\""), &format!("<{element}")));
    }
    folder.write("map.tmx", &old);
    let first = folder.open("map.tmx").level;
    let second = changed(&first, |level| {
        level.layers.swap(0, 1);
        objects(level, "Things").iter_mut().for_each(|object| object.position.y = 30.0 - object.position.y);
    });
    let plan = plan(&first, &second);
    format::write_drafts(&plan.drafts).unwrap();
    assert_eq!((plan.unheld, folder.open("map.tmx").level.layers), (Vec::new(), first.layers));
    assert_eq!(folder.text("map.tmx"), old);
}

#[test]
fn a_change_to_the_tileset_is_no_obstacle_to_saving_the_map_nor_the_other_way_round() {
    let (folder, level) = project();
    folder.replace("rock.tsx", "15.20", "15");
    saved(&level, |editor| paint(editor, 1, IVec2::ZERO, tile(0)));
    assert_eq!(folder.text("rock.tsx"), TILESET.replace("15.20", "15"));

    let level = folder.open("map.tmx").level;
    let reclassed = |level: &mut Level| Arc::make_mut(&mut level.tilesets[0]).tiles.get_mut(&1).unwrap().kind += "ice";
    folder.replace("map.tmx", "door\"", "gate\"");
    let level = changed(&level, reclassed);
    assert!(folder.text("map.tmx").contains("gate") && folder.text("rock.tsx").contains(r#"type="ice""#));

    folder.replace("rock.tsx", "15,", "14,");
    let mut edited = level.clone();
    reclassed(&mut edited);
    assert_says(&source::plan(&edited, &level, Drafts::default()).err().unwrap().to_string(), "rock.tsx has changed");
}

#[test]
fn a_new_tileset_is_embedded_and_terrains_go_in_their_tileset() {
    for (name, text) in encodings().into_iter().step_by(7) {
        let (folder, _) = project();
        folder.write(&name, text);
        let mut wanted = folder.open(&name).level;
        let level = wanted.clone();
        let starter = snagless::draw::starter_tileset();
        let image = starter.image.clone().map(|it| snagless::level::ImageRef { path: folder.path("bought.png"), ..it });
        wanted.tilesets.push(Arc::new(snagless::level::Tileset { image, ..starter }));
        let mut grass = snagless::level::TerrainSet::single("Grass", snagless::level::Colour([0, 200, 0, 255]));
        grass.marks.insert(2, snagless::level::Marks([1; 8]));
        let rock = Arc::make_mut(&mut wanted.tilesets[0]);
        rock.terrain_sets.push(grass);
        rock.tiles.entry(2).or_default().weight = Some(0.25);
        let after = saved(&level, |editor| {
            editor.edit("Edit", |level| *level = wanted.clone());
            paint(editor, 1, IVec2::ZERO, Cell::Tile("1:3".parse().unwrap()));
        });
        for (after, wanted) in after.tilesets.iter().zip(&wanted.tilesets) {
            assert_eq!((&after.terrain_sets, after.weight_of(2)), (&wanted.terrain_sets, wanted.weight_of(2)));
        }
        assert_eq!(after.tilesets[1].first_gid, Some(9));
        assert_says(&folder.text("rock.tsx"), r#"<wangtile tileid="2" wangid="1,1,1,1,1,1,1,1"/>"#);
    }
}
