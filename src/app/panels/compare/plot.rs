//! One measure of every ghost over time, each in a lane of its own on the same scales.

use std::ops::Range;

use egui::{Align2, FontId, Mesh, Pos2, Rect, Role, Sense, Shape, Ui, Vec2, WidgetInfo, pos2, vec2};

use crate::app::paint::{colour32, in_rect};
use crate::app::theme::colours;
use crate::app::widgets::rounded;
use crate::draw::{marks, palette};
use crate::sim::Ghost;
use crate::sim::live::session::Session;

/// Seconds that are shown, around the step on the canvas.
const SPAN: f64 = 4.0;
/// Screen points at the right of a lane, for its value at that step.
const READOUT: f32 = 40.0;
/// Screen points from one time to the next, at least.
const TICK_PITCH: f64 = 46.0;
/// Screen points from one fault's marker to the next, at least.
const MARKER_PITCH: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Speed,
    SpeedAcross,
    Distance,
    Penetration,
}

impl Measure {
    pub const ALL: [Self; 4] = [Self::Speed, Self::SpeedAcross, Self::Distance, Self::Penetration];

    pub fn title(self) -> &'static str {
        match self {
            Self::Speed => "Speed",
            Self::SpeedAcross => "Speed across",
            Self::Distance => "Distance apart",
            Self::Penetration => "Penetration",
        }
    }

    fn unit(self) -> &'static str {
        if matches!(self, Self::Speed | Self::SpeedAcross) { "px/s" } else { "px" }
    }

    /// So that an engine's jitter at rest does not fill a lane.
    fn least_scale(self) -> f64 {
        match self {
            Self::Speed | Self::SpeedAcross => 20.0,
            Self::Distance => 1.0,
            Self::Penetration => 0.1,
        }
    }

    fn of(self, ghost: &Ghost, first: &Ghost, step: usize) -> f64 {
        match self {
            Self::Speed => ghost.speed(step),
            Self::SpeedAcross => ghost.velocity(step).x.abs(),
            Self::Distance => ghost.distance_to(first, step),
            Self::Penetration => ghost.penetration.get(step).copied().unwrap_or(0.0),
        }
    }
}

pub struct Plot<'a> {
    ghosts: &'a [Ghost],
    measure: Measure,
    hz: f64,
    /// Never empty.
    steps: Range<usize>,
    /// The frame on the canvas.
    frame: usize,
    /// For each ghost, those of the steps that it has played.
    values: Vec<Vec<f64>>,
    greatest: f64,
}

impl<'a> Plot<'a> {
    pub fn new(session: &'a Session, measure: Measure) -> Self {
        let ghosts = session.ghosts.all();
        let hz = session.physics().hz;
        let frame = session.frame();
        let span = ((SPAN * hz) as usize).max(1);
        let end = session.length().min((frame + span / 2).max(span)).max(1);
        let steps = end.saturating_sub(span)..end;
        let values = |ghost: &Ghost| {
            Vec::from_iter(
                (steps.start..end.min(ghost.penetration.len())).map(|step| measure.of(ghost, &ghosts[0], step)),
            )
        };
        let values: Vec<_> = ghosts.iter().map(values).collect();
        let greatest = values.iter().flatten().copied().fold(measure.least_scale(), f64::max);
        Self { ghosts, measure, hz, steps, frame, values, greatest }
    }

    fn without_readout(room: Rect) -> Rect {
        room.with_max_x(room.right() - READOUT)
    }

    /// Of the moment at which a step begins.
    fn x(&self, lane: Rect, step: f64) -> f32 {
        lane.left() + lane.width() * ((step - self.steps.start as f64) / self.steps.len() as f64) as f32
    }

    /// Round times in seconds, and their places.
    fn ticks(&self, lane: Rect) -> impl Iterator<Item = (f64, f32)> {
        let [from, to] = [self.steps.start, self.steps.end].map(|step| step as f64 / self.hz);
        let fits = |every: &f64| every / (to - from) * f64::from(lane.width()) >= TICK_PITCH;
        let every = [0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0].into_iter().find(fits).unwrap_or(SPAN);
        let times = ((from / every).ceil() as u64..=(to / every) as u64).map(move |tick| tick as f64 * every);
        times.map(move |time| (rounded(time, 2), self.x(lane, time * self.hz)))
    }

