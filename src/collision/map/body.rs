use glam::DVec2;

use super::CollisionMap;
use super::faces::FaceIndex;
use crate::geometry::{BodyShape, Hull, Path, Rect, slide};

/// A box or circle that a game moves through a [`CollisionMap`], in that map's units.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    shape: BodyShape,
    bounds: Rect,
    velocity: [f64; 2],
    drops_through: bool,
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
}

/// A surface that a [`Body`] met.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    point: [f64; 2],
    normal: [f64; 2],
    one_way: bool,
}

impl Hit {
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

impl CollisionMap {
    /// Moves a body at its velocity for `seconds`, sliding along what it meets, and returns what it met in order.
    /// Its velocity loses whatever went into a surface. A body that starts in free space never snags on a seam or
    /// passes through a wall, at any speed. Gravity is for the game to add.
    ///
    /// ```
    /// let map = snagless::CollisionMap::load("examples/cliff/pixels.ron")?;
    /// let mut bullet = snagless::Body::circle([32.0, 34.0], 4.0);
    /// bullet.set_velocity([100_000.0, 0.0]);
    /// let hits = map.move_body(&mut bullet, 1.0 / 60.0);
    ///
    /// assert_eq!(hits[0].normal(), [-1.0, 0.0]);
    /// assert_eq!(bullet.velocity(), [0.0, 0.0]);
    /// # Ok::<(), snagless::LoadError>(())
    /// ```
    pub fn move_body(&self, body: &mut Body, seconds: f64) -> Vec<Hit> {
        let units = self.data.units();
        let (bounds, velocity) = (units.rect_to_pixels(body.bounds), units.point_to_pixels(body.velocity));
        let (hull, motion) = (Hull::new(body.shape, bounds.size(), 0.0), velocity * seconds);
        let mut hits = Vec::new();
        if !(bounds.max() + motion).is_finite() {
            return hits;
        }
        let path = Path { one_ways: !body.drops_through, ..Path::exact(&hull, bounds.min(), motion) };
        let end = slide(self.faces.get_or_init(|| FaceIndex::new(&self.data)), path, velocity, |impact| {
            let normal = DVec2::from(units.point_from_pixels(impact.normal)).normalize().into();
            hits.push(Hit {
                point: units.point_from_pixels(impact.point(&hull)),
                normal,
                one_way: impact.face.one_way,
            });
        });
        body.set_position(units.rect_from_pixels(Rect::new(end.position, bounds.size())).min().into());
        body.velocity = units.point_from_pixels(end.velocity);
        hits
    }
}
