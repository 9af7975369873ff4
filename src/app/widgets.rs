//! The few controls that every panel is made of.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{Align, Align2, ComboBox, DragValue, FontId, Label, Layout, Response, RichText, Role, Sense, Ui};
use egui::{Area, Context, Frame, Id, Order, Pos2, UiBuilder, WidgetInfo, vec2};
pub use lucide_icons::Icon;

use super::paint::in_rect;
use super::theme::{ROW, colours};
use crate::draw::marks;
use crate::referee::{Cause, Kind};

/// An icon followed by text, for a button or a label.
pub fn with_icon(icon: Icon, text: &str) -> String {
    format!("{}  {text}", icon.unicode())
}

/// A square button. `label` is its tooltip and its name for screen readers.
pub fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    IconButton::new(icon, label).show_with_tooltip(ui)
}

/// A square button that can be lit, or of another size.
pub struct IconButton<'a> {
    icon: Icon,
    /// Its name for screen readers.
    label: &'a str,
    is_lit: bool,
    side: f32,
}

impl<'a> IconButton<'a> {
    pub fn new(icon: Icon, label: &'a str) -> Self {
        Self { icon, label, is_lit: false, side: ROW }
    }

    pub fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    pub fn side(self, side: f32) -> Self {
        Self { side, ..self }
    }

    pub fn show_with_tooltip(self, ui: &mut Ui) -> Response {
        let label = self.label;
        self.show(ui).on_hover_text(label).on_disabled_hover_text(label)
    }

    /// With no tooltip, for callers that add a richer one.
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { icon, label, is_lit, side } = self;
        let (rect, response) = ui.allocate_exact_size(vec2(side, side), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), is_lit, label));
        let colours = colours(ui.ctx());
        let stands_out = is_lit || response.hovered() || response.has_focus();
        if stands_out {
            ui.painter().rect_filled(rect, 4.0, if is_lit { colours.accent_fill } else { colours.hovered });
        }
        let colour = if stands_out { colours.strong_text } else { colours.text };
        let font = FontId::proportional((side * 0.6).round());
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), font, colour);
        response
    }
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
            .custom_parser(|text| finite(text).map(|number| if N::INTEGRAL { number.round() } else { number }))
            .update_while_editing(false),
    )
}

/// A row with one number and its tooltip. Returns whether it changed.
pub fn row(ui: &mut Ui, name: &str, value: &mut f64, range: RangeInclusive<f64>, unit: &str, about: &str) -> bool {
    property(ui, name, |ui| number(ui, value, range, unit).on_hover_text(about).changed())
}

/// A row with a tick box. Returns whether it changed.
pub fn switch(ui: &mut Ui, name: &str, value: &mut bool) -> bool {
    property(ui, name, |ui| ui.checkbox(value, "")).changed()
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
                    *value = option;
                    changed = true;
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

/// A panel that floats on the canvas. Returns what it covers.
pub fn card(
    ctx: &Context,
    name: &str,
    pivot: Align2,
    at: Pos2,
    margin: i8,
    contents: impl FnOnce(&mut Ui),
) -> egui::Rect {
    let colours = colours(ctx);
    let frame = Frame::new().fill(colours.raised).stroke((1.0, colours.border)).corner_radius(6).inner_margin(margin);
    let area = Area::new(Id::unique(name)).order(Order::Middle).pivot(pivot).fixed_pos(at).fade_in(false);
    area.accessible_name(name).show(ctx, |ui| frame.show(ui, contents)).response.rect
}

pub fn kind_icon(ui: &mut Ui, kind: Kind) {
    let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
    in_rect(ui.painter(), rect, |scene, room| marks::marker(scene, kind, room.centre(), 5.5, 1.0));
}

/// A marker, the kind, and its cause.
pub fn kind_heading(ui: &mut Ui, kind: Kind, cause: Option<Cause>) {
    kind_icon(ui, kind);
    ui.label(RichText::new(kind.rule().title).strong());
    if let Some(cause) = cause {
        ui.label(RichText::new(cause.name()).monospace().weak());
    }
}

/// A whole row of a list as one button, with any contents.
pub struct Row<'a> {
    /// For screen readers.
    name: &'a str,
    selected: bool,
}

impl<'a> Row<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, selected: false }
    }

    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    pub fn show(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Response {
        let Self { name, selected } = self;
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, name));
        if selected || response.hovered() || response.has_focus() {
            let colours = colours(ui.ctx());
            ui.painter().rect_filled(rect, 4.0, if selected { colours.accent_fill } else { colours.control });
        }
        // A scroll bar floats over the right end.
        let inside = rect.with_min_x(rect.left() + 4.0).with_max_x(rect.right() - 12.0);
        let layout = Layout::left_to_right(Align::Center);
        contents(&mut ui.new_child(UiBuilder::new().id_salt(name).max_rect(inside).layout(layout)));
        response
    }
}

/// A row of a list that is only text, as wide as the panel.
pub struct TextRow<T> {
    pub label: T,
    pub selected: bool,
}

impl<T: Into<egui::WidgetText>> TextRow<T> {
    pub fn show(self, ui: &mut Ui) -> Response {
        let row = egui::Button::selectable(self.selected, (self.label.into(), egui::Atom::grow())).truncate();
        ui.add(row.min_size(vec2(ui.available_width(), ROW - 2.0)))
    }
}

/// Text that takes what is left of a row, with more at the right end.
pub fn spread(ui: &mut Ui, text: impl Into<RichText>, right: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        right(ui);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text.into()).truncate()));
    });
}

pub fn warning(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().color(colours(ui.ctx()).warning)).wrap());
}
