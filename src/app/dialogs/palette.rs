//! Finding a command, or anything else in a list, by typing.

use egui::{Button, Key, Modifiers, ScrollArea, TextEdit, Ui, vec2};

use super::form::{Flow, Form};
use crate::app::command::Command;
use crate::app::state::{FileRequest, Requests, State};
use crate::app::theme::ROW;
use crate::app::widgets::{Icon, hint, with_icon};
use crate::format::file_name;

const HEIGHT: f32 = 12.0 * ROW;

/// A text field over a list that it filters.
#[derive(Default)]
pub(super) struct Search {
    text: String,
    /// Among the rows that match.
    chosen: usize,
}

impl Search {
    /// Each row is a label and some quiet text at its right. Returns the index of the one picked.
    pub fn show(&mut self, ui: &mut Ui, prompt: &str, rows: Vec<(String, String)>) -> Option<usize> {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let up = pressed(Key::ArrowUp);
        let down = pressed(Key::ArrowDown);
        let enter = pressed(Key::Enter) > 0;
        let field = TextEdit::singleline(&mut self.text).hint_text(prompt).desired_width(f32::INFINITY).margin(6);
        let field = ui.add(field);
        field.request_focus();
        let words: Vec<String> = self.text.split_whitespace().map(str::to_lowercase).collect();
        let matches = |label: &str| words.iter().all(|word| label.to_lowercase().contains(word));
        let mut found: Vec<usize> = (0..rows.len()).filter(|&index| matches(&rows[index].0)).collect();
        if !words.is_empty() {
            found.sort_by_key(|&index| rows[index].0.len());
        }
        let from = if field.changed() { 0 } else { self.chosen };
        self.chosen = (from + down).saturating_sub(up).min(found.len().saturating_sub(1));

        let mut picked = found.get(self.chosen).copied().filter(|_| enter);
        ScrollArea::vertical().auto_shrink(false).max_height(HEIGHT).min_scrolled_height(HEIGHT).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (place, &index) in found.iter().enumerate() {
                let (label, aside) = &rows[index];
                let row = Button::selectable(place == self.chosen, label).shortcut_text(aside).truncate();
                let row = ui.add(row.min_size(vec2(ui.available_width(), ROW)));
                if place == self.chosen && (up + down > 0 || field.changed()) {
                    row.scroll_to_me(None);
                }
                picked = picked.or(row.clicked().then_some(index));
            }
            if found.is_empty() {
                hint(ui, "Nothing has that in its name.");
            }
        });
        picked
    }
}

#[derive(Default)]
pub struct Palette(Search);

impl Form for Palette {
    fn title(&self) -> &str {
        "Commands"
    }

    fn show(&mut self, ui: &mut Ui, state: &State, requests: &mut Requests) -> Flow {
        let commands: Vec<Command> = Command::all().filter(|&c| c != Command::Palette && state.is_enabled(c)).collect();
        let named = commands.iter().map(|command| (with_icon(command.icon(), command.label()), command.keys(ui.ctx())));
        let recent = &state.preferences.recent;
        let files = recent.iter().map(|path| (with_icon(Icon::File, &file_name(path)), "recent".to_owned()));
        let rows = named.chain(files).collect();
        match self.0.show(ui, "Type a command or a recent file", rows) {
            Some(index) if index < commands.len() => requests.push(commands[index]),
            Some(index) => requests.push(FileRequest::Open(recent[index - commands.len()].clone(), Box::default())),
            None => return Flow::Stay,
        }
        Flow::Done
    }
}
