//! Everything in a terrain that is not a whole cell.

use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::{Collider, Material, rectangles, regions};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{CellRect, Rect, cell_at, polygon};

/// Cells along each side of one bucket of the spatial index. A power of two, so that a point's bucket is its cell's.
pub(super) const BUCKET_CELLS: i32 = 4;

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
        if let Some(whole) = regions::as_convex(points, usize::MAX) {
            return vec![Self::convex(&whole, material)];
        }
        Self::of_boundary(&regions::union(&[points.to_vec()]), material)
    }

    /// The convex parts of what these loops enclose. No cut ends partway along a slanted edge.
    pub fn of_boundary(boundary: &[regions::Loop], material: Material) -> Vec<Self> {
        rectangles::parts(boundary, material).iter().map(|part| Self::convex(part, material)).collect()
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

    #[inline]
    pub fn bounds(&self) -> Rect {
        self.collider.bounds
    }

    /// Whether it is solid and has area, so that it can bury a face.
    #[inline]
    pub fn fills(&self) -> bool {
        self.material == Material::Solid && !self.collider.is_line()
    }
}

/// A piece as a bucket lists it.
#[derive(Clone, Debug)]
pub(super) struct Listed {
    pub piece: Piece,
    /// The top-left one of the buckets that list it.
    pub first: IVec2,
    /// The same in each of them, and no other piece's.
    pub serial: u64,
}

type Bucket = Option<Arc<Vec<Listed>>>;

/// Pieces by place. Each is listed in every bucket that its bounds touch; the outermost buckets reach to infinity.
/// Changing a clone copies one bucket, its row and the list of rows.
#[derive(Clone, Debug)]
pub(super) struct PieceIndex {
    bucket_size: DVec2,
    range: CellRect,
    /// A row takes no room until it lists a piece, and nor does this list.
    rows: Arc<Vec<Arc<Vec<Bucket>>>>,
    listings: usize,
    next_serial: u64,
}

impl PieceIndex {
    pub fn new(tile: DVec2, cells: CellRect) -> Self {
        let bucket_size = tile * f64::from(BUCKET_CELLS);
        let range = CellRect::covering(cells.pixels(tile), bucket_size);
        Self { bucket_size, range, rows: Arc::default(), listings: 0, next_serial: 0 }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.listings == 0
    }

    /// All its buckets.
    #[inline]
    pub fn range(&self) -> CellRect {
        self.range
    }

    #[inline]
    fn bucket_at(&self, point: DVec2) -> IVec2 {
        cell_at(point, self.bucket_size).max(self.range.min).min(self.range.max - 1)
    }

    #[inline]
    pub fn bucket_of(&self, cell: IVec2) -> IVec2 {
        (cell >> BUCKET_CELLS.ilog2()).max(self.range.min).min(self.range.max - 1)
    }

    #[inline]
    fn buckets_of(&self, area: Rect) -> CellRect {
        CellRect { min: self.bucket_at(area.min()), max: self.bucket_at(area.max()) + 1 }
    }

    #[inline]
    pub fn listed_in(&self, bucket: IVec2) -> &[Listed] {
        let Some(row) = self.rows.get((bucket.y - self.range.min.y) as usize) else { return &[] };
        match row.get((bucket.x - self.range.min.x) as usize) {
            Some(Some(listed)) => listed,
            _ => &[],
        }
    }

    fn listed_mut(&mut self, bucket: IVec2) -> &mut Vec<Listed> {
        let size = self.range.size().as_usizevec2();
        let at = (bucket - self.range.min).as_usizevec2();
        let rows = Arc::make_mut(&mut self.rows);
        if rows.is_empty() {
            rows.resize(size.y, Arc::default());
        }
        let row = Arc::make_mut(&mut rows[at.y]);
        row.resize(size.x, None);
        Arc::make_mut(row[at.x].get_or_insert_default())
    }

    pub fn insert(&mut self, piece: Piece) {
        let buckets = self.buckets_of(piece.bounds());
        let listed = Listed { piece, first: buckets.min, serial: self.next_serial };
        self.next_serial += 1;
        for bucket in buckets.cells() {
            self.listed_mut(bucket).push(listed.clone());
            self.listings += 1;
        }
    }

    /// Removes the chosen pieces. They must lie wholly within `area`.
    pub fn remove(&mut self, area: Rect, chosen: impl Fn(&Piece) -> bool) {
        for bucket in self.buckets_of(area).cells() {
            let count = self.listed_in(bucket).iter().filter(|listed| chosen(&listed.piece)).count();
            if count > 0 {
                self.listed_mut(bucket).retain(|listed| !chosen(&listed.piece));
                self.listings -= count;
            }
        }
    }

    /// Visits once each piece whose bounds touch `area`.
    #[inline]
    pub fn visit<'a>(&'a self, area: Rect, visit: impl FnMut(&'a Piece)) {
        if !self.is_empty() {
            self.visit_in(self.buckets_of(area), area, visit);
        }
    }

    /// The same for a caller that already has cells that hold all of `area`.
    #[inline]
    pub fn visit_over<'a>(&'a self, cells: CellRect, area: Rect, visit: impl FnMut(&'a Piece)) {
        self.visit_in(CellRect { min: self.bucket_of(cells.min), max: self.bucket_of(cells.max - 1) + 1 }, area, visit);
    }

    #[inline]
    fn visit_in<'a>(&'a self, range: CellRect, area: Rect, mut visit: impl FnMut(&'a Piece)) {
        for y in range.min.y..range.max.y {
            for x in range.min.x..range.max.x {
                let bucket = IVec2::new(x, y);
                for listed in self.listed_in(bucket) {
                    if listed.piece.collider.bounds.touches(&area) && listed.first.max(range.min) == bucket {
                        visit(&listed.piece);
                    }
                }
            }
        }
    }

    /// The serial of each piece whose bounds share area with `area`, once.
    pub fn overlapping(&self, area: Rect) -> impl Iterator<Item = usize> + '_ {
        let range = self.buckets_of(area);
        range.cells().flat_map(move |bucket| {
            let is_wanted = move |listed: &&Listed| {
                listed.first.max(range.min) == bucket && listed.piece.bounds().depths(&area).min_element() > TOUCH
            };
            self.listed_in(bucket).iter().filter(is_wanted).map(|listed| listed.serial as usize)
        })
    }

    /// Those of which some may hold the point.
    #[inline]
    pub fn listed_at(&self, point: DVec2) -> &[Listed] {
        if self.is_empty() { &[] } else { self.listed_in(self.bucket_at(point)) }
    }
}
