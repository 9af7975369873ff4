use glam::{DVec2, Vec2};

const FLIP: DVec2 = DVec2::new(1.0, -1.0);

/// Between pixels and metres. Scaling coordinates leaves Box2D's length unit alone, which is global to the process.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    pub pixels_per_metre: f64,
    /// The level's top-left corner, so that single precision is spent on the level wherever it lies.
    pub origin: DVec2,
}

impl Scale {
    pub fn point(&self, position: DVec2) -> Vec2 {
        self.vector(position - self.origin)
    }

    pub fn vector(&self, motion: DVec2) -> Vec2 {
        (motion * FLIP / self.pixels_per_metre).as_vec2()
    }

    /// Points that run clockwise on screen, as seen from `centre` and counter-clockwise, which both engines want.
    pub fn outline(&self, points: &[DVec2], centre: DVec2) -> Vec<Vec2> {
        points.iter().rev().map(|&point| self.vector(point - centre)).collect()
    }

    pub fn position(&self, point: Vec2) -> DVec2 {
        self.origin + self.motion(point)
    }

    pub fn motion(&self, vector: Vec2) -> DVec2 {
        vector.as_dvec2() * FLIP * self.pixels_per_metre + 0.0
    }

    pub fn pixels(&self, metres: f64) -> f64 {
        metres * self.pixels_per_metre
    }
}
