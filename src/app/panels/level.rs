//! The level's own settings, its files and its exports, and the current layer's.

use egui::{Label, Sides, Ui};
use glam::DVec2;

use super::properties::{self, Holder};
use crate::app::command::Command;
use crate::app::state::{Document, FileRequest, ProjectSetting, Requests};
use crate::app::widgets::{Icon, hint, icon_button, pair, property, section, section_with};
use crate::format::file_name;
use crate::level::{Colour, Content, LayerId, Level};
use crate::limits;

pub(super) fn show(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    let mut level = document.level().clone();
    let layer = document.tools.layer();
    let mut wanted = None;
    let mut button =
        |ui: &mut Ui, label: &str, command| wanted = wanted.or(ui.button(label).clicked().then_some(command));

    ui.add_space(4.0);
    property(ui, "Level name", |ui| properties::text(ui, &mut level.name));
    let size = level.bounds.size();
    property(ui, "Size", |ui| button(ui, &format!("{} × {} tiles…", size.x, size.y), Command::Resize));
    property(ui, "Tile size", |ui| ui.label(format!("{} × {} px", level.tile_size.x, level.tile_size.y)));
    property(ui, "Background", |ui| {
        let mut has_colour = level.background.is_some();
        ui.checkbox(&mut has_colour, "");
        level.background = has_colour.then(|| level.background.unwrap_or(Colour([38, 48, 68, 255])));
        level.background.iter_mut().for_each(|colour| properties::colour(ui, colour));
    });
    property(ui, "Game file", |ui| {
        if level.shared.is_some() && icon_button(ui, Icon::Unlink, "Stop sharing").clicked() {
            level.shared = None;
        }
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        button(ui, &level.shared.as_deref().map_or("Share…".to_owned(), file_name), Command::Share);
    });
    project(ui, document, requests);
    if let Some(link) = &level.link {
        property(ui, "Linked to", |ui| ui.add(Label::new(file_name(&link.path)).truncate()));
        hint(ui, "Its layers are read from that file, and again whenever it changes.");
    }
    properties::show(ui, "level", &mut level.properties, &mut Holder::in_level(document.level()));

    if section_with(ui, "Exports", |ui| icon_button(ui, Icon::Plus, "Add an export")).clicked() {
        wanted = Some(Command::ExportAs);
    }
    exports(ui, &mut level);
    if let Some(layer) = level.layer_mut(layer) {
        ui.separator();
        section(ui, &format!("Layer: {}", layer.name));
        pair(ui, "Offset", layer.offset.as_mut(), limits::COORDINATE, "");
        if !matches!(layer.content, Content::Collision(_)) {
            pair(ui, "Parallax", layer.parallax.as_mut(), -100.0..=100.0, " ×");
            hint(ui, "Its speed against the level's. It keeps still while the tool in hand can change it.");
        }
        properties::show(ui, "layer", &mut layer.properties, &mut Holder::in_level(document.level()));
    }
    parallax_origin(ui, &mut level, document.level());
    if level != *document.level() {
        requests.edit("Change the level's settings", move |old| take_settings(old, level, layer));
    }
    wanted.into_iter().for_each(|command| requests.push(command));
}

/// A linked level has its source's.
fn parallax_origin(ui: &mut Ui, level: &mut Level, before: &Level) {
    let has_parallax = |level: &Level| level.placed_layers().iter().any(|placed| placed.has_parallax());
    if level.link.is_some() || !has_parallax(level) {
        return;
    }
    if !has_parallax(before) && level.parallax_origin == DVec2::ZERO {
        // From the corner, the first such layer would leap half out of the level.
        level.parallax_origin = level.pixel_bounds().centre();
    }
    ui.separator();
    pair(ui, "Parallax origin", level.parallax_origin.as_mut(), limits::COORDINATE, "");
    hint(ui, "With the middle of the view here, every layer is at its own place.");
}

/// Which settings the level leaves to its project, if it is in one.
fn project(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    let Some(place) = &document.level().project else { return };
    property(ui, "Project", |ui| ui.label(file_name(&place.path)).on_hover_text(place.path.display().to_string()));
    let switches: [(&'static [ProjectSetting], _, _); 2] = [
        (&[ProjectSetting::Physics], "Use its physics", place.gives_physics),
        (&[ProjectSetting::Rule], "Use its solid rule", place.gives_rule),
    ];
    for (settings, label, mut is_on) in switches {
        if !property(ui, "", |ui| ui.checkbox(&mut is_on, label)).changed() {
            continue;
        } else if is_on {
            requests.push(FileRequest::UseProject(document.id, place.path.clone(), settings));
        } else {
            requests.edit("Give the level its own settings", move |level| {
                level.project.iter_mut().for_each(|place| match settings[0] {
                    ProjectSetting::Physics => place.gives_physics = false,
                    ProjectSetting::Rule => place.gives_rule = false,
                });
                let project = level.project.as_ref().filter(|place| !place.gives_physics);
                level.shared.take_if(|shared| project.is_some_and(|place| place.path == *shared));
            });
        }
    }
}

/// Only what this panel shows, so that another edit queued in the same frame is kept.
fn take_settings(level: &mut Level, edited: Level, layer: LayerId) {
    if let (Some(layer), Some(edited)) = (level.layer_mut(layer), edited.layer(layer)) {
        layer.offset = edited.offset;
        layer.parallax = edited.parallax;
        layer.properties.clone_from(&edited.properties);
    }
    level.name = edited.name;
    level.background = edited.background;
    level.parallax_origin = edited.parallax_origin;
    level.shared = edited.shared;
    level.properties = edited.properties;
    level.exports = edited.exports;
}

fn exports(ui: &mut Ui, level: &mut Level) {
    if level.exports.is_empty() {
        hint(ui, "Each collision map that you export is listed here, and written again by Export.");
    }
    level.exports.retain_mut(|target| {
        let name = file_name(&target.path);
        let path = target.path.display().to_string();
        let buttons = |ui: &mut Ui| {
            let is_removed = icon_button(ui, Icon::X, &format!("Stop exporting {name}")).clicked();
            ui.checkbox(&mut target.on_save, "On save");
            !is_removed
        };
        Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(&name).on_hover_text(path), buttons).1
    });
}
