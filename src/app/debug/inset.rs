//! The magnified inset: one step in two pictures, one sentence, and the numbers of the test.

use egui::{Align2, Context, Grid, Label, RichText, Sense, Ui, Vec2, vec2};

use super::Debugger;
use super::parts::{card, kind_heading, spread};
use crate::app::paint::in_view;
use crate::app::view::View;
use crate::app::widgets::{Icon, hint, icon_button};
use crate::draw::{Moment, Overlay, inset};

/// Screen points that it takes from the canvas.
pub const WIDTH: f32 = 2.0 * PANE.x + 44.0;
const PANE: Vec2 = vec2(168.0, 132.0);

impl Debugger {
    /// The step that the inset shows, if it is open.
    pub fn inspected(&self) -> Option<Moment> {
        let (step, figures) = (self.session.inspected?, self.session.figures());
        self.session.moment(self.session.subject, step, &figures.iter().collect::<Vec<_>>())
    }

    pub(super) fn inset(&mut self, ctx: &Context, view: &mut View) {
        let hidden = self.session.is_playing() && !self.overlays.has(Overlay::Penetration);
        let Some(moment) = self.inspected().filter(|_| !hidden) else { return };
        let who = self.name_of(self.session.subject);
        // It keeps clear of the body that it is about.
        let (pivot, corner) =
            if view.to_screen(moment.to.position).x > (view.screen.max.x - WIDTH - 16.0).max(view.screen.center().x) {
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
                        self.session.inspected = None;
                        self.end_excursion(view);
                    }
                    ui.add(Label::new(RichText::new(format!("{who}, step {}", moment.step)).small().weak()).truncate());
                });
            });
            pictures(ui, &moment);
            ui.add_space(3.0);
            ui.add(Label::new(RichText::new(moment.sentence()).strong()).wrap());
            ui.add_space(3.0);
            match self.recorded.as_ref().and_then(|recorded| recorded.sureness(moment.step)) {
                Some(sureness) => drop(hint(ui, sureness)),
                None => numbers(ui, &moment),
            }
        });
    }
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
