//! The window and a project's file.

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use glam::IVec2;
use snagless::app::state::Request;
use snagless::collision::Material;
use snagless::format::project::GameFile;

use super::window::{CTRL, Window};
use crate::formats::Folder;
use crate::project::game;

const SETTINGS: &str = r#"preset: "least-penetration", solid: "Ground", // ours"#;

fn project(folder: &Folder) -> GameFile {
    GameFile::read(&folder.path("snagless.ron")).unwrap()
}

fn choose(window: &mut Window, list: &str, option: &str) {
    window.ui.get_by_role_and_label(Role::ComboBox, list).click();
    window.settle().click(option);
}

fn set_rate(window: &mut Window, hz: f64) {
    window.ui.state_mut().request(Request::edit("Change the physics", move |level| level.physics.hz = hz));
    window.settle();
}

#[test]
fn a_shared_setting_is_written_at_once_and_reaches_the_other_open_levels() {
    let folder = game(SETTINGS);
    let mut window = Window::new(&folder.path(""));
    window.open("maps/b.tmj").open("maps/a.tmj");
    assert!(!window.shows("Which physics") && window.shows("The whole project shares these"));
    set_rate(&mut window, 30.0);
    assert_eq!((project(&folder).physics.hz, project(&folder).physics.gravity), (Some(30.0), None));
    assert!(!window.document().is_unsaved() && folder.text("snagless.ron").contains("// ours"));

    let other = |window: &Window| window.ui.state().state().documents()[0].level().physics;
    window.wait("the other level follows", |window| other(window).hz == 30.0);
    assert_eq!(other(&window).gravity, 1800.0);
    window.chord(CTRL, Key::Z);
    assert_eq!(project(&folder).physics.hz, Some(60.0));

    folder.replace("snagless.ron", "\"Ground\"", "\"one-way: Ground\"");
    window.wait("it follows the file", |window| {
        window.document().editor.terrain().is(IVec2::new(0, 6), Material::OneWay)
    });
    assert!(!window.settle().document().is_unsaved());
}

#[test]
fn a_level_can_keep_its_own_physics_and_go_back_to_the_projects() {
    let folder = game(SETTINGS);
    let written = folder.text("snagless.ron");
    let mut window = Window::new(&folder.path(""));
    window.open("maps/a.tmj").click("Level tab").click("Use its physics");
    set_rate(&mut window, 30.0);
    window.chord(CTRL, Key::S).key(Key::Enter);
    assert_eq!((folder.text("snagless.ron"), folder.open("maps/a.ron").level.physics.hz), (written.clone(), 30.0));
    window.click("Use its physics").chord(CTRL, Key::S);
    assert_eq!((window.level().physics.hz, folder.open("maps/a.ron").level.physics.hz), (60.0, 60.0));
    assert!(folder.text("snagless.ron") == written && !folder.text("maps/a.ron").contains("physics"));
}

#[test]
fn a_finding_accepted_in_the_window_passes_the_build() {
    let folder = game(SETTINGS);
    let mut window = Window::new(&folder.path(""));
    window.open("maps/a.tmj");
    let level = window.level().clone();
    let terrain = snagless::level::bake::bake(&level);
    let report =
        snagless::check::Report::new(snagless::check::Subject::of(&level, terrain), &Default::default()).unwrap();
    let mark = snagless::draw::findings::Mark::of(report.findings().next().unwrap());
    window.wait("it is checked", |window| !window.ui.state().state().is_checking());
    window.ui.state_mut().request(snagless::app::state::CheckRequest::Select(mark));
    // The fixes come in above the button, and move it.
    window.settle().wait("its fixes are tried", |window| !window.ui.state().state().is_checking());
    window.settle().ui.get_by_label("Reason").focus();
    window.settle().enter("mud").click("Accept");
    assert_eq!(project(&folder).accepted[0].level, "maps/a.tmj");
    folder.ok("check maps/a.tmj");
}

#[test]
fn a_project_that_cannot_be_written_loses_nothing() {
    let folder = game(SETTINGS);
    let mut window = Window::new(&folder.path(""));
    window.open("maps/a.tmj");
    folder.replace("snagless.ron", "solid:", "<<<");
    set_rate(&mut window, 30.0);
    assert!(window.shows("Could not write snagless.ron") && window.document().is_unsaved());
    assert!(window.level().physics.hz == 30.0 && folder.text("snagless.ron").contains("<<<"));
}

#[test]
fn an_import_can_start_a_project() {
    let folder = game("");
    std::fs::remove_file(folder.path("snagless.ron")).unwrap();
    let mut window = Window::new(&folder.path(""));
    window.open("maps/a.tmj").key(Key::Escape);
    set_rate(&mut window, 30.0);
    window.command("share settings").key(Key::Enter);
    let other = folder.open("maps/b.tmj");
    assert!(other.guess.is_none() && other.level.physics.hz == 30.0 && window.level().takes_project_rule());
}

#[test]
fn clicking_a_tile_says_what_it_and_its_like_are() {
    let folder = Folder::with_cases();
    let mut window = Window::new(&folder.path(""));
    window.open("id-range.tmx").key(Key::Escape).click("Change what is solid").drag([3, 3], [3, 3]);
    assert!(window.shows("Tile 50") && window.shows("51 in the map's data") && window.shows("no word for it"));
    choose(&mut window, "Tile 50 is", "one-way");
    window.drag([3, 2], [3, 2]);
    choose(&mut window, "Tile 5 is", "solid");
    choose(&mut window, "Shape of Tile 5", "slope-up");
    assert_eq!(window.level().solid.to_string(), "one-way: layer=Tiles and id=50; slope-up: layer=Tiles and id=5");
    assert_eq!(
        (crate::formats::drawn(window.level())[3].as_str(), crate::formats::solid(window.level()).0),
        ("...--...", 128.0)
    );
}

#[test]
fn a_doubt_is_shown_with_a_button_that_takes_its_rule() {
    let folder = Folder::with_cases();
    let mut window = Window::new(&folder.path(""));
    window.open("one-unshaped-floor-tile.tmx").key(Key::Escape);
    assert!(window.shows("In doubt: tile 2 is left out"));
    window.click("Change what is solid").click("Yes, change the rule");
    assert!(
        window.document().editor.terrain().is(IVec2::new(4, 4), Material::Solid)
            && !window.shows("Yes, change the rule")
    );
}
