//! The main job and the ways of getting around, through the interface.

use egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use snagless::app::SAMPLES;
use snagless::app::command::Command;
use snagless::level::Value;
use snagless::{CollisionMap, Property, format};

use super::window::{CTRL, Window};

#[test]
fn paint_play_rewind_save_and_export() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.drag([0, 12], [19, 12]);
    assert_eq!(window.row(12), "#".repeat(20));

    window.key(Key::Enter).ui.key_down(Key::ArrowRight);
    window.ui.run_steps(40);
    window.ui.key_up(Key::ArrowRight);
    window.drag([20, 12], [21, 12]).key(Key::Enter);
    let steps = window.document().play.session.frame();
    assert!(steps >= 40 && !window.document().play.session.is_playing());
    assert_eq!(window.row(12), "#".repeat(22), "painting works while it plays");
    assert_eq!(window.key(Key::Comma).document().play.session.frame(), steps - 1);
    assert_eq!(window.key(Key::Home).document().play.session.frame(), 0);

    assert!(window.document().is_unsaved());
    assert!(!window.chord(CTRL, Key::S).enter("first").document().is_unsaved());
    assert_eq!(format::open(&folder.path().join("first.ron"), &Default::default()).unwrap().level, *window.level());

    let area = |window: &mut Window| {
        let map = CollisionMap::load(folder.path().join("first.collision.ron")).unwrap();
        assert!(window.shows("first.collision.ron"));
        map.rects().map(|[_, _, w, h]| w * h / 256.0).sum::<f64>()
    };
    assert_eq!(area(window.chord(CTRL, Key::E).click("Again on every save").click("Export")), 22.0);
    assert_eq!(area(window.drag([0, 2], [2, 2]).chord(CTRL, Key::E)), 25.0);
    assert_eq!(area(window.chord(CTRL, Key::Z).chord(CTRL, Key::S)), 22.0);
}

#[test]
fn a_godot_scene_is_exported_without_a_maps_options_and_again_on_saving() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.drag([0, 12], [19, 12]).chord(CTRL, Key::S).enter("first");
    window.chord(CTRL, Key::E).click("Y points up").click("Again on every save").click("Export");
    // The dialog starts from the last export, whose y points up.
    window.chord(CTRL | Modifiers::SHIFT, Key::E).enter("first.tscn");
    let scene = || std::fs::read_to_string(folder.path().join("first.tscn")).unwrap();
    assert!(scene().contains("size = Vector2(320, 16)"));
    window.drag([20, 12], [21, 12]).chord(CTRL, Key::S);
    assert!(scene().contains("size = Vector2(352, 16)"));
}

#[test]
fn an_entitys_typed_property_reaches_the_export() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.drag([0, 12], [9, 12]).key(Key::I).click("pickup").drag([5, 10], [5, 10]);
    window.click("Add a property to the object").ui.event(Event::Text("secret".into()));
    window.settle().click("Yes or no");
    window.ui.get_by_role_and_label(egui::Role::CheckBox, "secret").click();
    window.settle();
    let object = window.document().tools.only_object(window.level()).unwrap();
    assert_eq!(object.properties["secret"], Value::Bool(true));

    window.chord(CTRL, Key::E).enter("out.ron");
    let map = CollisionMap::load(folder.path().join("out.ron")).unwrap();
    let pickup = map.objects().find(|object| object.kind() == "pickup").unwrap();
    assert_eq!(
        (pickup.property("secret"), pickup.property("value")),
        (Some(&Property::Bool(true)), Some(&Property::Int(1)))
    );
}

#[test]
fn layers_are_added_renamed_reordered_hidden_and_all_undone_from_the_history() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let before = window.level().clone();
    window.command("add an art layer").key(Key::F2).enter("Vines").click("Raise the layer").click("Hide Vines");
    let names: Vec<_> = window.level().layers.iter().map(|layer| (layer.name.as_str(), layer.hidden)).collect();
    assert_eq!(names[2..4], [("Terrain", false), ("Vines", true)]);
    assert!(window.shows("The layer Vines is hidden."));
    assert_eq!(*window.click("History tab").click("As opened").level(), before);
    assert!(!window.document().is_unsaved());
}

