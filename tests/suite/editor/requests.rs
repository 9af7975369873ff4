//! Panels only ask, and what they ask for needs no panel.

use egui::{Context, Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use snagless::app::command::Command;
use snagless::app::state::{Preferences, Request, Requests, State, ToolRequest};
use snagless::app::{App, panels, theme};
use snagless::collision::Geometry;

use super::desk::{at, rows};
use super::window::Window;

#[test]
fn a_panel_queues_an_edit_and_changes_nothing_itself() {
    let folder = tempfile::tempdir().unwrap();
    let state = State::new(&Context::default(), Preferences::default(), folder.path());
    let mut scratch = panels::Scratch::default();
    let mut has_fonts = false;
    let show = |ui: &mut egui::Ui, requests: &mut Requests| {
        // Fonts arrive a frame after they are set.
        if std::mem::replace(&mut has_fonts, true) {
            panels::right(ui, &state, &mut scratch, requests);
        } else {
            theme::install(ui.ctx());
        }
    };
    let mut harness = Harness::new_ui_state(show, Requests::default());
    harness.run_steps(3);
    assert!(harness.state().is_empty(), "a panel that is left alone asks for nothing");

    harness.get_by_label("outline").click();
    harness.run_steps(2);
    let Ok([Request::Edit { label, change }]) = <[_; 1]>::try_from(harness.state_mut().take()) else {
        panic!("one click is one edit")
    };
    let mut level = state.document().level().clone();
    assert_ne!(level.physics.geometry, Geometry::Outline);
    change(&mut level);
    assert_eq!((label.as_str(), level.physics.geometry), ("Use outline geometry", Geometry::Outline));
}

#[test]
fn requests_paint_and_undo_with_no_frame_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let mut app = App::new(&Context::default(), Preferences::default(), folder.path());
    let top_row = |app: &App| rows(app.state().document().level())[0].trim_end_matches('.').to_owned();
    app.request(ToolRequest::Press(at(0, 0)));
    app.request(Request::EndUndoStep);
    app.request(ToolRequest::Release(at(3, 0)));
    assert_eq!(top_row(&app), "####");
    app.request(Command::Undo);
    assert_eq!(top_row(&app), "", "a stroke under way is not cut in two");
}

fn button(pos: egui::Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

#[test]
fn a_stroke_is_in_the_level_in_the_frame_that_made_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let from = window.place_of([0, 8]);
    window.ui.hover_at(from);
    window.settle().ui.event(button(from, true));
    window.ui.step();
    assert_eq!(window.row(8), "#");
    window.ui.hover_at(window.place_of([2, 8]));
    window.ui.step();
    assert_eq!(window.row(8), "###");
}

#[test]
fn a_drag_on_a_number_follows_each_frame_and_is_one_undo_step() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let speed = |window: &Window| window.level().physics.run_speed;
    let first = speed(&window);
    // A number is named by its unit, and the run speed is the first in this one.
    let mut pointer =
        window.ui.get_all_by_role_and_label(egui::Role::SpinButton, "px/s").next().unwrap().rect().center();
    window.ui.hover_at(pointer);
    window.settle().ui.event(button(pointer, true));
    window.ui.step();
    for _ in 0..4 {
        let before = speed(&window);
        pointer += vec2(12.0, 0.0);
        window.ui.hover_at(pointer);
        window.ui.step();
        assert!(speed(&window) > before);
    }
    window.ui.event(button(pointer, false));
    assert_eq!(window.settle().document().editor.position(), (1, 1));
    assert_eq!(speed(window.chord(Modifiers::COMMAND, Key::Z)), first);
}
