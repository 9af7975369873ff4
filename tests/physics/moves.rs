//! Each of the player's moves, against figures that follow from its settings.

use serde_json::{Value, json};
use snagless::sim::{EventKind, Physics, Scenario};

use crate::common::engines::{play, with};
use crate::common::plays::plain_player;

/// A 12x14 player at x 100 on the floor of a room that is 320 px wide and 304 high.
fn room(moves: Value, keys: &[(usize, usize, &str)]) -> Value {
    let rows = [vec![format!("#{}#", ".".repeat(20)); 19], vec!["#".repeat(22)]].concat();
    let keys: Vec<_> = keys.iter().map(|(from, to, key)| json!({ "from": from, "to": to, "down": [key] })).collect();
    json!({
        "tile": [16, 16], "rows": rows, "solver": "swept", "hz": 60, "gravity": 900, "steps": 120, "keys": keys,
        "body": { "x": 100, "y": FLOOR, "w": 12, "h": 14 }, "player": with(&plain_player(), moves),
    })
}

const FLOOR: f64 = 290.0;

fn rows(scenario: &Value) -> Vec<[f64; 4]> {
    let played = play(scenario);
    assert_eq!(played.faults, []);
    played.trace.rows().to_vec()
}

fn height(scenario: &Value) -> f64 {
    rows(scenario).iter().map(|row| FLOOR - row[1]).fold(0.0, f64::max)
}

#[track_caller]
fn assert_near(value: f64, wanted: f64) {
    assert!((value - wanted).abs() < 1e-6, "{value}, not {wanted}");
}

/// v²/2g is 50, and half a step at the jump speed is 2.5.
#[test]
fn the_integrator_sets_the_height_of_a_jump_and_only_the_averaged_one_keeps_it_at_any_rate() {
    for (integrator, at_60, at_30) in
        [("velocity-first", 47.5, 45.0), ("position-first", 52.5, 55.0), ("averaged", 50.0, 50.0)]
    {
        let jump = room(json!({ "integrator": integrator }), &[(0, 99, "jump")]);
        assert_near(height(&jump), at_60);
        assert_near(height(&with(&jump, json!({ "hz": 30 }))), at_30);
    }
}

#[test]
fn fall_gravity_shortens_the_way_down_alone() {
    let jump = room(json!({ "fall_gravity": 2 }), &[(0, 99, "jump")]);
    assert_near(height(&jump), 47.5);
    let rows = rows(&jump);
    assert_near(rows[11][3] - rows[10][3], 15.0);
    assert_near(rows[26][3] - rows[25][3], 30.0);
}

#[test]
fn there_are_as_many_air_jumps_as_are_set_and_landing_gives_them_back() {
    let presses = [(0, 19, "jump"), (20, 39, "jump"), (40, 59, "jump"), (60, 79, "jump")];
    for count in 0..3 {
        let jumps = with(&room(json!({ "air_jumps": count }), &presses), json!({ "steps": 80 }));
        assert_near(height(&jumps), 47.5 * f64::from(count + 1));
    }
    let again = room(json!({ "air_jumps": 1 }), &[(0, 2, "jump"), (3, 5, "jump"), (60, 79, "jump"), (80, 99, "jump")]);
    assert_near(height(&again), 95.0);
}

#[test]
fn a_wall_slows_a_fall_only_while_it_is_pressed_and_a_jump_leaves_it() {
    let moves = json!({ "wall_slide": 40, "wall_jump": [200, 270] });
    let on_wall = json!({ "body": { "x": 16, "y": 20, "w": 12, "h": 14 } });
    let slide = rows(&with(&room(moves.clone(), &[(0, 30, "left")]), on_wall.clone()));
    assert_eq!([slide[20][3], slide[29][3], slide[30][3]], [40.0, 40.0, 55.0]);

    let jump = rows(&with(&room(moves, &[(0, 99, "left"), (20, 40, "jump")]), on_wall.clone()));
    assert_eq!(jump[20][2..], [200.0, -255.0]);
    // The key that is still held does not pull it straight back.
    assert!(jump[27][2] == 200.0 && jump[31][2] == -120.0);

    let without = rows(&with(&room(json!({}), &[(0, 99, "left"), (20, 40, "jump")]), on_wall));
    assert_eq!(without[20][2..], [0.0, 315.0]);
}

