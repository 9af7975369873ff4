//! The level's own settings, its files and its exports, and the current layer's.

use egui::{Label, Sides, Ui};

use super::properties;
use crate::app::App;
use crate::app::command::Command;
use crate::app::widgets::{Icon, hint, icon_button, pair, property, section, section_with};
use crate::format::file_name;
use crate::level::{Colour, Level};
use crate::limits;

pub(super) fn show(ui: &mut Ui, app: &mut App) {
    let (mut level, layer) = (app.document().level().clone(), app.document().tools.layer());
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
    if let Some(link) = &level.link {
        property(ui, "Linked to", |ui| ui.add(Label::new(file_name(&link.path)).truncate()));
        hint(ui, "Its layers are read from that file, and again whenever it changes.");
    }
    properties::show(ui, "level", &mut level.properties);

    if section_with(ui, "Exports", |ui| icon_button(ui, Icon::Plus, "Add an export")).clicked() {
        wanted = Some(Command::ExportAs);
    }
    exports(ui, &mut level);
    if let Some(layer) = level.layer_mut(layer) {
        ui.separator();
        section(ui, &format!("Layer: {}", layer.name));
        pair(ui, "Offset", layer.offset.as_mut(), limits::COORDINATE, "");
        properties::show(ui, "layer", &mut layer.properties);
    }
    app.document_mut().editor.edit("Change the level's settings", |old| *old = level);
    wanted.into_iter().for_each(|command| app.run(command));
}

fn exports(ui: &mut Ui, level: &mut Level) {
    if level.exports.is_empty() {
        hint(ui, "Each collision map that you export is listed here, and written again by Export.");
    }
    level.exports.retain_mut(|target| {
        let (name, path) = (file_name(&target.path), target.path.display().to_string());
        let buttons = |ui: &mut Ui| {
            let is_removed = icon_button(ui, Icon::X, &format!("Stop exporting {name}")).clicked();
            ui.checkbox(&mut target.on_save, "On save");
            !is_removed
        };
        Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(&name).on_hover_text(path), buttons).1
    });
}
