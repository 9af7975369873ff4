//! LDtk's projects, and its rules.

use std::collections::BTreeSet;

use glam::{DVec2, IVec2};
use serde_json::{Value as Json, json};
use snagless::level::edit::{Cell, Editor};
use snagless::level::{Content, Layer, Level, Object, Tile, Value};

use super::{changed, differences, layer, objects, paint, plan, saved};
use crate::formats::{Folder, assert_says};
use crate::support::seeds;

const ANY: i32 = 1_000_001;

fn rule(uid: u32, pattern: Json, tiles: Json, more: Json) -> Json {
    let plain = json!({
        "uid": uid, "active": true, "pattern": pattern, "tileRectsIds": tiles, "chance": 1, "alpha": 1,
        "breakOnMatch": true, "xModulo": 1, "yModulo": 1, "checker": "None", "tileMode": "Single",
    });
    crate::common::engines::with(&plain, more)
}

/// Grass on top of walls, an edge that is mirrored, a lamp two cells tall over value 2, and two kinds of rock.
fn rules() -> Json {
    json!([
        rule(20, json!([2]), json!([[4, 8]]), json!({ "tileMode": "Stamp", "pivotY": 1 })),
        rule(
            21,
            json!([0, -ANY, 0, 0, 2000, 0, 0, 0, 0]),
            json!([[1]]),
            json!({ "breakOnMatch": false, "alpha": 0.5 })
        ),
        rule(22, json!([0, 0, 0, -1, 1, 1, 0, 0, 0]), json!([[2]]), json!({ "flipX": true })),
        rule(
            23,
            json!([1]),
            json!([[5], [6]]),
            json!({ "perlinActive": true, "perlinSeed": 7, "perlinScale": 0.3, "perlinOctaves": 2 })
        ),
        rule(24, json!([1]), json!([[3]]), json!({})),
    ])
}

fn instance(name: &str, kind: &str, uid: u32, more: Json) -> Json {
    let plain = json!({
        "__identifier": name, "__type": kind, "__cWid": 6, "__cHei": 4, "__gridSize": 16, "iid": format!("layer-{uid}"),
        "layerDefUid": uid, "seed": 99, "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [], "entityInstances": [],
    });
    crate::common::engines::with(&plain, more)
}

fn room() -> Json {
    let door = json!({
        "__identifier": "Door", "__grid": [1, 1], "__pivot": [0.5, 1], "iid": "door-1", "width": 16, "height": 32,
        "defUid": 30, "px": [24, 32], "__worldX": 124, "__worldY": 32, "fieldInstances": [
            { "__identifier": "key", "__type": "LocalEnum.Key", "__value": "Red", "defUid": 31,
              "realEditorValues": [{ "id": "V_String", "params": ["Red"] }] },
            { "__identifier": "opens", "__type": "Array<EntityRef>", "__value": [], "defUid": 32, "realEditorValues": [] },
            { "__identifier": "delay", "__type": "Float", "__value": 1.5, "defUid": 33, "realEditorValues": [] },
        ],
    });
    json!({
        "identifier": "Room", "iid": "room", "pxWid": 96, "pxHei": 64, "worldX": 100, "worldY": 0, "layerInstances": [
            instance("Things", "Entities", 1, json!({ "entityInstances": [door] })),
            instance("Signs", "Tiles", 2, json!({})),
            instance("Walls", "IntGrid", 3, json!({ "intGridCsv": vec![0; 24] })),
        ],
    })
}

