//! The bottom panel: the timeline over a choice of lists.

use egui::{Label, RichText, ScrollArea, Ui};

use super::{compare, faults, findings, reach, timeline};
use crate::app::command::Command;
use crate::app::state::{BottomTab, Document, PlayRequest, Requests, State, ViewRequest};
use crate::app::widgets::{Icon, spread, with_icon};
use crate::sim::live::session::Shown;

pub(super) fn show(ui: &mut Ui, state: &State, reason: &mut reach::Reason, requests: &mut Requests) {
    let document = state.document();
    ui.take_available_space();
    timeline::show(ui, state, requests);
    ui.horizontal(|ui| {
        tabs(ui, state, requests);
        ui.separator();
        match document.play.session.shown() {
            Some(shown) if document.play.session.shows_ghost() => ghost_bar(ui, shown, requests),
            Some(shown) => replay_bar(ui, shown, requests),
            None => live_bar(ui, document, requests),
        }
    });
    match document.bottom_tab {
        BottomTab::Findings => findings::show(ui, document, requests),
        BottomTab::Reach => reach::show(ui, document, reason, requests),
        BottomTab::Compare => compare::show(ui, &document.play.session, requests),
        BottomTab::Faults => {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| faults::show(ui, document, requests));
        }
    }
}

fn tabs(ui: &mut Ui, state: &State, requests: &mut Requests) {
    let document = state.document();
    let faults: usize = document.play.session.tracks().iter().map(|track| track.faults.len()).sum();
    let titled = [
        (BottomTab::Faults, format!("Faults in play  {faults}")),
        (BottomTab::Findings, findings::title(state)),
        (BottomTab::Reach, reach::title(state)),
    ];
    for (tab, title) in titled {
        if ui.selectable_label(document.bottom_tab == tab, title).clicked() {
            requests.push(ViewRequest::ShowBottomTab(tab));
        }
    }
    if ui.selectable_label(document.is_comparing(), "Compare").clicked() {
        requests.push(ViewRequest::ShowBottomTab(BottomTab::Compare));
    }
}

/// Says what live play is played with.
fn live_bar(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    spread(ui, "", |ui| {
        let command = Command::UseSwept;
        if !document.is_all_swept() {
            let button = ui.button(with_icon(command.icon(), command.label()));
            let button = button.on_hover_text("Gives the level and every test sprite the exact solver");
            // It takes the place of "Back to live play", so a double click there must not reach it.
            if button.clicked() && !button.double_clicked() {
                requests.push(command);
            }
        }
        ui.add(Label::new(RichText::new(document.play.session.physics().to_string()).small().weak()).truncate());
    });
}

/// Says what is on the timeline in place of live play.
fn replay_bar(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    spread(ui, RichText::new(with_icon(Icon::Film, &shown.title)).strong(), |ui| replay_buttons(ui, shown, requests));
}

fn replay_buttons(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    if ui.button("Back to live play").clicked() {
        requests.push(PlayRequest::BackToLive);
    }
    if shown.run.is_some() && ui.button("Save as scenario…").clicked() {
        requests.push(PlayRequest::SaveScenario);
    }
}

fn ghost_bar(ui: &mut Ui, shown: &Shown, requests: &mut Requests) {
    let text = Label::new(RichText::new(with_icon(Icon::Ghost, "Steer to take over")).strong());
    ui.add(text).on_hover_text(&shown.title);
    spread(ui, "", |ui| replay_buttons(ui, shown, requests));
}
