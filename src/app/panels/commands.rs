//! Buttons that stand for commands.

use egui::{Button, Ui};

use crate::app::command::Command;
use crate::app::state::{Requests, State};
use crate::app::widgets::{IconButton, with_icon};

/// An icon that runs a command, with its name and key in the tooltip.
pub fn command_icon(ui: &mut Ui, state: &State, requests: &mut Requests, command: Command, side: f32) {
    let is_on = state.is_on(command).unwrap_or(false);
    let button = ui.add_enabled_ui(state.is_enabled(command), |ui| {
        IconButton::new(command.icon(), command.label()).lit(is_on).side(side).show(ui).on_hover_ui(|ui| {
            ui.horizontal(|ui| {
                ui.strong(command.label());
                ui.weak(command.keys(ui.ctx()));
            });
            if let Command::Use(tool) = command {
                ui.label(tool.hint());
            }
        })
    });
    if button.inner.clicked() {
        requests.push(command);
    }
}

/// A row of a menu that runs a command.
pub fn command_item(ui: &mut Ui, state: &State, requests: &mut Requests, command: Command) {
    let label = with_icon(command.icon(), command.label());
    let item = Button::new(label).shortcut_text(command.keys(ui.ctx())).selected(state.is_on(command) == Some(true));
    if ui.add_enabled(state.is_enabled(command), item).clicked() {
        requests.push(command);
        ui.close();
    }
}
