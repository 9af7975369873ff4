//! Everything in a terrain that is not a whole cell.

use glam::{DVec2, IVec2};

use super::{Collider, Material, regions};
use crate::geometry::{CellRect, Rect, Sparse, cell_at, polygon};

/// Cells along each side of one bucket of the spatial index.
const BUCKET_CELLS: f64 = 4.0;

/// A convex shape or a line in world pixels: part of a tile's shape, or of a free shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub collider: Collider,
    pub material: Material,
    /// The cell whose tile it belongs to; `None` for a free shape.
    pub cell: Option<IVec2>,
}

impl Piece {
    /// The convex parts of a closed polygon, which may be concave and run either way.
    pub fn of_polygon(points: &[DVec2], material: Material) -> Vec<Self> {
        let parts = regions::convex_parts(&[points.to_vec()], usize::MAX);
        parts.iter().map(|part| Self::convex(part, material)).collect()
    }

    /// One wall with no thickness per segment of an open polyline.
    pub fn of_polyline(points: &[DVec2], material: Material) -> Vec<Self> {
        points.windows(2).filter(|ends| ends[0] != ends[1]).map(|ends| Self::convex(ends, material)).collect()
    }

    /// `points` must be convex and clockwise on screen, or the two ends of a line.
    pub fn convex(points: &[DVec2], material: Material) -> Self {
        let upright = points.len() == 4 && polygon::edges(points).all(|(a, b)| a.x == b.x || a.y == b.y);
        let collider = Collider {
            bounds: Rect::around(points.iter().copied()),
            polygon: (!upright).then(|| points.into()),
            one_way: material == Material::OneWay,
        };
        Self { collider, material, cell: None }
    }

    /// The same piece elsewhere, which is much cheaper than cutting a tile's polygon again for each cell.
    pub fn moved(&self, by: DVec2) -> Self {
        let polygon = self.collider.polygon.as_ref().map(|points| points.iter().map(|&point| point + by).collect());
        Self { collider: Collider { bounds: self.collider.bounds.moved(by), polygon, ..self.collider }, ..*self }
    }

    pub fn bounds(&self) -> Rect {
        self.collider.bounds
    }

    /// Whether it is solid and has area, so that it can bury a face.
    pub fn fills(&self) -> bool {
        self.material == Material::Solid && !self.collider.is_line()
    }
}

/// Pieces by place. Each is listed in every bucket that its bounds touch; the outermost buckets reach to infinity.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PieceIndex {
    bucket_size: DVec2,
    range: CellRect,
    buckets: Sparse<Vec<Piece>>,
}

impl PieceIndex {
    pub fn new(tile: DVec2, cells: CellRect) -> Self {
        let bucket_size = tile * BUCKET_CELLS;
        Self { bucket_size, range: CellRect::covering(cells.pixels(tile), bucket_size), buckets: Sparse::default() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.buckets.is_empty()
    }

    fn bucket_at(&self, point: DVec2) -> IVec2 {
        cell_at(point, self.bucket_size).clamp(self.range.min, self.range.max - 1)
    }

    fn buckets_of(&self, area: Rect) -> CellRect {
        CellRect { min: self.bucket_at(area.min()), max: self.bucket_at(area.max()) + 1 }
    }

    pub fn insert(&mut self, piece: Piece) {
        for bucket in self.buckets_of(piece.bounds()).cells() {
            self.buckets.entry(bucket, Vec::new).push(piece.clone());
        }
    }

    /// Removes the chosen pieces. They must lie wholly within `area`.
    pub fn remove(&mut self, area: Rect, chosen: impl Fn(&Piece) -> bool) {
        let holding = self.buckets.within(self.buckets_of(area)).filter(|(_, pieces)| pieces.iter().any(&chosen));
        for bucket in holding.map(|(bucket, _)| bucket).collect::<Vec<_>>() {
            let pieces = self.buckets.entry(bucket, Vec::new);
            pieces.retain(|piece| !chosen(piece));
            if pieces.is_empty() {
                self.buckets.remove(bucket);
            }
        }
    }

    /// Visits once each piece whose bounds touch `area`.
    #[inline]
    pub fn visit<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Piece)) {
        if self.is_empty() {
            return;
        }
        let range = self.buckets_of(area);
        self.buckets.within(range).for_each(|(bucket, pieces)| {
            for piece in pieces.iter().filter(|piece| piece.bounds().touches(&area)) {
                if self.bucket_at(piece.bounds().min()).max(range.min) == bucket {
                    visit(piece);
                }
            }
        });
    }
}
