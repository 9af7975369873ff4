//! The guess, held up to the level: what forms ground, what is stood on, and what is said where it is in doubt.

use serde_json::{Value, json};
use snagless::format::Opened;
use snagless::level::Level;

use super::{Folder, assert_says, drawn, read, solid};

/// A tile layer in which each digit is that gid.
fn layer(name: &str, rows: &[&str]) -> Value {
    let data: Vec<_> = rows.iter().flat_map(|row| row.chars()).map(|cell| cell.to_digit(10).unwrap_or(0)).collect();
    json!({ "type": "tilelayer", "name": name, "width": rows[0].len(), "height": rows.len(), "data": data })
}

/// Each is a class, and the cell that it fills.
fn things(name: &str, things: &[(&str, i32, i32)]) -> Value {
    let object = |&(class, x, y): &(&str, i32, i32)| json!({ "type": class, "x": x * 16, "y": y * 16, "width": 16, "height": 16 });
    json!({ "type": "objectgroup", "name": name, "objects": things.iter().map(object).collect::<Vec<_>>() })
}

fn shaped(gid: u32, [x, y, w, h]: [u32; 4]) -> Value {
    json!({ "id": gid - 1, "objectgroup": { "objects": [{ "x": x, "y": y, "width": w, "height": h }] } })
}

fn flagged(gid: u32, names: &[&str]) -> Value {
    let properties: Vec<_> = names.iter().map(|name| json!({ "name": name, "type": "bool", "value": true })).collect();
    json!({ "id": gid - 1, "properties": properties })
}

/// Of 10 by 4 cells, unless its first layer is another size.
fn map(tiles: &[Value], layers: &[Value]) -> Opened {
    let tileset =
        json!({ "firstgid": 1, "name": "t", "tilewidth": 16, "tileheight": 16, "tilecount": 9, "tiles": tiles });
    let size = |side: &str, usual| layers[0][side].as_u64().unwrap_or(usual);
    let map = json!({ "width": size("width", 10), "height": size("height", 4), "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": layers });
    read("map.tmj", &map.to_string())
}

const AIR: &str = "..........";
const FLOOR: [&str; 4] = [AIR, AIR, AIR, "1111111111"];
const WHOLE: [u32; 4] = [0, 0, 16, 16];

/// The level as its first doubt would have it, by the rule that the doubt prints.
fn if_so(opened: &Opened) -> Level {
    let said = opened.doubts[0].to_string();
    let flag = said.split_once("if so, use ").expect(&said).1;
    // Between single quotes PowerShell changes nothing but a doubled one.
    let words = match flag.strip_prefix("--solid '").and_then(|rest| rest.strip_suffix('\'')) {
        Some(rule) if cfg!(windows) && !rule.replace("''", "").contains('\'') => {
            vec!["--solid".into(), rule.replace("''", "'")]
        }
        _ => shlex::split(flag).unwrap(),
    };
    assert_eq!((words[0].as_str(), words.len()), ("--solid", 2));
    Level { solid: words[1].parse().unwrap(), ..opened.level.clone() }
}

#[test]
fn each_case_has_its_right_area() {
    let folder = Folder::with_cases();
    for (name, area, doubts) in [
        ("shaped-coins-unshaped-floor.tmx", 7168.0, 1),
        ("class-floor.tmx", 18.0 * 256.0, 0),
        ("parallax-layer.tmx", 2560.0, 0),
        ("class-typed-property.tmx", 2048.0, 0),
        ("ldtk-value-groups.ldtk", 1536.0, 0),
    ] {
        let opened = folder.open(name);
        assert_eq!((solid(&opened.level).0, opened.doubts.len()), (area, doubts), "{name}: {:?}", opened.doubts);
    }
    let coins = folder.open("shaped-coins-unshaped-floor.tmx");
    assert_eq!(solid(&if_so(&coins)).0, 7168.0 + 256.0);
}

#[test]
fn a_tile_left_out_of_a_floor_or_a_wall_is_named_with_the_rule_that_takes_it_in() {
    let opened = Folder::with_cases().open("one-unshaped-floor-tile.tmx");
    assert_says(
        &opened.doubts[0].text,
        "tile 2 is left out of the middle of a floor or wall in layer \"Ground\", as at cell (4, 4)",
    );
    assert_eq!(drawn(&if_so(&opened))[4], "##########");

    let marks = [flagged(1, &["collides"])];
    let wall = map(&marks, &[layer("A", &["1.........", "2.........", "1.........", "1111111111"])]);
    assert_eq!(drawn(&if_so(&wall))[1], "#.........");
    let wide = map(&marks, &[layer("A", &[AIR, AIR, AIR, "1112321111"])]);
    assert_eq!(drawn(&if_so(&wide))[3], "##########");
}