#[test]
fn cells_are_copied_between_tabs() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.drag([5, 5], [7, 5]).key(Key::R).drag([5, 5], [7, 5]).ui.event(Event::Cut);
    window.settle().chord(CTRL, Key::N).enter("Second").ui.event(Event::Paste("any text".into()));
    assert_eq!(window.settle().drag([1, 3], [1, 3]).row(3), "###");
    assert_eq!(window.level().name, "Second");
    assert_eq!(window.chord(CTRL, Key::PageUp).row(5), "");
}

#[test]
fn panning_zooming_and_closing_a_menu_do_not_paint() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    let from = window.place_of([20, 10]);
    window.click("File").drag([30, 10], [30, 10]).ui.key_down(Key::Space);
    window.drag_with(PointerButton::Primary, from, from + vec2(50.0, 0.0)).ui.key_up(Key::Space);
    window.drag_with(PointerButton::Middle, from, from + vec2(0.0, 30.0));
    let moved = window.place_of([20, 10]);
    assert!(moved.distance(from + vec2(50.0, 30.0)) < 0.01, "{from} to {moved}");
    window.ui.hover_at(moved);
    window.ui.event(Event::Zoom(2.0));
    assert!(window.settle().place_of([20, 10]).distance(moved) < 0.01);
    assert!(window.chord(CTRL, Key::Slash).place_of([20, 10]).distance(from) < 0.01);
    assert_eq!(window.document().editor.position(), (0, 0));
}

#[test]
fn an_idle_editor_does_not_repaint() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.command("open the tour").drag([5, 3], [8, 3]).ui.run_steps(600);
    let is_idle =
        |window: &Window| window.ui.output().viewport_output.values().all(|it| it.repaint_delay.as_secs() > 3600);
    window.settle().wait("the check is done", is_idle).ui.run_steps(60);
    for _ in 0..60 {
        window.ui.step();
        assert!(is_idle(&window), "{:?}", window.ui.ctx.repaint_causes());
    }
}

#[test]
fn every_sample_opens_without_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    for sample in SAMPLES {
        window.command(sample.title);
        assert!(window.document().notices.is_empty() && window.level().player().is_some(), "{}", sample.title);
    }
    assert_eq!(window.ui.state().state().documents().len(), SAMPLES.len());
}

#[test]
fn each_shortcut_runs_its_own_command_and_is_in_the_manual() {
    let manual = include_str!("../../../docs/keys.md");
    let ctx = egui::Context::default();
    for command in Command::all() {
        assert_eq!(Command::all().filter(|other| other.label() == command.label()).count(), 1, "{command:?}");
        for shortcut in command.shortcuts() {
            let key = shortcut.logical_key;
            let modifiers = shortcut.modifiers;
            let event = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            assert_eq!(Command::for_event(&event), Some(command));
        }
        let row = format!("| {} | `{}`", command.label().trim_end_matches('…'), command.keys(&ctx));
        assert!(command.keys(&ctx).is_empty() || manual.contains(&row), "docs/keys.md lacks {row}");
    }
    let folder = tempfile::tempdir().unwrap();
    assert!(Window::new(folder.path()).chord(Modifiers::NONE, Key::F1).shows("Ctrl+Shift+P"));
}

#[test]
fn the_colour_picker_has_a_glyph_for_everything_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new(folder.path());
    window.click("Level tab").ui.get_by_role(egui::Role::CheckBox).click();
    window.settle().ui.get_by_role(egui::Role::ColorWell).click();
    // The harness panics on a glyph that no font has.
    window.ui.run_steps(3);
    assert!(window.shows("📋"));
}
