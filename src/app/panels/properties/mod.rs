//! Typed properties of the user's own.

mod adding;
mod choices;
mod holder;
mod reference;

use egui::{Align, Layout, TextEdit, Ui};

pub(super) use self::holder::Holder;
use crate::app::widgets::{Icon, IconButton, hint, icon_button, number, property, section_with};
use crate::level::{Colour, Properties, Value};
use crate::limits;
use crate::plural::counted;

/// The largest whole number that every reader of JSON holds exactly.
const LARGEST: i64 = 1 << 53;
const UUID_LENGTH: usize = 36;
/// Those of a list that get a row at a time.
const PAGE: usize = 50;
/// Screen points along the side of an item's buttons.
const SMALL_BUTTON: f32 = 19.0;

pub(super) fn show(ui: &mut Ui, id: &str, properties: &mut Properties, holder: &mut Holder) {
    ui.push_id(id, |ui| {
        section_with(ui, "Properties", |ui| adding::property_button(ui, id, properties, holder));
        properties.retain(|name, value| {
            // References depend on it, and nobody reads it.
            if name == Value::IID && value.as_text().is_some_and(|iid| iid.len() == UUID_LENGTH) {
                return true;
            }
            let mut is_kept = true;
            let remove = |ui: &mut Ui| is_kept = !icon_button(ui, Icon::X, &format!("Remove {name}")).clicked();
            Field { title: name, name, property: name }.show(ui, value, holder, remove);
            is_kept
        });
        choices::unset_rows(ui, properties, holder);
    });
}

/// A property, or an item or a member of one.
#[derive(Clone, Copy)]
struct Field<'a> {
    /// Beside its controls.
    title: &'a str,
    /// For screen readers.
    name: &'a str,
    /// That whose choices and defaults it has.
    property: &'a str,
}

impl Field<'_> {
    /// Its row, with `buttons` from the right end, and under that the rows of what it holds.
    fn show(self, ui: &mut Ui, value: &mut Value, holder: &mut Holder, buttons: impl FnOnce(&mut Ui)) {
        ui.push_id(self.name, |ui| {
            let controls = |ui: &mut Ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 1.0);
                    buttons(ui);
                    if let Value::List(items) = value {
                        adding::item_button(ui, self.name, self.property, items, holder);
                    }
                    if self.title == self.property {
                        choices::edit_button(ui, self.property, holder);
                    }
                    ui.spacing_mut().item_spacing.x = spacing.min(3.0);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.name_inputs(self.name, |ui| self.edit(ui, value, holder))
                    });
                });
            };
            if self.title.is_empty() {
                ui.horizontal(controls);
            } else {
                property(ui, self.title, controls);
            }
            match value {
                Value::List(items) => _ = ui.indent("items", |ui| self.items(ui, items, holder)),
                _ if value.is_point_or_entity_ref() => {}
                Value::Record { fields, .. } => _ = ui.indent("members", |ui| self.members(ui, fields, holder)),
                _ => {}
            }
        });
    }

    fn edit(self, ui: &mut Ui, value: &mut Value, holder: &Holder) {
        if let Some(mut at) = value.as_point() {
            if self.axes(ui, at.as_mut(), limits::COORDINATE, "In pixels") {
                value.take_fields(Value::point(at));
            }
            return;
        } else if let Some(mut cell) = value.as_cell() {
            if self.axes(ui, cell.as_mut(), -(1 << 20)..=1 << 20, "In cells") {
                value.take_fields(Value::cell(cell));
            }
            return;
        } else if reference::edit(ui, self.name, value, holder)
            || choices::edit(ui, self.name, value, holder.choices_of(self.property))
        {
            return;
        }
        match value {
            Value::Bool(yes) => _ = ui.checkbox(yes, ""),
            Value::Int(whole) => _ = number(ui, whole, -LARGEST..=LARGEST, ""),
            Value::Float(real) => _ = number(ui, real, -LARGEST as f64..=LARGEST as f64, ""),
            Value::Text(words) | Value::File(words) => text(ui, words),
            Value::Colour(own) => colour(ui, own),
            Value::Object(_) => {}
            Value::List(items) => _ = ui.weak(counted(items.len(), "item")),
            Value::Record { class, .. } => _ = ui.add(egui::Label::new(egui::RichText::new(&*class).weak()).truncate()),
        }
    }

    /// Returns whether either changed.
    fn axes<N: egui::emath::Numeric>(
        self,
        ui: &mut Ui,
        values: &mut [N; 2],
        range: std::ops::RangeInclusive<N>,
        unit: &str,
    ) -> bool {
        ui.spacing_mut().interact_size.x = ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor();
        ui.spacing_mut().button_padding.x = 2.0;
        values.iter_mut().zip(["across", "down"]).fold(false, |changed, (value, axis)| {
            let field = number(ui, value, range.clone(), "").accessible_name(format!("{} {axis}", self.name));
            changed | field.on_hover_text(unit).changed()
        })
    }

    fn items(self, ui: &mut Ui, items: &mut Vec<Value>, holder: &mut Holder) {
        let id = ui.make_persistent_id("rows");
        let shown = ui.data(|data| data.get_temp(id)).unwrap_or(PAGE);
        let count = items.len();
        let mut removed = None;
        let mut swapped = None;
        for (index, item) in items.iter_mut().enumerate().take(shown) {
            let name = &format!("{} {}", self.name, index + 1);
            let buttons = |ui: &mut Ui| {
                let button = |ui: &mut Ui, icon, label: String| {
                    IconButton::new(icon, &label).side(SMALL_BUTTON).show_with_tooltip(ui).clicked()
                };
                removed = removed.or(button(ui, Icon::X, format!("Remove {name}")).then_some(index));
                let after = Some(index + 1).filter(|&after| after < count);
                for (icon, way, other) in
                    [(Icon::ChevronDown, "down", after), (Icon::ChevronUp, "up", index.checked_sub(1))]
                {
                    let label = format!("Move {name} {way}");
                    if ui.add_enabled_ui(other.is_some(), |ui| button(ui, icon, label)).inner {
                        swapped = other.map(|other| (index, other));
                    }
                }
            };
            Field { title: "", name, property: self.property }.show(ui, item, holder, buttons);
        }
        if count > shown && ui.link(format!("{} more…", count - shown)).clicked() {
            ui.data_mut(|data| data.insert_temp(id, shown + PAGE));
        }
        swapped.into_iter().for_each(|(index, other)| items.swap(index, other));
        removed.into_iter().for_each(|index| _ = items.remove(index));
    }

    fn members(self, ui: &mut Ui, fields: &mut Properties, holder: &mut Holder) {
        if fields.is_empty() {
            hint(ui, "No members");
        }
        for (title, value) in fields {
            let property = &format!("{}.{title}", self.property);
            Field { title, name: &format!("{} {title}", self.name), property }.show(ui, value, holder, |_| ());
        }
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
