//! Choosing one of several levels.

use egui::Ui;

use super::form::{Flow, Form, button, button_row};
use super::palette::Search;
use crate::app::state::{FileRequest, Requests, State};
use crate::cli::flags::LevelFlags;
use crate::format::Entry;

/// Which level of a project or a folder to open.
pub struct LevelPicker {
    title: String,
    entries: Vec<Entry>,
    flags: Box<LevelFlags>,
    search: Search,
}

impl LevelPicker {
    pub fn new(project: &str, entries: Vec<Entry>, flags: Box<LevelFlags>) -> Self {
        Self { title: format!("{project} has {} levels", entries.len()), entries, flags, search: Search::default() }
    }
}

impl Form for LevelPicker {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, _: &State, requests: &mut Requests) -> Flow {
        let rows = self.entries.iter().map(|entry| (entry.name.clone(), String::new())).collect();
        if let Some(index) = self.search.show(ui, "Type part of a level's name", rows) {
            requests.push(FileRequest::OpenEntry(self.entries[index].clone(), self.flags.clone()));
            return Flow::Done;
        }
        if button_row(ui, |ui| button(ui, "Cancel")) { Flow::Cancelled } else { Flow::Stay }
    }
}
