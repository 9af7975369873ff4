//! Marking a tileset's terrains on its sheet. Each change is an edit of the level, made at once.

mod marker;
mod trial;

use std::sync::Arc;

use egui::{Align, Button, Layout, ScrollArea, TextEdit, Ui, UiBuilder, vec2};

use self::marker::Marker;
use super::form::{Flow, Form, button, button_row, default_button};
use crate::app::command::Command;
use crate::app::panels::{SheetView, TerrainRow, command_icon};
use crate::app::state::{Document, Requests, State, ToolRequest};
use crate::app::theme::ROW;
use crate::app::widgets::{Icon, choice, hint, icon_button, section, section_with, with_icon};
use crate::level::Transformations;
use crate::level::edit::{TerrainId, marking};

const LIST_WIDTH: f32 = 176.0;
const TRIAL_WIDTH: f32 = 240.0;
const GAP: f32 = 12.0;
/// Screen points for the title, the buttons and the margins.
const SURROUND: f32 = 140.0;

pub struct Terrains {
    tileset: usize,
    /// Its place among the tileset's terrains.
    chosen: usize,
    view: SheetView,
    marker: Marker,
}

impl Terrains {
    /// On the terrain in hand, if that is one of this tileset's.
    pub fn new(document: &Document, tileset: usize) -> Self {
        let in_hand = document.tools.ink(document.level()).or(document.tools.terrain().map(|brush| brush.terrain));
        let chosen = terrains_of(document, tileset).into_iter().position(|id| Some(id) == in_hand).unwrap_or(0);
        Self { tileset, chosen, view: SheetView::default(), marker: Marker::default() }
    }

    fn list(&mut self, ui: &mut Ui, document: &Document, requests: &mut Requests) {
        let level = document.level();
        let terrains = terrains_of(document, self.tileset);
        let current = terrains.get(self.chosen).copied();
        let tileset = self.tileset;
        choice(ui, "Tileset to mark", &mut self.tileset, level.tilesets.iter().map(|it| &it.name).enumerate());
        section_with(ui, "Terrains", |ui| {
            if let Some(terrain) = current
                && icon_button(ui, Icon::Trash2, "Remove the terrain").clicked()
            {
                requests.edit("Remove a terrain", move |level| marking::remove_terrain(level, terrain));
            }
            if icon_button(ui, Icon::Plus, "Add a terrain").clicked() {
                requests.edit("Add a terrain", move |level| marking::add_terrain(level, tileset));
                self.chosen = terrains.len();
            }
        });
        ScrollArea::vertical().id_salt("marked terrains").max_height(7.5 * ROW).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (place, &terrain) in terrains.iter().enumerate() {
                if (TerrainRow { terrain: Some(terrain), selected: place == self.chosen }).show(ui, document).clicked()
                {
                    self.chosen = place;
                }
            }
        });
        let Some((terrain, art)) = current.and_then(|terrain| Some((terrain, terrain.art(level)?))) else { return };
        section(ui, "Name");
        let mut name = art.name.clone();
        if ui
            .add(TextEdit::singleline(&mut name).desired_width(f32::INFINITY))
            .accessible_name("Terrain name")
            .changed()
        {
            requests.edit("Rename a terrain", move |level| marking::rename_terrain(level, terrain, &name));
        }
        section(ui, "Tiles may be");
        let mut allowed = level.tilesets[tileset].transformations;
        let Transformations { flip_across, flip_over, rotate, prefer_unturned } = &mut allowed;
        ui.checkbox(flip_across, "Flipped left to right");
        ui.checkbox(flip_over, "Flipped top to bottom");
        ui.checkbox(rotate, "Rotated");
        ui.checkbox(prefer_unturned, "Only where none fits");
        if allowed != level.tilesets[tileset].transformations {
            requests.edit("Allow turned tiles", move |level| {
                level.tilesets.get_mut(tileset).into_iter().for_each(|it| Arc::make_mut(it).transformations = allowed);
            });
        }
    }
}

fn terrains_of(document: &Document, tileset: usize) -> Vec<TerrainId> {
    TerrainId::all(document.level()).map(|(id, _)| id).filter(|id| id.tileset == tileset).collect()
}

impl Form for Terrains {
    fn title(&self) -> &str {
        "Mark terrains"
    }

    fn width(&self) -> f32 {
        1700.0
    }

    fn show(&mut self, ui: &mut Ui, state: &State, requests: &mut Requests) -> Flow {
        let document = state.document();
        if !ui.ctx().text_edit_focused() {
            let commands = ui.input(|input| input.events.iter().filter_map(Command::for_event).collect::<Vec<_>>());
            commands
                .into_iter()
                .filter(|it| matches!(it, Command::Undo | Command::Redo))
                .for_each(|it| requests.push(it));
        }
        self.tileset = self.tileset.min(document.level().tilesets.len().saturating_sub(1));
        let terrains = terrains_of(document, self.tileset);
        self.chosen = self.chosen.min(terrains.len().saturating_sub(1));
        let current = terrains.get(self.chosen).copied();

        let height = (ui.ctx().content_rect().height() - SURROUND).max(10.0 * ROW);
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
        let column = |name: &str, left: f32, right: f32| {
            UiBuilder::new().id_salt(name).max_rect(whole.with_min_x(left).with_max_x(right))
        };
        let list = column("list", whole.left(), whole.left() + LIST_WIDTH);
        self.list(&mut ui.new_child(list), document, requests);
        let middle = column("sheet", whole.left() + LIST_WIDTH + GAP, whole.right() - TRIAL_WIDTH - GAP);
        let middle = &mut ui.new_child(middle);
        if let Some(terrain) = current {
            middle.horizontal(|ui| {
                self.marker.modes(ui);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 1.0;
                    self.view.buttons(ui);
                });
            });
            middle.add(egui::Label::new(egui::RichText::new(self.marker.hint()).weak()).truncate());
            if let Some(shown) = self.view.show(middle, "Sheet to mark", document, terrain.tileset) {
                self.marker.mark(&shown, document, terrain, requests);
            }
            let right = &mut ui.new_child(column("trial", whole.right() - TRIAL_WIDTH, whole.right()));
            trial::show(right, document, terrain);
            self.marker.options(right, document, terrain, requests);
        } else if document.level().tilesets.is_empty() {
            hint(middle, "The level has no tileset.");
        } else if middle.add(Button::new(with_icon(Icon::Plus, "Add this tileset's first terrain"))).clicked() {
            let tileset = self.tileset;
            requests.edit("Add a terrain", move |level| marking::add_terrain(level, tileset));
        }

        button_row(ui, |ui| {
            let paints = ui.add_enabled_ui(current.is_some(), |ui| default_button(ui, "Paint with it")).inner;
            let closes = button(ui, "Close");
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                [Command::Undo, Command::Redo].into_iter().for_each(|it| command_icon(ui, state, requests, it, ROW));
                ui.weak("Right-drag clears. Ctrl+wheel zooms, and the middle button pans.");
            });
            current.filter(|_| paints).into_iter().for_each(|terrain| requests.push(ToolRequest::TakeUp(terrain)));
            if paints || closes { Flow::Done } else { Flow::Stay }
        })
    }
}
