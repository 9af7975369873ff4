//! The recorded input under several presets at once: a table of faults, and plots.

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Grid, PopupCloseBehavior, RichText, ScrollArea, Sense, Ui, vec2};
use egui_plot::{Line, Plot, VLine};

use crate::app::paint::colour32;
use crate::app::state::{PlayRequest, Requests};
use crate::app::theme::colours;
use crate::app::widgets::{Icon, hint, kind_icon, with_icon};
use crate::draw::palette;
use crate::referee::{Detection, Kind};
use crate::sim::Ghost;
use crate::sim::live::session::{Ghosts, Session};
use crate::sim::preset::Preset;

/// Steps that the plots show, around the one on the canvas.
const PLOTTED: usize = 600;

pub(super) fn show(ui: &mut Ui, session: &Session, requests: &mut Requests) {
    let ghosts = &session.ghosts;
    if session.length() == 0 || session.scene().sprites.is_empty() {
        hint(ui, "Play the level, and the same keys are played under other presets as coloured ghosts.");
        return choose(ui, ghosts, requests);
    }
    let frame = session.frame();
    let height = ui.available_height();
    let mut clicked = None;
    ui.horizontal_top(|ui| {
        ui.set_height(height);
        ui.vertical(|ui| {
            ui.set_width(372.0_f32.min(ui.available_width()));
            clicked = ScrollArea::vertical().show(ui, |ui| table(ui, ghosts, requests)).inner;
        });
        if ui.available_width() > 200.0 {
            ui.columns_const(|[left, right]| {
                let speed = plot(left, ghosts, "Speed, px/s", frame, Ghost::speed);
                let depth = plot(right, ghosts, "Penetration, px", frame, |ghost, step| ghost.penetration[step]);
                clicked = clicked.or(speed).or(depth);
            });
        }
    });
    if let Some(step) = clicked {
        requests.push(PlayRequest::Inspect { sprite: session.subject, step });
    }
}

fn choose(ui: &mut Ui, ghosts: &Ghosts, requests: &mut Requests) {
    let menu = MenuButton::new(with_icon(Icon::Plus, "Presets"))
        .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
    menu.ui(ui, |ui| {
        for preset in Preset::all() {
            let mut on = ghosts.includes(preset);
            if ui.checkbox(&mut on, preset.title).on_hover_text(preset.summary).changed() {
                requests.push(PlayRequest::ToggleGhost(preset));
            }
        }
    });
}

fn kinds_in_play() -> impl Iterator<Item = Kind> {
    Kind::ALL.iter().copied().filter(|kind| matches!(kind.rule().detection, Detection::InPlay { .. }))
}

/// Returns a parting step that was clicked.
fn table(ui: &mut Ui, ghosts: &Ghosts, requests: &mut Requests) -> Option<usize> {
    let mut clicked = None;
    Grid::new("faults per preset").min_col_width(18.0).min_row_height(20.0).spacing(vec2(8.0, 0.0)).show(ui, |ui| {
        choose(ui, ghosts, requests);
        ui.weak("Diverges");
        for kind in kinds_in_play() {
            ui.scope(|ui| kind_icon(ui, kind)).response.on_hover_text(kind.rule().title);
        }
        ui.end_row();
        for (index, ghost) in ghosts.all().iter().enumerate() {
            ui.horizontal(|ui| {
                let (dot, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
                ui.painter().rect_filled(dot, 2.0, colour32(palette::of_ghost(index)));
                ui.label(&ghost.name).on_hover_text(ghost.physics.to_string());
                let notes = ghost.notes().join("\n");
                if !notes.is_empty() {
                    let sign = RichText::new(Icon::TriangleAlert.unicode()).color(colours(ui.ctx()).warning);
                    ui.label(sign).accessible_name(&notes).on_hover_text(notes);
                }
            });
            match ghost.parts_at {
                Some(step) => clicked = clicked.or(ui.link(format!("step {step}")).clicked().then_some(step)),
                None => drop(ui.weak(if index == 0 { "" } else { "never" })),
            }
            for kind in kinds_in_play() {
                let groups = ghost.track().faults.iter().filter(|group| group.kind == kind);
                let count = groups.map(|group| group.occurrences.len()).sum::<usize>();
                ui.label(if count == 0 {
                    RichText::new("0").weak()
                } else {
                    RichText::new(count.to_string()).strong()
                });
            }
            ui.end_row();
        }
    });

    clicked
}

/// Returns a step that was clicked.
fn plot(ui: &mut Ui, ghosts: &Ghosts, title: &str, frame: usize, value: fn(&Ghost, usize) -> f64) -> Option<usize> {
    let length = ghosts.all().first().map_or(0, |ghost| ghost.penetration.len());
    let end = length.min((frame + PLOTTED / 2).max(PLOTTED));
    let steps = end.saturating_sub(PLOTTED)..end;
    hint(ui, title);
    let accent = colours(ui.ctx()).accent;
    let plot = Plot::new(title).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    let plot = plot.include_y(0.0).show_grid(false).min_size(vec2(40.0, 30.0)).height(ui.available_height());
    let shown = plot.show(ui, |plot| {
        for (index, ghost) in ghosts.all().iter().enumerate() {
            let points: Vec<_> = steps.clone().map(|step| [step as f64, value(ghost, step)]).collect();
            plot.line(Line::new(&ghost.name, points).color(colour32(palette::of_ghost(index))));
        }
        plot.vline(VLine::new("", frame.saturating_sub(1) as f64).color(accent));
        plot.pointer_coordinate().filter(|_| plot.response().clicked()).map(|point| point.x.round() as usize)
    });
    shown.inner
}
