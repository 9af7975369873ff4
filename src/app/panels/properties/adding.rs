//! New properties, and new items of lists.

use egui::{Button, Key, Popup, PopupCloseBehavior, TextEdit, Ui};

use super::choices;
use super::holder::Holder;
use crate::app::widgets::{Icon, icon_button};
use crate::level::{Colour, Properties, Value};

/// What has been said so far of a new property.
#[derive(Clone, Default)]
struct Draft {
    name: String,
    is_list: bool,
    choices: String,
}

/// A first value of each type.
fn types(holder: &Holder) -> Vec<(&'static str, Value)> {
    vec![
        ("Text", Value::Text(String::new())),
        ("Whole number", Value::Int(0)),
        ("Number", Value::Float(0.0)),
        ("Yes or no", Value::Bool(false)),
        ("Colour", Value::Colour(Colour([255; 4]))),
        ("File", Value::File(String::new())),
        ("Point", holder.new_point()),
        ("Another object", holder.new_reference()),
    ]
}

pub fn property_button(ui: &mut Ui, owner: &str, properties: &mut Properties, holder: &mut Holder) {
    let button = icon_button(ui, Icon::Plus, &format!("Add a property to the {owner}"));
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let id = ui.make_persistent_id("new property");
        let mut draft: Draft = ui.data_mut(|data| data.get_temp(id)).unwrap_or_default();
        if let Some((name, value)) = form(ui, &mut draft, properties, holder) {
            properties.insert(name, value);
            draft = Draft::default();
            ui.close();
        }
        ui.data_mut(|data| data.insert_temp(id, draft));
    });
}

fn form(ui: &mut Ui, draft: &mut Draft, properties: &Properties, holder: &mut Holder) -> Option<(String, Value)> {
    ui.set_width(180.0);
    ui.spacing_mut().item_spacing.y = 2.0;
    let field = ui.add(TextEdit::singleline(&mut draft.name).hint_text("Its name").desired_width(f32::INFINITY));
    let mut is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) && !ui.input(|input| input.pointer.any_down()) {
        field.request_focus();
    }
    ui.checkbox(&mut draft.is_list, "A list of them");
    let name = draft.name.trim().to_owned();
    let is_free = !name.is_empty() && !properties.contains_key(&name);
    let mut chosen = None;
    for (label, value) in types(holder) {
        if ui.add_enabled(is_free, Button::new(label)).clicked() | (std::mem::take(&mut is_entered) && is_free) {
            chosen = Some(value);
        }
    }
    if let Some(declared) = &mut holder.choices {
        ui.separator();
        let values = choices::field(ui, &mut draft.choices);
        if ui.add_enabled(is_free && !values.is_empty(), Button::new("One of these")).clicked() {
            chosen = values.first().cloned().map(Value::Text);
            declared.insert(name.clone(), values);
        }
    }
    let mut added = chosen.map(|value| (name, if draft.is_list { Value::List(vec![value]) } else { value }));
    for (name, value) in holder.defaults.into_iter().flatten().filter(|(name, _)| !properties.contains_key(*name)) {
        if ui.add(Button::new(format!("Its kind's {name}")).truncate()).clicked() {
            added = Some((name.clone(), holder.placed(value)));
        }
    }
    added
}

/// It asks for a type only if nothing says what the list holds.
pub fn item_button(ui: &mut Ui, name: &str, property: &str, items: &mut Vec<Value>, holder: &Holder) {
    let button = icon_button(ui, Icon::Plus, &format!("Add to {name}"));
    if let Some(item) = holder.next_item(property, items) {
        return items.extend(button.clicked().then_some(item));
    }
    Popup::menu(&button).show(|ui| {
        items.extend(types(holder).into_iter().filter_map(|(label, item)| ui.button(label).clicked().then_some(item)));
    });
}
