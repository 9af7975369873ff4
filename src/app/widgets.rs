//! The few controls that every panel is made of.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{Align, Align2, ComboBox, DragValue, FontId, Label, Layout, Response, RichText, Role, Sense, Ui};
use egui::{WidgetInfo, vec2};
pub use lucide_icons::Icon;

use super::theme::{ROW, colours};

/// An icon followed by text, for a button or a label.
pub fn with_icon(icon: Icon, text: &str) -> String {
    format!("{}  {text}", icon.unicode())
}

/// A square button. `label` is its tooltip and its name for screen readers.
pub fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    icon_toggle(ui, icon, label, false)
}

/// A square button that is lit while `on`.
pub fn icon_toggle(ui: &mut Ui, icon: Icon, label: &str, on: bool) -> Response {
    bare_icon(ui, icon, label, on, ROW).on_hover_text(label).on_disabled_hover_text(label)
}

/// The same at any size and with no tooltip, for callers that add a richer one.
pub fn bare_icon(ui: &mut Ui, icon: Icon, label: &str, on: bool, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), on, label));
    let colours = colours(ui.ctx());
    let lit = response.hovered() || response.has_focus();
    if on || lit {
        ui.painter().rect_filled(rect, 4.0, if on { colours.accent_fill } else { colours.hovered });
    }
    let colour = if on || lit { colours.strong_text } else { colours.text };
    let font = FontId::proportional((side * 0.6).round());
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), font, colour);
    response
}

/// The title of a part of a panel.
pub fn section(ui: &mut Ui, title: &str) {
    section_with(ui, title, |_| ());
}

/// A title with buttons at its right, added from right to left.
pub fn section_with<R>(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(4.0);
    let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW), Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_height(ROW);
        ui.spacing_mut().item_spacing.x = 1.0;
        let result = buttons(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let text = RichText::new(title.to_uppercase()).small().extra_letter_spacing(0.8);
            ui.add(Label::new(text.color(colours(ui.ctx()).weak_text)).truncate());
        });
        result
    });
    row.inner
}

/// A name on the left and its controls on the right, which take the name for screen readers.
pub fn property<R>(ui: &mut Ui, name: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let name_width = (ui.available_width() * 0.4).clamp(64.0, 130.0);
    let row = ui.horizontal(|ui| {
        ui.allocate_ui_with_layout(vec2(name_width, ROW - 2.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(name_width);
            ui.add(Label::new(RichText::new(name).weak()).truncate());
        });
        ui.name_inputs(name, controls)
    });
    row.inner
}

/// Prints with no more than this many decimals, and none that are not needed.
pub fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}

/// A number to drag or type. A value that is already out of range is left alone until it is edited.
pub fn number<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>, suffix: &str) -> Response {
    let speed = if N::INTEGRAL { 0.1 } else { (value.to_f64().abs() / 200.0).clamp(0.01, 10.0) };
    let finite = |text: &str| text.trim().replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite());
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).speed(speed).suffix(suffix);
    ui.add(
        field
            .max_decimals(3)
            .custom_formatter(|number, _| rounded(number, 3).to_string())
            .custom_parser(finite)
            .update_while_editing(false),
    )
}

/// A row with a number for each axis. Returns whether either changed.
pub fn pair<N: Numeric>(ui: &mut Ui, name: &str, values: &mut [N; 2], range: RangeInclusive<N>, suffix: &str) -> bool {
    property(ui, name, |ui| {
        ui.spacing_mut().interact_size.x =
            ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor().min(90.0);
        let fields = values.iter_mut().zip(["across", "down"]);
        fields.fold(false, |changed, (value, axis)| {
            changed | number(ui, value, range.clone(), suffix).accessible_name(format!("{name} {axis}")).changed()
        })
    })
}

/// A drop-down list that fills the row. Returns whether the value changed.
pub fn choice<T: PartialEq, S: Into<String>>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = (T, S)>,
) -> bool {
    let options: Vec<(T, String)> = options.into_iter().map(|(option, label)| (option, label.into())).collect();
    let shown = options.iter().find(|(option, _)| option == value).map(|(_, label)| label.clone());
    let mut changed = false;
    let list = ComboBox::from_id_salt(name).selected_text(shown.unwrap_or_default()).truncate();
    ui.name_inputs(name, |ui| {
        list.width(ui.available_width()).show_ui(ui, |ui| {
            for (option, label) in options {
                if ui.selectable_label(option == *value, label).clicked() && option != *value {
                    (*value, changed) = (option, true);
                }
            }
        })
    });
    changed
}

/// Gives a text field the keyboard, with its text selected from the character at `start`.
pub fn focus_and_select(ui: &Ui, field: &mut TextEditOutput, start: usize) {
    let response = &field.response.response;
    field.state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(start), field.galley.end())));
    field.state.clone().store(ui.ctx(), response.id);
    response.request_focus();
}

/// Quiet text that wraps.
pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap())
}
