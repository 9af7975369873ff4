//! The open levels, and one frame of the window.

use std::path::Path;

use egui::{CentralPanel, Context, Event, Frame, Key, Margin, Panel, Popup, Ui, ViewportCommand};
use glam::{IVec2, UVec2};

use super::command::Command;
use super::debug::Request;
use super::dialogs::Dialog;
use super::document::{Document, DocumentId, UNTITLED, new_level};
use super::files::{Jobs, Recovery};
use super::panels::Toast;
use super::preferences::Preferences;
use super::tools::Gesture;
use super::{NAME, canvas, panels, theme};
use crate::level::edit::{Clipboard, Editor};

pub struct App {
    pub preferences: Preferences,
    pub(super) ctx: Context,
    /// Never empty.
    pub(super) documents: Vec<Document>,
    pub(super) active: usize,
    /// The empty level that stands in while there is no other.
    placeholder: DocumentId,
    pub(super) clipboard: Option<Clipboard>,
    /// The last is the one shown.
    pub(super) dialogs: Vec<Box<dyn Dialog>>,
    pub(super) jobs: Jobs,
    pub(super) recovery: Recovery,
    pub(super) toast: Option<Toast>,
    /// Whether the window closes once every unsaved level has been dealt with.
    pub(super) quitting: bool,
    title: String,
}

fn blank() -> Document {
    Document::new(Editor::new(new_level(UNTITLED, UVec2::splat(16), IVec2::new(40, 23))))
}

impl App {
    /// `data` is the user's data folder, which holds the recovery copies.
    pub fn new(ctx: &Context, preferences: Preferences, data: &Path) -> Self {
        theme::install(ctx);
        preferences.apply(ctx);
        let mut first = blank();
        first.debugger.overlays = preferences.overlays;
        let mut app = Self {
            preferences,
            ctx: ctx.clone(),
            placeholder: first.id,
            documents: vec![first],
            active: 0,
            clipboard: None,
            dialogs: Vec::new(),
            jobs: Jobs::new(ctx),
            recovery: Recovery::new(ctx, data),
            toast: None,
            quitting: false,
            title: String::new(),
        };
        app.offer_recovery();
        app
    }

    /// The level in the current tab.
    pub fn document(&self) -> &Document {
        &self.documents[self.active]
    }

    pub fn document_mut(&mut self) -> &mut Document {
        &mut self.documents[self.active]
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub(super) fn find(&mut self, id: DocumentId) -> Option<&mut Document> {
        self.documents.iter_mut().find(|document| document.id == id)
    }

    /// Opens a tab and goes to it.
    pub fn add(&mut self, document: Document) {
        self.documents.push(document);
        self.switch_to(self.documents.len() - 1);
        if self.find(self.placeholder).is_some_and(|blank| blank.editor.revision() == 0 && blank.file.path.is_none()) {
            self.remove(self.placeholder);
        }
    }

    /// Closes a tab without asking.
    pub(super) fn remove(&mut self, id: DocumentId) {
        let Some(index) = self.documents.iter().position(|document| document.id == id) else { return };
        self.recovery.discard(id);
        self.documents.remove(index);
        if self.documents.is_empty() {
            self.documents.push(blank());
            self.placeholder = self.documents[0].id;
        }
        self.active = (self.active - usize::from(index < self.active)).min(self.documents.len() - 1);
        self.switch_to(self.active);
    }

    pub(super) fn switch_to(&mut self, index: usize) {
        self.active = index;
        self.documents[index].debugger.overlays = self.preferences.overlays;
        self.ctx.request_repaint();
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        // Read before any panel runs, since the click that closes a menu must not also paint.
        let is_covered = Popup::is_any_open(ctx) || ctx.memory(|memory| memory.top_modal_layer().is_some());
        let document = self.document_mut();
        document.debugger.update(ctx, document.editor.level(), document.editor.terrain(), document.editor.revision());
        if !is_covered && self.dialogs.is_empty() {
            self.read_keys();
        }
        for dropped in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.open_dropped(dropped.path());
        }
        let revision = self.document().editor.revision();
        self.lay_out(ui, is_covered);
        self.show_top_dialog();
        if self.dialogs.is_empty() {
            self.document_mut().debugger.dialogs(ctx);
        }
        self.serve_debugger();
        self.preferences.overlays = self.document().debugger.overlays;

        let document = self.document_mut();
        let is_adjusting = ctx.input(|input| input.pointer.any_down()) || ctx.text_edit_focused();
        if !is_adjusting && *document.tools.gesture() == Gesture::Idle {
            document.editor.finish();
        }
        if document.editor.revision() != revision {
            document.tools.forget_missing(document.editor.level());
            ctx.request_repaint();
        }
        self.tend_files();
        self.update_title();
    }

