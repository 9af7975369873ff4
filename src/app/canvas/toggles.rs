//! The overlay toggles on the canvas edge, and their legend.

use egui::{Align2, Context, RichText, Sense, Ui, vec2};

use crate::app::command::Command;
use crate::app::paint::{colour32, in_rect};
use crate::app::state::Requests;
use crate::app::theme::ROW;
use crate::app::widgets::{Icon, IconButton, card, kind_icon};
use crate::draw::{Overlay, Overlays, legend, palette};
use crate::referee::Kind;

#[derive(Default)]
pub struct Legend {
    is_open: bool,
}

pub fn show(ctx: &Context, canvas: egui::Rect, overlays: Overlays, legend: &mut Legend, requests: &mut Requests) {
    let corner = canvas.left_top() + vec2(8.0, 8.0);
    card(ctx, "Overlays", Align2::LEFT_TOP, corner, 3, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for &overlay in Overlay::ALL {
                let command = Command::Toggle(overlay);
                let button = IconButton::new(command.icon(), command.label()).lit(overlays.has(overlay)).show(ui);
                let tip = |ui: &mut Ui| {
                    ui.label(RichText::new(command.tooltip(ui.ctx())).strong());
                    entries(ui, overlay);
                };
                if button.on_hover_ui(tip).clicked() {
                    requests.push(command);
                }
            }
            ui.add_space(4.0);
            legend.is_open ^= IconButton::new(Icon::Info, "Legend").lit(legend.is_open).show_with_tooltip(ui).clicked();
        });
    });
    if legend.is_open {
        card(ctx, "What the marks mean", Align2::LEFT_TOP, corner + vec2(0.0, ROW + 12.0), 8, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| Overlay::ALL.iter().for_each(|&overlay| entries(ui, overlay)));
                ui.vertical(|ui| Kind::ALL.iter().for_each(|&kind| kind_entry(ui, kind)));
            });
        });
    }
}

fn entries(ui: &mut Ui, overlay: Overlay) {
    for (draw, meaning) in legend::entries(overlay) {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(30.0, 16.0), Sense::hover());
            ui.painter().rect_filled(rect, 3.0, colour32(palette::BACKGROUND));
            in_rect(ui.painter(), rect.shrink2(vec2(4.0, 3.0)), draw);
            ui.label(*meaning);
        });
    }
}

fn kind_entry(ui: &mut Ui, kind: Kind) {
    ui.horizontal(|ui| {
        kind_icon(ui, kind);
        ui.label(kind.rule().title);
    });
}
