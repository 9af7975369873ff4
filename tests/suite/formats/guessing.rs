//! What is guessed about an import: its solid rule, and its player.

use glam::DVec2;
use snagless::geometry::Rect;

use super::{Folder, assert_says, read, tmx, tmx_layer};

const FLOOR: &str = "0,0,0,0,1,1,1,2";
const FULL: &str = "1,1,1,1,1,1,1,1";

fn guess(tile_infos: &str, elements: &[String]) -> String {
    read("map.tmx", &tmx(tile_infos, &elements.concat())).level.solid.to_string()
}

fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

fn objects(layer: &str, objects: &str) -> String {
    format!(r#"<objectgroup name="{layer}">{objects}</objectgroup>"#)
}

#[test]
fn layer_names_are_read_by_their_words() {
    let floors = |names: &[&str]| guess("", &names.iter().map(|name| tmx_layer(name, FLOOR)).collect::<Vec<_>>());
    assert_eq!(floors(&["Ground", "CollisionLayer"]), "layer=CollisionLayer");
    assert_eq!(floors(&["a_nonblocking", "b_blocking", "no collision", "NonSolid"]), "layer=b_blocking");
    assert_eq!(floors(&["Background", "BG Walls", "Ground", "Foreground"]), "layer=Ground");
    assert_eq!(floors(&["Background", "Foreground"]), "layer=Foreground");
    assert_eq!(
        floors(&["Solids", "OneWayPlatforms", "Ladders", "Lava"]),
        "layer=Solids; one-way: layer=OneWayPlatforms; ladder: layer=Ladders; hazard: layer=Lava"
    );
}

#[test]
fn ground_under_everything_is_the_floor_of_a_top_down_map() {
    let opened = read("map.tmx", &tmx("", &(tmx_layer("Ground", FULL) + &tmx_layer("Walls", FLOOR))));
    assert_eq!((opened.level.solid.to_string().as_str(), opened.level.physics.gravity), ("layer=Walls", 0.0));
    let opened = read("map.tmx", &tmx("", &tmx_layer("Ground", FULL)));
    assert_says(&opened.remarks()[0], "Nothing in this map looks solid; its layers are \"Ground\"");
}

#[test]
fn properties_and_shapes_win_over_names() {
    let layers = [tmx_layer("Background", FLOOR), tmx_layer("Stuff", FLOOR)];
    let flagged = |value| format!(r#"<tile id="0">{}</tile>"#, flag("collides", value));
    assert_eq!(guess(&flagged(true), &layers), "layer=Stuff and tile.collides");
    assert_eq!(guess(&flagged(false), &layers), "");
    let shaped = r#"<tile id="0"><objectgroup><object x="0" y="8" width="16" height="8"/></objectgroup></tile>"#;
    assert_eq!(guess(shaped, &[tmx_layer("Ground", FLOOR)]), "shapes");
    let with = |name, property| tmx_layer(name, FLOOR).replace("<data", &(flag(property, true) + "<data"));
    assert_eq!(guess(shaped, &[with("A", "Solid"), tmx_layer("Ground", FLOOR)]), "layer.Solid");
    assert_eq!(guess("", &[with("A", "nocollide"), tmx_layer("B", FLOOR)]), "layer=B");
}

#[test]
fn drawn_collision_has_platforms_and_triggers_picked_out() {
    let drawn = r#"<object y="16" width="64" height="16"/><object type="trigger" width="9" height="9"/>
        <object type="platform"><polyline points="0,0 9,0"/></object>"#;
    assert_eq!(
        guess("", &[tmx_layer("Ground", FLOOR), objects("collision", drawn)]),
        "layer=collision; one-way: class=platform and polyline; none: class=trigger"
    );
}

#[test]
fn a_start_becomes_the_player_and_without_one_it_stands_on_a_floor() {
    let level = Folder::with_fixtures().open("room.tmx").level;
    assert_eq!(
        (level.player().unwrap().bounds, level.guessed_start),
        (Rect { x: 18.0, y: 34.0, w: 12.0, h: 14.0 }, false)
    );

    let others = objects("Things", r#"<object name="enemy_spawn" x="8" y="8"><point/></object>"#);
    let level = read("map.tmx", &tmx("", &(tmx_layer("Ground", "0,0,0,0,0,0,1,1") + &others))).level;
    assert_eq!((level.player().unwrap().bounds.min(), level.guessed_start), (DVec2::new(34.0, 2.0), true));

    let buried = objects("Things", r#"<object type="PlayerStart" x="56" y="28"><point/></object>"#);
    let level = read("map.tmx", &tmx("", &(tmx_layer("Ground", FLOOR) + &buried))).level;
    assert_eq!((level.player().unwrap().bounds.min(), level.guessed_start), (DVec2::new(50.0, 2.0), false));
}

#[test]
fn a_start_too_big_for_the_passages_does_not_set_the_size() {
    let hero = objects("Things", r#"<object name="hero" x="0" y="0" width="32" height="32"/>"#);
    let body = |rows: &str| {
        let map = tmx("", &(tmx_layer("Walls", rows) + &hero)).replace(r#"height="2""#, r#"height="3""#);
        read("map.tmx", &map).level.physics.body
    };
    assert_eq!(body("0,0,0,0,0,0,0,0,1,1,1,1"), DVec2::new(24.0, 28.0));
    assert_eq!(body("0,0,1,1,0,0,0,0,1,1,1,1"), DVec2::new(12.0, 14.0));
    assert_eq!(body("0,0,0,0,0,0,0,0,1,1,0,1"), DVec2::new(12.0, 14.0));
}
