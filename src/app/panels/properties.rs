//! Typed properties of the user's own.

use egui::{Align, Key, Layout, Popup, PopupCloseBehavior, TextEdit, Ui};

use crate::app::widgets::{Icon, icon_button, number, property, section_with};
use crate::level::{Colour, Properties, Value};

/// The largest whole number that every reader of JSON holds exactly.
const LARGEST: i64 = 1 << 53;

pub(super) fn show(ui: &mut Ui, id: &str, properties: &mut Properties) {
    ui.push_id(id, |ui| {
        section_with(ui, "Properties", |ui| {
            let button = icon_button(ui, Icon::Plus, &format!("Add a property to the {id}"));
            let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
            popup.show(|ui| add(ui, properties));
        });
        properties.retain(|name, value| {
            property(ui, name, |ui| {
                let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let is_removed = icon_button(ui, Icon::X, &format!("Remove {name}")).clicked();
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| edit(ui, value));
                    !is_removed
                });
                row.inner
            })
        });
    });
}

fn add(ui: &mut Ui, properties: &mut Properties) {
    let id = ui.make_persistent_id("new property");
    let mut name: String = ui.data_mut(|data| data.get_temp(id)).unwrap_or_default();
    let field = ui.add(TextEdit::singleline(&mut name).hint_text("Its name").desired_width(150.0));
    let mut is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let is_free = !name.trim().is_empty() && !properties.contains_key(name.trim());
    for (label, value) in [
        ("Text", Value::Text(String::new())),
        ("Whole number", Value::Int(0)),
        ("Number", Value::Float(0.0)),
        ("Yes or no", Value::Bool(false)),
        ("Colour", Value::Colour(Colour([255; 4]))),
        ("File", Value::File(String::new())),
    ] {
        if ui.add_enabled(is_free, egui::Button::new(label)).clicked() | (std::mem::take(&mut is_entered) && is_free) {
            properties.insert(std::mem::take(&mut name).trim().to_owned(), value);
            ui.close();
        }
    }
    ui.data_mut(|data| data.insert_temp(id, name));
}

fn edit(ui: &mut Ui, value: &mut Value) {
    match value {
        Value::Bool(yes) => _ = ui.checkbox(yes, ""),
        Value::Int(whole) => _ = number(ui, whole, -LARGEST..=LARGEST, ""),
        Value::Float(real) => _ = number(ui, real, -LARGEST as f64..=LARGEST as f64, ""),
        Value::Text(words) | Value::File(words) => text(ui, words),
        Value::Colour(own) => colour(ui, own),
        Value::Object(id) => _ = ui.weak(format!("object {id}")),
        Value::List(items) => _ = ui.weak(format!("{} items", items.len())),
        Value::Record { fields, .. } => _ = ui.weak(format!("{} fields", fields.len())),
    }
}

/// A text field that fills the row, and grows only for text that already has several lines.
pub(super) fn text(ui: &mut Ui, text: &mut String) {
    let field =
        if text.contains('\n') { TextEdit::multiline(text).desired_rows(2) } else { TextEdit::singleline(text) };
    ui.add(field.desired_width(f32::INFINITY));
}

pub(super) fn colour(ui: &mut Ui, colour: &mut Colour) {
    // The picker rounds what it is given, even when nothing is picked.
    let mut picked = colour.0;
    if ui.color_edit_button_srgba_unmultiplied(&mut picked).changed() {
        colour.0 = picked;
    }
}
