//! What a controller feels for around its body. It feels the true surface, so a seam can stop it but never fool it.

use glam::DVec2;

use crate::collision::{Among, Interval, STEEPEST, Surroundings};
use crate::geometry::tolerance::{NOTICEABLE, ON_LINE, TOUCH};
use crate::geometry::{Hull, Impact, Path, Rect, Surface, first_impact, polygon};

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
    /// For [`move_exactly`](super::move_exactly).
    pub const EXACT: Self = Self {
        depth: NOTICEABLE,
        skin: 0.0,
        grid: 0.0,
        slides_on_slopes: true,
        climbs_slopes: false,
        sees_to_slopes: false,
    };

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
    /// Its platforms are in the step that has just ended.
    pub(super) around: Among<'a, S>,
    pub(super) hull: &'a Hull,
    pub(super) position: DVec2,
    pub(super) margins: Margins,
    /// The unit vector along gravity.
    pub(super) down: DVec2,
    /// Whether one-ways are felt.
    pub(super) one_ways: bool,
}

impl<'a, S: Surroundings> Senses<'a, S> {
    pub fn new(around: Among<'a, S>, hull: &'a Hull, position: DVec2, margins: Margins) -> Self {
        Self { around, hull, position, margins, down: DVec2::Y, one_ways: true }
    }

    pub(super) fn with_gravity(&self, gravity: f64) -> Self {
        Self { down: DVec2::Y * gravity.signum(), ..*self }
    }

    fn feeler(&self, from: DVec2, direction: DVec2, distance: f64) -> Path<'a> {
        let slack = self.margins.depth.max(TOUCH);
        let motion = direction * (distance + self.margins.reach() + slack);
        Path { hull: self.hull, from, motion, slack, one_ways: self.one_ways }
    }

    fn feel(&self, from: DVec2, direction: DVec2, distance: f64) -> Option<Impact> {
        first_impact(&self.around, &self.feeler(from, direction, distance))
    }

    /// Pixels a second at which the platform that the body is on has been going down; 0 if it is on none.
    pub(super) fn fall_of_platform(&self) -> f64 {
        let platforms = self.around.platforms;
        let seconds = platforms.time.to - platforms.time.from;
        if platforms.is_empty() || seconds == 0.0 {
            return 0.0;
        }
        let now = platforms.at(Interval::instant(platforms.time.to));
        let under = now.under(&self.feeler(self.position, self.down, 0.0));
        under.map_or(0.0, |under| platforms.motion(under.index).shift().dot(self.down) / seconds)
    }

    /// The ground within `distance` below the body moved by `offset`.
    pub(super) fn ground(&self, offset: DVec2, distance: f64) -> Option<Impact> {
        self.feel(self.position + offset, self.down, distance).filter(|hit| -hit.normal.dot(self.down) >= STEEPEST)
    }

    /// False only if it is known at a glance that no face within `distance` of the body has such a normal.
    #[inline]
    fn may_meet(&self, distance: DVec2, is_such: impl Fn(DVec2) -> bool) -> bool {
        let reach = distance.abs() + 2.0 * self.margins.reach();
        let near = self.around.few_around([self.position - reach, self.position + self.hull.size() + reach]);
        near.is_none_or(|faces| faces.iter().any(|face| is_such(face.normal)))
    }

    /// The same for ground that slopes. A round body makes a slope of a corner.
    #[inline]
    pub(super) fn may_meet_slope(&self, distance: DVec2) -> bool {
        !matches!(self.hull, Hull::Box { .. }) || self.may_meet(distance, |normal| normal.x * normal.y != 0.0)
    }

    /// Whether a wall, or the edge of the level, is right beside the body on the side that `sign` points to.
    pub fn wall(&self, sign: f64) -> bool {
        let body = self.hull.bounds(self.position);
        let level = self.around.fixed.extent();
        let at_edge = if sign > 0.0 { body.max().x >= level.max().x } else { body.x <= level.x };
        at_edge || self.is_beside_wall(sign)
    }

    /// The same for a real wall alone.
    #[inline]
    pub fn is_beside_wall(&self, sign: f64) -> bool {
        let beside = || Self { one_ways: false, ..*self }.feel(self.position, DVec2::X * sign, 0.0);
        self.may_meet(DVec2::ZERO, |normal| normal.x * sign < 0.0)
            && beside().is_some_and(|hit| hit.normal.y.abs() < STEEPEST)
    }

    /// The velocity of a spring that the body touches, even if that is solid and so cannot be entered.
    pub(super) fn spring(&self) -> Option<DVec2> {
        self.around.fixed.triggers().launch_for(self.hull.bounds(self.position).grown(self.margins.reach()))
    }

    /// If a rising `motion` would clip a corner by no more than `most`, the motion that ends just beside that corner.
    /// It never turns the body back.
    pub(super) fn way_round_corner(&self, motion: DVec2, most: f64) -> Option<DVec2> {
        let slack = self.margins.depth.max(TOUCH);
        let hit =
            |from, motion| first_impact(&self.around, &Path { hull: self.hull, from, motion, slack, one_ways: false });
        let skin = 1.25 * self.margins.skin;
        let ceiling = hit(self.position, motion - self.down * skin).filter(|hit| hit.face.normal == self.down)?;
        let body = self.hull.bounds(ceiling.position);
        let mut over = ceiling.face.bounds();
        self.around.faces_in(Rect { y: over.y, h: 0.0, ..body }.grown(NOTICEABLE), &mut |face| {
            let is_level = face.normal == self.down && face.a.y == over.y;
            if is_level && face.bounds().depths(&body).x > slack {
                over = over.union(&face.bounds());
            }
        });
        let rise = ((self.position - ceiling.position).dot(self.down) - skin).max(0.0);
        let way = |shift: f64| {
            let aside = ceiling.position.x - self.position.x + shift + (skin + ON_LINE).copysign(shift);
            let aside = if motion.x * shift > 0.0 && motion.x.abs() > aside.abs() { motion.x } else { aside };
            let round = DVec2::X * aside - self.down * rise;
            let onward = -self.down * (motion.y.abs() + skin);
            let is_open = || hit(self.position, round).is_none() && hit(self.position + round, onward).is_none();
            (shift.abs() <= most + TOUCH && shift * motion.x >= 0.0 && is_open()).then_some(round)
        };
        let shifts = [over.x - body.max().x, over.max().x - body.x];
        shifts.into_iter().filter_map(way).min_by(|a, b| a.x.abs().total_cmp(&b.x.abs()))
    }

    /// Whether the body is well into a hazard, or is touching one that is solid too and so cannot be entered.
    pub fn hazard(&self) -> bool {
        let body = self.hull.bounds(self.position);
        let around = body.grown(self.margins.reach());
        let burns = |point: DVec2| {
            let spot = Rect::new(point, DVec2::ZERO).grown(FEELER / 2.0);
            self.around.fixed.is_solid_at(point) && self.around.fixed.has_hazard_in(spot)
        };
        let is_against_one = || polygon::edges(&around.corners()).any(|(a, b)| burns((a + b) / 2.0));
        self.around.fixed.has_hazard_in(around) && (is_in_hazard(self.around.fixed, body) || is_against_one())
    }

    /// Whether a ladder runs through the middle of the body moved by `offset`, or ends right under its feet.
    pub(super) fn ladder(&self, offset: DVec2) -> bool {
        let body = self.hull.bounds(self.position + offset);
        let below = Margins { skin: 0.0, ..self.margins }.reach();
        let column = Rect { x: body.x + body.w * 0.4, w: body.w * 0.2, h: body.h + below, ..body };
        self.around.fixed.has_ladder_in(column)
    }
}
