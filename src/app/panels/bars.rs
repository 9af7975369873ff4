//! The menus and the tabs.

use egui::{Align, Frame, Label, Layout, Margin, MenuBar, RichText, ScrollArea, Sense, Ui};

use super::{command_icon, command_item};
use crate::app::command::{Command, menus};
use crate::app::files::SAMPLES;
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, bare_icon, with_icon};
use crate::app::{App, Document};
use crate::format::file_name;

pub fn top_bar(ui: &mut Ui, app: &mut App) {
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(ROW + 2.0);
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 1.0;
        for (title, groups) in menus() {
            ui.menu_button(title, |ui| {
                ui.set_min_width(250.0);
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, group) in groups.into_iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for command in group {
                        command_item(ui, app, command);
                        if command == Command::Open {
                            recent_and_samples(ui, app);
                        }
                    }
                }
            });
        }
        ui.add_space(12.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for command in [Command::Palette, Command::Redo, Command::Undo] {
                command_icon(ui, app, command, ROW);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ScrollArea::horizontal().show(ui, |ui| tabs(ui, app));
            });
        });
    });
}

fn recent_and_samples(ui: &mut Ui, app: &mut App) {
    ui.add_enabled_ui(!app.preferences.recent.is_empty(), |ui| {
        ui.menu_button(with_icon(Icon::History, "Open recent"), |ui| {
            for path in app.preferences.recent.clone() {
                if ui.button(file_name(&path)).on_hover_text(path.display().to_string()).clicked() {
                    app.open(&path);
                }
            }
        });
    });
    ui.menu_button(with_icon(Icon::Map, "Samples"), |ui| {
        (0..SAMPLES.len()).for_each(|index| command_item(ui, app, Command::Sample(index)));
    });
}

fn tabs(ui: &mut Ui, app: &mut App) {
    let (mut chosen, mut closed) = (None, None);
    for (index, document) in app.documents.iter().enumerate() {
        let (is_chosen, is_closed) = ui.push_id(document.id, |ui| tab(ui, document, index == app.active)).inner;
        chosen = chosen.or(is_chosen.then_some(index));
        closed = closed.or(is_closed.then_some(document.id));
    }
    command_icon(ui, app, Command::New, ROW);
    chosen.into_iter().for_each(|index| app.switch_to(index));
    closed.into_iter().for_each(|id| app.close(id));
}

/// Whether it was chosen, and whether it was closed.
fn tab(ui: &mut Ui, document: &Document, is_active: bool) -> (bool, bool) {
    const LONGEST_TITLE: usize = 28;
    let (colours, title) = (colours(ui.ctx()), document.title());
    let frame = Frame::new().corner_radius(5).inner_margin(Margin { left: 10, right: 3, top: 0, bottom: 0 });
    let shown = frame.fill(if is_active { colours.control } else { colours.sunken }).show(ui, |ui| {
        let mut text: String = title.chars().take(LONGEST_TITLE).collect();
        text += if text.len() < title.len() { "…" } else { "" };
        text += if document.is_unsaved() { " •" } else { "" };
        let text = RichText::new(text).color(if is_active { colours.strong_text } else { colours.weak_text });
        let source = document.file.path.as_ref().or(document.level().link.as_ref().map(|link| &link.path));
        let tip = source.map_or("Not saved yet".to_owned(), |path| path.display().to_string());
        let label = ui.add(Label::new(text).sense(Sense::click())).on_hover_text(tip);
        ui.add_space(4.0);
        let cross = bare_icon(ui, Icon::X, &format!("Close {title}"), false, 18.0);
        (label.clicked(), cross.clicked() || label.middle_clicked())
    });
    shown.inner
}
