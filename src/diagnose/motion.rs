//! A log in the level's pixels, and how far its numbers can be trusted.

use glam::DVec2;

use super::Note;
use super::log::{Placement, Row};
use super::tolerance::*;
use crate::collision::Terrain;
use crate::geometry::{Hull, Surface, overlap};
use crate::limits;
use crate::sim::Physics;
use crate::solver::{Pose, Tolerance};

/// Pixels from a surface to the body: negative once inside, and infinite with none near.
pub(super) fn clearance(terrain: &Terrain, hull: &Hull, position: DVec2) -> f64 {
    let inside = terrain.solid_at(position + hull.size() / 2.0);
    let mut gap = if inside { -hull.size().min_element() / 2.0 } else { f64::INFINITY };
    terrain.faces_in(hull.bounds(position).grown(NEAR), &mut |face| {
        let to_face = -overlap(hull, position, &face).depth;
        if !face.one_way || to_face > -RESTING {
            gap = gap.min(to_face);
        }
    });
    gap
}

pub(super) struct Motion<'a> {
    pub terrain: &'a Terrain,
    pub physics: &'a Physics,
    pub hull: Hull,
    pub poses: Vec<Pose>,
    pub has_velocities: bool,
    /// Rows that follow a gap in the log's times, in order.
    pub after_gaps: Vec<usize>,
    /// Pixels in the last digit that was logged.
    pub last_digit: f64,
    /// Pixels by which two equal steps can seem to differ.
    pub noise: f64,
    /// Whether the game lets a resting body sink or hover a little, as rigid-body engines do.
    pub soft: bool,
}

impl<'a> Motion<'a> {
    pub fn new(terrain: &'a Terrain, physics: &'a Physics, rows: &[Row], placement: Placement) -> Self {
        let hull = physics.spec().hull();
        let positions: Vec<_> = rows.iter().map(|row| placement.position(row.position, hull.size())).collect();
        let stepped = |row: usize| (positions[row.max(1)] - positions[row.max(1) - 1]) * physics.hz;
        let logged: Option<Vec<_>> = rows.iter().map(|row| Some(placement.vector(row.velocity?))).collect();
        let logged = logged.filter(|logged| agree(logged, stepped));
        let velocity = |row: usize| logged.as_ref().map_or_else(|| stepped(row), |logged| logged[row]);
        let poses = positions.iter().enumerate().map(|(row, &position)| Pose::new(position, velocity(row))).collect();

        let last_digit = last_digit(rows) * placement.coordinates.scale;
        let rounded = last_digit >= COARSE_DIGIT || jitters(&positions, last_digit);
        let noise = FLOAT_NOISE.max(last_digit * if rounded { ROUNDED_NOISE } else { SHORT_NOISE });
        let gaps = positions.iter().map(|&position| clearance(terrain, &hull, position).abs());
        let votes: i64 = gaps.filter(|&gap| gap < RESTING).map(|gap| if gap > noise { 1 } else { -1 }).sum();
        let has_velocities = logged.is_some();
        let after_gaps = after_gaps(rows);
        Self { terrain, physics, hull, poses, has_velocities, after_gaps, last_digit, noise, soft: votes > 0 }
    }

    /// The motion that led to a row; none for the first, or past the last.
    pub fn moved(&self, row: usize) -> Option<DVec2> {
        Some(self.poses.get(row)?.position - self.poses.get(row.checked_sub(1)?)?.position)
    }

    pub fn tolerance(&self) -> Tolerance {
        let soft = Tolerance::soft(self.terrain.tile().min_element());
        let depth = if self.soft { soft.depth.min(self.hull.size().min_element() * DEEPEST_SINKING) } else { 0.0 };
        let skin = if self.soft { soft.position } else { 0.0 };
        Tolerance { position: self.noise, depth: depth.max(self.noise).max(LEAST_DEPTH), skin, ..soft }
    }

    pub fn notes(&self, rows: &[Row]) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.last_digit >= HIDING_DIGIT - FLOAT_NOISE {
            notes.push(Note::Rounded { pixels: self.last_digit });
        }
        if !self.has_velocities {
            let were_logged = rows.iter().all(|row| row.velocity.is_some());
            notes.push(if were_logged { Note::VelocitiesDisagree } else { Note::NoVelocities });
        }
        // Times come in seconds or milliseconds; a count of steps says nothing about the rate.
        if let Some(interval) = usual_interval(rows).filter(|&interval| interval != 1.0) {
            let hz = if interval > 1.0 { 1000.0 / interval } else { 1.0 / interval };
            if (hz / self.physics.hz - 1.0).abs() > RATE_SLIP && limits::HZ.contains(&hz.round()) {
                notes.push(Note::OtherRate { suggested: hz, used: self.physics.hz });
            }
        }
        if !self.after_gaps.is_empty() {
            notes.push(Note::Gaps { count: self.after_gaps.len() });
        }
        notes
    }
}

/// Whether logged velocities are in the units of the positions, which those in pixels per frame are not.
fn agree(logged: &[DVec2], stepped: impl Fn(usize) -> DVec2) -> bool {
    let both = logged.iter().enumerate().map(|(row, velocity)| (velocity.length(), stepped(row).length()));
    let ratios =
        both.filter(|&(logged, stepped)| logged > 0.0 && stepped > SLOWEST).map(|(logged, stepped)| logged / stepped);
    median(ratios.collect()).is_none_or(|ratio| SAME_UNITS.contains(&ratio))
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

/// The value of the last decimal place that any position uses; 0 if they are given in full.
fn last_digit(rows: &[Row]) -> f64 {
    let is_multiple =
        |row: &Row, unit: f64| (row.position / unit - (row.position / unit).round()).abs().max_element() < OFF_DIGIT;
    DIGITS.into_iter().find(|&unit| rows.iter().all(|row| is_multiple(row, unit))).unwrap_or(0.0)
}

/// Whether steady motion often wavers by one digit. Short numbers can also be exact, and then it does not.
fn jitters(positions: &[DVec2], digit: f64) -> bool {
    let wavers = |run: &&[DVec2]| {
        let bend = |first: usize| (run[first] - 2.0 * run[first + 1] + run[first + 2]).x;
        (bend(0) + bend(1)).abs() < digit / 2.0 && (bend(0).abs() - digit).abs() < digit / 2.0
    };
    positions.windows(4).filter(wavers).count() > FEWEST_WAVERS.max(positions.len() / ROWS_PER_WAVER)
}

fn intervals(rows: &[Row]) -> impl Iterator<Item = Option<f64>> {
    rows.windows(2).map(|pair| Some(pair[1].time? - pair[0].time?))
}

fn usual_interval(rows: &[Row]) -> Option<f64> {
    median(intervals(rows).flatten().collect()).filter(|&interval| interval > 0.0)
}

fn after_gaps(rows: &[Row]) -> Vec<usize> {
    let Some(usual) = usual_interval(rows) else { return Vec::new() };
    let is_gap = |interval: f64| interval < 0.0 || interval > LOST_ROW * usual;
    intervals(rows).zip(1..).filter(|(interval, _)| interval.is_some_and(is_gap)).map(|(_, row)| row).collect()
}
