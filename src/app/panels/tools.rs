//! The tools, and the options of the one in hand.

use egui::{Ui, vec2};

use super::command_icon;
use crate::app::App;
use crate::app::command::{Command, TOOLS};
use crate::app::theme::ROW;
use crate::app::tools::{Tool, Tools};
use crate::app::widgets::number;
use crate::level::edit::Turn;

pub(super) fn show(ui: &mut Ui, app: &mut App) {
    ui.add_space(3.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 2.0);
        for row in TOOLS.chunks(8) {
            ui.horizontal(|ui| row.iter().for_each(|&command| command_icon(ui, app, command, 28.0)));
        }
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            ui.set_min_height(ROW);
            options(ui, app);
        });
    });
}

fn options(ui: &mut Ui, app: &mut App) {
    let tool = app.document().tools.tool();
    if tool.paints() || tool.selects_cells() {
        for turn in [Turn::FlipAcross, Turn::FlipOver, Turn::Anticlockwise, Turn::Clockwise] {
            command_icon(ui, app, Command::Turn(turn), ROW);
        }
    }
    if tool.paints() {
        command_icon(ui, app, Command::Random, ROW);
    }
    if matches!(tool, Tool::Brush | Tool::Eraser | Tool::Line) {
        ui.add_space(8.0);
        ui.weak("Size");
        ui.add_space(4.0);
        number(ui, &mut app.document_mut().tools.size, 1..=Tools::LARGEST_SIZE, "").accessible_name("Brush size");
    }
    if !tool.uses_cells() && tool != Tool::Jump {
        command_icon(ui, app, Command::Snap, ROW);
        ui.add_space(4.0);
        ui.weak(if app.document().tools.snap { "Snapping is on" } else { "Snapping is off" });
    }
}
