use std::sync::Arc;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::geometry::{Face, Rect, polygon};

/// How the solid area is cut into colliders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
#[non_exhaustive]
pub enum Geometry {
    /// One collider per tile, with every face live.
    #[default]
    Tiles,
    /// Each row's runs, with equal solid runs stacked into one rectangle. Shapes that overlap are cut to fit.
    Merged,
    /// Only exposed faces collide.
    Outline,
}

crate::named!(Geometry, "geometry", { Tiles => "tiles", Merged => "merged", Outline => "outline" });

/// What a cell or a shape does to a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Material {
    #[default]
    Solid,
    OneWay,
    Ladder,
    Hazard,
}

crate::named!(Material, "material", { Solid => "solid", OneWay => "one-way", Ladder => "ladder", Hazard => "hazard" });

impl Material {
    /// Whether it stops bodies at all.
    #[inline]
    pub fn collides(self) -> bool {
        matches!(self, Self::Solid | Self::OneWay)
    }

    /// Its bit in a cell's flags. A cell can be, say, both a ladder and a one-way.
    #[inline]
    pub const fn flag(self) -> u8 {
        1 << self as u8
    }

    /// Those that these flags hold.
    pub fn all_in(flags: u8) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |material| flags & material.flag() != 0)
    }

    /// What a cell with these flags collides as.
    #[inline]
    pub fn collider_in(flags: u8) -> Option<Self> {
        if flags & Self::Solid.flag() != 0 {
            Some(Self::Solid)
        } else {
            (flags & Self::OneWay.flag() != 0).then_some(Self::OneWay)
        }
    }
}

/// One convex thing that a solver tests a body against.
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    pub bounds: Rect,
    /// Clockwise on screen; two points for a wall with no thickness. `None` when it fills its bounds.
    pub polygon: Option<Arc<[DVec2]>>,
    pub one_way: bool,
}

impl Collider {
    #[inline]
    pub fn solid(bounds: Rect) -> Self {
        Self { bounds, polygon: None, one_way: false }
    }

    /// A rectangle of a material that collides.
    #[inline]
    pub fn rect(bounds: Rect, material: Material) -> Self {
        Self { one_way: material == Material::OneWay, ..Self::solid(bounds) }
    }

    /// A face as a wall with no thickness.
    pub fn of_face(face: &Face) -> Self {
        Self { bounds: face.bounds(), polygon: Some([face.a, face.b].into()), one_way: face.one_way }
    }

    /// Calls `read` with its vertices, clockwise on screen.
    #[inline]
    pub fn with_points<T>(&self, read: impl FnOnce(&[DVec2]) -> T) -> T {
        match &self.polygon {
            Some(points) => read(points),
            None => read(&self.bounds.corners()),
        }
    }

    #[inline]
    pub fn is_line(&self) -> bool {
        self.polygon.as_ref().is_some_and(|points| points.len() == 2)
    }

    /// Visits the faces that can stop a body, exposed or buried. A one-way has only those that point up.
    pub fn for_each_face(&self, mut visit: impl FnMut(Face)) {
        let mut live = |face: Face| {
            if !self.one_way || (face.normal.y < 0.0 && face.a != face.b) {
                visit(Face { one_way: self.one_way, ..face });
            }
        };
        self.with_points(|points| match *points {
            [a, b] => Face::of_line(a, b).into_iter().for_each(live),
            _ => polygon::edges(points).for_each(|(a, b)| live(Face::new(a, b))),
        });
    }

    /// By top-left corner, in reading order.
    #[inline]
    pub fn reading_order(&self, other: &Self) -> std::cmp::Ordering {
        self.bounds.y.total_cmp(&other.bounds.y).then(self.bounds.x.total_cmp(&other.bounds.x))
    }
}