    pub fn axis(&self, ui: &mut Ui, size: Vec2) {
        let (room, response) = ui.allocate_exact_size(size, Sense::hover());
        let lane = Self::without_readout(room);
        let colour = colours(ui.ctx()).weak_text;
        let font = FontId::proportional(11.0);
        let mut times = Vec::new();
        for (time, x) in self.ticks(lane) {
            ui.painter().vline(x, lane.bottom() - 4.0..=lane.bottom(), (1.0, colour));
            let text = format!("{time} s");
            ui.painter().text(pos2(x, lane.bottom() - 5.0), Align2::CENTER_BOTTOM, &text, font.clone(), colour);
            times.push(text);
        }
        ui.painter().text(
            room.right_bottom() - vec2(0.0, 5.0),
            Align2::RIGHT_BOTTOM,
            self.measure.unit(),
            font,
            colour,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("Time: {}", times.join(", "))));
    }

    /// A value holds for its whole step, so that one lost step is a notch with square sides.
    fn outline(&self, lane: Rect, values: &[f64]) -> Vec<Pos2> {
        let y = |value: f64| lane.bottom() - 1.0 - (lane.height() - 3.0) * (value / self.greatest) as f32;
        let ends = |(step, &value): (usize, &f64)| [step, step + 1].map(|at| pos2(self.x(lane, at as f64), y(value)));
        self.steps.clone().zip(values).flat_map(ends).collect()
    }

    /// Returns a step that was clicked.
    pub fn lane(&self, ui: &mut Ui, index: usize, size: Vec2) -> Option<usize> {
        let ghost = &self.ghosts[index];
        let (room, response) = ui.allocate_exact_size(size, Sense::click());
        let title = format!("{} of {}", self.measure.title(), ghost.name);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &title));
        let lane = Self::without_readout(room);
        let colours = colours(ui.ctx());
        let painter = ui.painter_at(room);
        painter.rect_filled(lane, 2.0, colours.sunken);
        self.ticks(lane).for_each(|(_, x)| _ = painter.vline(x, lane.y_range(), (1.0, colours.border)));
        let colour = colour32(palette::of_ghost(index));
        let outline = self.outline(lane, &self.values[index]);
        let mut fill = Mesh::default();
        let mut top = Mesh::default();
        for &[from, to] in outline.as_chunks().0 {
            fill.add_colored_rect(Rect::from_min_max(from, pos2(to.x, lane.bottom())), colour.gamma_multiply(0.45));
        }
        let line = colour.lerp_to_gamma(colours.text, 0.25);
        outline.windows(2).for_each(|pair| top.add_colored_rect(Rect::from_points(pair).expand(0.5), line));
        painter.extend([Shape::mesh(fill), Shape::mesh(top)]);
        self.faults(&painter, lane, ghost);
        painter.vline(self.x(lane, self.frame as f64), lane.y_range(), (1.5, colours.strong_text));
        let value_at = |step: usize| {
            let value = *self.values[index].get(step.checked_sub(self.steps.start)?)?;
            Some(rounded(value, if value < 10.0 { 2 } else { 0 }))
        };
        if let Some(value) = self.frame.checked_sub(1).and_then(value_at) {
            painter.text(room.right_center(), Align2::RIGHT_CENTER, value, FontId::monospace(11.0), colours.text);
        }
        let share = (response.hover_pos().or(response.interact_pointer_pos())?.x - lane.left()) / lane.width();
        let step = (self.steps.start + (share * self.steps.len() as f32) as usize).min(self.steps.end - 1);
        let text = format!("{} {} after step {step}", value_at(step)?, self.measure.unit());
        response.on_hover_text_at_pointer(text).clicked().then_some(step)
    }

    fn faults(&self, painter: &egui::Painter, lane: Rect, ghost: &Ghost) {
        for group in &ghost.track().faults {
            let first = group.occurrences.partition_point(|found| found.fault.step < self.steps.start);
            let steps = group.occurrences[first..].iter().map(|found| found.fault.step);
            let mut places = Vec::from_iter(
                steps.take_while(|&step| step < self.steps.end).map(|step| self.x(lane, step as f64 + 0.5)),
            );
            places.dedup_by(|next, kept| *next - *kept < MARKER_PITCH);
            for x in places {
                let room = Rect::from_center_size(pos2(x, lane.top() + 6.0), Vec2::splat(12.0));
                in_rect(painter, room, |scene, room| marks::marker(scene, group.kind, room.centre(), 3.5, 1.0));
            }
        }
    }
}