fn project_of(levels: Json) -> Json {
    let groups = json!([{ "uid": 10, "active": true, "rules": rules() }, { "uid": 11, "active": true, "isOptional": true, "rules": [rule(25, json!([0]), json!([[9]]), json!({}))] }]);
    json!({
        "jsonVersion": "1.5.3", "dummyWorldIid": "world", "worldLayout": "Free", "levels": levels, "defs": {
            "layers": [
                { "uid": 1 }, { "uid": 2, "tilesetDefUid": 9 },
                { "uid": 3, "tilesetDefUid": 9, "autoRuleGroups": groups, "autoTilesKilledByOtherLayerUid": 2,
                  "intGridValues": [{ "value": 1, "identifier": "wall", "groupUid": 1 }, { "value": 2, "identifier": "lamp" }] },
            ],
            "tilesets": [{ "uid": 9, "identifier": "Rock", "relPath": "rock.png", "pxWid": 64, "pxHei": 64, "tileGridSize": 16 }],
            "enums": [{ "identifier": "Key", "values": [{ "id": "Red" }, { "id": "Blue" }] }],
            "entities": [{ "identifier": "Door", "uid": 30, "width": 16, "height": 32, "pivotX": 0.5, "pivotY": 1, "color": "#FF0000", "fieldDefs": [
                { "identifier": "key", "uid": 31, "__type": "LocalEnum.Key", "canBeNull": true },
                { "identifier": "opens", "uid": 32, "__type": "Array<EntityRef>", "isArray": true },
                { "identifier": "delay", "uid": 33, "__type": "Float", "defaultOverride": { "id": "V_Float", "params": [1.5] } },
            ] }],
        },
    })
}

pub fn project() -> (Folder, Level) {
    let folder = Folder::new();
    folder.write("game.ldtk", format!("{:#}\n", project_of(json!([room()]))));
    let level = folder.open("game.ldtk").level;
    (folder, level)
}

fn stored(folder: &Folder, layer: usize, key: &str) -> Json {
    folder.json("game.ldtk")["levels"][0]["layerInstances"][layer][key].clone()
}

fn set(editor: &mut Editor, name: &str, [x, y]: [i32; 2], cell: Cell) {
    let own = layer(editor.level(), name);
    paint(editor, own.children().first().unwrap_or(own).id, IVec2::new(x, y), cell);
}

/// Each tile's pixel and opacity, whichever sheet it is on.
pub fn art(level: &Level, name: &str) -> BTreeSet<(String, Tile)> {
    let is_its = |layer: &&Layer| layer.name == name;
    let sheets = level.placed_layers().into_iter().filter(|it| it.parents.iter().chain([&it.layer]).any(is_its));
    let tiles = sheets.flat_map(|sheet| {
        let tiles = if let Content::Tiles(grid) = &sheet.layer.content { grid.iter().collect() } else { Vec::new() };
        let place = move |cell: IVec2| format!("{} {}", cell.as_dvec2() * sheet.cell + sheet.offset, sheet.opacity);
        tiles.into_iter().map(move |(cell, tile)| (place(cell), tile))
    });
    tiles.collect()
}

#[test]
fn rules_draw_what_they_say_in_the_order_that_ldtk_lists() {
    let (folder, level) = project();
    saved(&level, |editor| {
        [[1, 3], [2, 3]].into_iter().for_each(|cell| set(editor, "Walls", cell, Cell::Value(1)));
        set(editor, "Walls", [4, 3], Cell::Value(2));
    });
    let tiles = stored(&folder, 2, "autoLayerTiles");
    let brief = |tile: &Json| format!("{} {} {} {} {}", tile["d"], tile["px"], tile["t"], tile["f"], tile["a"]);
    assert_eq!(
        Vec::from_iter(tiles.as_array().unwrap().iter().map(brief)),
        [
            "[22,19] [16,48] 2 0 1",
            "[22,20] [32,48] 2 1 1",
            "[21,19] [16,48] 1 0 0.5",
            "[21,20] [32,48] 1 0 0.5",
            "[20,22] [64,32] 4 0 1",
            "[20,22] [64,48] 8 0 1",
        ]
    );
    assert_eq!(tiles[5]["src"], json!([0, 32]));
}

