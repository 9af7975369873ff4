//! What a controller feels for around its body. It feels the true surface, so a seam can stop it but never fool it.

use glam::DVec2;

use crate::collision::{Material, Terrain};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{Hull, Impact, Path, Rect, first_impact, polygon};
use crate::solver::Stage;

/// The cosine of the steepest slope that can be stood on: 60 degrees.
const STEEPEST: f64 = 0.5;

/// Pixels of rise for each pixel along, on the steepest slope.
pub(super) const MOST_RISE: f64 = 1.75;

/// Pixels within which a surface is felt, besides the solver's own margins.
const FEELER: f64 = 0.02;

/// Whether a body is far enough into a hazard to be hurt. Brushing one is forgiven.
pub fn is_in_hazard(terrain: &Terrain, body: Rect) -> bool {
    terrain.overlaps(body.grown(-body.size().min_element() / 8.0), Material::Hazard)
}

pub(super) struct Senses<'a> {
    pub stage: &'a Stage,
    pub hull: &'a Hull,
    pub position: DVec2,
    /// The unit vector along gravity.
    pub down: DVec2,
}

impl Senses<'_> {
    fn feel(&self, from: DVec2, direction: DVec2, distance: f64, one_ways: bool) -> Option<Impact> {
        let tolerance = self.stage.tolerance();
        let slack = tolerance.depth.max(TOUCH);
        let motion = direction * (distance + FEELER + tolerance.skin + slack);
        first_impact(self.stage.terrain(), &Path { hull: self.hull, from, motion, slack, one_ways })
    }

    /// The ground within `distance` below the body moved by `offset`.
    pub fn ground(&self, offset: DVec2, distance: f64, one_ways: bool) -> Option<Impact> {
        self.feel(self.position + offset, self.down, distance, one_ways)
            .filter(|hit| -hit.normal.dot(self.down) >= STEEPEST)
    }

    /// Whether a wall, or the edge of the level, is right beside the body on the side that `sign` points to.
    pub fn wall(&self, sign: f64) -> bool {
        let (body, level) = (self.hull.bounds(self.position), self.stage.terrain().bounds());
        let at_edge = if sign > 0.0 { body.max().x >= level.max().x } else { body.x <= level.x };
        at_edge
            || self.feel(self.position, DVec2::X * sign, 0.0, false).is_some_and(|hit| hit.normal.y.abs() < STEEPEST)
    }

    /// Whether the body is well into a hazard, or is touching one that is solid too and so cannot be entered.
    pub fn hazard(&self) -> bool {
        let (terrain, body) = (self.stage.terrain(), self.hull.bounds(self.position));
        let around = body.grown(FEELER + self.stage.tolerance().skin);
        let burns = |point: DVec2| {
            terrain.solid_at(point)
                && terrain.overlaps(Rect::new(point, DVec2::ZERO).grown(FEELER / 2.0), Material::Hazard)
        };
        terrain.overlaps(around, Material::Hazard)
            && (is_in_hazard(terrain, body) || polygon::edges(&around.corners()).any(|(a, b)| burns((a + b) / 2.0)))
    }

    /// Whether a ladder runs through the middle of the body moved by `offset`, or ends right under its feet.
    pub fn ladder(&self, offset: DVec2) -> bool {
        let body = self.hull.bounds(self.position + offset);
        let column = Rect { x: body.x + body.w * 0.4, w: body.w * 0.2, h: body.h + FEELER, ..body };
        self.stage.terrain().overlaps(column, Material::Ladder)
    }
}
