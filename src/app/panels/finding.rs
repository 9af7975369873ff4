//! The selected finding: its witness, its odds, the fixes that were tried, and accepting it.

use egui::{Button, Frame, Label, RichText, TextEdit, Ui};

use crate::app::state::{CheckRequest, Document, Requests, SelectedFinding, TriedFix};
use crate::app::theme::colours;
use crate::app::widgets::{Icon, hint, icon_button, kind_heading, section, section_with, spread};
use crate::check::{Blame, Blamer, Severity};
use crate::draw::findings::Mark;
use crate::level::Accepted;
use crate::plural::counted;

/// The reason typed so far for accepting a finding, and what is to blame for it.
#[derive(Default)]
pub(super) struct Reason {
    about: Option<Mark>,
    text: String,
    /// With whether the finding's fixes had been tried, since a proved one says best.
    blame: Option<(bool, Option<Blame>)>,
}

pub(super) fn show(ui: &mut Ui, document: &Document, reason: &mut Reason, requests: &mut Requests) {
    let check = &document.check;
    let about = check.selected.as_ref().map(|selected| selected.mark);
    if reason.about != about {
        *reason = Reason { about, ..Reason::default() };
    }
    let Some(selected) = &check.selected else { return };
    section_with(ui, "Finding", |ui| {
        if icon_button(ui, Icon::X, "Close the finding").clicked() {
            requests.push(CheckRequest::Deselect);
        }
        if selected.finding.witness().is_some() && icon_button(ui, Icon::Repeat, "Replay the witness").clicked() {
            requests.push(CheckRequest::Select(selected.mark));
        }
    });
    ui.horizontal(|ui| kind_heading(ui, selected.mark.kind, selected.mark.cause));
    ui.add(Label::new(selected.finding.to_string()).wrap());
    blame(ui, document, selected, &mut reason.blame);
    if selected.mark.severity == Severity::Minor {
        hint(ui, "Minor: it does not fail a build.");
    }
    if let Some(odds) = &selected.odds {
        ui.add(Label::new(RichText::new(format!("{odds}.")).strong()).wrap());
    }
    fixes(ui, selected, requests);
    accept(ui, document, selected, &mut reason.text, requests);
    ui.add_space(4.0);
    ui.separator();
}

fn blame(ui: &mut Ui, document: &Document, selected: &SelectedFinding, known: &mut Option<(bool, Option<Blame>)>) {
    if document.editor.is_baking() {
        return;
    }
    known.take_if(|(had_fixes, _)| *had_fixes != selected.fixes.is_some());
    let (_, blame) = known.get_or_insert_with(|| {
        let snap = selected.fixes.iter().flatten().find_map(|tried| tried.fix.proved_snap());
        let blamer = Blamer::new(document.level(), document.editor.terrain(), document.file.path.as_deref());
        (selected.fixes.is_some(), blamer.blame(&selected.finding, snap))
    });
    let Some(blame) = blame else { return };
    let short = blame.clone().in_file_named(blame.file.as_deref().map(|file| crate::format::file_name(file).into()));
    hint(ui, format!("In {short}")).on_hover_text(blame.to_string());
}

fn fixes(ui: &mut Ui, selected: &SelectedFinding, requests: &mut Requests) {
    let Some(fixes) = &selected.fixes else { return drop(hint(ui, "Trying fixes…")) };
    let (cures, failures): (Vec<_>, Vec<_>) = fixes.iter().partition(|tried| tried.fix.failure.is_none());
    if !fixes.is_empty() {
        section(ui, if cures.is_empty() { "No fix cured it" } else { "Fixes that cure it" });
    }
    for TriedFix { fix, left } in &cures {
        Frame::new().fill(colours(ui.ctx()).raised).corner_radius(4).inner_margin(6).show(ui, |ui| {
            ui.add(Label::new(RichText::new(&fix.title).strong()).wrap());
            hint(ui, &fix.advice);
            let effect = left.map_or("Checking the level…".into(), |left| {
                format!("{} to {left}", counted(selected.count, "finding"))
            });
            let colour = if left.is_some_and(|left| left < selected.count) {
                colours(ui.ctx()).good
            } else {
                colours(ui.ctx()).weak_text
            };
            ui.horizontal(|ui| {
                spread(ui, RichText::new(effect).color(colour), |ui| {
                    let button = ui.button("Apply");
                    button.widget_info(|| {
                        egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Apply: {}", fix.title))
                    });
                    if button.clicked() {
                        let change = fix.change.clone();
                        requests.edit(&fix.title, move |level| change.make(level));
                    }
                });
            });
        });
    }
    if !cures.is_empty() && selected.minor_count > 0 {
        hint(ui, format!("The counts include {}.", counted(selected.minor_count, "minor finding")));
    }
    if !failures.is_empty() {
        section(ui, "Tried, and no fix");
    }
    for TriedFix { fix, .. } in failures {
        ui.add(Label::new(&fix.title).wrap());
        hint(ui, fix.failure.clone().unwrap_or_default());
    }
}

fn accept(ui: &mut Ui, document: &Document, selected: &SelectedFinding, reason: &mut String, requests: &mut Requests) {
    section(ui, "Or live with it");
    let row = ui.horizontal(|ui| {
        let field = TextEdit::singleline(reason).hint_text("Why it is fine").desired_width(ui.available_width() - 76.0);
        ui.add(field).accessible_name("Reason");
        ui.add_enabled(!reason.trim().is_empty(), Button::new("Accept"))
            .on_disabled_hover_text("Give a reason first")
            .clicked()
    });
    if row.inner {
        let accepted = Accepted::new(&selected.finding, document.editor.terrain(), reason.trim());
        let accepted = Accepted { in_project: document.level().project.is_some(), ..accepted };
        requests.edit("Accept a finding", |level| level.accepted.push(accepted));
        requests.push(CheckRequest::Deselect);
    }
}
