//! What the window has to say: the status bar, passing messages, and notices about a level.

use std::time::Duration;

use egui::{Align2, Area, Frame, Id, Label, Order, ProgressBar, RichText, ScrollArea, Sides, Ui, vec2};
use glam::DVec2;

use super::commands::command_icon;
use crate::app::command::Command;
use crate::app::state::{Document, Job, Requests, State, ViewRequest};
use crate::app::theme::colours;
use crate::app::widgets::{Icon, icon_button, with_icon};
use crate::draw::Overlay;
use crate::geometry::{Rect, cell_at};
use crate::level::edit::Cell;
use crate::level::tools::Tool;
use crate::level::{Content, IntValue};

/// Work that is over sooner is not worth a flicker.
const NOTICEABLE: Duration = Duration::from_millis(150);

/// Screen points within which the pointer is on a seam.
const SEAM_REACH: f64 = 5.0;

pub fn toast(ui: &mut Ui, state: &State) {
    let now = ui.input(|input| input.time);
    let colours = colours(ui.ctx());
    let area = Area::new(Id::unique("toast")).order(Order::Foreground).interactable(false).fade_in(false);
    let area = area.pivot(Align2::CENTER_BOTTOM).fixed_pos(ui.max_rect().center_bottom() - vec2(0.0, 14.0));
    let width = (ui.max_rect().width() - 60.0).max(120.0);
    let show = |contents: &dyn Fn(&mut Ui)| {
        area.show(ui.ctx(), |ui| {
            ui.set_max_width(width);
            Frame::popup(ui.style()).inner_margin(vec2(12.0, 7.0)).show(ui, contents);
        });
    };
    match (state.jobs.current(), state.toast.as_ref().filter(|toast| toast.until > now)) {
        (Some(job), _) if job.started.elapsed() > NOTICEABLE => show(&|ui| job_progress(ui, job)),
        (Some(_), _) => ui.ctx().request_repaint_after(NOTICEABLE),
        (None, Some(toast)) => {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(toast.until - now));
            show(&|ui| _ = ui.add(Label::new(RichText::new(&toast.text).color(colours.strong_text)).wrap()));
        }
        (None, None) => {}
    }
}

fn job_progress(ui: &mut Ui, job: &Job) {
    ui.set_width(ui.available_width().min(340.0));
    let text = Label::new(job.progress.describe(&job.label)).truncate();
    ui.horizontal(|ui| (ui.spinner(), ui.add(text)));
    let bar = ProgressBar::new(job.progress.fraction().unwrap_or(0.0) as f32).desired_height(5.0);
    ui.add_visible(job.progress.fraction().is_some(), bar.fill(colours(ui.ctx()).accent));
}

pub fn notices(ui: &mut Ui, document: &Document, requests: &mut Requests) {
    let lines = &document.notices;
    let list = |ui: &mut Ui| {
        ScrollArea::vertical().max_height(76.0).show(ui, |ui| {
            ui.vertical(|ui| lines.iter().for_each(|line| _ = ui.add(Label::new(with_icon(Icon::Info, line)).wrap())));
        });
    };
    Sides::new().shrink_left().show(ui, list, |ui| {
        if icon_button(ui, Icon::X, "Dismiss").clicked() {
            requests.push(ViewRequest::DismissNotices);
        }
        if document.level().link.is_some() && ui.button("Change what is solid").clicked() {
            requests.push(Command::Use(Tool::Identify));
        }
    });
}

pub fn status_bar(ui: &mut Ui, state: &State, requests: &mut Requests) {
    let document = state.document();
    let advice = match document.tools.obstacle(document.level()) {
        Some(obstacle) => RichText::new(obstacle).color(colours(ui.ctx()).warning),
        None => RichText::new(document.tools.tool().hint()).weak(),
    };
    let zoom = document.camera.view.zoom * 100.0;
    let under = under_pointer(state);
    let right = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for command in [Command::Shortcuts, Command::Minimap, Command::Grid, Command::Fit] {
            command_icon(ui, state, requests, command, 20.0);
        }
        ui.add_space(6.0);
        ui.weak(if zoom < 10.0 { format!("{zoom:.1}%") } else { format!("{zoom:.0}%") });
        ui.add_space(14.0);
        under.into_iter().for_each(|text| _ = ui.label(text));
    };
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.label(advice), right);
}

fn under_pointer(state: &State) -> Option<String> {
    let document = state.document();
    let level = document.level();
    let world = document.pointer?.world;
    let grid = crate::level::edit::LayerGrid::of(level, document.tools.layer());
    let cell = grid.map_or_else(|| cell_at(world, level.tile()), |grid| grid.cell_at(world));
    let held = match grid.map_or(Cell::Empty, |grid| grid.get(level, cell)) {
        Cell::Empty => None,
        Cell::Block(block) => Some(block.label().to_owned()),
        Cell::Tile(tile) => Some(format!("Tile {}", tile.id())),
        Cell::Value(value) => {
            let entry = match level.layer(document.tools.layer()).map(|layer| &layer.content) {
                Some(Content::Values { legend, .. }) => legend.iter().find(|entry| entry.value == value),
                _ => None,
            };
            Some(format!("Value {}", IntValue::symbol_of(value, entry)))
        }
    };
    let place = format!("({}, {})   {:.0}, {:.0} px", cell.x, cell.y, world.x.floor() + 0.0, world.y.floor() + 0.0);
    let parts = seam_at(state, world).or(held).into_iter().chain([place]);
    Some(parts.collect::<Vec<_>>().join("   "))
}

/// Only while seams are shown.
fn seam_at(state: &State, world: DVec2) -> Option<String> {
    let document = Some(state.document()).filter(|_| state.preferences.overlays.has(Overlay::Seams))?;
    let terrain = document.editor.shown_terrain();
    let reach = (SEAM_REACH / document.camera.view.zoom).min(terrain.tile().min_element() / 4.0);
    let seams = document.play.session.physics().simulator(terrain).seams_in(Rect::new(world, DVec2::ZERO).grown(reach));
    let seam = seams.first()?;
    Some(format!("Seam at {}, {}", seam.at.x, seam.at.y))
}
