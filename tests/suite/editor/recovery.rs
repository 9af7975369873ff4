//! Work that was never saved outlives the editor.

use std::fs;
use std::path::Path;

use egui::Key;

use super::window::{CTRL, Window};

/// Frames in ten seconds.
const TEN_SECONDS: usize = 600;

fn copies(folder: &Path) -> usize {
    let runs = fs::read_dir(folder.join("data/recovery")).unwrap().flatten();
    runs.flat_map(|run| fs::read_dir(run.path()).unwrap().flatten()).filter(|file| file.file_name() != "lock").count()
}

/// Leaves an edit unsaved for ten seconds.
fn edit_and_wait(folder: &Path) -> Window {
    let mut window = Window::new(folder);
    window.save_as("level").drag([0, 0], [2, 0]).ui.run_steps(TEN_SECONDS);
    window.settle();
    window
}

#[test]
fn the_next_start_offers_the_copy_which_was_never_beside_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let crashed = edit_and_wait(folder.path());
    let mut beside: Vec<_> = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    beside.sort();
    assert_eq!(beside, ["data", "level.ron"]);
    assert!(!Window::new(folder.path()).shows("Recover"), "an editor that is still running keeps its copies");
    drop(crashed);

    Window::new(folder.path()).click("Ask next time");
    let mut window = Window::new(folder.path());
    assert!(window.shows("unsaved changes to level.ron"));
    assert_eq!((window.click("Recover").row(0).as_str(), copies(folder.path())), ("###", 1));
    assert!(window.document().is_unsaved());
    window.chord(CTRL, Key::S).chord(CTRL, Key::W);
    assert_eq!((window.open("level.ron").row(0).as_str(), copies(folder.path())), ("###", 0));
}

#[test]
fn a_recovered_level_does_not_replace_a_file_that_changed_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    drop(edit_and_wait(folder.path()));
    fs::write(folder.path().join("level.ron"), "newer").unwrap();
    assert!(Window::new(folder.path()).click("Recover").chord(CTRL, Key::S).shows("has changed on disk"));
}

#[test]
fn a_copy_goes_when_it_is_discarded_or_its_edit_is_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = edit_and_wait(folder.path());
    assert_eq!(copies(folder.path()), 1);
    window.chord(CTRL, Key::Z);
    assert_eq!(copies(folder.path()), 0);
    window.chord(CTRL, Key::Y).ui.run_steps(TEN_SECONDS);
    window.settle();
    drop(window);
    Window::new(folder.path()).click("Discard");
    assert_eq!(copies(folder.path()), 0);
}
