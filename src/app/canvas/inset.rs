//! The magnified inset: one step in two pictures, one sentence, and the numbers of the test.

use egui::{Align2, Context, Grid, Label, RichText, Sense, Ui, Vec2, vec2};

use crate::app::paint::in_view;
use crate::app::state::{Camera, Document, PlayRequest, Requests};
use crate::app::view::View;
use crate::app::widgets::{Icon, card, hint, icon_button, kind_heading, spread};
use crate::draw::{Moment, Overlay, Overlays, inset};

/// Screen points that it takes from the canvas beside its two pictures.
const MARGINS: f32 = 44.0;
const PANE: Vec2 = vec2((Camera::INSET_WIDTH - MARGINS) / 2.0, 132.0);

pub(super) fn show(ctx: &Context, document: &Document, overlays: Overlays, requests: &mut Requests) {
    let play = &document.play;
    let view = &document.camera.view;
    let hidden = play.session.is_playing() && !overlays.has(Overlay::Penetration);
    let Some(moment) = play.inspected().filter(|_| !hidden) else { return };
    let who = document.name_of(play.session.subject);
    // It keeps clear of the body that it is about.
    let (pivot, corner) = if view.to_screen(moment.to.position).x
        > (view.screen.max.x - Camera::INSET_WIDTH - 16.0).max(view.screen.center().x)
    {
        (Align2::LEFT_TOP, view.screen.left_top() + vec2(8.0, 46.0))
    } else {
        (Align2::RIGHT_TOP, view.screen.right_top() + vec2(-8.0, 8.0))
    };
    card(ctx, "Inset", pivot, corner, 9, |ui| {
        ui.set_width(2.0 * PANE.x + ui.spacing().item_spacing.x);
        ui.horizontal(|ui| {
            match moment.fault {
                Some(fault) => kind_heading(ui, fault.kind, fault.cause),
                None => drop(ui.strong("No fault")),
            }
            spread(ui, "", |ui| {
                if icon_button(ui, Icon::X, "Close the inset").clicked() {
                    requests.push(PlayRequest::CloseInset);
                }
                ui.add(Label::new(RichText::new(format!("{who}, step {}", moment.step)).small().weak()).truncate());
            });
        });
        pictures(ui, &moment);
        ui.add_space(3.0);
        ui.add(Label::new(RichText::new(moment.sentence()).strong()).wrap());
        ui.add_space(3.0);
        match play.log.as_ref().and_then(|log| log.sureness(moment.step)) {
            Some(sureness) => drop(hint(ui, sureness)),
            None => numbers(ui, &moment),
        }
    });
}

fn pictures(ui: &mut Ui, moment: &Moment) {
    ui.horizontal(|ui| {
        let [wide, close] = [inset::wide_area(moment), inset::close_area(moment)]
            .map(|area| View::showing(area, ui.allocate_exact_size(PANE, Sense::hover()).0));
        in_view(&ui.painter_at(wide.screen), &wide, |scene| inset::wide(scene, moment, close.visible()));
        in_view(&ui.painter_at(close.screen), &close, |scene| inset::close(scene, moment));
    });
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
