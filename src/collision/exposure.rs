//! Which faces lie on the boundary of the union of all solids.

use std::sync::{Arc, Mutex, PoisonError};

use glam::{DVec2, IVec2};

use super::known_faces::{Bounded, KnownFaces, OfBucket, OfPiece};
use super::lazy_grid::LazyGrid;
use super::pieces::{BUCKET_CELLS, Listed};
use super::{Material, Surroundings, Terrain, Triggers};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{CellRect, Face, Rect, SIDES, Surface, cell_rect};

/// Pixels to either side of a vertex at which solid is looked for, to tell a real corner from a seam.
const BESIDE: f64 = 1e-3;

impl Surface for Terrain {
    fn extent(&self) -> Rect {
        self.bounds()
    }

    #[inline]
    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        let area = area.grown(TOUCH);
        if self.has_pieces() {
            return self.faces_among_pieces(area, visit);
        }
        for cell in self.cells_in(area).cells() {
            self.open_sides(cell, &mut |face| {
                if face.bounds().touches(&area) {
                    visit(face);
                }
            });
        }
    }

    /// Whole cells are visited in that order already.
    #[inline]
    fn prefers(&self, later: &Face, earlier: &Face) -> bool {
        self.has_pieces() && later.is_listed_before(earlier, self.tile())
    }
}

impl Surroundings for Terrain {
    fn tile(&self) -> DVec2 {
        Terrain::tile(self)
    }

    fn is_solid_at(&self, point: DVec2) -> bool {
        self.solid_at(point)
    }

    fn has_ladder_in(&self, area: Rect) -> bool {
        self.overlaps(area, Material::Ladder)
    }

    fn has_hazard_in(&self, area: Rect) -> bool {
        self.overlaps(area, Material::Hazard)
    }

    fn triggers(&self) -> &Triggers {
        Terrain::triggers(self)
    }
}

impl Terrain {
    /// Visits the faces of a whole cell that no other buries.
    #[inline]
    pub(super) fn open_sides(&self, cell: IVec2, visit: &mut impl FnMut(Face)) {
        let Some(material) = Material::collider_in(self.flags(cell)) else { return };
        let one_way = material == Material::OneWay;
        for (side, outward) in SIDES.into_iter().enumerate().take(if one_way { 1 } else { 4 }) {
            if !self.is(cell + outward, Material::Solid) {
                let corners = cell_rect(cell, self.tile()).corners();
                visit(Face { a: corners[side], b: corners[(side + 1) % 4], normal: outward.as_dvec2(), one_way });
            }
        }
    }

    #[inline]
    fn faces_among_pieces(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        let index = self.piece_index();
        let known = self
            .known_faces()
            .get_or_init(|| KnownFaces { buckets: LazyGrid::new(index.range()), of_pieces: Mutex::default() });
        let of_bucket = |bucket| known.buckets.get_or_init(bucket, || self.find_faces(known, bucket));
        let mut visit_touching = |faces: &[Bounded]| Bounded::visit_touching(faces, area, visit);
        let covered = CellRect::covering(area, self.tile());
        // Which bucket comes first sets the order of the faces, and so which of two that are met at once is reported.
        let first = index.bucket_of(covered.min - 1);
        let last = index.bucket_of(covered.max - 1);
        let mut any_cells = false;
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let bucket = IVec2::new(x, y);
                let Some(found) = of_bucket(bucket) else {
                    any_cells = true;
                    continue;
                };
                any_cells |= !found.of_cells.is_empty();
                for piece in &found.pieces {
                    if piece.bounds.touches(&area) && piece.first.max(first) == bucket {
                        visit_touching(&piece.faces);
                    }
                }
            }
        }
        if !any_cells {
            return;
        }
        let cells = covered.intersection(&self.cells());
        for y in cells.min.y..cells.max.y {
            let row = self.row(y);
            for x in cells.min.x..cells.max.x {
                if row[(x - self.cells().min.x) as usize] == 0 {
                    continue;
                }
                let cell = IVec2::new(x, y);
                let bucket = index.bucket_of(cell);
                match of_bucket(bucket) {
                    Some(found) => {
                        let within = cell - bucket * BUCKET_CELLS;
                        let slot = (within.y * BUCKET_CELLS + within.x) as usize;
                        visit_touching(&found.of_cells[found.starts[slot] as usize..found.starts[slot + 1] as usize]);
                    }
                    None => self.open_sides(cell, &mut |face| visit_touching(&[Bounded::new(face)])),
                }
            }
        }
    }

    /// `None` if no piece is near, so that a level with few shapes keeps few faces.
    fn find_faces(&self, known: &KnownFaces, bucket: IVec2) -> Option<Box<OfBucket>> {
        let listed = self.piece_index().listed_in(bucket);
        let cells = CellRect::new(bucket * BUCKET_CELLS, IVec2::splat(BUCKET_CELLS));
        let mut near_pieces = !listed.is_empty();
        self.pieces_in(cells.pixels(self.tile()).grown(TOUCH), |_| near_pieces = true);
        if !near_pieces {
            return None;
        }
        let of_piece = |listed: &Listed| OfPiece {
            bounds: listed.piece.bounds(),
            first: listed.first,
            faces: self.faces_of(known, listed),
        };
        let colliding = listed.iter().filter(|listed| listed.piece.material.collides());
        let pieces = colliding.map(of_piece).filter(|piece| !piece.faces.is_empty()).collect();
        let mut of_cells = Vec::new();
        let mut starts = vec![0];
        for cell in cells.cells() {
            self.open_sides(cell, &mut |face| self.exposed_parts(&face, &mut |part| of_cells.push(Bounded::new(part))));
            starts.push(of_cells.len() as u32);
        }
        Some(Box::new(OfBucket { pieces, of_cells, starts }))
    }

    /// The lock is not held while looking, so two threads may both do so. They find the same.
    fn faces_of(&self, known: &KnownFaces, listed: &Listed) -> Arc<[Bounded]> {
        let of_pieces = || known.of_pieces.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(faces) = of_pieces().get(&listed.serial) {
            return faces.clone();
        }
        let mut faces = Vec::new();
        let collider = &listed.piece.collider;
        collider.for_each_face(|face| self.exposed_parts(&face, &mut |part| faces.push(Bounded::new(part))));
        of_pieces().entry(listed.serial).or_insert(faces.into()).clone()
    }

    /// Visits the stretches of any face that have no solid in front of them, from `a` to `b`.
    pub fn exposed_parts(&self, face: &Face, visit: &mut impl FnMut(Face)) {
        let area = face.bounds().grown(TOUCH);
        let mut buried: Vec<(f64, f64)> = Vec::new();
        for cell in self.cells_in(area).cells().filter(|&cell| self.is(cell, Material::Solid)) {
            buried.extend(face.covered_by(&cell_rect(cell, self.tile()).corners()));
        }
        self.pieces_in(area, |piece| {
            if piece.fills() {
                buried.extend(piece.collider.with_points(|points| face.covered_by(points)));
            }
        });
        face.parts_outside(buried, visit);
    }

    /// Whether a push along `normal` from this point of a collider comes off the true surface: nothing solid lies
    /// ahead of the point, or just beside it and ahead.
    pub fn is_open(&self, point: DVec2, normal: DVec2) -> bool {
        [BESIDE, -BESIDE].into_iter().all(|side| !self.solid_at(point + normal * TOUCH + normal.perp() * side))
    }
}