#[test]
fn flowers_and_marked_gaps_are_not_holes() {
    let marks = [flagged(1, &["collides"]), flagged(3, &["water"])];
    for rows in [[AIR, AIR, ".2..121.2.", "1111111111"], [AIR, AIR, AIR, "1113311111"]] {
        let opened = map(&marks[..], &[layer("A", &rows)]);
        assert!(opened.doubts.is_empty(), "{rows:?}: {:?}", opened.doubts);
    }
}

#[test]
fn a_few_shapes_do_not_outvote_the_ground() {
    let slopes_only = map(&[shaped(2, [0, 8, 16, 8])], &[layer("Ground", &[AIR, AIR, ".....2....", "1111111111"])]);
    assert_eq!(solid(&slopes_only.level).0, 10.5 * 256.0);

    let pickups = layer("Layer 2", &[AIR, "..222.....", AIR, AIR]);
    let both = map(&[shaped(1, WHOLE), shaped(2, [4, 4, 8, 8])], &[layer("Layer 1", &FLOOR), pickups]);
    assert_eq!((solid(&both.level).0, solid(&if_so(&both)).0), (2560.0, 2560.0 + 3.0 * 64.0));

    let ledges = layer("Platforms", &[AIR, "..22222...", AIR, AIR]);
    let apart = map(&[shaped(1, WHOLE)], &[layer("Terrain", &FLOOR), ledges]);
    assert_eq!(drawn(&apart.level), [AIR, "..#####...", AIR, "##########"]);
}

#[test]
fn a_layer_that_nothing_names_is_solid_only_if_the_level_stands_on_it() {
    let hills = layer("One", &[AIR, "1111......", "11111.....", AIR]);
    let layers = |objects| [hills.clone(), layer("Two", &FLOOR), objects];
    for standing in [things("Things", &[("Player", 7, 2)]), things("Things", &[("chest", 6, 2), ("slime", 8, 2)])] {
        assert_eq!(map(&[], &layers(standing)).level.solid.to_string(), "layer=Two");
    }
    let unsure = map(&[], &layers(things("Things", &[("bird", 7, 0)])));
    assert!(unsure.level.solid.is_empty());
    assert_eq!(if_so(&unsure).solid.to_string(), "layer=Two");
}

#[test]
fn a_name_loses_to_the_layer_that_everything_stands_on() {
    let backdrop = layer("Terrain", &[AIR, "111.......", "1111......", "1111......"]);
    let standing = things("Things", &[("Player", 7, 2), ("chest", 1, 2), ("slime", 8, 2), ("key", 6, 2)]);
    let opened = map(&[], &[backdrop, layer("Tiles", &FLOOR), standing]);
    assert_eq!(drawn(&opened.level), [AIR, AIR, AIR, "##########"]);
    assert_says(&opened.doubts[0].text, "layer \"Terrain\" may be solid");
}

#[test]
fn parallax_has_no_fixed_place_on_a_layer_or_a_group_whatever_its_name() {
    let hills = layer("Ground", &[AIR, AIR, "..111.....", AIR]);
    let mut own = hills.clone();
    own["parallaxy"] = json!(0.8);
    let group = json!({ "type": "group", "name": "Far", "parallaxx": 0.5, "layers": [hills] });
    for far in [own, group] {
        for tiles in [vec![], vec![shaped(1, WHOLE)], vec![flagged(1, &["collides"])]] {
            assert_eq!(solid(&map(&tiles, &[layer("Ground", &FLOOR), far.clone()]).level).0, 2560.0);
        }
    }
}

#[test]
fn a_word_counts_in_a_class_or_a_property_as_in_a_layers_name_but_a_whole_floor_is_walked_on() {
    let classes = [json!({ "id": 0, "type": "Wall" }), json!({ "id": 1, "type": "Floor" })];
    let from_above = map(&classes, &[layer("A", &["1111111111", "1222222221", "1222222221", "1111111111"])]);
    assert_eq!(drawn(&from_above.level)[1], "#........#");

    let decorated = layer("A", &[AIR, AIR, "..2....2..", "1111111111"]);
    assert_eq!(solid(&map(&[flagged(1, &["isGround"])], &[decorated]).level).0, 2560.0);
    let mut classed = layer("A", &FLOOR);
    classed["class"] = json!("Terrain");
    assert_eq!(solid(&map(&[], &[classed]).level).0, 2560.0);
}

