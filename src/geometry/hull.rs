use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Rect, polygon};

/// Sides in each round end of a capsule's polygon. Twelve keep it within 1% of the radius.
const CAP_SIDES: usize = 12;

/// What fills a body's bounding box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
#[non_exhaustive]
pub enum BodyShape {
    /// The whole box.
    #[default]
    Box,
    /// A circle as wide as the box.
    Circle,
    /// The box with its two short ends rounded.
    Capsule,
}

crate::named!(BodyShape, "shape", { Box => "box", Circle => "circle", Capsule => "capsule" });

/// A body's convex outline, placed by the top-left corner of its unrotated bounding box.
#[derive(Clone, Debug, PartialEq)]
pub enum Hull {
    Box { size: DVec2 },
    Circle { radius: f64 },
    Polygon { size: DVec2, points: Arc<[DVec2]> },
}

impl Hull {
    /// `bevel` is how much is cut off each corner of a box, in pixels.
    pub fn new(shape: BodyShape, size: DVec2, bevel: f64) -> Self {
        let points: Vec<DVec2> = match shape {
            BodyShape::Circle => return Self::Circle { radius: size.x / 2.0 },
            BodyShape::Box if bevel <= 0.0 => return Self::Box { size },
            BodyShape::Box => {
                let cut = bevel.min(size.min_element() / 2.0);
                let corners = Rect::new(DVec2::ZERO, size).corners();
                let side = |(a, b): (DVec2, DVec2)| [a.move_towards(b, cut), b.move_towards(a, cut)];
                polygon::edges(&corners).flat_map(side).collect()
            }
            BodyShape::Capsule => {
                let radius = size.min_element() / 2.0;
                let start = if size.y >= size.x { PI } else { PI / 2.0 };
                let cap = |centre: DVec2, from: f64| {
                    let angle = move |i: usize| from + PI * i as f64 / CAP_SIDES as f64;
                    (0..=CAP_SIDES).map(move |i| centre + radius * DVec2::from_angle(angle(i)))
                };
                cap(DVec2::splat(radius), start).chain(cap(size - radius, start + PI)).collect()
            }
        };
        Self::Polygon { size, points: polygon::simplified(&points).into() }
    }

    #[inline]
    pub fn size(&self) -> DVec2 {
        match self {
            Self::Box { size } | Self::Polygon { size, .. } => *size,
            Self::Circle { radius } => DVec2::splat(2.0 * radius),
        }
    }

    /// The hull turned clockwise on screen about its centre, by radians.
    pub fn rotated(&self, angle: f64) -> Self {
        let size = self.size();
        let turn = |points: &[DVec2]| {
            let turned = points.iter().map(|&p| size / 2.0 + DVec2::from_angle(angle).rotate(p - size / 2.0));
            Self::Polygon { size, points: turned.collect() }
        };
        match self {
            Self::Box { .. } if angle != 0.0 => turn(&Rect::new(DVec2::ZERO, size).corners()),
            Self::Polygon { points, .. } if angle != 0.0 => turn(points),
            _ => self.clone(),
        }
    }

    /// What it covers when placed at `position`.
    #[inline]
    pub fn bounds(&self, position: DVec2) -> Rect {
        match self {
            Self::Polygon { points, .. } => Rect::around(points.iter().copied()).moved(position),
            _ => Rect::new(position, self.size()),
        }
    }

    /// How far it reaches either way along a unit `axis`, from its position.
    #[inline(always)]
    pub fn span(&self, axis: DVec2) -> (f64, f64) {
        match self {
            Self::Box { size } => {
                let reach = *size * axis;
                (reach.min(DVec2::ZERO).element_sum(), reach.max(DVec2::ZERO).element_sum())
            }
            Self::Circle { radius } => (radius * (axis.element_sum() - 1.0), radius * (axis.element_sum() + 1.0)),
            Self::Polygon { points, .. } => polygon::project(points, axis),
        }
    }

    /// How far behind and ahead of its centre it touches a flat surface.
    pub fn footprint(&self, normal: DVec2, forward: DVec2) -> (f64, f64) {
        // The extremes along directions tilted slightly either way from straight down are the two ends of the touching side.
        const TILT: f64 = 1e-4;
        let reach = |direction: DVec2| self.span(direction).1 - (self.size() / 2.0).dot(direction);
        let end = |side: f64| side * (reach(-normal + forward * side * TILT) - reach(-normal)) / TILT;
        match self {
            Self::Circle { .. } => (0.0, 0.0),
            _ => ((end(-1.0) * 1e6).round() / 1e6, (end(1.0) * 1e6).round() / 1e6),
        }
    }

    /// Visits the directions across its straight sides, which are the axes that can separate it from a polygon.
    #[inline]
    pub fn for_each_axis(&self, mut visit: impl FnMut(DVec2)) {
        match self {
            Self::Box { .. } => {
                visit(DVec2::Y);
                visit(DVec2::X);
            }
            Self::Circle { .. } => {}
            Self::Polygon { points, .. } => polygon::edges(points).for_each(|(a, b)| visit(polygon::outward(a, b))),
        }
    }
}
