//! The list of findings, grouped and ranked.

use egui::{ProgressBar, RichText, ScrollArea, Ui};

use crate::app::state::{Check, CheckRequest, Checked, Document, Requests, State};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, Row, icon_button, kind_icon, spread, warning, with_icon};
use crate::draw::findings::{Group, Mark};
use crate::geometry::cell_at;
use crate::plural::counted;

pub(super) fn title(state: &State) -> String {
    let checker = &state.document().check.checker;
    match checker.checked() {
        Some(checked) => format!("Findings  {}", checked.findings.count()),
        None if state.is_checking() => format!("Findings  {:.0}%", (100.0 * checker.fraction()).floor()),
        None => "Findings".into(),
    }
}

pub(super) fn show(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    match document.check.checker.checked() {
        Some(checked) => list(ui, document, checked, requests),
        None => unchecked(ui, &document.check),
    }
}

/// How far the check has got, or why there is none.
fn unchecked(ui: &mut Ui, check: &Check) {
    ui.add_space(6.0);
    if check.awaits_preset {
        return;
    }
    if let Some(error) = check.checker.error().filter(|_| !check.checker.is_busy()) {
        ScrollArea::vertical().show(ui, |ui| warning(ui, &format!("Not checked: {error}")));
    } else {
        ui.add(ProgressBar::new(check.checker.fraction() as f32).desired_width(260.0).text("Checking the whole level"));
    }
}

fn list(ui: &mut Ui, document: &Document, checked: &Checked, requests: &mut Requests) {
    let check = &document.check;
    // One group is open at a time, so the row at any index is quick to find however many there are.
    let groups = &checked.findings.groups;
    let open = groups.iter().position(|group| is_open(check, group));
    let (heads, opened) = open.map_or((groups.len(), 0), |open| (open + 1, groups[open].marks.len()));
    let listed = groups.len() + opened;
    let footer = 1 + checked.notes.len();
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW,
        listed + footer + document.level().accepted.len(),
        |ui, rows| {
            for index in rows {
                ui.push_id(index, |ui| match index {
                    _ if index < heads => group_row(ui, check, &groups[index], requests),
                    _ if index < heads + opened => {
                        finding_row(ui, document, groups[heads - 1].marks[index - heads], requests)
                    }
                    _ if index < listed => group_row(ui, check, &groups[index - opened], requests),
                    _ if index == listed => summary_row(ui, document, &checked.findings),
                    _ if index < listed + footer => plain_row(ui, |ui| warning(ui, &checked.notes[index - listed - 1])),
                    _ => accepted_row(ui, document, index - listed - footer, requests),
                });
            }
        },
    );
}

fn is_open(check: &Check, group: &Group) -> bool {
    check.open_group == Some((group.marks[0].kind, group.marks[0].cause))
}

fn group_row(ui: &mut Ui, check: &Check, group: &Group, requests: &mut Requests) {
    let is_open = is_open(check, group);
    let Mark { kind, cause, .. } = group.marks[0];
    let response = Row::new(group.title).show(ui, |ui| {
        ui.weak(if is_open { Icon::ChevronDown } else { Icon::ChevronRight }.unicode().to_string());
        kind_icon(ui, kind);
        ui.add(egui::Label::new(RichText::new(group.title).strong()));
        spread(ui, RichText::new(kind.rule().reason(cause)).weak(), |ui| {
            drop(ui.weak(counted(group.marks.len(), "place")))
        });
    });
    if response.clicked() {
        requests.push(CheckRequest::OpenGroup((!is_open).then_some((kind, cause))));
        if !is_open {
            requests.push(CheckRequest::Select(group.marks[0]));
        }
    }
}

fn finding_row(ui: &mut Ui, document: &Document, mark: Mark, requests: &mut Requests) {
    let tile = document.level().tile();
    let cell = cell_at(mark.centre(1e3), tile);
    let tiles =
        ((mark.area.nearest_to(mark.face.b) - mark.area.nearest_to(mark.face.a)) / tile).length().round() as usize;
    let length = if tiles > 0 { format!(", {} long", counted(tiles, "tile")) } else { String::new() };
    let name = format!("At tile ({}, {}) of a {}{length}", cell.x, cell.y, crate::referee::surface(mark.face.normal));
    let selected = document.check.selected.as_ref().is_some_and(|selected| selected.mark.is_like(&mark));
    let response = Row::new(&name).selected(selected).show(ui, |ui| {
        ui.add_space(42.0);
        spread(ui, &name, |_| ());
    });
    if response.clicked() {
        requests.push(CheckRequest::Select(mark));
    }
}

fn summary_row(ui: &mut Ui, document: &Document, findings: &crate::draw::Findings) {
    plain_row(ui, |ui| {
        if findings.groups.is_empty() {
            ui.colored_label(colours(ui.ctx()).good, with_icon(Icon::CircleCheck, "No findings"));
        }
        let with = document
            .check
            .checker
            .engine()
            .map_or_else(|| document.level().player_physics().to_string(), |command| format!("`{command}`"));
        let again = if document.check.checker.is_busy() { " Checking again…" } else { "" };
        let text = format!(
            "{} of surface checked with {with}; {} left out as outside or walled off.{again}",
            counted(findings.checked, "stretch"),
            findings.left_out
        );
        spread(ui, RichText::new(text).small().weak(), |_| ());
    });
}

fn accepted_row(ui: &mut Ui, document: &Document, index: usize, requests: &mut Requests) {
    let accepted = &document.level().accepted[index];
    let cell = cell_at(accepted.area.centre(), document.level().tile());
    let text = format!("Accepted {} near tile ({}, {}): {}", accepted.kind, cell.x, cell.y, accepted.reason);
    plain_row(ui, |ui| {
        spread(ui, RichText::new(with_icon(Icon::Check, &text)).weak(), |ui| {
            if icon_button(ui, Icon::X, "Stop accepting it").clicked() {
                let accepted = accepted.clone();
                requests.edit("Stop accepting a finding", move |level| {
                    let place = level.accepted.iter().position(|other| *other == accepted);
                    place.into_iter().for_each(|place| _ = level.accepted.remove(place));
                });
            }
        });
    });
}

fn plain_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.set_height(ROW);
        ui.add_space(4.0);
        contents(ui);
    });
}
