//! A log in the level's pixels, and how far its numbers can be trusted.

use glam::DVec2;

use super::log::{Placement, Row};
use crate::collision::Terrain;
use crate::geometry::{Hull, Surface, overlap};
use crate::sim::Physics;
use crate::solver::{Pose, Tolerance};

/// Pixels. Single-precision positions are this good on any level of ordinary size.
const FLOAT_NOISE: f64 = 2e-3;

/// Pixels a second below which a body is only trembling.
const SLOWEST: f64 = 5.0;

/// Pixels within which surfaces are looked for.
const NEAR: f64 = 1.0;

/// Pixels from a surface to the body: negative once inside, and infinite with none near.
pub(super) fn clearance(terrain: &Terrain, hull: &Hull, position: DVec2) -> f64 {
    let inside = terrain.solid_at(position + hull.size() / 2.0);
    let mut gap = if inside { -hull.size().min_element() / 2.0 } else { f64::INFINITY };
    terrain.faces_in(hull.bounds(position).grown(NEAR), &mut |face| {
        let to_face = -overlap(hull, position, &face).depth;
        if !face.one_way || to_face > -NEAR / 2.0 {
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
        let hull = physics.form().hull();
        let positions: Vec<_> = rows.iter().map(|row| placement.position(row.position, hull.size())).collect();
        let stepped = |row: usize| (positions[row.max(1)] - positions[row.max(1) - 1]) * physics.hz;
        let logged: Option<Vec<_>> = rows.iter().map(|row| Some(placement.vector(row.velocity?))).collect();
        let logged = logged.filter(|logged| agree(logged, stepped));
        let velocity = |row: usize| logged.as_ref().map_or_else(|| stepped(row), |logged| logged[row]);
        let poses = positions.iter().enumerate().map(|(row, &position)| Pose::new(position, velocity(row))).collect();

        let last_digit = last_digit(rows) * placement.coordinates.scale;
        let rounded = last_digit >= 0.5 || jitters(&positions, last_digit);
        let noise = FLOAT_NOISE.max(last_digit * if rounded { 1.5 } else { 0.5 });
        let gaps = positions.iter().map(|&position| clearance(terrain, &hull, position).abs());
        let votes: i64 = gaps.filter(|&gap| gap < NEAR / 2.0).map(|gap| if gap > noise { 1 } else { -1 }).sum();
        let (has_velocities, after_gaps) = (logged.is_some(), after_gaps(rows));
        Self { terrain, physics, hull, poses, has_velocities, after_gaps, last_digit, noise, soft: votes > 0 }
    }

    /// The motion that led to a row; none for the first, or past the last.
    pub fn moved(&self, row: usize) -> Option<DVec2> {
        Some(self.poses.get(row)?.position - self.poses.get(row.checked_sub(1)?)?.position)
    }

    pub fn tolerance(&self) -> Tolerance {
        let soft = Tolerance::soft(self.terrain.tile().min_element());
        let depth = if self.soft { soft.depth.min(self.hull.size().min_element() / 3.0) } else { 0.0 };
        let skin = if self.soft { soft.position } else { 0.0 };
        Tolerance { position: self.noise, depth: depth.max(self.noise).max(0.1), skin, ..soft }
    }

    pub fn notes(&self, rows: &[Row]) -> Vec<String> {
        let mut notes = Vec::new();
        if self.last_digit >= 0.1 - FLOAT_NOISE {
            notes.push(format!(
                "positions are rounded to {} px, which hides most snags; log them in full",
                (self.last_digit * 1e4).round() / 1e4
            ));
        }
        if !self.has_velocities {
            let why = if rows.iter().all(|row| row.velocity.is_some()) {
                "vx and vy do not match the positions, so they were left out (they must be in units a second; check --hz)"
            } else {
                "it has no vx and vy"
            };
            notes.push(format!(
                "{why}; a stop after a full step or beside a jump may be the player's own, and is not reported"
            ));
        }
        // Times come in seconds or milliseconds; a count of steps says nothing about the rate.
        if let Some(interval) = usual_interval(rows).filter(|&interval| interval != 1.0) {
            let hz = if interval > 1.0 { 1000.0 / interval } else { 1.0 / interval };
            if (hz / self.physics.hz - 1.0).abs() > 0.1 && crate::limits::HZ.contains(&hz.round()) {
                notes.push(format!("its times suggest --hz {hz:.0}, but it was judged at {}", self.physics.hz));
            }
        }
        if !self.after_gaps.is_empty() {
            notes.push(format!(
                "its times have gaps, across which nothing was judged ({} of them)",
                self.after_gaps.len()
            ));
        }
        notes
    }
}

/// Whether logged velocities are in the units of the positions, which those in pixels per frame are not.
fn agree(logged: &[DVec2], stepped: impl Fn(usize) -> DVec2) -> bool {
    let both = logged.iter().enumerate().map(|(row, velocity)| (velocity.length(), stepped(row).length()));
    let ratios =
        both.filter(|&(logged, stepped)| logged > 0.0 && stepped > SLOWEST).map(|(logged, stepped)| logged / stepped);
    median(ratios.collect()).is_none_or(|ratio| (0.7..1.4).contains(&ratio))
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

/// The value of the last decimal place that any position uses; 0 if they are given in full.
fn last_digit(rows: &[Row]) -> f64 {
    let is_multiple =
        |row: &Row, unit: f64| (row.position / unit - (row.position / unit).round()).abs().max_element() < 1e-4;
    [1.0, 0.1, 0.01, 1e-3, 1e-4].into_iter().find(|&unit| rows.iter().all(|row| is_multiple(row, unit))).unwrap_or(0.0)
}

/// Whether steady motion often wavers by one digit. Short numbers can also be exact, and then it does not.
fn jitters(positions: &[DVec2], digit: f64) -> bool {
    let wavers = |run: &&[DVec2]| {
        let bend = |first: usize| (run[first] - 2.0 * run[first + 1] + run[first + 2]).x;
        (bend(0) + bend(1)).abs() < digit / 2.0 && (bend(0).abs() - digit).abs() < digit / 2.0
    };
    positions.windows(4).filter(wavers).count() > 2.max(positions.len() / 50)
}

fn intervals(rows: &[Row]) -> impl Iterator<Item = Option<f64>> {
    rows.windows(2).map(|pair| Some(pair[1].time? - pair[0].time?))
}

fn usual_interval(rows: &[Row]) -> Option<f64> {
    median(intervals(rows).flatten().collect()).filter(|&interval| interval > 0.0)
}

fn after_gaps(rows: &[Row]) -> Vec<usize> {
    let Some(usual) = usual_interval(rows) else { return Vec::new() };
    let is_gap = |interval: f64| interval < 0.0 || interval > 1.9 * usual;
    intervals(rows).zip(1..).filter(|(interval, _)| interval.is_some_and(is_gap)).map(|(_, row)| row).collect()
}