#[test]
fn the_art_in_the_editor_is_that_in_the_file_and_goes_with_an_undo() {
    for seed in seeds(8) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (folder, mut level) = project();
        let blank = folder.json("game.ldtk");
        for _ in 0..3 {
            let mut shown = BTreeSet::new();
            let before = level.clone();
            level = saved(&before, |editor| {
                for _ in 0..20 {
                    let sign = Cell::Tile("7h".parse().unwrap());
                    let choices = [
                        ("Walls", Cell::Value(1)),
                        ("Walls", Cell::Value(1)),
                        ("Walls", Cell::Value(2)),
                        ("Walls", Cell::Empty),
                        ("Signs", sign),
                        ("Signs", Cell::Empty),
                    ];
                    let (name, cell) = rng.choice(choices).unwrap();
                    set(editor, name, [rng.i32(0..6), rng.i32(0..4)], cell);
                }
                shown = art(editor.level(), "Walls art");
                editor.undo();
                assert_eq!(*editor.level(), before, "seed {seed}");
                editor.redo();
            });
            assert_eq!(art(&level, "Walls art"), shown, "seed {seed}");
        }
        saved(&level, |editor| {
            for cell in level.bounds.cells() {
                ["Walls", "Signs"].into_iter().for_each(|name| set(editor, name, cell.into(), Cell::Empty));
            }
        });
        assert_eq!(folder.json("game.ldtk"), blank, "seed {seed}");
    }
}

#[test]
fn an_independent_copy_keeps_the_rules() {
    let (folder, level) = project();
    folder.save(&Level { link: None, ..level }, "own.ron");
    let mut editor = Editor::new(folder.open("own.ron").level);
    set(&mut editor, "Walls", [4, 3], Cell::Value(2));
    assert_eq!(art(editor.level(), "Walls art").len(), 2);
}

#[test]
fn an_entity_is_moved_by_its_pivot_and_its_fields_are_written_for_ldtk_too() {
    let (folder, level) = project();
    let before = folder.text("game.ldtk");
    let level = changed(&level, |level| objects(level, "Things")[0].position += DVec2::new(16.2, 0.0));
    let lines = differences(&before, &folder.text("game.ldtk"));
    let added: Vec<_> = lines.iter().filter_map(|line| Some(line.strip_prefix('+')?.trim())).collect();
    assert_eq!(added, ["2,", "40,", "\"__worldX\": 140,"]);
    assert_eq!(level.entity_kinds[0].choices["key"], ["Red", "Blue"]);

    changed(&level, |level| {
        let kind = level.entity_kinds[0].clone();
        let new = Object {
            id: Object::random_id(),
            kind: kind.name,
            size: kind.size,
            properties: kind.properties,
            ..Object::default()
        };
        let door = &mut objects(level, "Things")[0].properties;
        door.insert("key".into(), Value::Text("Blue".into()));
        door.insert("opens".into(), Value::List(vec![Value::Object(new.id), Value::entity_ref("")]));
        objects(level, "Things").push(new);
    });
    let [door, new] = serde_json::from_value::<[Json; 2]>(stored(&folder, 0, "entityInstances")).unwrap();
    assert_eq!(door["fieldInstances"][0]["realEditorValues"], json!([{ "id": "V_String", "params": ["Blue"] }]));
    let reference =
        json!([{ "entityIid": new["iid"], "layerIid": "layer-1", "levelIid": "room", "worldIid": "world" }]);
    assert_eq!(door["fieldInstances"][1]["__value"], reference);
    assert_eq!(
        [&new["px"], &new["defUid"], &new["fieldInstances"][2]["__value"]],
        [&json!([8, 32]), &json!(30), &json!(1.5)]
    );
}

