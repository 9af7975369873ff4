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
    /// Whether positions were rounded to that digit, or may have been.
    rounded: bool,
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

        // A game in whole pixels may log them in other units, or for a point that is between two.
        let is_whole = positions.iter().all(|&position| is_multiple(position - positions[0], 1.0));
        let last_digit = (last_digit(rows) * placement.coordinates.scale).max(if is_whole { 1.0 } else { 0.0 });
        let rounded = last_digit >= COARSE_DIGIT || jitters(&positions, last_digit);
        let noise = FLOAT_NOISE.max(last_digit * if rounded { ROUNDED_NOISE } else { SHORT_NOISE });
        let gaps = positions.iter().map(|&position| clearance(terrain, &hull, position).abs());
        let votes: i64 = gaps.filter(|&gap| gap < RESTING).map(|gap| if gap > noise { 1 } else { -1 }).sum();
        let has_velocities = logged.is_some();
        let after_gaps = after_gaps(rows);
        Self { terrain, physics, hull, poses, has_velocities, after_gaps, last_digit, rounded, noise, soft: votes > 0 }
    }

    /// The motion that led to a row; none for the first, or past the last.
    pub fn moved(&self, row: usize) -> Option<DVec2> {
        Some(self.poses.get(row)?.position - self.poses.get(row.checked_sub(1)?)?.position)
    }

    /// Whether it is in whole pixels, or little better.
    pub fn is_coarse(&self) -> bool {
        self.last_digit >= COARSE_DIGIT
    }

    /// Whether a body that seems to be in line with something is so in the game.
    pub fn is_exact(&self) -> bool {
        !self.soft && (self.last_digit < FLOAT_NOISE || (!self.rounded && self.last_digit < HIDING_DIGIT - FLOAT_NOISE))
    }

    /// Pixels within which two places are the same to this game.
    pub fn margin(&self) -> f64 {
        self.noise + self.tolerance().skin
    }

    /// Pixels within which a logged place or step may be a true one. Rounding and truncation move neither by a digit.
    pub fn coincidence(&self) -> f64 {
        if self.is_coarse() { self.last_digit - FLOAT_NOISE } else { self.noise }
    }

    /// Pixels between the places at which the body can stop: a digit, or more if all its steps are multiples of more.
    pub fn stride(&self) -> f64 {
        fn divisor(a: u64, b: u64) -> u64 {
            if b == 0 { a } else { divisor(b, a % b) }
        }
        let digits =
            (1..self.poses.len()).filter_map(|row| self.moved(row)).map(|it| (it / self.last_digit).abs().round());
        let [x, y] = digits.fold([0, 0], |[x, y], step| [divisor(x, step.x as u64), divisor(y, step.y as u64)]);
        x.max(y).max(1) as f64 * self.last_digit
    }

    /// Pixels that gravity adds to each step, downwards.
    pub fn gravity_step(&self) -> f64 {
        self.physics.gravity / self.physics.hz.powi(2)
    }

    /// Whether the step to a row went neither left nor right of `forward`.
    pub fn keeps_line(&self, row: usize, forward: DVec2) -> bool {
        self.moved(row).is_some_and(|moved| moved.dot(forward.perp()).abs() <= self.coincidence())
    }

    /// Whether the next step is this one's with gravity, as after a jump that the player cut short.
    pub fn carries_on(&self, row: usize, forward: DVec2) -> bool {
        let change = self.moved(row + 1).zip(self.moved(row)).map(|(next, this)| next - this);
        let blur = if self.is_coarse() { self.coincidence() } else { self.noise * BEND_NOISE };
        change.is_some_and(|change| (change - DVec2::Y * self.gravity_step()).dot(forward).abs() <= blur)
    }

    pub fn tolerance(&self) -> Tolerance {
        let soft = Tolerance::soft(self.terrain.tile().min_element());
        let depth = if self.soft { soft.depth.min(self.hull.size().min_element() * DEEPEST_SINKING) } else { 0.0 };
        let skin = if self.soft { soft.position } else { 0.0 };
        Tolerance {
            position: self.noise,
            depth: depth.max(self.noise).max(LEAST_DEPTH),
            skin,
            is_guessed: true,
            ..soft
        }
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

pub(super) fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

/// The value of the last decimal place that any position uses; 0 if they are given in full.
pub(super) fn last_digit(rows: &[Row]) -> f64 {
    DIGITS.into_iter().find(|&unit| rows.iter().all(|row| is_multiple(row.position, unit))).unwrap_or(0.0)
}

fn is_multiple(position: DVec2, unit: f64) -> bool {
    (position / unit - (position / unit).round()).abs().max_element() < OFF_DIGIT
}

/// Whether steady motion often wavers by one digit. Short numbers can also be exact, and then it does not.
fn jitters(positions: &[DVec2], digit: f64) -> bool {
    let wavers = |run: &&[DVec2]| {
        let bend = |first: usize| run[first] - 2.0 * run[first + 1] + run[first + 2];
        let is_digit = |pixels: f64| (pixels.abs() - digit).abs() < digit / 2.0;
        // In flight, y bends alike in every step.
        ((bend(0) + bend(1)).x.abs() < digit / 2.0 && is_digit(bend(0).x)) || is_digit((bend(0) - bend(1)).y)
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
