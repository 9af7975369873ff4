//! Small pieces that the debugger's panels share.

use egui::{
    Align2, Area, Context, Frame, Id, Label, Order, Pos2, Response, RichText, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};

use crate::app::paint::in_rect;
use crate::app::theme::{ROW, colours};
use crate::draw::{marks, wording};
use crate::referee::{Cause, Kind};

/// A panel that floats on the canvas.
pub fn card(ctx: &Context, name: &str, pivot: Align2, at: Pos2, margin: i8, contents: impl FnOnce(&mut Ui)) {
    let colours = colours(ctx);
    let frame = Frame::new().fill(colours.raised).stroke((1.0, colours.border)).corner_radius(6).inner_margin(margin);
    let area = Area::new(Id::unique(name)).order(Order::Middle).pivot(pivot).fixed_pos(at).fade_in(false);
    area.accessible_name(name).show(ctx, |ui| frame.show(ui, contents));
}

pub fn kind_icon(ui: &mut Ui, kind: Kind) {
    let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
    in_rect(ui.painter(), rect, |scene, room| marks::marker(scene, kind, room.centre(), 5.5, 1.0));
}

/// A marker, the kind, and its cause.
pub fn kind_heading(ui: &mut Ui, kind: Kind, cause: Option<Cause>) {
    kind_icon(ui, kind);
    ui.label(RichText::new(wording::title(kind)).strong());
    if let Some(cause) = cause {
        ui.label(RichText::new(cause.name()).monospace().weak());
    }
}

/// A whole row of a list as one button.
pub fn row(ui: &mut Ui, name: &str, selected: bool, contents: impl FnOnce(&mut Ui)) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, selected, name));
    if selected || response.hovered() || response.has_focus() {
        let colours = colours(ui.ctx());
        ui.painter().rect_filled(rect, 4.0, if selected { colours.accent_fill } else { colours.control });
    }
    // A scroll bar floats over the right end.
    let inside = rect.with_min_x(rect.left() + 4.0).with_max_x(rect.right() - 12.0);
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    contents(&mut ui.new_child(UiBuilder::new().id_salt(name).max_rect(inside).layout(layout)));
    response
}

/// Text that takes what is left of a row, with more at the right end.
pub fn spread(ui: &mut Ui, text: impl Into<RichText>, right: impl FnOnce(&mut Ui)) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        right(ui);
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(Label::new(text.into()).truncate())
        });
    });
}

pub fn warning(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().color(colours(ui.ctx()).warning)).wrap());
}
