//! What a controller feels for around its body. It feels the true surface, so a seam can stop it but never fool it.

use glam::DVec2;

use super::Surroundings;
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{Hull, Impact, Path, Rect, first_impact, polygon};

/// The cosine of the steepest slope that can be stood on: 60 degrees.
const STEEPEST: f64 = 0.5;

/// Pixels of rise for each pixel along, on the steepest slope.
pub(super) const MOST_RISE: f64 = 1.75;

/// Pixels within which a surface is felt, besides the solver's own margins.
const FEELER: f64 = 0.02;

/// The share of a body's smaller side by which it may brush a hazard unhurt.
const FORGIVEN: f64 = 1.0 / 8.0;

/// How the code that moves a body leaves it on a surface, which the controller has to allow for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margins {
    /// Pixels that a resting body may have sunk in.
    pub depth: f64,
    /// Pixels that it may be kept away.
    pub skin: f64,
    /// Pixels between the positions that it can have; 0 for any.
    pub grid: f64,
    /// Whether a body is carried along a slope, and not just stopped by it.
    pub slides_on_slopes: bool,
    /// Whether a body that is only sent sideways is lifted up a slope.
    pub climbs_slopes: bool,
    /// Whether it has its own ways with slopes, to which its games leave them.
    pub sees_to_slopes: bool,
}

impl Margins {
    /// Pixels within which a surface is touched. A whole step of the grid away is not touching.
    fn reach(&self) -> f64 {
        (FEELER + self.skin).max(self.grid - FEELER)
    }
}

/// Whether a body is far enough into a hazard to be hurt.
pub fn is_in_hazard(surroundings: &impl Surroundings, body: Rect) -> bool {
    surroundings.has_hazard_in(body.grown(-body.size().min_element() * FORGIVEN))
}

/// A body in its surroundings.
pub struct Senses<'a, S> {
    pub(super) surroundings: &'a S,
    pub(super) hull: &'a Hull,
    pub(super) position: DVec2,
    pub(super) margins: Margins,
    /// The unit vector along gravity.
    pub(super) down: DVec2,
    /// Whether one-ways are felt.
    pub(super) one_ways: bool,
}

impl<'a, S: Surroundings> Senses<'a, S> {
    pub fn new(surroundings: &'a S, hull: &'a Hull, position: DVec2, margins: Margins) -> Self {
        Self { surroundings, hull, position, margins, down: DVec2::Y, one_ways: true }
    }

    fn feel(&self, from: DVec2, direction: DVec2, distance: f64) -> Option<Impact> {
        let slack = self.margins.depth.max(TOUCH);
        let motion = direction * (distance + self.margins.reach() + slack);
        first_impact(self.surroundings, &Path { hull: self.hull, from, motion, slack, one_ways: self.one_ways })
    }

    /// The ground within `distance` below the body moved by `offset`.
    pub(super) fn ground(&self, offset: DVec2, distance: f64) -> Option<Impact> {
        self.feel(self.position + offset, self.down, distance).filter(|hit| -hit.normal.dot(self.down) >= STEEPEST)
    }

    /// Whether a wall, or the edge of the level, is right beside the body on the side that `sign` points to.
    pub fn wall(&self, sign: f64) -> bool {
        let body = self.hull.bounds(self.position);
        let level = self.surroundings.extent();
        let at_edge = if sign > 0.0 { body.max().x >= level.max().x } else { body.x <= level.x };
        let beside = || Self { one_ways: false, ..*self }.feel(self.position, DVec2::X * sign, 0.0);
        at_edge || beside().is_some_and(|hit| hit.normal.y.abs() < STEEPEST)
    }

    /// Whether the body is well into a hazard, or is touching one that is solid too and so cannot be entered.
    pub fn hazard(&self) -> bool {
        let body = self.hull.bounds(self.position);
        let around = body.grown(self.margins.reach());
        let burns = |point: DVec2| {
            let spot = Rect::new(point, DVec2::ZERO).grown(FEELER / 2.0);
            self.surroundings.is_solid_at(point) && self.surroundings.has_hazard_in(spot)
        };
        let is_against_one = || polygon::edges(&around.corners()).any(|(a, b)| burns((a + b) / 2.0));
        self.surroundings.has_hazard_in(around) && (is_in_hazard(self.surroundings, body) || is_against_one())
    }

    /// Whether a ladder runs through the middle of the body moved by `offset`, or ends right under its feet.
    pub(super) fn ladder(&self, offset: DVec2) -> bool {
        let body = self.hull.bounds(self.position + offset);
        let below = Margins { skin: 0.0, ..self.margins }.reach();
        let column = Rect { x: body.x + body.w * 0.4, w: body.w * 0.2, h: body.h + below, ..body };
        self.surroundings.has_ladder_in(column)
    }
}
