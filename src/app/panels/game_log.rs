//! How to read the positions that the user's game logged.

use egui::Ui;

use crate::app::state::{Document, PlayRequest, Requests};
use crate::app::widgets::{Icon, choice, hint, icon_button, number, pair, property, section_with, warning};
use crate::diagnose::{Anchor, Coordinates};
use crate::limits::COORDINATE;

pub(super) fn show(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    let Some(log) = &document.play.log else { return };
    if section_with(ui, "Recording", |ui| icon_button(ui, Icon::X, "Close the recording")).clicked() {
        requests.push(PlayRequest::BackToLive);
    }
    let body = document.level().player_physics().body;
    let title = log.title();
    hint(ui, format!("{title} is judged as the {}x{} px player, at the rate and gravity below.", body.x, body.y));
    let mut coordinates = log.coordinates();
    let Coordinates { anchor, y_up, scale, origin } = &mut coordinates;
    let anchors = Anchor::ALL.iter().map(|&anchor| (anchor, anchor.name()));
    property(ui, "Anchor", |ui| choice(ui, "Anchor", anchor, anchors));
    property(ui, "Y-up", |ui| ui.checkbox(y_up, ""));
    property(ui, "Scale", |ui| number(ui, scale, 1e-3..=1e4, " px a unit"));
    let mut corner = origin.unwrap_or_default().to_array();
    if pair(ui, "Origin", &mut corner, COORDINATE, "") {
        *origin = (corner != [0.0; 2]).then_some(corner.into());
    }
    if coordinates != log.coordinates() {
        requests.push(PlayRequest::ReadLogAs(coordinates));
    }
    if let Some(error) = log.error() {
        warning(ui, &error.to_string());
    }
    ui.separator();
}
