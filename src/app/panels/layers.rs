//! The list of layers, topmost first.

use egui::{Button, Key, Popup, RichText, ScrollArea, Sense, Slider, Stroke, TextEdit, Ui, vec2};

use super::{command_icon, command_item};
use crate::app::App;
use crate::app::command::Command;
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, focus_and_select, icon_button, property, section_with, with_icon};
use crate::level::edit::layers;
use crate::level::{Content, Layer, LayerId};

struct Row {
    id: LayerId,
    depth: usize,
    icon: Icon,
    name: String,
    hidden: bool,
    locked: bool,
}

/// A layer that is being dragged to another place in the list.
struct Dragged(LayerId);

fn rows(layers: &[Layer], depth: usize, found: &mut Vec<Row>) {
    for layer in layers.iter().rev() {
        let icon = match layer.content {
            Content::Collision(_) => Icon::BrickWall,
            Content::Tiles(_) => Icon::Image,
            Content::Values { .. } => Icon::Hash,
            Content::Objects(_) => Icon::Shapes,
            Content::Image { .. } => Icon::Wallpaper,
            Content::Group(_) => Icon::Folder,
        };
        let Layer { id, hidden, locked, .. } = *layer;
        found.push(Row { id, depth, icon, name: layer.name.clone(), hidden, locked });
        rows(layer.children(), depth + 1, found);
    }
}

pub(super) fn show(ui: &mut Ui, app: &mut App) {
    section_with(ui, "Layers", |ui| {
        for command in [Command::DeleteLayer, Command::LowerLayer, Command::RaiseLayer] {
            command_icon(ui, app, command, ROW);
        }
        Popup::menu(&icon_button(ui, Icon::Plus, "Add a layer")).show(|ui| {
            for command in [Command::AddArtLayer, Command::AddCollisionLayer, Command::AddObjectLayer] {
                command_item(ui, app, command);
            }
        });
    });
    let mut all = Vec::new();
    rows(&app.document().level().layers, 0, &mut all);
    let height = ((ui.available_height() * 0.3 / ROW).floor() + 0.5) * ROW;
    ScrollArea::vertical().id_salt("layers").max_height(height).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 0.0);
        for row in &all {
            ui.push_id(row.id, |ui| ui.horizontal(|ui| show_row(ui, app, row)));
        }
    });
    let (document, id) = (app.document(), app.document().tools.layer());
    let Some(mut percent) = document.level().layer(id).map(|layer| layer.opacity * 100.0) else { return };
    let slider = property(ui, "Opacity", |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 56.0;
        ui.add(Slider::new(&mut percent, 0.0..=100.0).suffix("%").max_decimals(0).clamping(egui::SliderClamping::Edits))
    });
    if slider.changed() && percent.is_finite() {
        change(app, "Change a layer's opacity", id, |layer| layer.opacity = percent.round() / 100.0);
    }
}

fn change(app: &mut App, label: &str, id: LayerId, change: impl FnOnce(&mut Layer)) {
    app.document_mut().editor.edit(label, |level| level.layer_mut(id).map(change));
}

fn show_row(ui: &mut Ui, app: &mut App, row: &Row) {
    let size = vec2(ui.available_width() - 2.0 * (ROW + 1.0), ROW);
    if let Some((_, name)) = app.document_mut().panels.renaming.as_mut().filter(|(id, _)| *id == row.id) {
        let mut field = TextEdit::singleline(name).hint_text("Layer name").desired_width(size.x - 8.0).show(ui);
        let (response, name) = (&field.response.response, name.trim().to_owned());
        if response.lost_focus() {
            app.document_mut().panels.renaming = None;
            if !name.is_empty() && !ui.input(|input| input.key_pressed(Key::Escape)) {
                change(app, "Rename a layer", row.id, |layer| layer.name = name);
            }
        } else if !response.has_focus() {
            focus_and_select(ui, &mut field, 0);
        }
    } else {
        name_button(ui, app, row, size);
    }
    let (icon, verb) = if row.locked { (Icon::Lock, "Unlock") } else { (Icon::LockOpen, "Lock") };
    if quiet_unless(ui, row.locked, icon, &format!("{verb} {}", row.name)) {
        change(app, &format!("{verb} a layer"), row.id, |layer| layer.locked ^= true);
    }
    let (icon, verb) = if row.hidden { (Icon::EyeOff, "Show") } else { (Icon::Eye, "Hide") };
    if quiet_unless(ui, row.hidden, icon, &format!("{verb} {}", row.name)) {
        change(app, &format!("{verb} a layer"), row.id, |layer| layer.hidden ^= true);
    }
}

/// A button that stands out only in its unusual state. Returns whether it was clicked.
fn quiet_unless(ui: &mut Ui, is_unusual: bool, icon: Icon, label: &str) -> bool {
    let button = ui.scope(|ui| {
        ui.multiply_opacity(if is_unusual { 1.0 } else { 0.45 });
        icon_button(ui, icon, label)
    });
    button.inner.clicked()
}

fn name_button(ui: &mut Ui, app: &mut App, row: &Row, size: egui::Vec2) {
    let text = RichText::new("    ".repeat(row.depth.min(6)) + &with_icon(row.icon, &row.name));
    let is_current = app.document().tools.layer() == row.id;
    let button = Button::selectable(is_current, if row.hidden { text.weak() } else { text }).right_text("").truncate();
    let response = ui.add_sized(size, button.sense(Sense::click_and_drag()));
    let response = response.accessible_name(format!("Layer {}", row.name));
    let document = app.document_mut();
    if response.clicked() || response.secondary_clicked() || response.drag_started() {
        document.tools.choose_layer(document.editor.level(), row.id);
    }
    if response.double_clicked() {
        document.panels.rename(document.editor.level(), row.id);
    }
    response.dnd_set_drag_payload(Dragged(row.id));
    if let (Some(_), Some(at)) = (response.dnd_hover_payload::<Dragged>(), ui.ctx().pointer_interact_pos()) {
        let is_above = at.y < response.rect.center().y;
        let y = if is_above { response.rect.top() } else { response.rect.bottom() };
        ui.painter().hline(response.rect.x_range(), y, Stroke::new(2.0, colours(ui.ctx()).accent));
        if let Some(dragged) = response.dnd_release_payload::<Dragged>() {
            document.editor.edit("Move a layer", |level| layers::move_beside(level, dragged.0, row.id, is_above));
        }
    }
    response.context_menu(|ui| {
        for command in [Command::RenameLayer, Command::DuplicateLayer, Command::DeleteLayer] {
            command_item(ui, app, command);
        }
    });
}
