//! The transport buttons, and the timeline with a marker for each fault, death, checkpoint and goal.

use std::collections::HashSet;

use egui::{Align2, FontId, Pos2, RichText, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::app::command::Command;
use crate::app::paint::{colour32, in_rect};
use crate::app::state::{Play, PlayRequest, Requests, State};
use crate::app::theme::{ROW, colours};
use crate::app::widgets::{Icon, IconButton};
use crate::draw::motion::fault_groups;
use crate::draw::{events, marks, palette};
use crate::referee::Fault;
use crate::sim::{Event, EventKind};

const TRANSPORT: [Command; 7] = {
    use Command::*;
    [Rewind, StepBack, Play, StepForward, NextFault, SlowMotion, Restart]
};

const HEIGHT: f32 = 30.0;
/// Screen points from one marker to the next of its kind.
const MARKER_PITCH: f32 = 7.0;
/// Seconds that the timeline spans at least, so that it does not stretch with every step at first.
const SHORTEST: f64 = 10.0;

/// Frames along the bar.
struct Scale {
    bar: egui::Rect,
    frames: f32,
}

impl Scale {
    fn x(&self, frame: usize) -> f32 {
        self.bar.left() + self.bar.width() * frame as f32 / self.frames
    }

    fn frame(&self, x: f32) -> usize {
        ((x - self.bar.left()) / self.bar.width() * self.frames).round() as usize
    }
}

pub(super) fn show(ui: &mut Ui, state: &State, requests: &mut Requests) {
    let play = &state.document().play;
    ui.horizontal(|ui| {
        ui.set_min_height(HEIGHT);
        ui.spacing_mut().item_spacing.x = 2.0;
        for command in TRANSPORT {
            let icon = if command == Command::Play && play.session.is_playing() { Icon::Pause } else { command.icon() };
            let is_lit = command == Command::Play || state.is_on(command) == Some(true);
            let side = if command == Command::Play { HEIGHT } else { ROW };
            let button = IconButton::new(icon, command.label()).lit(is_lit).side(side).show(ui);
            if button.on_hover_text(command.tooltip(ui.ctx())).clicked() {
                requests.push(command);
            }
        }
        ui.add_space(8.0);
        bar(ui, play, (ui.available_width() - 84.0).max(40.0), requests);
        ui.add_space(8.0);
        let step = play.session.frame().checked_sub(1).map_or("start".into(), |step| format!("step {step}"));
        ui.label(RichText::new(step).monospace().size(11.0));
    });
}

fn bar(ui: &mut Ui, play: &Play, width: f32, requests: &mut Requests) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::click_and_drag());
    let frame = play.session.frame();
    let length = play.session.length();
    let hz = play.session.physics().hz;
    response.widget_info(|| WidgetInfo::slider(true, frame as f64, "Timeline"));
    let shortest = if play.session.shown().is_some() { 1 } else { (SHORTEST * hz) as usize };
    let scale = Scale { bar: rect.shrink2(vec2(8.0, 0.0)), frames: length.max(shortest) as f32 };
    let painter = ui.painter_at(rect);
    let colours = colours(ui.ctx());
    painter.rect_filled(rect, 4.0, colours.sunken);
    painter.rect_filled(
        rect.with_max_x(scale.x(length)).with_min_x(scale.x(0)),
        0.0,
        colours.control.gamma_multiply(0.7),
    );
    seconds(ui, &scale, hz);
    for step in play.session.recording.edit_steps().filter(|_| play.session.shown().is_none()).take(500) {
        painter.vline(scale.x(step), rect.y_range(), (1.0, colours.weak_text));
    }
    let markers = markers(play, &scale);
    for &(_, fault, at, end) in &markers {
        painter.hline(at.x..=end, at.y, (2.0, colour32(palette::of_kind(fault.kind).faded(0.6))));
    }
    for &(_, fault, at, _) in &markers {
        let room = egui::Rect::from_center_size(at, vec2(12.0, 12.0));
        in_rect(&painter, room, |scene, room| marks::marker(scene, fault.kind, room.centre(), 4.5, 1.0));
    }
    let events = event_markers(play, &scale);
    for &(event, at) in &events {
        let room = egui::Rect::from_center_size(at, vec2(14.0, 14.0));
        in_rect(&painter, room, |scene, room| events::marker(scene, event.kind, room.centre(), 5.0));
    }
    painter.vline(scale.x(frame), rect.y_range(), (2.0, colours.accent));

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let near = markers.iter().filter(|marker| marker.2.distance(pointer) < MARKER_PITCH);
    let nearest = near.min_by(|a, b| a.2.distance(pointer).total_cmp(&b.2.distance(pointer)));
    let event = events.iter().find(|(_, at)| at.distance(pointer) < MARKER_PITCH).map(|(event, _)| event);
    match nearest {
        None if let Some(event) = event.filter(|_| !response.dragged()) => {
            if response.clicked() {
                requests.push(PlayRequest::Seek(event.step + 1));
            }
            response.on_hover_text_at_pointer(format!(
                "{} at {:.2} s",
                event.kind.title(),
                (event.step + 1) as f64 / hz
            ));
        }
        Some(&(sprite, fault, ..)) if response.clicked() => {
            requests.push(PlayRequest::Inspect { sprite, step: fault.step })
        }
        _ if response.clicked() || response.dragged() => requests.push(PlayRequest::Seek(scale.frame(pointer.x))),
        Some((_, fault, ..)) => {
            drop(response.on_hover_text_at_pointer(format!("{} at step {}", fault.kind.rule().title, fault.step)))
        }
        None => {}
    }
}

