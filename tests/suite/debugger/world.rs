//! Worlds in the window.

use egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};
use snagless::app::state::{FileRequest, PathUse, RoomUse};
use snagless::level::start;
use snagless::sim::EventKind;

use super::window::Window;
use crate::formats::Folder;
use crate::reach::worlds::two_rooms;

fn open(folder: &Folder, name: &str) -> Window {
    let mut window = Window::blank();
    window.drop_file(&folder.path(name));
    window
}

fn places(folder: &Folder) -> Value {
    let world: Value = serde_json::from_str(&folder.text("game.world")).unwrap();
    world["maps"].as_array().unwrap().iter().map(|map| json!([map["fileName"], map["x"], map["y"]])).collect()
}

#[test]
fn play_and_the_search_cross_into_the_next_room() {
    let folder = two_rooms(&json!({}));
    let mut window = open(&folder, "west.ron");
    assert!(window.document().reach.searched().unwrap().reach.is_finishable());
    window.press(Key::Enter);
    window.hold(Key::ArrowRight, 120);
    assert_eq!(Vec::from_iter(window.session().events().iter().map(|event| event.kind)), [EventKind::Goal]);
    assert!(!window.document().is_unsaved());

    // This room has no start of its own.
    let mut east = folder.open("east.ron").level;
    start::take_sprites(&mut east.layers);
    folder.save(&east, "east.ron");
    window.drop_file(&folder.path("east.ron"));
    assert_eq!(window.document().reach.searched().unwrap().reach.course().start.x, 18.0 - 128.0);
}

#[test]
fn the_world_view_counts_findings_at_joins_and_drags_and_opens_rooms() {
    let folder = two_rooms(&json!({ "solver": "least-penetration", "geometry": "outline" }));
    let mut window = open(&folder, "west.ron");
    assert_eq!(window.findings(), 0);
    window.press(Key::F3);
    window.settle();
    assert!(window.shows("game.world: 2 rooms") && !window.shows(" 0 findings"));

    let room = window.harness.get_by_label("Room east").rect();
    let to = room.center() + vec2(0.0, room.height() * 0.22);
    window.harness.hover_at(room.center());
    window.harness.run_steps(2);
    window.harness.drag_at(room.center());
    window.harness.run_steps(2);
    window.harness.hover_at(to);
    window.harness.run_steps(2);
    window.harness.drop_at(to);
    window.settle();
    assert_eq!(places(&folder), json!([["east.ron", 64, 48], ["west.ron", -64, 32]]));

    window.harness.state_mut().request(FileRequest::OpenRoom(0));
    window.settle();
    assert_eq!(window.document().title(), "east.ron");
}

#[test]
fn a_level_starts_a_world_and_rooms_are_added_to_its_right() {
    let folder = two_rooms(&json!({}));
    std::fs::remove_file(folder.path("game.world")).unwrap();
    let mut window = open(&folder, "west.ron");
    window.press(Key::F3);
    window.settle();
    assert!(window.shows("Make or join a world"));
    for (purpose, name) in
        [(RoomUse::JoinWorld, "game.world"), (RoomUse::Add, "east.ron"), (RoomUse::Create, "far.ron")]
    {
        let purpose = PathUse::Room(window.document().id, purpose);
        window.harness.state_mut().request(FileRequest::UsePath(purpose, folder.path(name)));
        window.settle();
    }
    assert_eq!(places(&folder), json!([["west.ron", 0, 0], ["east.ron", 128, 0], ["far.ron", 256, 0]]));
    assert!(window.shows("Room far") && folder.open("far.ron").level.physics == window.level().physics);
}
