use glam::DVec2;

use super::Units;
use crate::geometry::{BodyShape, Hull, Impact, Rect};

/// A box or circle that a game moves through a [`CollisionMap`](crate::CollisionMap), in that map's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub(super) shape: BodyShape,
    pub(super) bounds: Rect,
    pub(super) velocity: [f64; 2],
    pub(crate) drops_through: bool,
}

impl Body {
    /// A box at rest, placed by its corner of least x and y.
    pub fn rect(position: [f64; 2], size: [f64; 2]) -> Self {
        Self {
            shape: BodyShape::Box,
            bounds: Rect::new(position.into(), size.into()),
            velocity: [0.0; 2],
            drops_through: false,
        }
    }

    /// A circle at rest, placed by the corner of its bounding box.
    pub fn circle(position: [f64; 2], diameter: f64) -> Self {
        Self { shape: BodyShape::Circle, ..Self::rect(position, [diameter; 2]) }
    }

    /// The corner of its bounding box with the least x and y.
    pub fn position(&self) -> [f64; 2] {
        self.bounds.min().into()
    }

    /// Puts it somewhere without colliding on the way.
    pub fn set_position(&mut self, position: [f64; 2]) {
        [self.bounds.x, self.bounds.y] = position;
    }

    /// Units a second.
    pub fn velocity(&self) -> [f64; 2] {
        self.velocity
    }

    /// Units a second.
    pub fn set_velocity(&mut self, velocity: [f64; 2]) {
        self.velocity = velocity;
    }

    /// While on, one-way platforms let it fall.
    pub fn set_drops_through(&mut self, drops_through: bool) {
        self.drops_through = drops_through;
    }

    /// Its outline and its position.
    pub(crate) fn in_pixels(&self, units: Units) -> (Hull, DVec2) {
        let bounds = units.rect_to_pixels(self.bounds);
        (Hull::new(self.shape, bounds.size(), 0.0), bounds.min())
    }

    /// At a position in pixels.
    pub(crate) fn place(&mut self, position: DVec2, units: Units) {
        let size = units.rect_to_pixels(self.bounds).size();
        self.set_position(units.rect_from_pixels(Rect::new(position, size)).min().into());
    }
}

/// A surface that a [`Body`] met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    point: [f64; 2],
    normal: [f64; 2],
    one_way: bool,
    pub(super) fraction: f64,
}

impl Hit {
    pub(crate) fn new(impact: &Impact, hull: &Hull, units: Units) -> Self {
        Self {
            point: units.point_from_pixels(impact.point(hull)),
            normal: DVec2::from(units.point_from_pixels(impact.normal)).normalize().into(),
            one_way: impact.face.one_way,
            fraction: impact.time,
        }
    }

    /// The share of the motion that was done by then, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// Where the body touched.
    pub fn point(&self) -> [f64; 2] {
        self.point
    }

    /// The unit vector from the surface towards the body. With y down, a floor's is `[0, -1]`.
    pub fn normal(&self) -> [f64; 2] {
        self.normal
    }

    /// Whether it was a one-way platform.
    pub fn is_one_way(&self) -> bool {
        self.one_way
    }
}
