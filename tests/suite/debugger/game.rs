//! A level that plays: goals, pickups, checkpoints, deaths, platforms and the player's moves.

use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use glam::DVec2;
use serde_json::json;
use snagless::app::state::FileRequest;
use snagless::level::{Content, Layer, Level, Object, Route};
use snagless::sim::feels::FEELS;
use snagless::sim::{EventKind, Input, Jumps, Physics, Trick};

use super::window::Window;
use super::{play, sample};
use crate::common::engines::with;
use crate::common::plays::platform_level;

fn level(rows: &[&str], objects: &[(&str, f64)]) -> Level {
    let scenario = json!({ "tile": [16, 16], "rows": rows, "solver": "swept", "gravity": 900, "steps": 0,
        "body": { "x": 2, "y": 18, "w": 12, "h": 14 } });
    let mut level = snagless::format::from_str(&scenario.to_string(), "a.json".as_ref()).unwrap().level;
    let objects = (100..).zip(objects).map(|(id, &(kind, x))| Object {
        id,
        kind: kind.into(),
        position: DVec2::new(x, 16.0),
        size: DVec2::splat(16.0),
        ..Object::default()
    });
    level.layers.push(Layer::new(99, "Things", Content::Objects(objects.collect())));
    level
}

#[test]
fn a_death_sends_the_player_to_its_checkpoint_and_a_pickup_stays_taken() {
    let level = level(&["............", "........^...", "############"], &[("checkpoint", 48.0), ("coin", 80.0)]);
    let recording = play(&level, vec![Input { right: true, ..Input::default() }; 130]);
    let track = &recording.tracks()[0];
    let kinds: Vec<_> = track.events.iter().map(|event| event.kind).collect();
    assert_eq!(kinds, [EventKind::Checkpoint, EventKind::Pickup, EventKind::Hurt, EventKind::Hurt]);
    let again = track.frames[1..].iter().find(|frame| frame.placed).unwrap();
    assert!(again.position.distance(DVec2::new(50.0, 18.0)) < 1.0, "{again:?}");
}

#[test]
fn reaching_the_goal_shows_the_time() {
    let mut window = Window::blank();
    let mut level = level(&["............", "............", "############"], &[("coin", 32.0), ("goal", 73.0)]);
    level.physics.feel.acceleration_time = 0.0;
    level.link = None;
    window.harness.state_mut().request(FileRequest::Create { level: Box::new(level), game_file: None });
    window.settle();
    window.press(Key::Enter);
    window.hold(Key::ArrowRight, 10);
    assert!(!window.shows("Goal in"));
    window.hold(Key::ArrowRight, 40);
    let step = window.session().events_so_far().iter().find(|event| event.kind == EventKind::Goal).unwrap().step;
    assert!(
        window.shows(&format!("Goal in {:.2} s", (step + 1) as f64 / 60.0)) && window.shows("1 of 1 pickup, 0 deaths")
    );
}

#[test]
fn a_recording_on_a_platform_is_the_same_after_an_edit_elsewhere() {
    let scenario =
        with(&platform_level(), json!({ "solver": "swept", "body": { "x": 90, "y": 130, "w": 12, "h": 14 } }));
    let level = snagless::format::from_str(&scenario.to_string(), "a.json".as_ref()).unwrap().level;
    let mut recording = play(&level, vec![Input::default(); 60]);
    let mut slower = level.clone();
    let lift = slower.objects().filter(|(.., object)| object.route.is_some()).last().unwrap().2.id;
    slower.object_mut(lift).unwrap().route = Some(Route { path: vec![DVec2::NEG_Y * 40.0], speed: 10.0, wait: 0.0 });
    let terrain = snagless::level::bake::bake(&slower);
    recording.continue_on(snagless::sim::Scene { terrain, physics: level.physics, sprites: level.sprites() });
    (0..30).for_each(|_| recording.record(Input::default()));
    let track = &recording.tracks()[0];
    assert!((track.frames.last().unwrap().position.x - 150.0).abs() < 1e-9 && track.faults.is_empty());
}

#[test]
fn the_jump_preview_draws_each_move_that_is_on_and_no_other() {
    let level = level(&[&["..........#"; 20][..], &["###########"]].concat(), &[]);
    let terrain = snagless::level::bake::bake(&level);
    let highest = |physics: &Physics, trick| {
        let jumps = Jumps::from(&terrain, physics, DVec2::new(120.0, 306.0));
        let arcs = jumps.arcs.iter().filter(|leap| leap.trick == trick);
        arcs.flat_map(|leap| &leap.positions).map(|at| 306.0 - at.y).reduce(f64::max)
    };
    let mut physics = level.physics;
    let tricks = [Trick::AirJumps, Trick::WallJump, Trick::Dash];
    assert_eq!(tricks.map(|trick| highest(&physics, trick)), [None; 3]);
    let one = highest(&physics, Trick::Full).unwrap();
    physics.feel = snagless::sim::Feel {
        air_jumps: 2,
        wall_jump: [150.0, 320.0],
        dash_speed: 300.0,
        dash_time: 0.1,
        ..physics.feel
    };
    let [air, wall, dash] = tricks.map(|trick| highest(&physics, trick).unwrap());
    assert!((air - 3.0 * one).abs() < 2.0 && wall > 1.5 * one && (dash - one).abs() < 1.0, "{one} {air} {wall} {dash}");
}

#[test]
fn each_named_feel_is_valid_at_any_tile_size_and_is_chosen_in_the_panel() {
    for (feel, tile) in FEELS.iter().flat_map(|feel| [1.0, 16.0, 128.0].map(|side| (feel, DVec2::splat(side)))) {
        feel.given_to(&Physics::for_tile(tile), tile).validate().unwrap();
    }
    let mut window = Window::tour();
    window.harness.get_by_role_and_label(Role::ComboBox, "Start from").click();
    window.harness.run_steps(3);
    window.click_exactly(FEELS[1].name);
    assert_eq!(window.level().physics, FEELS[1].given_to(&sample("tour").physics, DVec2::splat(16.0)));
}
