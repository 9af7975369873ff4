//! The level on screen, and the mouse on it.

mod art;
mod caption;
mod ghosts;
mod grid;
mod handles;
mod identified;
mod input;
mod inset;
mod links;
mod minimap;
mod neighbours;
mod overlays;
mod preview;
mod reach;
mod score;
mod toggles;

use egui::Ui;

pub use input::{Cover, Mouse};

use super::state::{Requests, State};
use super::theme::colours;

/// What the canvas keeps for one document from frame to frame.
#[derive(Default)]
pub struct Scratch {
    previews: preview::Previews,
    overlays: overlays::Caches,
    legend: toggles::Legend,
}

pub fn show(ui: &mut Ui, state: &State, scratch: &mut Scratch, requests: &mut Requests) {
    let document = state.document();
    let preferences = &state.preferences;
    let view = &document.camera.view;
    let painter = ui.painter_at(view.screen);
    painter.rect_filled(view.screen, 0.0, colours(ui.ctx()).canvas);
    neighbours::paint(&painter, document);
    art::paint(&painter, document, preferences);
    grid::edge(&painter, document);
    if preferences.grid {
        grid::lines(&painter, document);
    }
    links::paint(&painter, document, &art::scrolling(document, preferences));
    overlays::paint(&painter, document, preferences.overlays, &mut scratch.overlays);
    preview::paint(&painter, document, &mut scratch.previews);
    identified::paint(&painter, document);
    handles::paint(&painter, document);
    overlays::jump_arcs(&painter, document, &mut scratch.overlays);
    links::handles(ui, document, requests);
    let inset = inset::show(ui.ctx(), document, preferences.overlays, requests);
    ghosts::paint(&painter, document, inset);
    if preferences.minimap {
        minimap::show(ui, document, preferences.overlays, inset, requests);
    }
    overlays::click_markers(ui, document, preferences.overlays, requests);
    toggles::show(ui.ctx(), view.screen, preferences.overlays, &mut scratch.legend, requests);
    score::show(ui.ctx(), document);
}
