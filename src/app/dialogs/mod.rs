//! Modal dialogs, one at a time.

mod export;
mod form;
mod level;
mod palette;
mod path;
mod picker;
mod preset;
mod question;
mod shortcuts;
mod terrains;
mod tileset;
mod world;

use std::collections::HashMap;

use egui::{Context, Id, Key, Modal, Popup};

use self::form::{Flow, Form, frame, heading};
use super::state::{Dialog, DialogId, Request, Requests, State};

/// The form of each open dialog. One that another dialog covers keeps what was typed into it.
#[derive(Default)]
pub struct Forms(HashMap<DialogId, Box<dyn Form>>);

fn form_for(id: DialogId, dialog: &Dialog, state: &State) -> Box<dyn Form> {
    let level = state.document().level();
    match dialog {
        Dialog::NewLevel => Box::new(level::NewLevel::like(level)),
        Dialog::Resize => Box::new(level::Resize::new(level)),
        Dialog::Export => Box::new(export::Export::new(state)),
        Dialog::Palette => Box::new(palette::Palette::default()),
        Dialog::Shortcuts => Box::new(shortcuts::Shortcuts),
        Dialog::Terrains(tileset) => Box::new(terrains::Terrains::new(state.document(), *tileset)),
        Dialog::World => Box::new(world::WorldMap::default()),
        Dialog::AddTileset(image) => Box::new(tileset::AddTileset::new(image.clone(), level.tile_size)),
        Dialog::PickLevel { project, entries, flags } => {
            Box::new(picker::LevelPicker::new(project, entries.clone(), flags.clone()))
        }
        Dialog::Path(ask) => Box::new(path::PathForm::new(ask.clone())),
        Dialog::Question(question) => Box::new(question::QuestionForm::new(id, question)),
    }
}

impl Forms {
    /// Shows the latest dialog, if any is open.
    pub fn show(&mut self, ctx: &Context, state: &State, requests: &mut Requests) {
        self.0.retain(|&id, _| state.dialogs.is_open(id));
        let Some((id, dialog)) = state.dialogs.top() else {
            if state.document().check.awaits_preset {
                preset::ask(ctx, requests);
            }
            return;
        };
        let form = self.0.entry(id).or_insert_with(|| form_for(id, dialog, state));
        let has_list_open = Popup::is_any_open(ctx);
        let shown = Modal::new(Id::unique(("dialog", form.title()))).frame(frame(ctx)).show(ctx, |ui| {
            ui.set_width(form.width().min(ctx.content_rect().width() - 64.0));
            ui.spacing_mut().item_spacing.y = 5.0;
            heading(ui, form.title());
            form.show(ui, state, requests)
        });
        let escaped = !has_list_open && ctx.input(|input| input.key_pressed(Key::Escape));
        match shown.inner {
            Flow::Stay if !escaped => {}
            Flow::Done => requests.push(Request::CloseDialog(id)),
            Flow::Stay | Flow::Cancelled => requests.push(Request::CancelDialog(id)),
        }
    }
}
