//! Everything around the canvas. A panel reads the state and queues requests.

mod bars;
mod bottom;
mod commands;
mod compare;
mod faults;
mod finding;
mod findings;
mod game_log;
mod history;
mod identify;
mod inspector;
mod layers;
mod level;
mod objects;
mod palette;
mod physics;
mod player;
mod properties;
mod reach;
mod shape;
mod sheet;
mod sheet_view;
mod solid;
mod status;
mod terrains;
mod timeline;
mod tools;

use egui::{Button, ScrollArea, Ui, vec2};

pub use bars::top_bar;
pub use commands::command_icon;
pub use palette::BlockButton;
pub use sheet_view::{Layout, SheetView, Shown};
pub use status::{notices, status_bar, toast};
pub use terrains::TerrainRow;

use super::state::{Requests, SideTab, State, ViewRequest};
use super::theme::ROW;

const SIDE_TABS: [(SideTab, &str); 4] = [
    (SideTab::Physics, "Physics"),
    (SideTab::Level, "Level"),
    (SideTab::Solid, "Solid"),
    (SideTab::History, "History"),
];

/// What the panels keep for one document from frame to frame.
#[derive(Default)]
pub struct Scratch {
    layer_name: layers::TypedName,
    palette: palette::Scratch,
    reason: finding::Reason,
    reach: reach::Reason,
    engine_command: String,
    solid: solid::Scratch,
}

pub fn left(ui: &mut Ui, state: &State, scratch: &mut Scratch, requests: &mut Requests) {
    tools::show(ui, state, requests);
    ui.separator();
    layers::show(ui, state, &mut scratch.layer_name, requests);
    ui.separator();
    palette::show(ui, state, &mut scratch.palette, requests);
}

pub fn bottom(ui: &mut Ui, state: &State, scratch: &mut Scratch, requests: &mut Requests) {
    bottom::show(ui, state, &mut scratch.reach, requests);
}

pub fn right(ui: &mut Ui, state: &State, scratch: &mut Scratch, requests: &mut Requests) {
    let document = state.document();
    if !document.tools.selected_objects.is_empty() || document.tools.outline.is_some() {
        let area = ScrollArea::vertical().id_salt("selected").auto_shrink([false, true]);
        area.max_height(ui.available_height() * 0.62).show(ui, |ui| {
            inspector::show(ui, document, requests);
            shape::show(ui, document, requests);
        });
        ui.separator();
    }
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let size = vec2((ui.available_width() / SIDE_TABS.len() as f32 - 2.0).floor(), ROW);
        for (tab, title) in SIDE_TABS {
            let button = ui.add_sized(size, Button::selectable(state.preferences.tab == tab, title));
            if button.accessible_name(format!("{title} tab")).clicked() {
                requests.push(ViewRequest::ShowSideTab(tab));
            }
        }
    });
    let area = ScrollArea::vertical().id_salt(state.preferences.tab as u8).auto_shrink(false);
    match state.preferences.tab {
        SideTab::Physics => {
            area.show(ui, |ui| {
                finding::show(ui, document, &mut scratch.reason, requests);
                game_log::show(ui, document, requests);
                physics::show(ui, document, requests);
                physics::own_engine(ui, &document.check, &mut scratch.engine_command, requests);
            });
        }
        SideTab::Level => _ = area.show(ui, |ui| level::show(ui, document, requests)),
        SideTab::Solid => _ = area.show(ui, |ui| solid::show(ui, document, &mut scratch.solid, requests)),
        SideTab::History => history::show(ui, area, &document.editor, requests),
    }
}