#[test]
fn traps_water_and_one_ways_are_not_plain_solid() {
    let tiles = [json!({ "id": 1, "type": "Trap" }), json!({ "id": 2, "type": "Water" }), flagged(4, &["liquid"])];
    let mixed = map(&tiles, &[layer("Ground", &[AIR, AIR, AIR, "1122133141"])]);
    assert_eq!(drawn(&mixed.level)[3], "##^^#..#.#");

    let pool = layer("Water", &[AIR, AIR, "...2222...", AIR]);
    let shapes = map(&[shaped(1, WHOLE), shaped(2, WHOLE)], &[layer("Tiles", &FLOOR), pool]);
    assert_eq!(solid(&shapes.level).0, 2560.0);

    let sides = [flagged(1, &["collideUp", "collideDown"]), flagged(2, &["collideUp"])];
    let by_side = map(&sides, &[layer("A", &[AIR, "..222.....", AIR, "1111111111"])]);
    assert_eq!(drawn(&by_side.level), [AIR, "..---.....", AIR, "##########"]);
}

#[test]
fn thin_platforms_beside_other_ground_are_offered_as_one_ways_and_floating_rows_are_not_dropped_in_silence() {
    let rows = [AIR, "..222.....", AIR, AIR];
    let named = map(&[], &[layer("Ground", &FLOOR), layer("Platforms", &rows)]);
    assert_eq!((&*drawn(&named.level)[1], &*drawn(&if_so(&named))[1]), ("..###.....", "..---....."));
    let unnamed = map(&[], &[layer("Collision", &FLOOR), layer("Planks", &rows)]);
    assert_eq!((&*drawn(&unnamed.level)[1], &*drawn(&if_so(&unnamed))[1]), (AIR, "..###....."));
}

#[test]
fn art_that_follows_the_collision_raises_no_doubt() {
    let grass = layer("Tufts", &[AIR, AIR, "222.2222..", AIR]);
    let opened = map(&[], &[layer("Ground", &FLOOR), grass, layer("Collision", &FLOOR)]);
    assert_eq!((opened.level.solid.to_string().as_str(), opened.doubts), ("layer=Collision", vec![]));
}

#[test]
fn a_slope_that_is_named_and_has_no_shape_is_offered_one() {
    let opened =
        map(&[json!({ "id": 1, "type": "slope_right" })], &[layer("Ground", &[AIR, AIR, ".....21111", "1111111111"])]);
    assert_eq!((solid(&opened.level).0, solid(&if_so(&opened)).0), (15.0 * 256.0, 14.5 * 256.0));
}

#[test]
fn a_grids_pickups_markers_and_backdrop_are_left_out_and_said_to_be() {
    let rows = ["1,0,0,2,0,2,0,1", "1,0,0,0,0,0,0,1", "1,3,0,0,4,0,0,1", "1,1,1,1,1,1,1,1"];
    let opened = read("grid.csv", &rows.join("\n"));
    assert_eq!(drawn(&opened.level), ["#......#", "#......#", "#......#", "########"]);
    assert_says(&opened.doubts[0].text, "value=2-4 (4 cells");
    assert_eq!(solid(&if_so(&opened)).0, 18.0 * 256.0);

    let sky = read("grid.csv", &rows.join("\n").replace('0', "7"));
    assert_eq!(drawn(&sky.level), drawn(&opened.level));

    let pool = read("grid.csv", "0,0,0,0,0,0,0,0\n1,1,1,5,5,1,1,1\n1,1,1,1,1,1,1,1");
    assert_eq!((&*drawn(&pool.level)[1], &*drawn(&if_so(&pool))[1]), ("########", "###..###"));
}

#[test]
fn a_guessed_rule_stays_one_line_however_many_names_there_are() {
    for (layer_name, name, rule) in [
        ("Collision", "wall #", "layer=Collision"),
        ("Things", "wall #", "class=wall*"),
        ("Things", "Solid_#", "class=solid*"),
        ("Collision", "spike#", "layer=Collision; hazard: class=spike*"),
        ("Collision", "trigger #", "layer=Collision; none: class=trigger*"),
    ] {
        let object = |n: usize| {
            let name = if n == 0 {
                name.replace(['#', ' '], "").replace("spike", "").replace("trigger", "")
            } else {
                name.replace('#', &n.to_string())
            };
            json!({ "name": name, "x": n % 10 * 16, "y": 48, "width": 16, "height": 16 })
        };
        let objects: Vec<_> = (0..500).map(object).collect();
        let opened = map(&[], &[json!({ "type": "objectgroup", "name": layer_name, "objects": objects })]);
        assert_eq!(opened.level.solid.to_string(), rule);
    }
    let names: Vec<_> = (0..6).map(|n| format!("wall {n}")).chain(["wallet".into()]).collect();
    let placed: Vec<_> = names.iter().zip(0..).map(|(name, x)| (name.as_str(), x, 3)).collect();
    assert_eq!(solid(&map(&[], &[things("Things", &placed)]).level).0, 6.0 * 256.0);
}

