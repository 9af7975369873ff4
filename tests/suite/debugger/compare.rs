//! Comparing a witness, and keeping the ghosts in sight.

use egui::Key;
use egui_kittest::kittest::Queryable;
use snagless::app::command::Command;
use snagless::app::state::Request;
use snagless::solver::Solver;

use super::window::Window;

#[test]
fn compare_keeps_the_witness_and_plays_it_under_each_preset() {
    let mut window = Window::with_rows(&["#..........#", "#..........#", "############"], 100.0);
    window.click("Findings  ");
    window.click("Snags on seams");
    window.watch();
    window.settle();
    let fault = window.document().play.inspected().unwrap().fault.unwrap();
    for open in [|window: &mut Window| window.click_exactly("Compare"), |it: &mut Window| it.request(Command::Compare)]
    {
        window.click("Findings  ");
        open(&mut window);
        window.harness.run_steps(8);
        assert_eq!(window.document().play.inspected().unwrap().fault, Some(fault));
    }
    let ghosts = window.session().ghosts.all();
    assert_eq!((ghosts.len(), &ghosts[0].track().frames), (4, &window.session().tracks()[0].frames));
    let swept = ghosts.iter().find(|ghost| ghost.physics.solver == Solver::EXACT).unwrap();
    assert!(swept.track().faults.is_empty() && matches!(swept.parts_at, Some(at) if at.abs_diff(fault.step) <= 1));

    window.click("Back to live play");
    assert!(window.session().ghosts.all().iter().all(|ghost| ghost.track().frames.len() == 1));
}

/// The player is stuck on a seam from the start, and the swept ghost runs on.
fn left_behind(tiles: usize, frames: usize) -> Window {
    let air = format!("#{}#", ".".repeat(tiles));
    let mut window = Window::with_rows(&[&air, &air, &air, &"#".repeat(tiles + 2)], 16.0 * tiles as f64 - 10.1);
    window.request(Request::edit("Sink deeper than a step is long", |level| level.physics.gravity = 9000.0));
    window.look(window.level().player().unwrap().bounds.centre(), 5.0);
    window.click_exactly("Compare");
    window.press(Key::Enter);
    window.hold(Key::ArrowLeft, frames);
    window.press(Key::Enter);
    window.harness.run_steps(40);
    window
}

#[test]
fn the_view_widens_to_keep_the_ghosts_and_one_that_is_out_of_it_is_pointed_at() {
    let mut window = left_behind(30, 120);
    let session = window.session();
    let places: Vec<_> = session.ghosts.all().iter().map(|ghost| ghost.bounds(session.frame()).centre()).collect();
    assert!(places.iter().any(|place| place.distance(places[0]) > 150.0), "{places:?}");
    assert!(places.iter().all(|&place| window.document().camera.view.visible().contains(place)));
    assert!(!window.paints("tiles away"));
    window.look(places[0], 12.0);
    assert!(window.paints("tiles away") && window.document().camera.view.zoom == 12.0, "the user may look closer");
}

#[test]
fn each_preset_has_a_lane_under_one_axis_of_seconds_and_a_click_goes_to_its_step() {
    let mut window = left_behind(30, 120);
    window.resize([1280.0, 720.0]);
    assert!(window.shows("Time: 0 s, 0.5 s, 1 s, 1.5 s, 2 s"));
    let lanes: Vec<_> = window.harness.get_all_by_label_contains("Speed of ").map(|lane| lane.rect()).collect();
    assert!(lanes.len() == 4 && lanes.windows(2).all(|pair| pair[0].bottom() < pair[1].top()));
    assert!(lanes.iter().all(|lane| lane.x_range() == lanes[0].x_range() && lane.bottom() < 700.0), "{lanes:?}");
    let (_, second, _) = window.painted().into_iter().rfind(|(text, ..)| text == "1 s").unwrap();
    window.click_at(egui::pos2(second.center().x, lanes[2].center().y));
    assert!(window.session().inspected.unwrap().abs_diff(60) <= 1);
}
