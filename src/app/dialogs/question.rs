use egui::{Label, ScrollArea, Ui};

use super::{Dialog, Flow, button, button_row};
use crate::app::App;

type Answer = (&'static str, Box<dyn FnOnce(&mut App)>);

/// Some text, a button that does nothing, and any number that do something. Enter gives the first of those.
pub struct Question {
    title: String,
    text: String,
    refusal: &'static str,
    answers: Vec<Answer>,
    /// Whether Enter refuses instead.
    is_risky: bool,
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), refusal: "Cancel", answers: Vec::new(), is_risky: false }
    }

    pub fn refusing_with(self, refusal: &'static str) -> Self {
        Self { refusal, ..self }
    }

    pub fn or(mut self, label: &'static str, answer: impl FnOnce(&mut App) + 'static) -> Self {
        self.answers.push((label, Box::new(answer)));
        self
    }

    /// An answer that loses something, so that a stray Enter must not give it.
    pub fn or_at_a_cost(self, label: &'static str, answer: impl FnOnce(&mut App) + 'static) -> Self {
        Self { is_risky: true, ..self.or(label, answer) }
    }
}

impl Dialog for Question {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) -> Flow {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.add(Label::new(&self.text).selectable(true)));
        let (given, refused) = button_row(ui, |ui| {
            let pressed = |(index, (label, _)): (usize, &Answer)| {
                button(ui, label, true, index == 0 && !self.is_risky).then_some(index)
            };
            let given: Vec<usize> = self.answers.iter().enumerate().filter_map(pressed).collect();
            (given, button(ui, self.refusal, true, self.is_risky || self.answers.is_empty()))
        });
        match given.first() {
            Some(&index) => {
                self.answers.remove(index).1(app);
                Flow::Done
            }
            None if refused => Flow::Cancelled,
            None => Flow::Stay,
        }
    }
}