#[test]
fn an_undo_past_a_save_still_finds_each_entity() {
    let (folder, first) = project();
    let before = folder.json("game.ldtk");
    let second = changed(&first, |level| {
        let copy = Object { id: Object::random_id(), position: DVec2::ZERO, ..objects(level, "Things")[0].clone() };
        objects(level, "Things").push(copy);
        set_walls(level);
    });
    assert_ne!(stored(&folder, 0, "entityInstances")[1]["iid"], "door-1");
    let plan = plan(&first, &second);
    snagless::format::write_drafts(&plan.drafts).unwrap();
    assert_eq!((plan.unheld, folder.json("game.ldtk")), (Vec::new(), before));
}

fn set_walls(level: &mut Level) {
    let id = layer(level, "Walls").id;
    let Content::Values { grid, .. } = &mut level.layer_mut(id).unwrap().content else { unreachable!() };
    grid.set_row(IVec2::new(0, 3), &[1; 4]);
}

#[test]
fn a_level_in_a_file_of_its_own_is_written_there() {
    let folder = Folder::new();
    let listed = json!([{ "identifier": "Room", "externalRelPath": "game/room.ldtkl", "layerInstances": null }]);
    let project = project_of(listed).to_string();
    folder.write("game.ldtk", &project);
    folder.write("game/room.ldtkl", room().to_string());
    assert!(!art(&changed(&folder.open("game.ldtk").level, set_walls), "Walls art").is_empty());
    assert_eq!((folder.text("game.ldtk"), folder.text("game/room.ldtkl").lines().count()), (project, 1));
}

#[test]
fn what_ldtk_has_no_place_for_is_named() {
    let (_folder, level) = project();
    let mut editor = Editor::new(level.clone());
    set(&mut editor, "Signs", [0, 0], Cell::Tile("1d".parse().unwrap()));
    set(&mut editor, "Walls art", [1, 1], Cell::Tile("1".parse().unwrap()));
    editor.edit("Edit", |level| {
        objects(level, "Things")[0].properties.insert("key".into(), Value::Text("Green".into()));
        objects(level, "Things").push(Object { id: Object::random_id(), kind: "goal".into(), ..Object::default() });
    });
    let plan = plan(editor.level(), &level);
    assert!(plan.drafts.is_empty());
    let said = plan.unheld.join("; ");
    for part in [
        "tiles painted on layer \"Walls art\"",
        "1 cell of layer \"Signs\"",
        "property \"key\" of \"Door\"",
        "\"goal\" at 0, 0",
    ] {
        assert_says(&said, part);
    }
    assert_eq!(plan.unheld.len(), 4, "{said}");
}

#[test]
fn rules_that_cannot_be_read_are_a_warning_and_a_null_is_not() {
    let (folder, _) = project();
    folder.replace("game.ldtk", "\"chance\": 1", "\"perlinSeed\": null");
    assert!(layer(&folder.open("game.ldtk").level, "Walls art").rules.is_some());
    folder.replace("game.ldtk", "\"chance\": 1", "\"chance\": \"often\"");
    assert_says(
        &folder.open("game.ldtk").warnings.join("\n"),
        "its art will not follow edits: invalid type: string \"often\"",
    );
}

#[test]
fn a_renamed_layer_keeps_its_edits_and_a_reference_goes_with_its_target() {
    let (folder, level) = project();
    let level = changed(&level, |level| {
        let copy = Object { id: Object::random_id(), position: DVec2::ZERO, ..objects(level, "Things")[0].clone() };
        objects(level, "Things")[0].properties.insert("opens".into(), Value::List(vec![Value::Object(copy.id)]));
        objects(level, "Things").push(copy);
    });
    let mut edited = level.clone();
    objects(&mut edited, "Things").pop();
    edited.layer_mut(layer(&level, "Things").id).unwrap().name = "Stuff".into();
    let plan = plan(&edited, &level);
    snagless::format::write_drafts(&plan.drafts).unwrap();
    assert_eq!(plan.unheld, ["another name for layer \"Things\""]);
    assert_eq!(folder.json("game.ldtk"), project().0.json("game.ldtk"));
}