#[test]
fn a_name_in_a_flag_to_paste_stays_text() {
    let opened = map(&[], &[layer("a\"$(b)`c`\\ it's!", &FLOOR)]);
    assert_eq!(solid(&if_so(&opened)).0, 2560.0);
}

#[test]
fn what_says_that_it_does_not_collide_or_is_another_bodys_is_not_solid() {
    let walls = [AIR, "1.........", "1.........", AIR];
    let mut denied = layer("Walls", &walls);
    denied["properties"] = json!([{ "name": "collidable", "type": "bool", "value": false }]);
    for (other, doubts) in [(denied, 0), (layer("Fake Walls", &walls), 1), (layer("EnemyCollision", &walls), 1)] {
        for tiles in [vec![], vec![flagged(1, &["collides"])]] {
            let opened = map(&tiles, &[layer("Ground", &FLOOR), other.clone()]);
            assert_eq!((solid(&opened.level).0, opened.doubts.len()), (2560.0, doubts), "{}", other["name"]);
        }
    }
    let says = |gid: u32, text| json!({ "id": gid - 1, "properties": [{ "name": "collision", "value": text }] });
    let opened =
        map(&[says(2, "none"), says(3, "ladder")], &[layer("Ground", &[AIR, AIR, "..2..3....", "1111111111"])]);
    assert_eq!(drawn(&opened.level)[2..], [".....H....", "##########"]);
}

#[test]
fn ledges_and_crates_that_are_left_out_and_plants_that_are_taken_in_are_doubted() {
    let ledge = [AIR, "..222.....", AIR, "1111111111"];
    let start = things("Things", &[("Player", 7, 2)]);
    for (opened, row) in [
        (map(&[flagged(1, &["collides"])], &[layer("Ground", &ledge)]), 1),
        (map(&[], &[layer("Suelo", &FLOOR), layer("Repisas", &[AIR, ledge[1], AIR, AIR]), start]), 1),
        (map(&[], &[layer("Ground", &FLOOR), layer("Crates", &[AIR, AIR, ledge[1], AIR])]), 2),
    ] {
        assert_eq!((&*drawn(&opened.level)[row], &*drawn(&if_so(&opened))[row]), (AIR, "..###....."));
    }
    let mixed = map(&[], &[layer("Ground", &[AIR, ".2.2......", "......3...", "1111111111"])]);
    assert_eq!((solid(&mixed.level).0, solid(&if_so(&mixed)).0), (13.0 * 256.0, 2560.0));
}

#[test]
fn a_floor_within_walls_is_seen_from_above_though_it_covers_little() {
    let walls = layer("Walls", &["11111.....", "1...1.....", "1...1.....", "11111....."]);
    let opened = map(&[], &[layer("Floor", &[AIR, ".222......", ".222......", AIR]), walls]);
    assert_eq!(
        (opened.level.physics.gravity, &*opened.level.solid.to_string(), opened.doubts.len()),
        (0.0, "layer=Walls", 0)
    );
    let side_view =
        map(&[], &[layer("Floor", &FLOOR), layer("Walls", &["1........1", "1........1", "1........1", AIR])]);
    assert!(side_view.level.physics.gravity > 0.0);
}

#[test]
fn a_grid_whose_ground_may_be_zero_says_so_and_a_rule_can_name_zero() {
    let folder = Folder::new();
    let inverted = "1,1,1,1,1,1\n1,1,1,1,1,1\n1,1,0,0,1,1\n0,0,0,0,0,0\n";
    let counted_from_zero = "9,9,9,9,9,9\n9,9,9,9,9,9\n9,9,0,0,9,9\n3,3,3,3,3,3\n";
    for (name, text) in [("a.csv", inverted), ("b.csv", counted_from_zero), ("c.txt", &inverted.replace(',', ""))] {
        folder.write(name, text);
        let said = folder.open(name).doubts[0].to_string();
        assert_says(&said, "0 was taken as empty");
        folder.ok(&format!("convert {name} -o {name}.ron --link {}", said.split_once("use ").unwrap().1));
        assert_eq!(
            drawn(&folder.open(&format!("{name}.ron")).level),
            ["......", "......", "..##..", "######"],
            "{name}"
        );
    }
    let grass = read("grid.csv", "0,0,0,0,0,0\n2,2,2,2,2,2\n1,1,1,1,1,1\n1,1,1,1,1,1\n");
    assert_eq!((solid(&grass.level).0, grass.doubts), (18.0 * 256.0, vec![]));
}
