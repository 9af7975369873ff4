//! A log's rows, and how their coordinates relate to the level's.

use std::ops::RangeInclusive;

use glam::DVec2;

/// One physics step, in the game's own coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Row {
    pub time: Option<f64>,
    pub position: DVec2,
    pub velocity: Option<DVec2>,
}

/// The point of the body that a game logs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    #[default]
    TopLeft,
    Center,
    /// The middle of its bottom edge.
    Feet,
}

crate::named!(Anchor, "anchor", { TopLeft => "top-left", Center => "center", Feet => "feet" });

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coordinates {
    pub anchor: Anchor,
    pub y_up: bool,
    /// Pixels in one of the log's units.
    pub scale: f64,
    /// Where the map's top-left corner is, in the log's own coordinates.
    pub origin: Option<DVec2>,
}

impl Coordinates {
    pub const SCALES: RangeInclusive<f64> = 1e-6..=1e6;
}

impl Default for Coordinates {
    fn default() -> Self {
        Self { anchor: Anchor::TopLeft, y_up: false, scale: 1.0, origin: None }
    }
}

/// Coordinates, and where their y is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    pub coordinates: Coordinates,
    /// In the level's pixels. With y up, games put it either at the level's top or at its bottom.
    pub zero_y: f64,
}

impl Placement {
    pub fn vector(&self, logged: DVec2) -> DVec2 {
        logged * self.coordinates.scale * DVec2::new(1.0, if self.coordinates.y_up { -1.0 } else { 1.0 }) + 0.0
    }

    /// The top-left corner of a body of this size.
    pub fn position(&self, logged: DVec2, size: DVec2) -> DVec2 {
        let anchor = match self.coordinates.anchor {
            Anchor::TopLeft => DVec2::ZERO,
            Anchor::Center => DVec2::splat(0.5),
            Anchor::Feet => DVec2::new(0.5, 1.0),
        };
        self.vector(logged - self.coordinates.origin.unwrap_or_default()) + DVec2::new(0.0, self.zero_y) - anchor * size
    }
}