/// Each with its sprite, its place and where it ends. The cost follows the bar's width, not the recording's length.
fn markers(play: &Play, scale: &Scale) -> Vec<(usize, Fault, Pos2, f32)> {
    let mut taken = HashSet::new();
    let mut markers = Vec::new();
    let figures = play.figures();

    for (sprite, group) in fault_groups(&figures).take(64) {
        let mut rest = &group.occurrences[..];
        while let Some(found) = rest.first() {
            let at = pos2(scale.x(found.fault.step + 1), scale.bar.top() + 9.0);
            if taken.insert((group.kind, (at.x / MARKER_PITCH) as i32)) {
                markers.push((sprite, found.fault, at, scale.x(found.fault.step + found.steps)));
            }
            rest = &rest[rest.partition_point(|next| scale.x(next.fault.step + 1) < at.x + MARKER_PITCH).max(1)..];
        }
    }
    markers
}

/// No more than fit.
fn event_markers(play: &Play, scale: &Scale) -> Vec<(Event, Pos2)> {
    let marked = play.session.events().iter().filter(|event| event.kind != EventKind::Pickup);
    let mut markers: Vec<_> =
        marked.map(|&event| (event, pos2(scale.x(event.step + 1), scale.bar.bottom() - 9.0))).collect();
    markers.dedup_by(|next, kept| next.0.kind == kept.0.kind && next.1.distance(kept.1) < MARKER_PITCH);
    markers
}

fn seconds(ui: &Ui, scale: &Scale, hz: f64) {
    let span = f64::from(scale.frames) / hz;
    let fits = |every: &f64| every / span * f64::from(scale.bar.width()) >= 56.0;
    let every = [0.05, 0.25, 1.0, 2.0, 5.0, 15.0, 60.0, 300.0, 900.0].into_iter().find(fits).unwrap_or(3600.0);
    let colour = colours(ui.ctx()).weak_text;
    for tick in 0..=(span / every) as usize {
        let time = (tick as f64 * every * 100.0).round() / 100.0;
        let foot = pos2(scale.x((time * hz).round() as usize), scale.bar.bottom());
        ui.painter().vline(foot.x, foot.y - 4.0..=foot.y, (1.0, colour));
        if foot.x + 34.0 < scale.bar.right() {
            ui.painter().text(
                foot + vec2(3.0, 0.0),
                Align2::LEFT_BOTTOM,
                format!("{time} s"),
                FontId::proportional(10.0),
                colour,
            );
        }
    }
}
