//! What the player does, and what it tells its game.

use serde_json::json;
use snagless::{CollisionMap, Keys, ObjectRole, Player};

use super::{exported, level};
use crate::common::repo;

fn start(rows: &[&str], at: [f64; 2]) -> (CollisionMap, Player) {
    let map = exported(&level(rows, at, json!({})));
    let player = Player::at_start(&map).unwrap();
    (map, player)
}

fn hold(player: &mut Player, map: &CollisionMap, keys: Keys, steps: usize) {
    (0..steps).for_each(|_| player.step(map, keys));
}

const HILL: [&str; 6] = ["........", r"#\......", r"##\.....", r"###\....", r"####\...", "########"];

#[test]
fn it_stands_still_on_a_slope_and_follows_it_down() {
    let (map, mut player) = start(&HILL, [20.0, 0.0]);
    hold(&mut player, &map, Keys::NONE, 30);
    let [x, y] = player.position();
    hold(&mut player, &map, Keys::NONE, 600);
    assert!((player.position()[0] - x).abs() < 1e-6 && (player.position()[1] - y).abs() < 1e-6);
    for step in 0..40 {
        player.step(&map, Keys::RIGHT);
        assert!(player.is_grounded() && !player.has_landed(), "step {step}");
    }
    assert_eq!(player.position()[1], 66.0);
}

#[test]
fn it_is_pushed_out_of_a_floor_however_deep_it_starts() {
    for y in [20.0, 27.0, 33.0, 50.0] {
        let (map, mut player) = start(&["......", "......", "######", "######", "######"], [40.0, y]);
        hold(&mut player, &map, Keys::NONE, 30);
        assert_eq!(player.position(), [40.0, 18.0], "from {y}");
    }
}

#[test]
fn it_drops_through_a_one_way_and_climbs_back() {
    let (map, mut player) = start(&["....", "--H-", "..H.", "..H.", "####"], [4.0, 2.0]);
    hold(&mut player, &map, Keys::NONE, 5);
    hold(&mut player, &map, Keys::DOWN, 40);
    assert_eq!(player.position(), [4.0, 50.0]);
    hold(&mut player, &map, Keys::RIGHT, 15);
    hold(&mut player, &map, Keys::UP, 10);
    assert!(player.is_climbing() && !player.is_grounded());
    hold(&mut player, &map, Keys::UP, 90);
    assert!((player.position()[1] - 2.0).abs() < 0.01, "{player:?}");
}

#[test]
fn it_tells_of_each_jump_landing_wall_hazard_and_object_once() {
    let (map, mut player) =
        start(&["........#", "........#", "........#", "........#", "....G.^.#", "#########"], [4.0, 66.0]);
    let mut told = Vec::new();
    for step in 0..120 {
        let before = player.clone();
        player.step(&map, if step < 60 { Keys::JUMP } else { Keys::RIGHT });
        told.extend(player.has_jumped().then_some("jump"));
        told.extend(player.has_landed().then_some("land"));
        told.extend(player.touched(&map).filter(|it| it.role() == Some(ObjectRole::Goal)).map(|_| "goal"));
        told.extend((player.is_hurt() && !before.is_hurt()).then_some("hurt"));
        told.extend((player.is_on_wall() && !before.is_on_wall()).then_some("wall"));
    }
    assert_eq!(told, ["jump", "land", "goal", "hurt", "wall"]);
    assert_eq!((player.wall_side(), player.faces_left()), (Some(1.0), false));
}

#[test]
fn settings_change_in_play_and_a_bad_one_changes_nothing() {
    let (map, mut player) = start(&["........", "########"], [0.0, 2.0]);
    let mut settings = player.settings();
    settings.run_speed = 60.0;
    player.set_settings(settings).unwrap();
    hold(&mut player, &map, Keys::RIGHT, 30);
    assert_eq!(player.position()[0], 30.0);

    let before = player.clone();
    settings.jump_cut = f64::NAN;
    assert!(player.set_settings(settings).unwrap_err().to_string().contains("jump"));
    assert!(player.set_gravity(f64::INFINITY).is_err() && player.set_velocity([f64::NAN, 0.0]).is_err());
    assert!(player.respawn([1e300, 0.0]).is_err() && Player::new(&map, [0.0; 2], [0.0; 2]).is_err());
    assert_eq!(player, before);
}

#[test]
fn a_platform_pushes_it_and_crushes_it_against_a_wall_without_putting_it_in() {
    let platform = json!([{ "x": 0, "y": 0, "w": 16, "h": 32, "path": [[44, 0]], "speed": 60 }]);
    let map = exported(&level(&["....#", "....#", "#####"], [30.0, 18.0], json!({ "platforms": platform })));
    let mut player = Player::at_start(&map).unwrap();
    for step in 1..=40 {
        player.step(&map, Keys::NONE);
        let pushed_to = (16.0 + f64::from(step)).clamp(30.0, 52.0);
        assert!((player.position()[0] - pushed_to).abs() < 1e-9, "step {step}: {player:?}");
        assert_eq!(player.is_crushed(), step > 36, "step {step}");
    }
}

#[test]
fn a_map_from_an_earlier_release_has_no_start_and_still_carries_a_player() {
    let map = CollisionMap::load(repo("tests/fixtures/released/collision-version-1.ron")).unwrap();
    assert_eq!(Player::at_start(&map), None);
    let mut player = Player::new(&map, [40.0, 20.0], [12.0, 14.0]).unwrap();
    hold(&mut player, &map, Keys::NONE, 120);
    assert!(player.is_grounded());
}
