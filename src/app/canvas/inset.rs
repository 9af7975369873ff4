//! The magnified inset: one step or one flaw in two pictures and one sentence, with the numbers of a step's test.

use egui::{Align2, Context, Grid, Label, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use glam::DVec2;

use crate::app::paint::in_pane;
use crate::app::state::{Camera, CheckRequest, Document, PlayRequest, Requests};
use crate::app::view::View;
use crate::app::widgets::{Icon, card, hint, icon_button, kind_heading, spread};
use crate::draw::{Moment, Overlay, Overlays, inset};
use crate::geometry::Rect;

/// Screen points that it takes from the canvas beside its two pictures.
const MARGINS: f32 = 44.0;
const PANE: Vec2 = vec2((Camera::INSET_WIDTH - MARGINS) / 2.0, 132.0);
/// Screen points from the canvas's edge, and from its frame to its contents.
const GAP: f32 = 8.0;
const PADDING: i8 = 9;
/// Screen points that the overlay toggles take from the top-left corner.
const TOGGLES: Vec2 = vec2(290.0, 38.0);

/// Returns what it covers, if it is open.
pub(super) fn show(
    ctx: &Context,
    document: &Document,
    overlays: Overlays,
    requests: &mut Requests,
) -> Option<egui::Rect> {
    let play = &document.play;
    let view = &document.camera.view;
    let hidden = play.session.is_playing() && !overlays.has(Overlay::Penetration);
    if let Some(moment) = play.inspected().filter(|_| !hidden) {
        return Some(beside(ctx, view, moment.to.position, |ui| of_step(ui, document, &moment, requests)));
    }
    let flaw = document.inspected_flaw()?;
    let finding = &document.check.selected.as_ref()?.finding;
    Some(beside(ctx, view, flaw.centre(), |ui| {
        ui.horizontal(|ui| {
            kind_heading(ui, finding.kind(), None);
            spread(ui, "", |ui| {
                if icon_button(ui, Icon::X, "Close the inset").clicked() {
                    requests.push(CheckRequest::Deselect);
                }
            });
        });
        let [wide, close] = panes(ui, [flaw.wide_area(), flaw.close_area()]);
        in_pane(ui, &wide, |scene| flaw.wide(scene, close.visible()));
        in_pane(ui, &close, |scene| flaw.close(scene));
        sentence(ui, finding.to_string());
    }))
}

/// It keeps clear of the point that it is about, and scrolls on a canvas too low for it.
fn beside(ctx: &Context, view: &View, subject: DVec2, contents: impl FnOnce(&mut Ui)) -> egui::Rect {
    let screen = view.screen;
    let is_left = view.to_screen(subject).x > (screen.max.x - Camera::INSET_WIDTH - 2.0 * GAP).max(screen.center().x);
    let meets_toggles = is_left || screen.width() < TOGGLES.x + Camera::INSET_WIDTH;
    let top = screen.top() + GAP + if meets_toggles { TOGGLES.y } else { 0.0 };
    let (pivot, x) =
        if is_left { (Align2::LEFT_TOP, screen.left() + GAP) } else { (Align2::RIGHT_TOP, screen.right() - GAP) };
    let height = (screen.bottom() - top - GAP - 2.0 * f32::from(PADDING + 1)).max(PANE.y / 2.0);
    card(ctx, "Inset", pivot, egui::pos2(x, top), PADDING, |ui| {
        ui.set_width(2.0 * PANE.x + ui.spacing().item_spacing.x);
        ui.set_max_height(height);
        ScrollArea::vertical().max_height(height).show(ui, contents);
    })
}

fn of_step(ui: &mut Ui, document: &Document, moment: &Moment, requests: &mut Requests) {
    let play = &document.play;
    ui.horizontal(|ui| {
        match moment.fault {
            Some(fault) => kind_heading(ui, fault.kind, fault.cause),
            None => drop(ui.strong("No fault")),
        }
        spread(ui, "", |ui| {
            if icon_button(ui, Icon::X, "Close the inset").clicked() {
                requests.push(PlayRequest::CloseInset);
            }
        });
    });
    let [wide, close] = panes(ui, [inset::wide_area(moment), inset::close_area(moment)]);
    in_pane(ui, &wide, |scene| inset::wide(scene, moment, close.visible()));
    in_pane(ui, &close, |scene| inset::close(scene, moment));
    sentence(ui, moment.sentence());
    match play.log.as_ref().and_then(|log| log.sureness(moment.step)) {
        Some(sureness) => drop(hint(ui, sureness)),
        None => numbers(ui, moment),
    }
    hint(ui, format!("{}, step {}", document.name_of(play.session.subject), moment.step));
}

fn panes(ui: &mut Ui, areas: [Rect; 2]) -> [View; 2] {
    ui.horizontal(|ui| areas.map(|area| View::showing(area, ui.allocate_exact_size(PANE, Sense::hover()).0))).inner
}

fn sentence(ui: &mut Ui, text: String) {
    ui.add_space(3.0);
    ui.add(Label::new(RichText::new(text).strong()).wrap());
    ui.add_space(3.0);
}

fn numbers(ui: &mut Ui, moment: &Moment) {
    Grid::new("numbers").min_row_height(13.0).spacing(vec2(14.0, 1.0)).show(ui, |ui| {
        for [question, working] in moment.numbers() {
            ui.label(RichText::new(question).small().weak());
            working.split("  ").for_each(|part| drop(ui.label(RichText::new(part).monospace().size(11.0))));
            ui.end_row();
        }
    });
}
