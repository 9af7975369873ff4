//! Which faces lie on the boundary of the union of all solids.

use glam::{DVec2, IVec2};

use super::{Material, Terrain};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{Face, Rect, Surface, cell_rect};

/// The neighbour across each side of a cell, in the order of [`Rect::corners`].
const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// Pixels to either side of a vertex at which solid is looked for, to tell a real corner from a seam.
const BESIDE: f64 = 1e-3;

impl Surface for Terrain {
    fn extent(&self) -> Rect {
        self.bounds()
    }

    #[inline]
    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        let area = area.grown(TOUCH);
        let cells = self.cells_in(area);
        let mut near_pieces = false;
        if self.has_pieces() {
            self.pieces_in(area.union(&cells.pixels(self.tile())).grown(TOUCH), |piece| {
                near_pieces |= piece.fills();
                if piece.material.collides() && piece.bounds().touches(&area) {
                    piece.collider.for_each_face(|face| {
                        if face.bounds().touches(&area) {
                            self.exposed_parts(&face, visit);
                        }
                    });
                }
            });
        }
        for cell in cells.cells() {
            let Some(material) = Material::collider_in(self.flags(cell)) else { continue };
            let one_way = material == Material::OneWay;
            for (side, outward) in SIDES.into_iter().enumerate().take(if one_way { 1 } else { 4 }) {
                if self.is(cell + outward, Material::Solid) {
                    continue;
                }
                let corners = cell_rect(cell, self.tile()).corners();
                let face = Face { a: corners[side], b: corners[(side + 1) % 4], normal: outward.as_dvec2(), one_way };
                if !face.bounds().touches(&area) {
                    continue;
                }
                if near_pieces { self.exposed_parts(&face, visit) } else { visit(face) }
            }
        }
    }
}

impl Terrain {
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
