use crate::common::named;
use egui::Key;
use egui_kittest::kittest::Queryable;
use glam::DVec2;
use snagless::app::command::Command;
use snagless::app::state::CheckRequest;
use snagless::collision::Geometry;
use snagless::draw::{Overlay, marks};
use snagless::referee::Kind;
use snagless::sim::Frame;
use snagless::sim::preset::Preset;
use snagless::solver::Solver;

use super::window::Window;
use crate::support::{corpus, repo};

const ROOM: [&str; 4] = ["#..............#", "#..............#", "#..............#", "################"];

/// The player has walked left over a seam, caught on it, and play is paused.
fn snagged() -> Window {
    let mut window = Window::with_rows(&ROOM, 165.9);
    window.press(Key::Enter);
    window.hold(Key::ArrowLeft, 20);
    window.press(Key::Enter);
    window
}

fn trail(window: &Window) -> Vec<Frame> {
    window.recording().tracks()[0].frames.clone()
}

#[test]
fn the_tour_opens_idle_with_all_its_faults_and_one_click_cures_them() {
    let mut window = Window::tour();
    let all = [Kind::Snag, Kind::StickyWall, Kind::Hop, Kind::Tunnel, Kind::Embedded, Kind::Slip];
    assert_eq!(window.faults(), all);
    assert!(window.findings() > 0);
    window.harness.run_steps(30);
    assert_eq!(
        window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay,
        std::time::Duration::MAX
    );

    window.click("Put everything on swept");
    window.settle();
    assert_eq!((window.faults(), window.findings()), (vec![], 0));
    window.press(Key::Enter);
    window.harness.run_steps(240);
    window.press(Key::Enter);
    assert!(window.recording().steps() > 580 && window.faults().is_empty());

    window.harness.state_mut().request(Command::Undo);
    window.settle();
    assert_eq!(window.faults(), all);
}

#[test]
fn a_snag_opens_the_inset_and_another_geometry_replays_the_same_keys_without_it() {
    let mut window = snagged();
    assert_eq!(window.faults(), [Kind::Snag]);
    assert!(window.shows("Entered tile (9, 3) by 0.10 px while sunk 0.25 px into the floor"));
    let inputs = window.recording().inputs().to_vec();
    let old = trail(&window);

    window.press(Key::Home);
    window.click_exactly("outline");
    window.settle();
    let recording = window.recording();
    let places: Vec<_> = old.iter().map(|frame| (frame.position.as_vec2(), frame.placed)).collect();
    assert_eq!((recording.inputs(), &recording.previous_trails()[0].places), (&inputs[..], &places));
    assert_eq!(window.faults(), []);
    assert!(trail(&window).last().unwrap().position.x < old.last().unwrap().position.x);
}

#[test]
fn stepping_goes_both_ways_and_the_markers_lead_to_the_fault() {
    let mut window = snagged();
    let fault = window.recording().tracks()[0].faults[0].occurrences[0].fault;
    let inspected =
        |window: &Window| window.document().play.inspected().map(|moment| (moment.step, moment.fault.is_some()));
    window.press(Key::Home);
    assert_eq!((window.session().frame(), inspected(&window)), (0, None));
    window.press(Key::N);
    assert_eq!(inspected(&window), Some((fault.step, true)));
    window.press(Key::Comma);
    assert_eq!(inspected(&window), Some((fault.step - 1, false)));
    assert!(window.shows("off an exposed face"));
    window.press(Key::Period);
    assert_eq!(inspected(&window), Some((fault.step, true)));

    let close_zoom = window.document().camera.view.zoom;
    window.click("Close the inset");
    let zoom = window.document().camera.view.zoom;
    let level = window.level().clone();
    assert!(inspected(&window).is_none() && zoom < close_zoom);
    window.click_world(marks::head(fault.at, fault.normal, zoom));
    assert_eq!(inspected(&window), Some((fault.step, true)));
    assert!(*window.level() == level, "a click on a marker does not paint");

    window.click_at(window.harness.get_by_label("Timeline").rect().right_bottom() - egui::vec2(10.0, 3.0));
    assert_eq!(window.session().frame(), window.recording().steps());
    window.click("Snag of the player");
    assert_eq!(inspected(&window), Some((fault.step, true)));
}

#[test]
fn a_key_after_a_rewind_takes_over_and_slow_motion_is_slow() {
    let mut window = snagged();
    window.press(Key::Home);
    window.press(Key::Enter);
    window.hold(Key::D, 10);
    assert!(trail(&window).last().unwrap().position.x > 175.0 && window.faults().is_empty());
    window.press(Key::Num0);
    let before = window.session().frame();
    window.harness.run_steps(40);
    assert!((5..=7).contains(&(window.session().frame() - before)));
}

#[test]
fn a_wall_painted_during_play_applies_from_then_on() {
    let mut window = Window::with_rows(&ROOM, 100.0);
    window.press(Key::Enter);
    window.hold(Key::ArrowRight, 30);
    window.click_world(DVec2::new(136.0, 40.0));
    window.hold(Key::ArrowLeft, 30);
    assert!(window.session().is_playing());
    let frames = trail(&window);
    assert!(frames.iter().any(|frame| frame.position.x > 150.0));
    assert_eq!(frames.last().unwrap().position.x, 144.0);
}

