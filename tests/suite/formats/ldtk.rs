//! LDtk projects.

use glam::{DVec2, IVec2};
use snagless::collision::Material;
use snagless::format::{self, OpenOptions};
use snagless::level::bake::bake;
use snagless::level::{Flips, Tile, Value};

use super::{Folder, assert_says, layer, read, solid, tiles};

#[test]
fn a_project_s_levels_are_listed_and_open_from_their_own_files() {
    let folder = Folder::with_fixtures();
    let entries = format::list(&folder.path("world.ldtk")).unwrap();
    assert_eq!(entries.iter().map(|entry| entry.name.as_str()).collect::<Vec<_>>(), ["Entrée", "Cellar"]);
    let open = |name: &str| {
        format::open(&entries[0].path, &OpenOptions { level: Some(name.into()), ..OpenOptions::default() })
    };
    let cellar = open("cellar").unwrap();
    assert_eq!((solid(&cellar.level).0, cellar.level.world_position), (128.0, DVec2::new(32.0, 0.0)));
    assert!(cellar.files.contains(&folder.path("cellar.ldtkl")));
    assert_says(&open("Attic").unwrap_err().cause, "its levels are Entrée, Cellar");
}

#[test]
fn values_go_by_their_names_and_stacked_art_does_not_collide() {
    let level = Folder::with_fixtures().open("world.ldtk").level;
    assert_eq!(level.solid.to_string(), "layer=Collisions and value=rock; ladder: layer=Collisions and value=ladder");
    assert_eq!(solid(&level).0, 4.0 * 64.0);
    assert!(bake(&level).is(IVec2::new(3, 1), Material::Ladder));
    let stacked = ["Collisions art 1", "Collisions art 2"].map(|name| tiles(&level, name).get(IVec2::new(0, 2)));
    assert_eq!(stacked.map(Some), [Tile::new(0, 1, Flips::default()), Tile::new(0, 6, Flips::from_bits(4))]);
    assert_eq!(layer(&level, "Collisions art 3").offset, DVec2::new(2.0, -1.0));
    assert_eq!(level.tilesets[0].tiles[&6].properties["Mossy"], Value::Bool(true));
}

#[test]
fn entities_come_with_their_fields_and_stand_on_their_pivots() {
    let level = Folder::with_fixtures().open("world.ldtk").level;
    let player = &layer(&level, "Entities").objects()[0];
    assert_eq!((player.kind.as_str(), player.position), ("Player", DVec2::new(8.0, 8.0)));
    assert_eq!(player.properties["speed"], Value::Float(2.0));
    assert_eq!(player.properties["items"], Value::List(vec![Value::Text("Key".into())]));
    assert_eq!(level.player().unwrap().bounds.max(), DVec2::new(15.0, 16.0));
}

#[test]
fn an_old_project_s_grid_is_sparse_and_counts_from_zero() {
    let project = r##"{"jsonVersion": "0.6.2", "defs": {"layers": [{"uid": 1, "intGridValues":
        [{"identifier": "water", "color": "#0000ff"}, {"identifier": null, "color": "#000000"}]}]},
        "levels": [{"identifier": "Old", "pxWid": 32, "pxHei": 32, "layerInstances": [{"__identifier": "Grid",
        "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 16, "layerDefUid": 1, "pxOffsetX": 0,
        "intGrid": [{"coordId": 0, "v": 0}, {"coordId": 3, "v": 1}]}]}]}"##;
    let (area, bounds, _) = solid(&read("old.json", project).level);
    assert_eq!((area, bounds.min()), (256.0, DVec2::splat(16.0)));
}

#[test]
fn value_groups_reach_the_rule_and_tags_reach_the_export() {
    let folder = Folder::with_cases();
    folder.ok("convert ldtk-value-groups.ldtk -o groups.ron --solid 'value=walls; ladder: value=Decoration'");
    assert_eq!(super::drawn(&folder.open("groups.ron").level)[2..], [".HH...", "######"]);

    // Older projects have the tags only in the definition.
    for _ in 0..2 {
        folder.ok("export ldtk-entity-tags.ldtk -o out.json");
        assert_eq!(
            folder.json("out.json")["objects"][0]["properties"],
            serde_json::json!({ "breakable": true, "solid": true })
        );
        folder.write("ldtk-entity-tags.ldtk", folder.text("ldtk-entity-tags.ldtk").replace("__tags", "other"));
    }
}

#[test]
fn a_linear_layout_is_laid_out_in_the_lists_order() {
    let folder = Folder::with_cases();
    let places = |layout: &str| {
        folder.write("p.ldtk", folder.text("ldtk-linear-layout.ldtk").replace("LinearHorizontal", layout));
        let open = |entry: format::Entry| format::open(&entry.path, &entry.options(OpenOptions::default())).unwrap();
        format::list(&folder.path("p.ldtk"))
            .unwrap()
            .into_iter()
            .map(|it| open(it).level.world_position.to_array())
            .collect::<Vec<_>>()
    };
    assert_eq!(places("LinearHorizontal"), [[0.0, 0.0], [144.0, 0.0], [256.0, 0.0]]);
    assert_eq!(places("LinearVertical"), [[0.0, 0.0], [0.0, 112.0], [0.0, 224.0]]);
    assert_eq!(places("Free"), [[-1.0, -1.0]; 3]);
}

#[test]
fn a_project_is_parsed_once_for_all_its_levels_and_their_links() {
    let folder = Folder::with_cases();
    folder.write("game/p.ldtk", folder.text("ldtk-linear-layout.ldtk"));
    folder.ok("convert game/p.ldtk --level Third -o game/third.ron --link");
    let entries = format::list(&folder.path("game")).unwrap();
    // Were it read again, this would be an error.
    folder.write("game/p.ldtk", "{");
    let name =
        |entry: &format::Entry| format::open(&entry.path, &entry.options(OpenOptions::default())).unwrap().level.name;
    assert_eq!(entries.iter().map(name).collect::<Vec<_>>(), ["First", "Second", "Third"]);
}
