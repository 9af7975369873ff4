//! Choosing a file: by typing its path, from a list, or in the system's own dialog where there is one.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use egui::{Button, Frame, ScrollArea, TextEdit, Ui, vec2};

use super::form::{Flow, Form, confirm_or_cancel, verdict};
use crate::app::state::{AskPath, FileRequest, Purpose, Request, Requests, State};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, focus_and_select, hint, with_icon};
use crate::format::{self, file_name};

const LISTED_ROWS: f32 = 7.0;

#[derive(Debug, thiserror::Error)]
enum PathError {
    #[error("There is no folder {}.", .0.display())]
    NoFolder(PathBuf),
    #[error("There is no such file.")]
    NoFile,
}

pub(super) struct PathField {
    text: String,
    purpose: Purpose,
    /// The first is added to a name that has none of them.
    extensions: &'static [&'static str],
    /// Where a relative path starts.
    base: PathBuf,
    /// A folder, and what is in it: whether each entry is a file, and its name.
    listing: (PathBuf, Vec<(bool, String)>),
    browsing: Option<Receiver<Option<PathBuf>>>,
    takes_focus: bool,
}

impl PathField {
    pub fn new(start: &Path, extensions: &'static [&'static str], purpose: Purpose) -> Self {
        let text = start.to_string_lossy().into_owned();
        let base = if start.is_dir() { start } else { start.parent().unwrap_or(start) }.to_owned();
        Self { text, purpose, extensions, base, listing: Default::default(), browsing: None, takes_focus: true }
    }

    fn typed(&self) -> PathBuf {
        // File managers copy paths in quotes.
        let typed = Path::new(self.text.trim().trim_matches('"'));
        match (typed.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.base.join(typed),
        }
    }

    /// The file, or what is wrong with it; nothing while no file is named.
    fn path(&self) -> Option<Result<PathBuf, PathError>> {
        let mut path = Some(self.typed()).filter(|path| !path.is_dir())?;
        if self.purpose != Purpose::Open && !self.extensions.contains(&format::extension(&path).as_str()) {
            path.add_extension(self.extensions[0]);
        }
        Some(match path.parent() {
            Some(folder) if !folder.is_dir() => Err(PathError::NoFolder(folder.to_owned())),
            _ if self.purpose == Purpose::Open && !path.exists() => Err(PathError::NoFile),
            _ => Ok(path),
        })
    }

    /// Shows it, and returns the file if one is named that will do.
    pub fn show(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        if let Some(chosen) = self.browsing.as_ref().and_then(|dialog| dialog.try_recv().ok()) {
            self.browsing = None;
            chosen.iter().for_each(|path| self.go_to(path));
        }
        ui.horizontal(|ui| {
            let width = ui.available_width() - 84.0;
            let field = TextEdit::singleline(&mut self.text).hint_text("Path").desired_width(width);
            let mut output = field.min_size(vec2(0.0, ROW)).align(egui::Align2::LEFT_CENTER).show(ui);
            if !ui.is_sizing_pass() && std::mem::take(&mut self.takes_focus) {
                // With the name selected, typing replaces it and keeps the folder.
                let folder = self.text.rfind(std::path::is_separator).map_or("", |end| &self.text[..=end]);
                focus_and_select(ui, &mut output, folder.chars().count());
            }
            let response = &output.response.response;
            let is_refused = response.lost_focus() && !matches!(self.path(), Some(Ok(_)));
            if is_refused && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
                response.request_focus();
            }
            if ui.add_enabled(self.browsing.is_none(), Button::new("Browse…")).clicked() {
                self.browse(ui.ctx().clone());
            }
        });
        let frame = Frame::new().fill(colours(ui.ctx()).sunken).corner_radius(4).inner_margin(3);
        let is_unfinished = frame.show(ui, |ui| self.list(ui)).inner;
        let path = self.path().filter(|_| !is_unfinished);
        let line = ui.allocate_ui(vec2(ui.available_width(), 18.0), |ui| {
            ui.set_min_height(18.0);
            verdict(ui, path?)
        });
        line.inner
    }

    fn go_to(&mut self, path: &Path) {
        self.text = path.to_string_lossy().into_owned();
        if path.is_dir() && !self.text.ends_with(MAIN_SEPARATOR) {
            self.text.push(MAIN_SEPARATOR);
        }
        self.takes_focus = true;
    }

    /// Returns whether what is typed is only the start of a name in the list.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let typed = self.typed();
        let folder = if typed.is_dir() { &typed } else { typed.parent().unwrap_or(&typed) };
        if self.listing.0 != folder {
            let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            let wanted =
                paths.filter(|path| path.is_dir() || self.extensions.contains(&format::extension(path).as_str()));
            let mut entries: Vec<_> = wanted.map(|path| (!path.is_dir(), file_name(&path))).collect();
            entries.retain(|(_, name)| !name.starts_with('.'));
            entries.extend(folder.parent().map(|_| (false, "..".to_owned())));
            entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
            self.listing = (folder.to_owned(), entries);
        }
        let begun = if self.purpose == Purpose::Open && !typed.exists() { file_name(&typed) } else { String::new() };
        let mut listed: Vec<_> = self.listing.1.iter().collect();
        listed.retain(|(_, name)| name.to_lowercase().starts_with(&begun.to_lowercase()));
        let is_unfinished = !begun.is_empty() && !listed.is_empty();
        let mut chosen = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = ScrollArea::vertical().auto_shrink(false).max_height(LISTED_ROWS * ROW);
        area.min_scrolled_height(LISTED_ROWS * ROW).show_rows(ui, ROW, listed.len(), |ui, rows| {
            for (is_file, name) in &listed[rows] {
                let path = if name == ".." { folder.parent().unwrap_or(folder).to_owned() } else { folder.join(name) };
                let label = with_icon(if *is_file { Icon::File } else { Icon::Folder }, name);
                let row = Button::selectable(path == typed, label).right_text("").truncate();
                if ui.add(row.min_size(vec2(ui.available_width(), ROW))).clicked() {
                    let keeps_name = !is_file && self.purpose != Purpose::Open && !typed.is_dir();
                    chosen = Some(if keeps_name { path.join(file_name(&typed)) } else { path });
                }
            }
        });
        chosen.iter().for_each(|path| self.go_to(path));
        is_unfinished
    }

    /// The system's dialog blocks its thread, and returns nothing at once where there is none.
    fn browse(&mut self, ctx: egui::Context) {
        let (sender, receiver) = channel();
        let purpose = self.purpose;
        let typed = self.typed();
        let folder = self.listing.0.clone();
        let extensions = self.extensions;
        self.browsing = Some(receiver);
        std::thread::spawn(move || {
            let dialog = rfd::FileDialog::new().add_filter(extensions.join(", "), extensions).set_directory(folder);
            _ = sender.send(match purpose {
                Purpose::Open => dialog.pick_file(),
                Purpose::Save | Purpose::Either => dialog.set_file_name(file_name(&typed)).save_file(),
            });
            ctx.request_repaint();
        });
    }
}

/// A dialog that only asks for a file.
pub struct PathForm {
    ask: AskPath,
    field: PathField,
}

impl PathForm {
    pub fn new(ask: AskPath) -> Self {
        Self { field: PathField::new(&ask.start, ask.extensions, ask.purpose()), ask }
    }

    fn outcome(&self, path: PathBuf) -> Request {
        let request = FileRequest::UsePath(self.ask.then.clone(), path.clone()).into();
        if self.field.purpose == Purpose::Save { Request::Replacing(path, Box::new(request)) } else { request }
    }
}

impl Form for PathForm {
    fn title(&self) -> &str {
        self.ask.title
    }

    fn width(&self) -> f32 {
        560.0
    }

    fn show(&mut self, ui: &mut Ui, _: &State, requests: &mut Requests) -> Flow {
        self.ask.note.iter().for_each(|note| _ = hint(ui, note));
        let path = self.field.show(ui);
        let verb = match self.field.purpose {
            Purpose::Open => "Open",
            Purpose::Save => "Save",
            Purpose::Either => "Use",
        };
        confirm_or_cancel(ui, verb, path.map(|path| || self.outcome(path)), requests)
    }
}