    fn lay_out(&mut self, ui: &mut Ui, is_covered: bool) {
        let colours = theme::colours(ui.ctx());
        let frame = |fill, x, y| Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
        let side = frame(colours.panel, 8, 4);
        Panel::top("menus").frame(frame(colours.sunken, 6, 3)).show(ui, |ui| panels::top_bar(ui, self));
        Panel::bottom("status").frame(frame(colours.sunken, 8, 1)).show(ui, |ui| panels::status_bar(ui, self));
        if self.preferences.panels {
            let left = Panel::left("left").frame(side).default_size(248.0).size_range(248.0..=520.0);
            left.show(ui, |ui| panels::left(ui, self));
            let right = Panel::right("right").frame(side).default_size(288.0).size_range(272.0..=520.0);
            right.show(ui, |ui| panels::right(ui, self));
            let bottom = Panel::bottom("bottom").frame(side).resizable(true).default_size(190.0);
            bottom.size_range(120.0..=(ui.available_height() - 160.0).max(120.0)).show(ui, |ui| {
                ui.take_available_space();
                self.document_mut().debugger.bottom_panel(ui);
            });
        }
        if !self.document().notices.is_empty() {
            Panel::top("notices").frame(frame(colours.raised, 10, 6)).show(ui, |ui| panels::notices(ui, self));
        }
        CentralPanel::no_frame().show(ui, |ui| {
            canvas::show(ui, &mut self.documents[self.active], &self.preferences, is_covered);
            panels::toast(ui, self);
        });
    }

    fn read_keys(&mut self) {
        let is_typing = self.ctx.egui_wants_keyboard_input();
        for event in self.ctx.input(|input| input.events.clone()) {
            match Command::for_event(&event) {
                Some(command @ (Command::Save | Command::Quit | Command::Palette)) => self.run(command),
                _ if is_typing || !self.dialogs.is_empty() => continue,
                Some(command) => self.run(command),
                None => {
                    self.nudge(&event);
                    continue;
                }
            }
            // A dialog that this key has opened must not see it too.
            self.ctx.input_mut(|input| input.events.retain(|other| *other != event));
        }
    }

    fn nudge(&mut self, event: &Event) {
        let Event::Key { key, modifiers, pressed: true, .. } = *event else { return };
        let direction = match key {
            Key::ArrowLeft => IVec2::NEG_X,
            Key::ArrowRight => IVec2::X,
            Key::ArrowUp => IVec2::NEG_Y,
            Key::ArrowDown => IVec2::Y,
            _ => return,
        };
        let document = self.document_mut();
        let by_tiles = modifiers.shift && !document.tools.selected_objects.is_empty();
        let step = if by_tiles { document.level().tile_size.as_ivec2() } else { IVec2::ONE };
        if document.debugger.is_playing() {
            return;
        }
        if document.tools.has_selection() {
            document.tools.nudge(&mut document.editor, direction * step);
        } else {
            document.view.pan(egui::vec2(direction.x as f32, direction.y as f32) * -48.0);
        }
    }

    fn serve_debugger(&mut self) {
        for request in self.document_mut().debugger.take_requests() {
            match request {
                Request::Edit { label, level } => self.document_mut().editor.edit(&label, |old| *old = *level),
                Request::Save { title, name, text } => self.ask_to_write(&title, &name, text),
                Request::OpenReplay => self.ask_for_replay(),
                Request::ShowPhysics => self.preferences.tab = panels::Tab::Physics,
                Request::Notice(text) => self.notify(text),
                Request::Error(text) => self.fail("That did not work", text),
            }
        }
    }

    fn update_title(&mut self) {
        let mark = if self.document().is_unsaved() { "*" } else { "" };
        let title = format!("{}{mark} - {NAME}", self.document().title());
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
