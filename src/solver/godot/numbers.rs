//! Godot's arithmetic, where it differs from glam's in the last bit.

use glam::Vec2;

/// Godot's `CMP_EPSILON`. It is a double, so whatever is compared with it is widened first.
pub const EPSILON: f64 = 1e-5;

pub const UP: Vec2 = Vec2::NEG_Y;

/// Divides by the length, where glam multiplies by its reciprocal. Zero stays zero.
#[inline(always)]
pub fn unit(vector: Vec2) -> Vec2 {
    let squared = vector.length_squared();
    if squared == 0.0 { vector } else { vector / squared.sqrt() }
}

/// A quarter turn, the other way from glam's.
#[inline(always)]
pub fn across(vector: Vec2) -> Vec2 {
    Vec2::new(vector.y, -vector.x)
}

#[inline(always)]
pub fn slid(vector: Vec2, normal: Vec2) -> Vec2 {
    vector - normal * vector.dot(normal)
}

#[inline(always)]
pub fn is_tiny(vector: Vec2) -> bool {
    vector.x.abs() < EPSILON as f32 && vector.y.abs() < EPSILON as f32
}

#[inline(always)]
pub fn wide(number: f32) -> f64 {
    number.into()
}

/// In radians, between two unit vectors.
#[inline]
pub fn angle(a: Vec2, b: Vec2) -> f64 {
    wide(a.dot(b).clamp(-1.0, 1.0).acos())
}

/// A bounding box by its corners.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points.into_iter().fold(nothing, |all, point| all.union(Self { min: point, max: point }))
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline(always)]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[inline(always)]
    pub fn swept(self, by: Vec2) -> Self {
        self.union(Self { min: self.min + by, max: self.max + by })
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min + self.size() * 0.5
    }

    #[inline(always)]
    pub fn touches(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Whether each reaches past the other's edges, which a line can do too.
    #[inline(always)]
    pub fn crosses(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    #[inline(always)]
    pub fn holds(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }
}
