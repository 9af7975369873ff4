use egui::Key;
use glam::DVec2;
use snagless::app::command::Command;
use snagless::app::state::CheckRequest;
use snagless::collision::Geometry;
use snagless::format;
use snagless::referee::Kind;
use snagless::sim::preset::Preset;

use super::window::Window;

/// The wall at the left is flat, but its rows differ in length, so merging leaves it seams.
const ROOM: [&str; 7] =
    ["#.#.......#", ".##.......#", "..#.......#", ".##.......#", "..#.......#", ".##.......#", "###########"];

fn with_selected(title: &str) -> Window {
    let mut window = Window::with_rows(&ROOM, 100.0);
    window.click("Findings  ");
    window.click(title);
    window.watch();
    window.settle();
    window
}

#[test]
fn a_finding_replays_its_witness_and_a_proved_fix_is_one_undoable_click() {
    let mut window = with_selected("Catches on seams in walls");
    assert_eq!(window.document().play.inspected().unwrap().fault.unwrap().kind, Kind::StickyWall);
    assert!(window.shows("into the wall") && window.shows("approach"));
    let before = window.findings();
    assert!(before > 1 && window.shows(&format!("{before} findings to 0")));

    window.click("Apply: Use outline");
    window.settle();
    assert_eq!((window.level().physics.geometry, window.findings()), (Geometry::Outline, 0));
    assert!(window.document().play.inspected().unwrap().fault.is_none(), "the witness plays again, cured");
    window.harness.state_mut().request(Command::Undo);
    window.settle();
    assert_eq!(window.findings(), before);
}

#[test]
fn the_view_goes_to_a_witness_and_comes_back_with_live_play() {
    let centre = |window: &Window| window.document().camera.view.centre;
    let mut window = Window::with_rows(&ROOM, 100.0);
    let before = centre(&window);
    window.click("Findings  ");
    window.click("Catches on seams in walls");
    window.watch();
    window.settle();
    assert_ne!(centre(&window), before);
    window.click("Back to live play");
    window.settle();
    assert_eq!(centre(&window), before);
}

#[test]
fn merging_is_listed_as_no_fix_for_an_uneven_wall() {
    let mut window = with_selected("Catches on seams in walls");
    window.click("At tile (2,");
    window.settle();
    assert!(
        window.shows("TRIED, AND NO FIX")
            && window.shows("erge")
            && !window.shows("Apply: Merge")
            && !window.shows("Apply: Use merged")
    );
}

#[test]
fn an_accepted_finding_leaves_the_list_and_keeps_its_reason_in_the_level() {
    let mut window = with_selected("Snags on seams");
    let before = window.findings();
    window.type_into("Reason", "behind a \"door\"");
    window.click_exactly("Accept");
    window.settle();
    assert_eq!((window.findings(), &*window.level().accepted[0].reason), (before - 1, "behind a \"door\""));
    window.click("Stop accepting it");
    window.settle();
    assert_eq!(window.findings(), before);
}

#[test]
fn a_saved_witness_opens_again_and_shows_the_same_fault() {
    let mut window = with_selected("Snags on seams");
    let fault = window.document().play.inspected().unwrap().fault;
    let path = window.folder.path().join("witness.json");
    window.click("Save as scenario");
    window.harness.key_press_modifiers(egui::Modifiers::COMMAND, Key::A);
    window.harness.event(egui::Event::Text(path.display().to_string()));
    window.press(Key::Enter);
    window.settle();
    assert_eq!(format::read_scenario(&path).unwrap().rows.unwrap(), ROOM);

    let mut other = Window::blank();
    other.drop_file(&path);
    other.watch();
    assert!(fault.is_some() && other.document().play.inspected().unwrap().fault == fault);
}

#[test]
fn the_check_follows_a_stroke_and_counts_what_it_left_out() {
    let mut window = Window::with_rows(&ROOM, 100.0);
    let marks_at = |window: &Window, y: f64| {
        let groups = &window.document().check.findings().unwrap().groups;
        groups.iter().flat_map(|group| &group.marks).filter(|mark| mark.kind == Kind::Snag && mark.at.y == y).count()
    };
    assert!(window.document().check.findings().unwrap().left_out > 0 && marks_at(&window, 48.0) == 0);
    for x in [88.0, 104.0, 120.0] {
        window.click_world(DVec2::new(x, 56.0));
    }
    window.settle();
    assert_eq!(marks_at(&window, 48.0), 1);
}

#[test]
fn an_engine_that_fails_is_reported_and_its_command_is_never_saved() {
    let mut window = Window::with_rows(&ROOM, 100.0);
    let level = window.level().clone();
    window.click("Your own engine");
    window.harness.run_steps(20);
    window.type_into("Engine command", "echo nonsense");
    window.click("Check with it");
    window.settle();
    assert!(window.shows("Not checked:") && window.shows("nonsense") && *window.level() == level);
    window.click("Stop using it");
    window.settle();
    assert!(window.findings() > 0);
}

#[test]
fn minor_findings_are_folded_away_until_asked_for() {
    let mut window = Window::with_rows(&["........", "........", "..----..", "........", "########"], 2.0);
    let layer = Preset::all().find(|preset| preset.id == "phaser-layer").unwrap();
    window.harness.state_mut().request(CheckRequest::UsePreset(layer));
    window.click("Findings  ");
    window.settle();
    assert!(window.findings() == 0 && window.shows("No faults") && !window.shows("Is lifted onto one-ways"));
    window.click("1 minor finding");
    window.click("Is lifted onto one-ways");
    window.settle();
    assert!(window.shows("and loses nothing"));
}
