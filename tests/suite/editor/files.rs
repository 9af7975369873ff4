//! Saving, closing and sharing, and the ways in which they could lose work.

use std::fs;
use std::path::Path;
use std::process::Command;

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use snagless::app::state::{FileRequest, Request};
use snagless::format;
use snagless::level::Level;

use super::desk::rows;
use super::window::{CTRL, Window};

fn read(path: &Path) -> Level {
    format::open(path, &Default::default()).unwrap().level
}

#[test]
fn a_broken_file_is_named_with_its_line_and_the_open_level_is_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.save_as("good");
    let text = fs::read_to_string(folder.path().join("good.ron")).unwrap();
    fs::write(folder.path().join("bad.ron"), text.replacen("layers", "layers ?", 1)).unwrap();
    let line = text.lines().position(|line| line.contains("layers")).unwrap() + 1;
    let before = window.drag([0, 0], [3, 0]).level().clone();
    assert!(window.open("bad.ron").shows(&format!("bad.ron: line {line}, column")));
    window.key(Key::Enter);
    assert_eq!((window.level(), window.ui.state().state().documents().len()), (&before, 1));
}

#[test]
fn closing_asks_first_and_can_be_cancelled_saved_or_discarded() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    assert_eq!(window.drag([0, 0], [1, 0]).chord(CTRL, Key::W).click("Cancel").row(0), "##");
    assert_eq!(window.chord(CTRL, Key::W).click("Save").enter("kept").row(0), "");
    assert_eq!(window.open("kept.ron").drag([2, 0], [2, 0]).chord(CTRL, Key::W).click("Don't save").row(0), "");
    assert_eq!(window.open("kept.ron").row(0), "##");
}

#[test]
fn quitting_waits_for_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.drag([0, 0], [1, 0]);
    window.ui.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.ui.step();
    assert!(window.ui.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose));
    assert!(window.settle().shows("Save the changes to Untitled?"));
    assert!(!window.key(Key::Escape).shows("Save the changes"));
    assert_eq!(window.row(0), "##");
}

#[test]
fn a_failed_save_keeps_the_old_file_stays_unsaved_and_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let path = folder.path().join("level.ron");
    window.save_as("level");
    let before = fs::read(&path).unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(window.drag([0, 0], [1, 0]).chord(CTRL, Key::S).shows("read-only"));
    assert!(window.document().is_unsaved() && fs::read(&path).unwrap() == before);
    assert!(!window.click("Save elsewhere…").enter("other").document().is_unsaved());
}

#[test]
fn nothing_is_replaced_without_asking() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let path = folder.path().join("level.ron");
    fs::write(&path, "somebody else's").unwrap();
    window.save_as("level").key(Key::Enter);
    assert_eq!(fs::read_to_string(&path).unwrap(), "somebody else's", "Enter must not mean Replace");

    window.save_as("level").click("Replace").drag([0, 0], [1, 0]);
    let theirs = Level { name: "Theirs".into(), ..read(&path) };
    format::save(&theirs, &path).unwrap();
    window.wait("it notices", |window| window.shows("Take the version on disk?")).settle().click("Keep mine");
    assert!(window.chord(CTRL, Key::S).shows("has changed on disk"));
    assert_eq!(read(&path), theirs);
    window.click("Replace them");
    assert_eq!(read(&path), *window.level());

    format::save(&theirs, &path).unwrap();
    window.wait("a saved level reloads by itself", |window| *window.level() == theirs);
    assert!(!window.document().is_unsaved());
}

#[test]
fn looking_around_and_saving_again_gives_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let path = folder.path().join("tour.ron");
    window.command("open the tour").save_as("tour").chord(CTRL, Key::W);
    let before = fs::read(&path).unwrap();
    window.open("tour.ron").key(Key::Equals).chord(CTRL, Key::G).key(Key::V).chord(CTRL, Key::A);
    window.click("Level tab").click("Solid tab").click("Layer Terrain");
    assert!(!window.document().is_unsaved());
    window.chord(CTRL, Key::S);
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn a_game_file_carries_one_change_of_the_jump_to_every_level() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let set_jump = |window: &mut Window, speed| {
        window.ui.state_mut().request(Request::edit("Jump", move |level| level.physics.jump_speed = speed));
    };
    set_jump(&mut window, 400.0);
    window.command("game file").key(Key::Enter).save_as("one").chord(CTRL, Key::N).enter("Two").save_as("two");
    assert_eq!(window.level().physics.jump_speed, 400.0);
    set_jump(&mut window, 450.0);
    window.chord(CTRL, Key::S);
    assert_eq!(read(&folder.path().join("one.ron")).physics.jump_speed, 450.0);
    window.wait("the other tab follows", |window| {
        window.ui.state().state().documents()[0].level().physics.jump_speed == 450.0
    });
    assert!(window.ui.state().state().documents().iter().all(|document| !document.is_unsaved()));
}

#[test]
fn a_dropped_image_becomes_a_tileset_with_a_terrain_and_is_read_again_when_it_grows() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let path = folder.path().join("rocks.png");
    image::RgbaImage::new(64, 64).save(&path).unwrap();
    window.ui.state_mut().request(FileRequest::OpenDropped(path.clone()));
    window.settle().click("Add").click("Make a terrain").click("Mark: 16");
    let corner =
        egui_kittest::kittest::Queryable::get_by_label(&window.ui, "Sheet to mark").rect().min + egui::Vec2::splat(5.0);
    window.drag_with(egui::PointerButton::Primary, corner, corner).click("Paint with it").drag([5, 5], [6, 5]);
    let art = [5, 6].map(|x| match super::desk::cell(window.level(), super::desk::TERRAIN, x, 5) {
        snagless::level::edit::Cell::Tile(tile) => (tile.tileset(), tile.id()),
        other => panic!("{other:?}"),
    });
    assert_eq!(art, [(1, 13), (1, 15)]);
    image::RgbaImage::new(96, 80).save(&path).unwrap();
    window.wait("it has the new row", |window| window.level().tilesets[1].count == 20);
    assert_eq!(window.level().tilesets[1].columns, 4);
}

#[test]
#[ignore = "needs git"]
fn git_merges_two_branches_that_each_painted_and_placed_an_entity() {
    let folder = tempfile::tempdir().unwrap();
    let git = |arguments: &str| {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
        let output =
            Command::new("git").current_dir(&folder).args(identity).args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "git {arguments}: {output:?}");
    };
    let edit = |x, y, kind| {
        let mut window = Window::new(folder.path());
        window.open("level.ron").drag([0, y], [4, y]).key(Key::I).click(kind).drag([x, y], [x, y]).chord(CTRL, Key::S);
    };
    Window::new(folder.path()).drag([0, 22], [39, 22]).key(Key::I).drag([20, 21], [20, 21]).save_as("level");
    ["init -b main", "add level.ron", "commit -m start", "checkout -b other"].into_iter().for_each(git);
    edit(8, 4, "pickup");
    ["commit -am theirs", "checkout main"].into_iter().for_each(git);
    edit(30, 17, "goal");
    ["commit -am ours", "merge other -m both"].into_iter().for_each(git);

    let merged = read(&folder.path().join("level.ron"));
    assert!([4, 17, 22].iter().all(|&y| rows(&merged)[y].starts_with("#####")));
    let kinds: Vec<_> = merged.objects().map(|(.., object)| object.kind.as_str()).collect();
    assert!(kinds.len() == 3 && kinds.contains(&"pickup") && kinds.contains(&"goal"), "{kinds:?}");
}
