//! The menus and the tabs.

use egui::{Align, Frame, Label, Layout, Margin, MenuBar, RichText, ScrollArea, Sense, Ui};

use super::commands::{command_icon, command_item};
use crate::app::command::{Command, Menu};
use crate::app::samples::SAMPLES;
use crate::app::state::{Document, FileRequest, Requests, State, ViewRequest};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, IconButton, with_icon};
use crate::format::file_name;

pub fn top_bar(ui: &mut Ui, state: &State, requests: &mut Requests) {
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(ROW + 2.0);
        ui.spacing_mut().button_padding.x = 7.0;
        ui.spacing_mut().item_spacing.x = 1.0;
        for menu in Menu::ALL {
            ui.menu_button(menu.title(), |ui| {
                ui.set_min_width(250.0);
                ui.spacing_mut().item_spacing.y = 1.0;
                for (index, group) in menu.groups().into_iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for command in group {
                        command_item(ui, state, requests, command);
                        if command == Command::Open {
                            recent_and_samples(ui, state, requests);
                        }
                    }
                }
            });
        }
        ui.add_space(12.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for command in [Command::Palette, Command::Redo, Command::Undo] {
                command_icon(ui, state, requests, command, ROW);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ScrollArea::horizontal().show(ui, |ui| tabs(ui, state, requests));
            });
        });
    });
}

fn recent_and_samples(ui: &mut Ui, state: &State, requests: &mut Requests) {
    ui.add_enabled_ui(!state.preferences.recent.is_empty(), |ui| {
        ui.menu_button(with_icon(Icon::History, "Open recent"), |ui| {
            for path in &state.preferences.recent {
                if ui.button(file_name(path)).on_hover_text(path.display().to_string()).clicked() {
                    requests.push(FileRequest::Open(path.clone(), Box::default()));
                }
            }
        });
    });
    ui.menu_button(with_icon(Icon::Map, "Samples"), |ui| {
        (0..SAMPLES.len()).for_each(|index| command_item(ui, state, requests, Command::Sample(index)));
    });
}

fn tabs(ui: &mut Ui, state: &State, requests: &mut Requests) {
    for document in state.documents() {
        ui.push_id(document.id, |ui| tab(ui, state, document, requests));
    }
    command_icon(ui, state, requests, Command::New, ROW);
}

fn tab(ui: &mut Ui, state: &State, document: &Document, requests: &mut Requests) {
    const LONGEST_TITLE: usize = 28;
    let is_active = document.id == state.document().id;
    let colours = colours(ui.ctx());
    let title = document.title();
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
        let cross = IconButton::new(Icon::X, &format!("Close {title}")).side(18.0).show(ui);
        if label.clicked() {
            requests.push(ViewRequest::SwitchTo(document.id));
        }
        if cross.clicked() || label.middle_clicked() {
            requests.push(FileRequest::Close(document.id));
        }
    });
    // Only when it comes to the front or changes width, so that the others can still be scrolled to.
    let front = is_active.then(|| shown.response.rect.width().round());
    let was = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.scope_id()), front));
    if is_active && was != front {
        shown.response.scroll_to_me(None);
    }
}