#[test]
fn a_dash_is_level_and_comes_once_between_landings() {
    let moves = json!({ "dash_speed": 480, "dash_time": 0.1 });
    let rows = rows(&room(moves, &[(0, 99, "jump"), (10, 12, "dash"), (20, 22, "dash"), (60, 62, "dash")]));
    assert!(rows[10..16].iter().all(|row| row[1] == rows[9][1] && row[2] == 480.0));
    assert_near(rows[59][0], 148.0);
    assert_near(rows[119][0], 196.0);
}

#[test]
fn a_head_is_nudged_round_a_corner_that_it_clips_by_no_more_than_is_set() {
    let under_a_block = |x: f64, nudge: f64| {
        let mut jump = room(json!({ "corner_nudge": nudge }), &[(0, 99, "jump")]);
        jump["rows"][16] = json!("#.....#..............#");
        jump["body"]["x"] = json!(x);
        (height(&jump), rows(&jump)[119][0])
    };
    for (x, nudge, ends_at) in [(109.0, 4.0, 112.0), (86.5, 4.0, 84.0)] {
        let (height, end) = under_a_block(x, nudge);
        assert!((height - 47.5).abs() < 0.3 && (end - ends_at).abs() < 0.1, "{height} high, to {end}");
    }
    assert_eq!([under_a_block(107.0, 4.0), under_a_block(109.0, 0.0)], [(18.0, 107.0), (18.0, 109.0)]);
}

#[test]
fn a_spring_launches_whatever_the_jump_key_does() {
    let spring = json!({ "springs": [{ "x": 96, "y": 300, "w": 16, "h": 4, "launch": [0, -450] }], "steps": 50 });
    for keys in [&[][..], &[(0, 5, "jump")]] {
        assert_near(height(&with(&room(json!({ "jump_cut": 0.2 }), keys), spring.clone())), 108.75);
    }
}

#[test]
fn events_come_as_they_begin_and_the_trace_goes_on() {
    let mut walk = room(json!({}), &[(0, 120, "right")]);
    walk["rows"][18] = json!("#........^..G........#");
    let played = play(&walk);
    // The hazard begins at 144 and forgives 1.5 px, and the goal begins at 192.
    let events: Vec<_> = played.events.iter().map(|event| (event.kind, event.step, event.at.x)).collect();
    assert_eq!(events, [(EventKind::Hurt, 16, 134.0), (EventKind::Goal, 40, 182.0)]);
    assert_eq!(played.trace.rows()[119][0], 324.0);
}

#[test]
fn keys_with_a_hold_are_refused_and_so_is_a_setting_out_of_range() {
    let error = |changes: Value| match serde_json::from_value::<Scenario>(with(&room(json!({}), &[]), changes)) {
        Ok(scenario) => scenario.terrain().and(scenario.run(&Physics::default())).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    };
    for (changes, says) in [
        (json!({ "hold": [{ "from": 0, "to": 1, "vx": 1 }] }), "both keys and hold"),
        (json!({ "keys": [{ "from": 0, "to": 1, "down": ["fire"] }] }), "fire"),
        (json!({ "player": { "dash_time": -1 } }), "dash"),
        (json!({ "player": { "air_jump": 1 } }), "air_jump"),
        (json!({ "platforms": [{ "x": 0, "y": 0, "w": 0, "h": 8, "path": [], "speed": 1 }] }), "platform 0"),
    ] {
        let error = error(changes);
        assert!(error.contains(says), "{error}");
    }
}
