use glam::DVec2;

use crate::geometry::{BodyShape, Hull};

/// A body's shape and size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodySpec {
    pub shape: BodyShape,
    pub size: DVec2,
    /// Pixels cut off each corner of a box.
    pub bevel: f64,
}

impl BodySpec {
    pub fn hull(&self) -> Hull {
        Hull::new(self.shape, self.size, self.bevel)
    }
}

/// Where a body is and how it is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Its centre less half its unrotated size.
    pub position: DVec2,
    pub velocity: DVec2,
    /// Radians, clockwise on screen.
    pub angle: f64,
}

impl Pose {
    pub fn new(position: DVec2, velocity: DVec2) -> Self {
        Self { position, velocity, angle: 0.0 }
    }
}
