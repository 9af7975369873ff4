use glam::DVec2;
use serde::{Deserialize, Serialize};

/// An axis-aligned rectangle in pixels, by its top-left corner and size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub w: f64,
    pub h: f64,
}

impl Rect {
    #[inline]
    pub fn new(position: DVec2, size: DVec2) -> Self {
        Self { x: position.x, y: position.y, w: size.x, h: size.y }
    }

    /// The rectangle with these two opposite corners.
    #[inline]
    pub fn between(a: DVec2, b: DVec2) -> Self {
        Self::new(a.min(b), (b - a).abs())
    }

    /// The smallest rectangle that holds the points; the zero rectangle for none.
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let corners = points.into_iter().map(|p| (p, p)).reduce(|(min, max), (p, _)| (min.min(p), max.max(p)));
        corners.map_or_else(Self::default, |(min, max)| Self::between(min, max))
    }

    #[inline]
    pub fn min(&self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    #[inline]
    pub fn max(&self) -> DVec2 {
        DVec2::new(self.x + self.w, self.y + self.h)
    }

    #[inline]
    pub fn size(&self) -> DVec2 {
        DVec2::new(self.w, self.h)
    }

    #[inline]
    pub fn centre(&self) -> DVec2 {
        self.min() + self.size() / 2.0
    }

    pub fn area(&self) -> f64 {
        self.w * self.h
    }

    /// Clockwise on screen from the top left.
    pub fn corners(&self) -> [DVec2; 4] {
        let min = self.min();
        let max = self.max();
        [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
    }

    #[inline]
    pub fn grown(&self, margin: f64) -> Self {
        Self::new(self.min() - margin, self.size() + 2.0 * margin)
    }

    #[inline]
    pub fn moved(&self, by: DVec2) -> Self {
        Self::new(self.min() + by, self.size())
    }

    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self::between(self.min().min(other.min()), self.max().max(other.max()))
    }

    /// The width and height of the shared part, negative on an axis where there is a gap.
    #[inline]
    pub fn depths(&self, other: &Self) -> DVec2 {
        self.max().min(other.max()) - self.min().max(other.min())
    }

    /// The shared part, if it has area.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let depths = self.depths(other);
        (depths.min_element() > 0.0).then(|| Self::new(self.min().max(other.min()), depths))
    }

    /// Whether they share area. Touching is not overlapping.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min().cmplt(other.max()).all() && other.min().cmplt(self.max()).all()
    }

    /// Whether they share at least a point.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        self.min().cmple(other.max()).all() && other.min().cmple(self.max()).all()
    }

    /// Edges count as inside.
    #[inline]
    pub fn contains(&self, point: DVec2) -> bool {
        self.min().cmple(point).all() && point.cmple(self.max()).all()
    }

    #[inline]
    pub fn nearest_to(&self, point: DVec2) -> DVec2 {
        point.max(self.min()).min(self.max())
    }
}
