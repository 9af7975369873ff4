//! Everything around the canvas.

mod bars;
mod history;
mod inspector;
mod layers;
mod level;
mod objects;
mod palette;
mod properties;
mod shape;
mod sheet;
mod solid;
mod status;
mod terrains;
mod tools;

use egui::{Button, ScrollArea, Ui, vec2};
use serde::{Deserialize, Serialize};

pub use bars::top_bar;
pub use status::{Toast, notices, status_bar, toast};

use super::App;
use super::command::Command;
use super::theme::ROW;
use super::widgets::bare_icon;
use crate::level::{LayerId, Level};

/// What the right panel shows under the selected thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Physics,
    Level,
    Solid,
    History,
}

/// What the panels hold for one document from frame to frame.
#[derive(Default)]
pub struct PanelState {
    /// The layer being renamed, and its name so far.
    renaming: Option<(LayerId, String)>,
    /// The name typed so far for a new entity kind.
    new_kind: String,
    sheet: sheet::SheetState,
    solid: solid::SolidState,
}

impl PanelState {
    pub fn rename(&mut self, level: &Level, id: LayerId) {
        self.renaming = level.layer(id).map(|layer| (id, layer.name.clone()));
    }
}

pub fn left(ui: &mut Ui, app: &mut App) {
    tools::show(ui, app);
    ui.separator();
    layers::show(ui, app);
    ui.separator();
    palette::show(ui, app);
}

pub fn right(ui: &mut Ui, app: &mut App) {
    let document = app.document_mut();
    if !document.tools.selected_objects.is_empty() || document.tools.outline.is_some() {
        let area = ScrollArea::vertical().id_salt("selected").auto_shrink([false, true]);
        area.max_height(ui.available_height() * 0.62).show(ui, |ui| {
            inspector::show(ui, document);
            shape::show(ui, document);
        });
        ui.separator();
    }
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        let tabs = [(Tab::Physics, "Physics"), (Tab::Level, "Level"), (Tab::Solid, "Solid"), (Tab::History, "History")];
        ui.spacing_mut().item_spacing.x = 2.0;
        let size = vec2((ui.available_width() / tabs.len() as f32 - 2.0).floor(), ROW);
        for (tab, title) in tabs {
            let button = ui.add_sized(size, Button::selectable(app.preferences.tab == tab, title));
            if button.accessible_name(format!("{title} tab")).clicked() {
                app.preferences.tab = tab;
            }
        }
    });
    let area = ScrollArea::vertical().id_salt(app.preferences.tab as u8).auto_shrink(false);
    match app.preferences.tab {
        Tab::Physics => _ = area.show(ui, |ui| app.document_mut().debugger.physics_panel(ui)),
        Tab::Level => _ = area.show(ui, |ui| level::show(ui, app)),
        Tab::Solid => _ = area.show(ui, |ui| solid::show(ui, app.document_mut())),
        Tab::History => history::show(ui, area, app.document_mut()),
    }
}

/// An icon that runs a command, with its name and key in the tooltip.
fn command_icon(ui: &mut Ui, app: &mut App, command: Command, side: f32) {
    let is_on = app.is_on(command).unwrap_or(false);
    let button = ui.add_enabled_ui(app.is_enabled(command), |ui| {
        bare_icon(ui, command.icon(), command.label(), is_on, side).on_hover_ui(|ui| {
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
        app.run(command);
    }
}

/// A row of a menu that runs a command.
fn command_item(ui: &mut Ui, app: &mut App, command: Command) {
    let label = super::widgets::with_icon(command.icon(), command.label());
    let item = Button::new(label).shortcut_text(command.keys(ui.ctx())).selected(app.is_on(command) == Some(true));
    if ui.add_enabled(app.is_enabled(command), item).clicked() {
        app.run(command);
        ui.close();
    }
}

/// A row of a list, as wide as the panel.
fn list_row(ui: &mut Ui, is_selected: bool, label: impl Into<egui::WidgetText>) -> egui::Response {
    let row = Button::selectable(is_selected, (label.into(), egui::Atom::grow())).truncate();
    ui.add(row.min_size(vec2(ui.available_width(), ROW - 2.0)))
}
