//! The undo history, latest first. Clicking a step goes to the level as that left it.

use egui::{RichText, ScrollArea, Ui};

use crate::app::state::{Request, Requests};
use crate::app::theme::ROW;
use crate::app::widgets::TextRow;
use crate::level::edit::Editor;

pub(super) fn show(ui: &mut Ui, area: ScrollArea, editor: &Editor, requests: &mut Requests) {
    let (done, steps) = editor.position();
    ui.add_space(4.0);
    area.show_rows(ui, ROW - 2.0, steps + 1, |ui, rows| {
        for position in rows.map(|row| steps - row) {
            let label = position.checked_sub(1).and_then(|step| editor.label(step));
            let text = RichText::new(label.unwrap_or("As opened"));
            let label = if position > done { text.weak().italics() } else { text };
            if (TextRow { label, selected: position == done }).show(ui).clicked() {
                requests.push(Request::GoToHistory(position));
            }
        }
    });
}
