//! Modal dialogs, one at a time.

mod export;
mod level;
mod palette;
mod path;
mod picker;
mod question;
mod shortcuts;
mod tileset;

use egui::{Align, Button, Frame, Id, Key, Layout, Modal, Popup, RichText, Ui, vec2};

pub use export::Export;
pub use level::{NewLevel, Resize};
pub use palette::Palette;
pub use path::AskPath;
pub use picker::LevelPicker;
pub use question::Question;
pub use shortcuts::Shortcuts;
pub use tileset::AddTileset;

use super::App;
use super::theme::colours;

/// What becomes of a dialog after a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Stay,
    Done,
    Cancelled,
}

pub trait Dialog {
    fn title(&self) -> &str;

    fn width(&self) -> f32 {
        420.0
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow;
}

impl App {
    pub(super) fn show_dialog(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push(Box::new(dialog));
        self.ctx.request_repaint();
    }

    /// Says that something could not be done, and why.
    pub(super) fn fail(&mut self, title: impl Into<String>, why: impl Into<String>) {
        self.show_dialog(Question::new(title, why).refusing_with("OK"));
    }

    pub(super) fn show_top_dialog(&mut self) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        let (ctx, place) = (self.ctx.clone(), self.dialogs.len());
        let has_list_open = Popup::is_any_open(&ctx);

        let shown = Modal::new(Id::unique(("dialog", dialog.title()))).frame(frame(&ctx)).show(&ctx, |ui| {
            ui.set_width(dialog.width().min(ctx.content_rect().width() - 64.0));
            ui.spacing_mut().item_spacing.y = 5.0;
            heading(ui, dialog.title());
            dialog.show(ui, self)
        });
        let escaped = !has_list_open && ctx.input(|input| input.key_pressed(Key::Escape));
        match shown.inner {
            Flow::Stay if !escaped => return self.dialogs.insert(place, dialog),
            Flow::Done => {}
            _ => self.quitting = false,
        }
        ctx.request_repaint();
    }
}

pub fn frame(ctx: &egui::Context) -> Frame {
    Frame::window(&ctx.global_style()).inner_margin(16)
}

pub fn heading(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title).heading().color(colours(ui.ctx()).strong_text));
    ui.add_space(4.0);
}

/// A row of buttons at the bottom right, from right to left.
fn button_row<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(8.0);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), buttons).inner
}

/// Whether it was clicked. The `default` button is lit, and Enter presses it unless another has the focus.
fn button(ui: &mut Ui, label: &str, enabled: bool, default: bool) -> bool {
    let clicked = ui.add_enabled(enabled, Button::new(label).selected(default).min_size(vec2(76.0, 26.0))).clicked();
    let is_free = ui.memory(|memory| memory.focused().is_none()) && !ui.is_sizing_pass();
    clicked || (enabled && default && is_free && ui.input(|input| input.key_pressed(Key::Enter)))
}

/// The usual two buttons.
fn confirm_or_cancel(ui: &mut Ui, label: &str, enabled: bool) -> Flow {
    button_row(ui, |ui| match (button(ui, label, enabled, true), button(ui, "Cancel", true, false)) {
        (_, true) => Flow::Cancelled,
        (true, _) => Flow::Done,
        _ => Flow::Stay,
    })
}

/// Shows what is wrong, if anything is. Returns whether all is well.
fn verdict<T>(ui: &mut Ui, result: &Result<T, String>) -> bool {
    if let Err(problem) = result {
        ui.colored_label(colours(ui.ctx()).error, problem);
    }
    result.is_ok()
}
