//! Long seeded runs of random clicks and keys.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use egui_kittest::kittest::{NodeT, Queryable};
use fastrand::Rng;
use snagless::app::command::Command;
use snagless::format;

use super::window::Window;
use crate::support::seeds;

fn anywhere(window: &Window, dice: &mut Rng) -> Pos2 {
    let canvas = window.document().camera.view.screen;
    match dice.u8(..3) {
        0 => pos2(dice.f32() * 1280.0, dice.f32() * 720.0),
        1 => canvas.lerp_inside([dice.f32(), dice.f32()]),
        _ => {
            let controls = window.ui.query_all_by(|node| egui::accessibility::is_input(node.role()));
            let placed = controls.filter(|node| node.accesskit_node().bounding_box().is_some());
            dice.choice(placed.collect::<Vec<_>>()).map_or(canvas.center(), |node| node.rect().center())
        }
    }
}

fn act(window: &mut Window, dice: &mut Rng) {
    let held =
        [Modifiers::SHIFT, Modifiers::COMMAND, Modifiers::ALT].get(dice.usize(..12)).copied().unwrap_or_default();
    let pos = anywhere(window, dice);
    let ui = &mut window.ui;
    match dice.u8(..20) {
        0..10 => {
            let button = [PointerButton::Secondary, PointerButton::Middle].get(dice.usize(..10)).copied();
            let button = |pos, pressed| Event::PointerButton {
                pos,
                button: button.unwrap_or(PointerButton::Primary),
                pressed,
                modifiers: held,
            };
            let to = if dice.bool() { pos } else { pos + egui::vec2(dice.f32() - 0.5, dice.f32() - 0.5) * 300.0 };
            [Event::PointerMoved(pos), button(pos, true), Event::PointerMoved(to)]
                .into_iter()
                .for_each(|it| ui.event(it));
            // Sometimes the button stays down through whatever comes next.
            if dice.u8(..10) > 0 {
                ui.event(button(to, false));
            }
        }
        10..15 => {
            let shortcut = dice.choice(Command::all().flat_map(Command::shortcuts).collect::<Vec<_>>()).unwrap();
            ui.key_press_modifiers(shortcut.modifiers, shortcut.logical_key);
        }
        15 => ui.key_press_modifiers(held, *dice.choice(Key::ALL).unwrap()),
        16 => ui.key_press(dice.choice([Key::Escape, Key::Enter, Key::Tab]).unwrap()),
        17 => ui.event(Event::Text(dice.choice(["0", "-3", "7", "NaN", "é\\\"", "1,5"]).unwrap().to_owned())),
        18 => ui.event(dice.choice([Event::Copy, Event::Cut, Event::Paste("x".into())]).unwrap()),
        _ => ui.event(Event::Zoom(dice.choice([0.1, 0.5, 2.0, 10.0]).unwrap())),
    }
    ui.step();
}

#[test]
fn random_clicks_and_keys_never_panic_and_the_level_still_saves_and_opens() {
    for seed in seeds(3) {
        println!("seed {seed}");
        fastrand::seed(seed);
        let folder = tempfile::tempdir().unwrap();
        let mut dice = Rng::with_seed(seed);
        let mut window = Window::new(folder.path());
        window.command(snagless::app::SAMPLES[seed as usize % 2].title);
        for _ in 0..1200 {
            act(&mut window, &mut dice);
            // Random input must not wander the disk or open the system's own dialog.
            while window.shows("Browse…") {
                window.ui.key_press(Key::Escape);
                window.ui.run_steps(2);
            }
        }
        for document in window.ui.state().state().documents() {
            let path = folder.path().join("result.ron");
            let level = document.level();
            format::save(level, &path).unwrap();
            assert!(format::open(&path, &Default::default()).unwrap().level == *level, "seed {seed}");
        }
    }
}
