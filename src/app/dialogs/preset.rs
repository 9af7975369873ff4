//! The question on first opening an import: which physics the game uses.

use egui::{Context, Id, Modal, RichText, ScrollArea};

use super::form::{frame, heading};
use crate::app::state::{CheckRequest, Requests};
use crate::app::widgets::{Icon, Row, hint, spread};
use crate::sim::preset::Preset;

const WHY: &str =
    "Each engine has faults of its own. Choose yours, and you are shown only those that your game can have.";

pub fn ask(ctx: &Context, requests: &mut Requests) {
    let modal = Modal::new(Id::unique("Which physics")).frame(frame(ctx)).show(ctx, |ui| {
        ui.set_width(440.0);
        heading(ui, "Which physics does your game use?");
        hint(ui, WHY);
        ui.add_space(6.0);
        let mut about = "You can change this at any time under Physics.";
        // With no least height the list grows a little each frame, and its rows move under the pointer.
        let height = ctx.content_rect().height() - 220.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for preset in Preset::all() {
                let (engine, setup) = preset.title.split_once(": ").unwrap_or((preset.title, ""));
                let choice = Row::new(preset.title).show(ui, |ui| {
                    let name = ui.label(RichText::new(engine).strong());
                    ui.add_space((110.0 - name.rect.width()).max(0.0));
                    spread(ui, setup, |ui| drop(ui.weak(Icon::ChevronRight.unicode().to_string())));
                });
                if choice.hovered() || choice.has_focus() {
                    about = preset.summary;
                }
                if choice.clicked() {
                    requests.push(CheckRequest::UsePreset(preset));
                    ui.close();
                }
            }
        });
        ui.separator();
        ui.scope(|ui| {
            ui.set_height(32.0);
            hint(ui, about);
        });
        if ui.button("Not sure yet").clicked() {
            ui.close();
        }
    });
    if modal.should_close() {
        requests.push(CheckRequest::StopAskingPreset);
    }
}
