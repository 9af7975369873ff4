//! The list of layers, topmost first.

use egui::{Button, Key, Popup, RichText, ScrollArea, Sense, Slider, Stroke, TextEdit, Ui, vec2};

use super::commands::{command_icon, command_item};
use crate::app::command::Command;
use crate::app::state::{Requests, State, ToolRequest};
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

/// The layer being renamed, and its name so far.
#[derive(Default)]
pub(super) struct TypedName(Option<(LayerId, String)>);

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
        // What rules draw is one layer to the user, however many sheets its stacked tiles take.
        if layer.rules.is_none() {
            rows(layer.children(), depth + 1, found);
        }
    }
}

pub(super) fn show(ui: &mut Ui, state: &State, typed: &mut TypedName, requests: &mut Requests) {
    typed.0.take_if(|(id, _)| state.document().renaming != Some(*id));
    section_with(ui, "Layers", |ui| {
        for command in [Command::DeleteLayer, Command::LowerLayer, Command::RaiseLayer] {
            command_icon(ui, state, requests, command, ROW);
        }
        Popup::menu(&icon_button(ui, Icon::Plus, "Add a layer")).show(|ui| {
            for command in [Command::AddArtLayer, Command::AddCollisionLayer, Command::AddObjectLayer] {
                command_item(ui, state, requests, command);
            }
        });
    });
    let mut all = Vec::new();
    rows(&state.document().level().layers, 0, &mut all);
    let height = ((ui.available_height() * 0.3 / ROW).floor() + 0.5) * ROW;
    ScrollArea::vertical().id_salt("layers").max_height(height).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(1.0, 0.0);
        for row in &all {
            ui.push_id(row.id, |ui| ui.horizontal(|ui| show_row(ui, state, row, typed, requests)));
        }
    });
    let document = state.document();
    let id = state.document().tools.layer();
    let Some(mut percent) = document.level().layer(id).map(|layer| layer.opacity * 100.0) else { return };
    let slider = property(ui, "Opacity", |ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 56.0;
        ui.add(Slider::new(&mut percent, 0.0..=100.0).suffix("%").max_decimals(0).clamping(egui::SliderClamping::Edits))
    });
    if slider.changed() && percent.is_finite() {
        change(requests, "Change a layer's opacity", id, move |layer| layer.opacity = percent.round() / 100.0);
    }
}

fn change(requests: &mut Requests, label: &str, id: LayerId, change: impl FnOnce(&mut Layer) + 'static) {
    requests.edit(label, move |level| _ = level.layer_mut(id).map(change));
}

fn name_field(ui: &mut Ui, row: &Row, width: f32, typed: &mut TypedName, requests: &mut Requests) {
    let (_, name) = typed.0.get_or_insert_with(|| (row.id, row.name.clone()));
    let mut field = TextEdit::singleline(name).hint_text("Layer name").desired_width(width).show(ui);
    let response = &field.response.response;
    if response.lost_focus() {
        let name = name.trim().to_owned();
        requests.push(ToolRequest::Rename(None));
        if !name.is_empty() && !ui.input(|input| input.key_pressed(Key::Escape)) {
            change(requests, "Rename a layer", row.id, |layer| layer.name = name);
        }
    } else if !response.has_focus() {
        focus_and_select(ui, &mut field, 0);
    }
}

fn show_row(ui: &mut Ui, state: &State, row: &Row, typed: &mut TypedName, requests: &mut Requests) {
    let size = vec2(ui.available_width() - 2.0 * (ROW + 1.0), ROW);
    if state.document().renaming == Some(row.id) {
        name_field(ui, row, size.x - 8.0, typed, requests);
    } else {
        name_button(ui, state, requests, row, size);
    }
    let lock = if row.locked { Switch::Set(Icon::Lock, "Unlock") } else { Switch::Usual(Icon::LockOpen, "Lock") };
    switch(ui, row, lock, |layer| layer.locked ^= true, requests);
    let eye = if row.hidden { Switch::Set(Icon::EyeOff, "Show") } else { Switch::Usual(Icon::Eye, "Hide") };
    switch(ui, row, eye, |layer| layer.hidden ^= true, requests);
}

/// An icon, and the verb for a click on it. It stands out only in its unusual state.
enum Switch {
    Usual(Icon, &'static str),
    Set(Icon, &'static str),
}

fn switch(ui: &mut Ui, row: &Row, switch: Switch, flip: fn(&mut Layer), requests: &mut Requests) {
    let (Switch::Usual(icon, verb) | Switch::Set(icon, verb)) = switch;
    let button = ui.scope(|ui| {
        ui.multiply_opacity(if matches!(switch, Switch::Set(..)) { 1.0 } else { 0.45 });
        icon_button(ui, icon, &format!("{verb} {}", row.name))
    });
    if button.inner.clicked() {
        change(requests, &format!("{verb} a layer"), row.id, flip);
    }
}

fn name_button(ui: &mut Ui, state: &State, requests: &mut Requests, row: &Row, size: egui::Vec2) {
    let text = RichText::new("    ".repeat(row.depth.min(6)) + &with_icon(row.icon, &row.name));
    let is_current = state.document().tools.layer() == row.id;
    let button = Button::selectable(is_current, if row.hidden { text.weak() } else { text }).right_text("").truncate();
    let response = ui.add_sized(size, button.sense(Sense::click_and_drag()));
    let response = response.accessible_name(format!("Layer {}", row.name));
    if response.clicked() || response.secondary_clicked() || response.drag_started() {
        requests.push(ToolRequest::ChooseLayer(row.id));
    }
    if response.double_clicked() {
        requests.push(ToolRequest::Rename(Some(row.id)));
    }
    response.dnd_set_drag_payload(Dragged(row.id));
    if let (Some(_), Some(at)) = (response.dnd_hover_payload::<Dragged>(), ui.ctx().pointer_interact_pos()) {
        let side = if at.y < response.rect.center().y { layers::Side::Above } else { layers::Side::Below };
        let y = if side == layers::Side::Above { response.rect.top() } else { response.rect.bottom() };
        ui.painter().hline(response.rect.x_range(), y, Stroke::new(2.0, colours(ui.ctx()).accent));
        if let Some(dragged) = response.dnd_release_payload::<Dragged>() {
            let beside = row.id;
            requests.edit("Move a layer", move |level| layers::move_beside(level, dragged.0, beside, side));
        }
    }
    response.context_menu(|ui| {
        for command in [Command::RenameLayer, Command::DuplicateLayer, Command::DeleteLayer] {
            command_item(ui, state, requests, command);
        }
    });
}