#[test]
fn every_overlay_has_a_toggle_and_a_legend_entry() {
    let mut window = Window::with_rows(&ROOM, 100.0);
    window.click_exactly("Legend");
    for &overlay in Overlay::ALL {
        let before = window.state().preferences.overlays.has(overlay);
        window.click_exactly(&format!("Show {overlay}"));
        assert_ne!(window.state().preferences.overlays.has(overlay), before);
        assert!(snagless::draw::legend::entries(overlay).iter().all(|(_, meaning)| window.shows(meaning)));
    }
}

#[test]
fn compare_plays_the_same_keys_under_other_presets_and_says_where_they_part() {
    let mut window = snagged();
    let step = window.recording().tracks()[0].faults[0].occurrences[0].fault.step;
    window.click_exactly("Compare");
    window.harness.run_steps(40);
    assert!(window.shows("Phaser Arcade: tilemap layer") && window.shows("Speed of This level"));
    let swept = window.session().ghosts.all().last().unwrap();
    assert_eq!((swept.physics.solver, swept.track().faults.len()), (Solver::EXACT, 0));
    assert!(matches!(swept.parts_at, Some(parted) if parted == step || parted == step + 1));
    assert_eq!(window.session().ghosts.all()[0].track().frames, trail(&window));
}

#[test]
fn an_import_asks_which_physics_the_game_uses() {
    let mut window = Window::blank();
    let path = window.folder.path().join("grid.csv");
    std::fs::write(&path, "0,0,0,0\n0,0,0,0\n1,1,1,1\n").unwrap();
    window.drop_file(&path);
    assert!(window.document().check.findings().is_none(), "nothing is checked before the answer");
    window.click_exactly("Phaser Arcade: tilemap layer");
    let level = window.level();
    assert_eq!((level.physics.solver, level.physics.geometry), (named("arcade"), Geometry::Outline));
    assert!(level.preset.is_some() && !window.shows("Which physics"));
}

#[test]
fn a_scenario_opens_and_plays_up_to_its_fault() {
    let mut window = Window::blank();
    window.drop_file(&repo("tests/scenarios/textbook/11-bullet-skips-wall.json"));
    window.watch();
    assert!(window.shows("never saw them overlap"));
}

#[test]
#[ignore = "needs SNAGLESS_CORPUS"]
fn the_player_snags_on_a_corpus_map_until_it_is_on_outline() {
    let mut window = Window::blank();
    window.drop_file(&corpus("phaser-blog/post-2/assets/tilemaps/platformer.json"));
    window.click_exactly("Hand-written: least penetration");
    window.press(Key::Enter);
    for frames in 30..60 {
        if !window.faults().contains(&Kind::Snag) {
            window.hold(Key::ArrowRight, frames);
            window.hold(Key::ArrowLeft, frames - 3);
        }
    }
    window.press(Key::Enter);
    assert!(window.shows("off a face buried against tile"));
    window.click_exactly("outline");
    window.settle();
    assert_eq!((window.faults(), window.level().physics.geometry), (vec![], Geometry::Outline));
}

#[test]
fn a_dropped_log_goes_on_the_timeline_once_it_fits_the_level() {
    let mut window = snagged();
    let rows = trail(&window).into_iter().map(|frame| {
        format!("{},{},{},{}\n", frame.position.x + 6.0, frame.position.y + 14.0, frame.velocity.x, frame.velocity.y)
    });
    let path = window.folder.path().join("log.csv");
    std::fs::write(&path, format!("x,y,vx,vy\n{}", rows.collect::<String>())).unwrap();
    window.drop_file(&path);
    assert!(window.shows("with anchor feet") && !window.shows("Back to live play"));

    window.harness.get_by_value("top-left").click();
    window.harness.run_steps(3);
    window.click_exactly("feet");
    window.settle();
    window.watch();
    let fault = window.document().play.inspected().unwrap().fault.unwrap();
    assert_eq!((fault.kind, fault.at), (Kind::Snag, DVec2::new(160.0, 48.0)));
    assert!(window.shows("This is "));
    window.click("Back to live play");
    assert!(!window.shows("log.csv"));
}

#[test]
fn the_panel_says_what_differs_from_the_preset_and_what_truncation_loses() {
    let mut window = Window::with_rows(&["....", "....", "####"], 2.0);
    let pygame = Preset::all().find(|preset| preset.id == "pygame").unwrap();
    window.harness.state_mut().request(CheckRequest::UsePreset(pygame));
    window.settle();
    assert!(!window.shows("Changed from the preset") && !window.shows("Truncation"));
    for (field, text) in [("Step up", "2.6"), ("Substeps", "3")] {
        window.set_number(field, text);
    }
    window.settle();
    let physics = window.level().physics.to_string();
    assert!(physics.ends_with("(remainder false, step_up 3, 3 substeps)"), "{physics}");
    assert!(window.shows("Changed from the preset: Step up.") && window.shows("the run speed of 120 comes to 0."));
}

#[test]
fn a_window_with_no_room_for_its_title_bar_is_maximised_once() {
    for (height, times) in [(900.0, 1), (940.0, 1), (1080.0, 0)] {
        let mut window = Window::blank();
        let mut maximised = 0;
        for _ in 0..3 {
            let viewport = window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
            viewport.monitor_size = Some(egui::vec2(1280.0, height));
            window.harness.step();
            let commands = &window.harness.output().viewport_output[&egui::ViewportId::ROOT].commands;
            maximised += usize::from(commands.contains(&egui::ViewportCommand::Maximized(true)));
        }
        assert_eq!(maximised, times, "on a screen {height} high");
    }
}
