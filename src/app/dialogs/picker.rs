use egui::Ui;

use super::palette::Search;
use super::{Dialog, Flow, button, button_row};
use crate::app::App;
use crate::cli::flags::LevelFlags;
use crate::format::Entry;

/// Which level of a project or a folder to open.
pub struct LevelPicker {
    title: String,
    entries: Vec<Entry>,
    flags: LevelFlags,
    search: Search,
}

impl LevelPicker {
    pub fn new(project: &str, entries: Vec<Entry>, flags: LevelFlags) -> Self {
        Self { title: format!("{project} has {} levels", entries.len()), entries, flags, search: Search::default() }
    }
}

impl Dialog for LevelPicker {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        let rows = self.entries.iter().map(|entry| (entry.name.clone(), String::new())).collect();
        if let Some(index) = self.search.show(ui, "Type part of a level's name", rows) {
            app.open_entry(self.entries.remove(index), self.flags.clone());
            return Flow::Done;
        }
        if button_row(ui, |ui| button(ui, "Cancel", true, false)) { Flow::Cancelled } else { Flow::Stay }
    }
}
