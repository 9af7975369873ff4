//! The next run goes back to where this one was left.

use glam::{DVec2, IVec2, UVec2};
use snagless::app::command::Command;
use snagless::app::state::{FileRequest, Request, ToolRequest, ViewRequest, new_level};
use snagless::cli::flags::LevelFlags;
use snagless::format;
use snagless::level::tools::Tool;

use super::window::Window;
use crate::support::repo;

/// Ends this run, and starts another from its preferences as they would be stored.
fn next_run(window: Window) -> Window {
    let stored = ron::to_string(&window.state().preferences).unwrap();
    let Window { harness, folder } = window;
    drop(harness);
    let mut window = Window::starting(ron::from_str(&stored).unwrap(), folder, snagless::app::App::reopen);
    window.settle();
    window
}

fn with_levels(names: &[&str]) -> Window {
    let mut window = Window::blank();
    for name in names {
        let path = window.folder.path().join(name);
        format::save(&new_level(name, UVec2::splat(16), IVec2::new(40, 20)), &path).unwrap();
        window.drop_file(&path);
    }
    window
}

fn titles(window: &Window) -> Vec<String> {
    window.state().documents().iter().map(|document| document.title()).collect()
}

fn place(window: &Window) -> (String, DVec2, f64, u64, Tool) {
    let document = window.document();
    let view = document.camera.view;
    (document.title(), view.centre, (view.zoom * 1e6).round(), document.tools.layer(), document.tools.tool())
}

fn move_about(window: &mut Window, layer: u64, tool: Tool) {
    window.look(DVec2::new(20.0, 30.0), 3.5);
    window.request(ToolRequest::ChooseLayer(layer));
    window.request(Command::Use(tool));
}

#[test]
fn each_tab_comes_back_with_its_view_layer_and_tool_and_no_level_is_written() {
    let mut window = with_levels(&["a.ron", "b.ron", "c.ron"]);
    let file = window.folder.path().join("c.ron");
    let before = std::fs::read(&file).unwrap();
    move_about(&mut window, 4, Tool::Place);
    let last = place(&window);
    window.request(Command::PreviousTab);
    move_about(&mut window, 1, Tool::Fill);
    let current = place(&window);

    // A tab that is never looked at must not lose its place either.
    let mut window = next_run(next_run(window));
    assert_eq!((titles(&window), place(&window)), (["a.ron", "b.ron", "c.ron"].map(String::from).into(), current));
    window.request(Command::NextTab);
    assert_eq!((place(&window), std::fs::read(&file).unwrap()), (last, before));
    window.request(Command::NextTab);
    assert!(window.document().camera.view.visible().contains(DVec2::new(640.0, 320.0)), "this one was only fitted");
}

#[test]
fn a_file_that_has_gone_is_passed_over_and_with_none_left_the_tour_opens() {
    let window = with_levels(&["a.ron", "b.ron"]);
    std::fs::remove_file(window.folder.path().join("b.ron")).unwrap();
    let window = next_run(window);
    assert!(titles(&window) == ["a.ron"] && window.state().dialogs.is_empty());
    std::fs::remove_file(window.folder.path().join("a.ron")).unwrap();
    let window = next_run(window);
    assert_eq!((titles(&window), window.state().dialogs.is_empty()), (vec![super::sample("tour").name], true));
}

#[test]
fn imported_levels_come_back_by_name_and_a_grid_with_its_tile_size() {
    let mut window = Window::blank();
    let [project, grid] = ["game.ldtk", "grid.csv"].map(|name| window.folder.path().join(name));
    std::fs::copy(repo("tests/cases/files/ldtk-linear-layout.ldtk"), &project).unwrap();
    std::fs::write(&grid, "0,0,0\n1,1,1\n").unwrap();
    window.request(FileRequest::Open(grid, Box::new(LevelFlags { tile: Some([24, 24]), ..LevelFlags::default() })));
    window.request(FileRequest::OpenEntry(format::list(&project).unwrap().remove(1), Box::default()));
    window.click_exactly("Phaser Arcade: tilemap layer");
    window.request(Command::Use(Tool::Ruler));
    let before = (titles(&window), window.level().link.clone());
    let window = next_run(window);
    assert_eq!(((titles(&window), window.level().link.clone()), place(&window).4), (before, Tool::Ruler));
    assert_eq!((window.level().preset.as_deref(), window.document().is_unsaved()), (Some("phaser-layer"), false));
    assert!(window.state().documents().iter().all(|document| !document.check.awaits_preset), "nothing is asked again");
    assert_eq!(window.state().documents()[0].level().tile_size, UVec2::splat(24));
}

fn quit(window: &mut Window) {
    let viewport = window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    viewport.events.push(egui::ViewportEvent::Close);
    window.settle();
}

#[test]
fn a_level_that_gets_its_file_on_the_way_out_comes_back() {
    let mut window = with_levels(&["a.ron"]);
    window.request(Command::Sample(1));
    window.request(Request::edit("Rename", |level| level.name = "new".into()));
    quit(&mut window);
    window.click_exactly("Save");
    window.press(egui::Key::Enter);
    window.settle();
    let window = next_run(window);
    assert_eq!((titles(&window), place(&window).0), (vec!["a.ron".into(), "new.ron".into()], "new.ron".into()));
}

#[test]
fn a_level_that_is_closed_on_the_way_out_is_remembered_and_one_closed_by_hand_is_not() {
    let mut window = with_levels(&["a.ron", "b.ron", "c.ron"]);
    window.request(Command::Close);
    window.request(Request::edit("Rename", |level| level.name = "Changed".into()));
    quit(&mut window);
    window.click_exactly("Don't save");
    window.settle();
    assert_eq!(titles(&window), ["a.ron"]);
    let window = next_run(window);
    assert_eq!((titles(&window), place(&window).0), (vec!["a.ron".into(), "b.ron".into()], "b.ron".into()));
}

#[test]
fn recovered_work_takes_the_place_of_the_level_that_was_reopened() {
    let mut window = with_levels(&["a.ron", "b.ron"]);
    window.request(ViewRequest::SwitchTo(window.state().documents()[0].id));
    move_about(&mut window, 1, Tool::Line);
    window.request(Request::edit("Rename", |level| level.name = "Changed".into()));
    window.harness.run_steps(600);
    window.settle();
    let before = place(&window);
    let mut window = next_run(window);
    window.click_exactly("Recover");
    window.settle();
    assert_eq!((titles(&window).len(), place(&window), &*window.level().name), (2, before, "Changed"));
}
