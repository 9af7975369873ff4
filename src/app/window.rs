//! One frame of the window: each part reads the state, and what it asks for is applied before the next is drawn.

use std::collections::HashMap;
use std::path::Path;

use egui::{CentralPanel, Context, Frame, Margin, Panel, Popup, Ui, ViewportCommand};

use super::canvas::{self, Cover, Mouse};
use super::dialogs::Forms;
use super::state::{
    DocumentId, FileRequest, PlayRequest, Preferences, Request, Requests, State, ToolRequest, ViewRequest,
};
use super::{apply, keys, panels, theme};

pub const NAME: &str = "Snagless";

/// Seconds. A longer frame, as after the window was idle or hidden, counts as this long.
const LONGEST_FRAME: f32 = 0.1;
/// Screen points that a title bar may take.
const TITLE_BAR: f32 = 64.0;

/// What the widgets keep for one document: half-typed text and caches, none of which anything else reads.
#[derive(Default)]
struct Scratch {
    panels: panels::Scratch,
    canvas: canvas::Scratch,
}

pub struct App {
    state: State,
    scratch: HashMap<DocumentId, Scratch>,
    forms: Forms,
    title: String,
    fits_screen: bool,
}

impl App {
    /// `data` is the user's data folder, which holds the recovery copies.
    pub fn new(ctx: &Context, preferences: Preferences, data: &Path) -> Self {
        theme::install(ctx);
        preferences.apply(ctx);
        let mut state = State::new(ctx, preferences, data);
        apply::offer_recovery(&mut state);
        Self { state, scratch: HashMap::new(), forms: Forms::default(), title: String::new(), fits_screen: false }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Goes back to the levels that the preferences say were open, or else opens the tour.
    pub fn reopen(&mut self) {
        apply::reopen(&mut self.state);
    }

    /// Applies a request at once.
    pub fn request(&mut self, request: impl Into<Request>) {
        apply::request(&mut self.state, request.into());
        self.state.ctx.request_repaint();
    }

    /// Draws one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        // Read before any panel runs, since the click that closes a menu must not also paint.
        let is_covered = Popup::is_any_open(ctx) || ctx.memory(|memory| memory.top_modal_layer().is_some());
        let cover = if is_covered { Cover::MenuOrDialog } else { Cover::Nothing };
        self.routine(|state, requests| {
            requests.push(keys::steering(ctx, &state.document().play.session));
            requests.push(PlayRequest::Advance(ctx.input(|input| input.stable_dt).min(LONGEST_FRAME).into()));
        });
        let revision = self.state.document().editor.revision();
        if !is_covered && self.state.dialogs.is_empty() {
            self.read_keys(ctx);
        }
        for dropped in ctx.input(|input| input.raw.dropped_files.clone()) {
            self.request(FileRequest::OpenDropped(dropped.path().to_owned()));
        }
        self.lay_out(ui, cover);
        let mut requests = Requests::default();
        self.forms.show(ctx, &self.state, &mut requests);
        self.apply(requests);

        // A drag on a number, or a word typed, is one undo step.
        if !ctx.input(|input| input.pointer.any_down()) && !ctx.text_edit_focused() {
            self.routine(|_, requests| requests.push(Request::EndUndoStep));
        }
        if self.state.document().editor.revision() != revision {
            self.request(ToolRequest::ForgetMissing);
        }
        apply::tend_files(&mut self.state);
        self.scratch.retain(|id, _| self.state.documents().iter().any(|document| document.id == *id));
        self.update_title(ctx);
    }

    /// Whatever was drawn before them is out of date, so another frame follows.
    fn apply(&mut self, mut requests: Requests) {
        requests.take().into_iter().for_each(|request| self.request(request));
    }

    /// Runs one part of the window, and applies what it asks for.
    fn part(&mut self, show: impl FnOnce(&State, &mut Scratch, &mut Requests)) {
        let mut requests = Requests::default();
        show(&self.state, self.scratch.entry(self.state.document().id).or_default(), &mut requests);
        self.apply(requests);
    }

    /// The same for requests that come in every frame, before what they change is drawn. They wake nothing by
    /// themselves, or the window would never be idle.
    fn routine(&mut self, read: impl FnOnce(&State, &mut Requests)) {
        let mut requests = Requests::default();
        read(&self.state, &mut requests);
        requests.take().into_iter().for_each(|request| apply::request(&mut self.state, request));
    }

