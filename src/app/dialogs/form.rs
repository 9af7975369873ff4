//! What every dialog is made of.

use std::fmt::Display;

use egui::{Align, Button, Frame, Key, Layout, RichText, Ui, vec2};

use crate::app::state::{Request, Requests, State};
use crate::app::theme::colours;

const BUTTON: egui::Vec2 = vec2(76.0, 26.0);

/// What becomes of a dialog after a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Done,
    Cancelled,
}

/// A dialog on screen, with what has been typed into it so far.
pub trait Form {
    fn title(&self) -> &str;

    fn width(&self) -> f32 {
        420.0
    }

    fn show(&mut self, ui: &mut Ui, state: &State, requests: &mut Requests) -> Flow;
}

pub fn frame(ctx: &egui::Context) -> Frame {
    Frame::window(&ctx.global_style()).inner_margin(16)
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title).heading().color(colours(ui.ctx()).strong_text));
    ui.add_space(4.0);
}

/// A row of buttons at the bottom right, from right to left.
pub fn button_row<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(8.0);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), buttons).inner
}

/// Whether it was clicked.
pub fn button(ui: &mut Ui, label: &str) -> bool {
    ui.add(Button::new(label).selected(false).min_size(BUTTON)).clicked()
}

/// The same for the button that is lit, which Enter presses unless another has the focus.
pub fn default_button(ui: &mut Ui, label: &str) -> bool {
    let clicked = ui.add(Button::new(label).selected(true).min_size(BUTTON)).clicked();
    let is_free = ui.memory(|memory| memory.focused().is_none()) && !ui.is_sizing_pass();
    clicked || (ui.is_enabled() && is_free && ui.input(|input| input.key_pressed(Key::Enter)))
}

/// The usual two buttons. The first needs an `outcome`, which it queues.
pub fn confirm_or_cancel(
    ui: &mut Ui,
    label: &str,
    outcome: Option<impl FnOnce() -> Request>,
    requests: &mut Requests,
) -> Flow {
    button_row(ui, |ui| {
        let is_confirmed = ui.add_enabled_ui(outcome.is_some(), |ui| default_button(ui, label)).inner;
        if button(ui, "Cancel") {
            return Flow::Cancelled;
        }
        let Some(outcome) = outcome.filter(|_| is_confirmed) else { return Flow::Stay };
        requests.push(outcome());
        Flow::Done
    })
}

/// Shows what is wrong, if anything is.
pub fn verdict<T>(ui: &mut Ui, result: Result<T, impl Display>) -> Option<T> {
    result.map_err(|problem| ui.colored_label(colours(ui.ctx()).error, problem.to_string())).ok()
}
