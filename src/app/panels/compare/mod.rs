//! What is on the timeline under several presets at once: a row for each, with its faults and a plot.

mod plot;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Align, ComboBox, Label, Layout, PopupCloseBehavior, RichText, ScrollArea, Sense, Ui, vec2};

use self::plot::{Measure, Plot};
use crate::app::paint::colour32;
use crate::app::state::{PlayRequest, Requests};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, hint, kind_icon, with_icon};
use crate::draw::palette;
use crate::referee::Kind;
use crate::sim::Ghost;
use crate::sim::live::session::{Ghosts, Session};
use crate::sim::preset::Preset;

/// Screen points across the columns before the plot: the preset, where it diverges, and its faults.
const COLUMNS: [f32; 3] = [206.0, 58.0, 76.0];
/// Screen points. A narrower plot is left out.
const NARROWEST_PLOT: f32 = 90.0;
/// Screen points that a scroll bar floats over.
const SCROLL_BAR: f32 = 10.0;
const TALLEST_ROW: f32 = 64.0;

pub(super) fn show(ui: &mut Ui, session: &Session, requests: &mut Requests) {
    let ghosts = session.ghosts.all();
    if session.shown().is_some_and(|shown| shown.run.is_none()) {
        hint(ui, "This was played by your game, so there are no keys to play under other presets.");
        return;
    } else if session.length() == 0 || ghosts.is_empty() {
        let what = "Play the level, or click a finding that has a replay";
        hint(ui, format!("{what}, and the same keys are played under other presets as coloured ghosts."));
        return choose(ui, &session.ghosts, requests);
    }
    let id = ui.make_persistent_id("plotted");
    let mut measure = ui.data(|data| data.get_temp(id)).unwrap_or(Measure::Speed);
    let plot = Plot::new(session, measure);
    let before_plot = COLUMNS.iter().sum::<f32>() + 3.0 * ui.spacing().item_spacing.x;
    let width = Some(ui.available_width() - before_plot - SCROLL_BAR).filter(|&width| width >= NARROWEST_PLOT);
    ui.horizontal(|ui| {
        cell(ui, COLUMNS[0], ROW - 2.0, |ui| {
            choose(ui, &session.ghosts, requests);
            let list = ComboBox::from_id_salt("measure").selected_text(measure.title()).width(ui.available_width());
            ui.name_inputs("Plotted", |ui| {
                list.truncate().show_ui(ui, |ui| {
                    Measure::ALL.into_iter().for_each(|one| _ = ui.selectable_value(&mut measure, one, one.title()))
                })
            });
        });
        cell(ui, COLUMNS[1], ROW - 2.0, |ui| _ = ui.weak("Diverges"));
        cell(ui, COLUMNS[2], ROW - 2.0, |ui| _ = ui.weak("Faults"));
        width.into_iter().for_each(|width| plot.axis(ui, vec2(width, ROW - 2.0)));
    });
    ui.data_mut(|data| data.insert_temp(id, measure));
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 16.0;
    let height = (ui.available_height() / ghosts.len() as f32 - 2.0).floor().clamp(ROW - 4.0, TALLEST_ROW);
    let mut clicked = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (index, ghost) in ghosts.iter().enumerate() {
            ui.horizontal(|ui| {
                cell(ui, COLUMNS[0], height, |ui| name(ui, index, ghost));
                cell(ui, COLUMNS[1], height, |ui| match ghost.parts_at {
                    Some(step) => clicked = clicked.or(ui.link(format!("step {step}")).clicked().then_some(step)),
                    None => _ = ui.weak(if index == 0 { "" } else { "never" }),
                });
                cell(ui, COLUMNS[2], height, |ui| faults(ui, ghost));
                clicked = clicked.or(width.and_then(|width| plot.lane(ui, index, vec2(width, height))));
            });
        }
    });
    if let Some(step) = clicked {
        requests.push(PlayRequest::Inspect { sprite: session.subject, step });
    }
}

/// Takes exactly this room, whatever it holds, so that the plots stay in line.
fn cell(ui: &mut Ui, width: f32, height: f32, contents: impl FnOnce(&mut Ui)) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center))));
}

fn choose(ui: &mut Ui, ghosts: &Ghosts, requests: &mut Requests) {
    let menu = MenuButton::new(with_icon(Icon::Plus, "Presets"))
        .config(MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside));
    menu.ui(ui, |ui| {
        ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.6).show(ui, |ui| {
            for preset in Preset::all() {
                let mut on = ghosts.includes(preset);
                if ui.checkbox(&mut on, preset.title).on_hover_text(preset.summary).changed() {
                    requests.push(PlayRequest::ToggleGhost(preset));
                }
            }
        });
    });
}

fn name(ui: &mut Ui, index: usize, ghost: &Ghost) {
    let (dot, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().rect_filled(dot, 2.0, colour32(palette::of_ghost(index)));
    let notes = ghost.notes().join("\n");
    if !notes.is_empty() {
        let sign = RichText::new(Icon::TriangleAlert.unicode()).color(colours(ui.ctx()).warning);
        ui.label(sign).accessible_name(&notes).on_hover_text(notes);
    }
    ui.add(Label::new(&ghost.name).truncate()).on_hover_text(ghost.physics.to_string());
}

/// The count of them all, and the markers of as many kinds as fit.
fn faults(ui: &mut Ui, ghost: &Ghost) {
    let count = |kind: Kind| -> usize {
        ghost.track().faults.iter().filter(|group| group.kind == kind).map(|group| group.occurrences.len()).sum()
    };
    let counts: Vec<_> = Kind::ALL.iter().map(|&kind| (kind, count(kind))).filter(|&(_, count)| count > 0).collect();
    if counts.is_empty() {
        return drop(ui.weak("none"));
    }
    let lines: Vec<_> = counts.iter().map(|(kind, count)| format!("{}: {count}", kind.rule().title)).collect();
    ui.spacing_mut().item_spacing.x = 1.0;
    let row = ui.scope(|ui| {
        counts.iter().take(3).for_each(|&(kind, _)| kind_icon(ui, kind));
        ui.strong(counts.iter().map(|(_, count)| count).sum::<usize>().to_string());
    });
    row.response.on_hover_text(lines.join("\n"));
}
