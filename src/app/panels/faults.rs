//! The list of faults on the timeline.

use egui::Ui;

use crate::app::state::{Document, PlayRequest, Requests};
use crate::app::theme::ROW;
use crate::app::widgets::{Row, hint, kind_heading, spread, warning};
use crate::draw::motion::fault_groups;
use crate::plural::counted;
use crate::sim::FaultGroup;

/// Rows in the list of faults.
const MOST_ROWS: usize = 200;
/// Up to this many are laid out even when scrolled away, so that the keyboard can reach them.
const FEW_ROWS: usize = 24;

pub(super) fn show(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    let session = &document.play.session;
    ui.spacing_mut().item_spacing.y = 0.0;
    let figures = document.play.figures();

    let mut groups: Vec<(usize, &FaultGroup)> = fault_groups(&figures).take(MOST_ROWS).collect();
    groups.sort_by_key(|&(sprite, group)| (group.kind, group.cause, sprite));
    for &(sprite, group) in &groups {
        let place = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(ui.available_width(), ROW));
        if groups.len() > FEW_ROWS && !ui.is_rect_visible(place) {
            ui.allocate_space(place.size());
            continue;
        }
        let inspected = session.inspected.filter(|_| session.subject == sprite);
        let covers = |step: usize| {
            figures[sprite]
                .track
                .faults_at(step)
                .any(|found| (found.fault.kind, found.fault.cause) == (group.kind, group.cause))
        };
        let selected = inspected.is_some_and(covers);
        let who = document.name_of(sprite);
        let name = format!("{} of the {who}: {}", group.kind.rule().title, group.kind.rule().reason(group.cause));
        let response = ui.push_id((sprite, group.kind, group.cause), |ui| {
            Row::new(&name).selected(selected).show(ui, |ui| {
                kind_heading(ui, group.kind, group.cause);
                spread(ui, format!("{who}: {}", group.kind.rule().reason(group.cause)), |ui| {
                    drop(ui.weak(counted(group.occurrences.len(), "time")))
                });
            })
        });
        if response.inner.on_hover_text("Click to go there, and again for the next time").clicked() {
            let after = inspected
                .filter(|_| selected)
                .map_or(0, |step| group.occurrences.partition_point(|found| found.fault.step <= step));
            let step = group.occurrences[after % group.occurrences.len()].fault.step;
            requests.push(PlayRequest::Inspect { sprite, step });
        }
    }
    if groups.is_empty() {
        ui.add_space(6.0);
        hint(
            ui,
            match (figures.len(), session.length()) {
                (0, _) => "Place a player or another test sprite to play this level.".into(),
                (_, 0) if session.physics().feel.has_dash() => {
                    "Press Enter to play. Arrows or A and D move, Space jumps, and X dashes.".into()
                }
                (_, 0) => "Press Enter to play. Arrows or A and D move, and Space jumps.".into(),
                (_, steps) => format!("No faults in {}.", counted(steps, "step")),
            },
        );
    }
    let notes = session.shown().map_or_else(|| session.recording.notes(), |shown| shown.notes.clone());
    notes.iter().for_each(|note| warning(ui, note));
}
