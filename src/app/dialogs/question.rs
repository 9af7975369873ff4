//! Some text, and a button for each answer.

use egui::{Label, ScrollArea, Ui};

use super::form::{Flow, Form, button, button_row, default_button};
use crate::app::state::{DialogId, Question, Request, Requests, State};

pub struct QuestionForm {
    id: DialogId,
    title: String,
    text: String,
    /// From right to left: the answers, and then the refusal.
    buttons: Vec<&'static str>,
    /// The button that Enter presses.
    default: usize,
}

impl QuestionForm {
    pub fn new(id: DialogId, question: &Question) -> Self {
        let buttons = question.answers.iter().map(|(label, _)| *label).chain([question.refusal]).collect();
        let default = if question.is_risky { question.answers.len() } else { 0 };
        Self { id, title: question.title.clone(), text: question.text.clone(), buttons, default }
    }
}

impl Form for QuestionForm {
    fn title(&self) -> &str {
        &self.title
    }

    fn show(&mut self, ui: &mut Ui, _: &State, requests: &mut Requests) -> Flow {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.add(Label::new(&self.text).selectable(true)));
        let mut pressed = None;
        button_row(ui, |ui| {
            for (index, label) in self.buttons.iter().enumerate() {
                let is_pressed = if index == self.default { default_button(ui, label) } else { button(ui, label) };
                pressed = pressed.or(is_pressed.then_some(index));
            }
        });
        match pressed {
            Some(refusal) if refusal == self.buttons.len() - 1 => Flow::Cancelled,
            Some(answer) => {
                requests.push(Request::Answer(self.id, answer));
                Flow::Done
            }
            None => Flow::Stay,
        }
    }
}
