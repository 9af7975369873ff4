//! Enums: choosing one of the values that a kind allows, and saying which those are.

use std::collections::HashSet;

use egui::{Align, Layout, Popup, PopupCloseBehavior, TextEdit, Ui};

use super::holder::Holder;
use crate::app::theme::colours;
use crate::app::widgets::{Icon, choice, hint, icon_button, property};
use crate::level::{Properties, Value};

/// Returns whether the value is an enum's. Tiled can store one as its place among the choices.
pub fn edit(ui: &mut Ui, name: &str, value: &mut Value, choices: &[String]) -> bool {
    let (mut options, shown): (Vec<_>, _) = match &*value {
        _ if choices.is_empty() => return false,
        Value::Text(text) => (choices.iter().map(|it| (Value::Text(it.clone()), it.clone())).collect(), text.clone()),
        Value::Int(place) => ((0..).map(Value::Int).zip(choices.iter().cloned()).collect(), place.to_string()),
        _ => return false,
    };
    if options.iter().all(|(option, _)| option != value) {
        options.push((value.clone(), if shown.is_empty() { "none".into() } else { format!("{shown}: not a choice") }));
        ui.visuals_mut().widgets.inactive.fg_stroke.color = colours(ui.ctx()).warning;
    }
    choice(ui, name, value, options);
    true
}

/// A row for each enum of an object's kind that it has no value for, as LDtk leaves those that are null.
pub fn unset_rows(ui: &mut Ui, properties: &mut Properties, holder: &mut Holder) {
    let declared = holder.choices.iter().flat_map(|choices| choices.keys());
    let unset: Vec<_> = declared.filter(|name| !properties.contains_key(*name)).cloned().collect();
    for name in unset {
        let is_list = matches!(holder.defaults.and_then(|defaults| defaults.get(&name)), Some(Value::List(_)));
        let mut chosen = None;
        let row = |ui: &mut Ui| {
            edit_button(ui, &name, holder);
            let values = holder.choices_of(&name).iter().map(|it| (Some(Value::Text(it.clone())), it.as_str()));
            let options = [(None, "none")].into_iter().chain(values);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| choice(ui, &name, &mut chosen, options));
        };
        property(ui, &name, |ui| ui.with_layout(Layout::right_to_left(Align::Center), row));
        properties.extend(chosen.map(|value| (name, if is_list { Value::List(vec![value]) } else { value })));
    }
}

/// For a property that has choices. With none left it is plain text again.
pub fn edit_button(ui: &mut Ui, property: &str, holder: &mut Holder) {
    let Some(declared) = holder.choices.as_mut().filter(|choices| choices.contains_key(property)) else { return };
    let button = icon_button(ui, Icon::ListChecks, &format!("Change the choices of {property}"));
    let id = button.id.with("draft");
    if button.clicked() {
        ui.data_mut(|data| data.insert_temp(id, declared[property].join("\n")));
    }
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(180.0);
        hint(ui, "For every object of this kind.");
        let mut draft: String = ui.data_mut(|data| data.get_temp(id)).unwrap_or_default();
        let values = field(ui, &mut draft);
        if ui.button(if values.is_empty() { "Allow any text" } else { "Use these" }).clicked() {
            declared.remove(property);
            declared.extend((!values.is_empty()).then(|| (property.to_owned(), values)));
            ui.close();
        }
        ui.data_mut(|data| data.insert_temp(id, draft));
    });
}

/// Returns the values that have been typed, each once.
pub fn field(ui: &mut Ui, draft: &mut String) -> Vec<String> {
    let field = TextEdit::multiline(draft).hint_text("Choices, one on each line").desired_rows(2);
    ui.add(field.desired_width(f32::INFINITY)).accessible_name("Choices");
    let mut seen = HashSet::new();
    draft.lines().map(str::trim).filter(|line| !line.is_empty() && seen.insert(*line)).map(str::to_owned).collect()
}