    /// One at a time, since what a key does depends on what the last one did.
    fn read_keys(&mut self, ctx: &Context) {
        for event in ctx.input(|input| input.events.clone()) {
            if let Some(files) = keys::pasted_files(ctx, &self.state, &event) {
                files.into_iter().for_each(|file| self.request(FileRequest::OpenDropped(file)));
                ctx.input_mut(|input| input.events.retain(|other| *other != event));
            } else if let Some(command) = keys::command(ctx, &self.state, &event) {
                self.request(command);
                // A dialog that this key has opened must not see it too.
                ctx.input_mut(|input| input.events.retain(|other| *other != event));
            } else if let Some(nudge) = keys::nudge(ctx, &self.state, &event) {
                self.request(nudge);
            }
        }
    }

    fn lay_out(&mut self, ui: &mut Ui, cover: Cover) {
        let colours = theme::colours(ui.ctx());
        let frame = |fill, x, y| Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
        let side = frame(colours.panel, 8, 4);
        let menus = Panel::top("menus").frame(frame(colours.sunken, 6, 3));
        menus.show(ui, |ui| self.part(|state, _, requests| panels::top_bar(ui, state, requests)));
        let status = Panel::bottom("status").frame(frame(colours.sunken, 8, 1));
        status.show(ui, |ui| self.part(|state, _, requests| panels::status_bar(ui, state, requests)));
        if self.state.preferences.panels {
            let left = Panel::left("left").frame(side).default_size(248.0).size_range(248.0..=520.0);
            left.show(ui, |ui| self.part(|state, own, requests| panels::left(ui, state, &mut own.panels, requests)));
            let right = Panel::right("right").frame(side).default_size(288.0).size_range(272.0..=520.0);
            right.show(ui, |ui| self.part(|state, own, requests| panels::right(ui, state, &mut own.panels, requests)));
            let bottom = Panel::bottom("bottom").frame(side).resizable(true).default_size(190.0);
            let bottom = bottom.size_range(120.0..=(ui.available_height() - 160.0).max(120.0));
            bottom
                .show(ui, |ui| self.part(|state, own, requests| panels::bottom(ui, state, &mut own.panels, requests)));
        }
        if !self.state.document().notices.is_empty() {
            let notices = Panel::top("notices").frame(frame(colours.raised, 10, 6));
            notices.show(ui, |ui| self.part(|state, _, requests| panels::notices(ui, state.document(), requests)));
        }
        CentralPanel::no_frame().show(ui, |ui| {
            self.canvas(ui, cover);
            panels::toast(ui, &self.state);
        });
    }

    /// The mouse is applied before the level is painted, so a stroke shows in the frame that made it.
    fn canvas(&mut self, ui: &mut Ui, cover: Cover) {
        self.routine(|_, requests| requests.push(ViewRequest::PlaceCanvas(ui.max_rect())));
        let mouse = Mouse::read(ui, self.state.document(), cover);
        self.routine(|state, requests| mouse.gestures(ui, state.document(), requests));
        self.routine(|state, requests| mouse.hover(ui, state.document(), requests));
        self.part(|state, own, requests| canvas::show(ui, state, &mut own.canvas, requests));
    }

    fn update_title(&mut self, ctx: &Context) {
        let document = self.state.document();
        let mark = if document.is_unsaved() { "*" } else { "" };
        let title = format!("{}{mark} - {NAME}", document.title());
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// A window as tall as the screen has its status bar pushed off it by the title bar. Returns whether the screen is known,
/// which on some desktops it is only once the window is on it.
fn fit_small_screen(ctx: &Context) -> bool {
    let screen = ctx.input(|input| input.viewport().monitor_size);
    if screen.is_some_and(|screen| screen.y < ctx.content_rect().height() + TITLE_BAR) {
        ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
    screen.is_some()
}

impl eframe::App for App {
    /// Also called while the window is hidden, when saves must still finish and recovery copies still be written.
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        apply::tend_files(&mut self.state);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.fits_screen = self.fits_screen || fit_small_screen(ui.ctx());
        self.show(ui);
        // At once, since a run that is killed must still find its files again.
        if apply::note_open_levels(&mut self.state)
            && let Some(storage) = frame.storage_mut()
        {
            self.save(storage);
            storage.flush();
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, eframe::APP_KEY, &self.state.preferences);
    }
}
