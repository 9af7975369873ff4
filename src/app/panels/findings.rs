//! The list of findings, grouped and ranked.

use egui::{ProgressBar, RichText, ScrollArea, Ui};

use crate::app::state::{Check, CheckRequest, Checked, Document, Requests, State};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, Row, icon_button, kind_icon, spread, warning, with_icon};
use crate::check::{Habits, Nearest};
use crate::draw::findings::{Group, Mark};
use crate::format::project::FILE_NAME;
use crate::geometry::cell_at;
use crate::plural::counted;
use crate::referee::Cause;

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

/// A row of the list, other than a finding's or an acceptance's, of which there can be any number.
enum Line<'a> {
    Group(&'a Group),
    MinorFold,
    Summary,
    Habits(&'a Habits),
    Nearest(Nearest),
    Note(&'a str),
}

fn lines<'a>(check: &Check, checked: &'a Checked) -> Vec<Line<'a>> {
    let (minor, faults): (Vec<_>, Vec<_>) = checked.findings.groups.iter().partition(|group| group.is_minor());
    let mut lines: Vec<_> = faults.into_iter().map(Line::Group).collect();
    lines.extend((!minor.is_empty()).then_some(Line::MinorFold));
    lines.extend(minor.into_iter().filter(|_| check.shows_minor).map(Line::Group));
    lines.push(Line::Summary);
    lines.extend(checked.report.habits().map(Line::Habits));
    lines.extend(checked.nearest.map(Line::Nearest));
    lines.extend(checked.notes.iter().map(|note| Line::Note(note)));
    lines
}

fn list(ui: &mut Ui, document: &Document, checked: &Checked, requests: &mut Requests) {
    let check = &document.check;
    let lines = lines(check, checked);
    // One group is open at a time, so the row at any index is quick to find however many there are.
    let open = lines.iter().enumerate().find_map(|(index, line)| match line {
        Line::Group(group) if is_open(check, group) => Some((index + 1, &group.marks[..])),
        _ => None,
    });
    let (heads, marks) = open.unwrap_or((0, &[]));
    let listed = lines.len() + marks.len();
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW,
        listed + document.level().accepted.len(),
        |ui, rows| {
            for index in rows {
                ui.push_id(index, |ui| match index {
                    _ if index < heads => line_row(ui, document, checked, &lines[index], requests),
                    _ if index < heads + marks.len() => finding_row(ui, document, marks[index - heads], requests),
                    _ if index < listed => line_row(ui, document, checked, &lines[index - marks.len()], requests),
                    _ => accepted_row(ui, document, index - listed, requests),
                });
            }
        },
    );
}

fn line_row(ui: &mut Ui, document: &Document, checked: &Checked, line: &Line, requests: &mut Requests) {
    match *line {
        Line::Group(group) => group_row(ui, &document.check, group, requests),
        Line::MinorFold => minor_row(ui, &document.check, checked.findings.minor_count(), requests),
        Line::Summary => summary_row(ui, document, &checked.findings),
        Line::Habits(habits) => {
            plain_row(ui, |ui| spread(ui, RichText::new(format!("Habits: {habits}.")).weak(), |_| ()))
        }
        Line::Nearest(nearest) => nearest_row(ui, nearest, requests),
        Line::Note(note) => plain_row(ui, |ui| {
            spread(ui, RichText::new(with_icon(Icon::Info, note)).small().color(colours(ui.ctx()).warning), |_| ());
        }),
    }
}

fn is_open(check: &Check, group: &Group) -> bool {
    check.open_group == Some(group.marks[0].group())
}

fn minor_row(ui: &mut Ui, check: &Check, count: usize, requests: &mut Requests) {
    let name = counted(count, "minor finding");
    let response = Row::new(&name).show(ui, |ui| {
        ui.weak(if check.shows_minor { Icon::ChevronDown } else { Icon::ChevronRight }.unicode().to_string());
        ui.label(&name);
        spread(ui, RichText::new("too small for a player to notice").weak(), |_| ());
    });
    if response.clicked() {
        requests.push(CheckRequest::ToggleMinor);
    }
}

fn nearest_row(ui: &mut Ui, nearest: Nearest, requests: &mut Requests) {
    plain_row(ui, |ui| {
        spread(ui, RichText::new(format!("Nearest preset: {nearest}.")).weak(), |ui| {
            if ui.button("Play with it").on_hover_text(nearest.preset.title).clicked() {
                requests.push(CheckRequest::UseEngine(None));
                requests.push(CheckRequest::UsePreset(nearest.preset));
            }
        });
    });
}

fn group_row(ui: &mut Ui, check: &Check, group: &Group, requests: &mut Requests) {
    let is_open = is_open(check, group);
    let Mark { kind, cause, .. } = group.marks[0];
    let response = Row::new(group.title).show(ui, |ui| {
        if group.is_minor() {
            ui.add_space(20.0);
        }
        ui.weak(if is_open { Icon::ChevronDown } else { Icon::ChevronRight }.unicode().to_string());
        kind_icon(ui, kind);
        ui.add(egui::Label::new(RichText::new(group.title).strong()));
        spread(ui, RichText::new(kind.rule().reason(cause)).weak(), |ui| {
            let is_habit = cause.is_some_and(Cause::is_habit);
            ui.weak(if is_habit { "anywhere".into() } else { counted(group.marks.len(), "place") });
        });
    });
    if response.clicked() {
        requests.push(CheckRequest::OpenGroup((!is_open).then_some(group.marks[0].group())));
        if !is_open {
            requests.push(CheckRequest::Select(group.marks[0]));
        }
    }
}

fn finding_row(ui: &mut Ui, document: &Document, mark: Mark, requests: &mut Requests) {
    let tile = document.level().tile();
    let cell = cell_at(if mark.is_on_platform { mark.at } else { mark.centre(1e3) }, tile);
    let tiles =
        ((mark.area.nearest_to(mark.face.b) - mark.area.nearest_to(mark.face.a)) / tile).length().round() as usize;
    let length = if tiles > 0 { format!(", {} long", counted(tiles, "tile")) } else { String::new() };
    let name = match mark.measure {
        Some(measure) => format!("At tile ({}, {}), of {}", cell.x, cell.y, crate::referee::px(measure)),
        None => format!("At tile ({}, {}) of a {}{length}", cell.x, cell.y, mark.surface),
    };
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
        if findings.count() == 0 {
            let verdict = if findings.groups.is_empty() { "No findings" } else { "No faults" };
            ui.colored_label(colours(ui.ctx()).good, with_icon(Icon::CircleCheck, verdict));
        }
        let with = document
            .check
            .checker
            .engine()
            .map_or_else(|| document.level().player_physics().to_string(), |command| format!("`{command}`"));
        let project =
            if document.level().project.is_some() { format!(" in project {FILE_NAME}") } else { String::new() };
        let again = if document.check.checker.is_busy() { " Checking again…" } else { "" };
        let text = format!(
            "{} of surface checked with {with}{project}; {} left out as outside or walled off.{again}",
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
