//! The tools, and the options of the one in hand.

use egui::{Ui, vec2};

use super::commands::command_icon;
use crate::app::command::{Command, TOOLS};
use crate::app::state::{Requests, State, ToolRequest};
use crate::app::theme::ROW;
use crate::app::widgets::{IconButton, number};
use crate::level::edit::{Span, Turn};
use crate::level::tools::{Tool, Tools};

pub(super) fn show(ui: &mut Ui, state: &State, requests: &mut Requests) {
    ui.add_space(3.0);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 2.0);
        for row in TOOLS.chunks(8) {
            ui.horizontal(|ui| row.iter().for_each(|&command| command_icon(ui, state, requests, command, 28.0)));
        }
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            ui.set_min_height(ROW);
            options(ui, state, requests);
        });
    });
}

fn options(ui: &mut Ui, state: &State, requests: &mut Requests) {
    let tool = state.document().tools.tool();
    if tool.paints() || tool.selects_cells() {
        for turn in [Turn::FlipAcross, Turn::FlipOver, Turn::Anticlockwise, Turn::Clockwise] {
            command_icon(ui, state, requests, Command::Turn(turn), ROW);
        }
    }
    if tool.paints() {
        command_icon(ui, state, requests, Command::Random, ROW);
    }
    if tool.paints() || tool.selects_cells() {
        let is_lit = state.document().tools.span == Span::AllLayers;
        let command = Command::AcrossLayers;
        let button = IconButton::new(command.icon(), command.label()).lit(is_lit).show(ui);
        let about = "A selection or a right-drag takes in every layer that is shown and unlocked, and their objects.";
        if button.on_hover_text(format!("{}\n{about}", command.tooltip(ui.ctx()))).clicked() {
            requests.push(command);
        }
        if tool.selects_cells() {
            ui.add_space(4.0);
            ui.weak(if is_lit { "All layers" } else { "This layer" });
        }
    }
    if matches!(tool, Tool::Brush | Tool::Eraser | Tool::Line) {
        ui.add_space(4.0);
        ui.weak("Size");
        ui.add_space(4.0);
        let mut size = state.document().tools.size;
        if number(ui, &mut size, 1..=Tools::LARGEST_SIZE, "").accessible_name("Brush size").changed() {
            requests.push(ToolRequest::ChooseSize(size));
        }
    }
    if !tool.uses_cells() && !matches!(tool, Tool::Jump | Tool::Route | Tool::Identify) {
        command_icon(ui, state, requests, Command::Snap, ROW);
        ui.add_space(4.0);
        ui.weak(if state.document().tools.snap { "Snapping is on" } else { "Snapping is off" });
    }
}
