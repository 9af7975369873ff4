//! The search over keys in the window.

use egui::Key;
use glam::{DVec2, IVec2};
use snagless::app::state::{FileRequest, Request};
use snagless::check::Standing;
use snagless::level::{Block, Content, Level};
use snagless::reach::Reach;

use super::window::Window;
use crate::reach::{PIT, course};

fn window(rows: &[&str]) -> Window {
    let level = snagless::format::from_str(&course(rows).to_string(), "a.json".as_ref()).unwrap().level;
    let mut window = Window::blank();
    let level = Box::new(Level { link: None, ..level });
    window.harness.state_mut().request(FileRequest::Create { level, game_file: None });
    window.settle();
    window.click("Reach");
    window.settle();
    window
}

fn reach(window: &Window) -> &Reach {
    &window.document().reach.searched().unwrap().reach
}

fn edit(window: &mut Window, change: impl FnOnce(&mut Level) + 'static) {
    window.harness.state_mut().request(Request::edit("Test", change));
    window.settle();
}

fn paint(level: &mut Level, [x, y]: [i32; 2]) {
    let Content::Collision(grid) = &mut level.layers[0].content else { unreachable!() };
    grid.set(IVec2::new(x, y), Block::Solid);
}

#[test]
fn a_stroke_mends_a_trap_and_another_breaks_the_level() {
    let mut window = window(&PIT);
    assert!(window.shows("Can be finished in") && window.shows("Trap at tile (4, 8)") && window.shows("Reach  1"));
    edit(&mut window, |level| paint(level, [4, 7]));
    assert!(!window.shows("Trap at") && window.shows("Reach  0"));
    edit(&mut window, |level| (1..5).for_each(|y| paint(level, [8, y])));
    assert!(window.shows("No way to finish") && window.shows("it is walled off"));
}

#[test]
fn a_ghost_plays_the_way_to_a_ledge_and_a_key_takes_over() {
    let mut window = window(&PIT);
    window.press(Key::K);
    window.click_world(DVec2::new(136.0, 78.0));
    window.settle();
    assert!(window.session().shows_ghost() && window.shows("The ledge at tile (8, 5) is reached"));
    window.harness.run_steps(150);
    let steps = window.session().length();
    let end = window.session().tracks()[0].frames[steps].position;
    assert!(end.y == 66.0 && (116.0..144.0).contains(&end.x), "{end}");
    window.hold(Key::ArrowRight, 5);
    window.settle();
    assert!(window.session().shown().is_none() && window.session().is_playing());
    let frames = &window.session().tracks()[0].frames;
    assert_eq!((frames[steps].position, frames[steps + 1].position), (end, end + 2.0 * DVec2::X));
}

#[test]
fn the_view_runs_ahead_of_a_ghost_on_a_long_route() {
    let [wall, air] = ["#".repeat(202), format!("#{}#", ".".repeat(200))];
    let mut window = window(&[&wall, &air, &air, &air, &format!("#{}G#", ".".repeat(199)), &wall]);
    window.click("Goal at tile");
    window.settle();
    window.harness.run_steps(600);
    let at = window.session().tracks()[0].frames[window.session().frame()].position;
    let seen = window.document().camera.view.visible();
    assert!(window.session().shows_ghost() && at.x > seen.size().x, "{at} in {seen:?}");
    assert!((at.x - seen.centre().x).abs() < 0.3 * seen.size().x, "{at} in {seen:?}");
}

#[test]
fn a_lower_jump_shows_what_it_closes_and_the_speed_that_is_offered_opens_it_again() {
    let mut window = window(&["##########", "#........#", "#.......G#", "#.....####", "#.....####", "##########"]);
    edit(&mut window, |level| level.physics.jump_speed = 220.0);
    assert!(window.shows("open nothing, and close 1 goal, 3 tiles"));
    assert!(window.shows("7 px short of tile (6, 3); jump speed 248 makes it"));
    window.click("Use 248");
    window.settle();
    assert!(reach(&window).is_finishable() && window.level().physics.jump_speed == 248.0);
}

#[test]
fn a_trap_is_accepted_with_a_reason() {
    let mut window = window(&PIT);
    window.click("Trap at tile");
    window.settle();
    window.press(Key::Enter);
    window.type_into("Reason", "a joke");
    window.click_exactly("Accept");
    window.settle();
    assert_eq!(Vec::from_iter(window.level().accepted.iter().map(|it| (&*it.kind, &*it.reason))), [("trap", "a joke")]);
    assert!(window.shows("Reach  0") && window.shows("accepted: a joke"));
}

#[test]
fn findings_are_ranked_by_the_search() {
    let window = Window::tour();
    let report = &window.document().check.checker.checked().unwrap().report;
    assert_eq!(report.problems(|_| true)[0].findings[0].standing(), Standing::OnRoute);
}
