//! The sheet of keys and gestures.

use egui::{RichText, ScrollArea, Sides, Ui};

use super::form::{Flow, Form, button_row, default_button};
use crate::app::command::Menu;
use crate::app::state::{Requests, State};
use crate::app::widgets::section;

/// What no command stands for.
const GESTURES: [(&str, &str); 9] = [
    ("Pan", "Wheel, middle or Space+drag"),
    ("Zoom", "Ctrl+wheel or pinch"),
    ("Pick a stamp", "Right-drag"),
    ("Paint a line", "Shift+click"),
    ("Add to or cut from a selection", "Shift, Ctrl"),
    ("Nudge the selection", "Arrows"),
    ("Ignore snapping", "Ctrl+drag"),
    ("Move while playing", "Arrows or WASD"),
    ("Jump, dash while playing", "Space, X"),
];

/// The menus in each column of the sheet.
const COLUMNS: [&[Menu]; 4] =
    [&[Menu::Tools], &[Menu::File, Menu::Edit], &[Menu::Play, Menu::Overlays, Menu::Help], &[Menu::Level, Menu::View]];

pub struct Shortcuts;

fn row(ui: &mut Ui, what: &str, keys: &str) {
    let keys = RichText::new(keys).strong();
    Sides::new().height(17.0).shrink_left().truncate().show(ui, |ui| ui.weak(what), |ui| ui.label(keys));
}

impl Form for Shortcuts {
    fn title(&self) -> &str {
        "Keys and mouse"
    }

    fn width(&self) -> f32 {
        1100.0
    }

    fn show(&mut self, ui: &mut Ui, _: &State, _: &mut Requests) -> Flow {
        let height = ui.ctx().content_rect().height() - 170.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(520.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(24.0, 1.0);
            ui.columns(COLUMNS.len(), |columns| {
                for (ui, menus) in columns.iter_mut().zip(COLUMNS) {
                    for menu in menus {
                        section(ui, menu.title());
                        for command in menu.groups().concat().into_iter().filter(|c| c.shortcuts().next().is_some()) {
                            row(ui, command.label().trim_end_matches('…'), &command.keys(ui.ctx()));
                        }
                    }
                }
                let last = &mut columns[COLUMNS.len() - 1];
                section(last, "On the canvas");
                GESTURES.into_iter().for_each(|(what, keys)| row(last, what, keys));
            });
        });
        if button_row(ui, |ui| default_button(ui, "Close")) { Flow::Done } else { Flow::Stay }
    }
}
