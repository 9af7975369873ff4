use glam::DVec2;

use super::{Geometry, Terrain};
use crate::geometry::Rect;
use crate::geometry::tolerance::{NOTICEABLE, PARALLEL};

/// Pixels past the end of a face at which the surface is tested for going straight on.
const BEYOND: f64 = 1e-3;

/// A point where two colliders meet on a straight exposed surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seam {
    pub at: DVec2,
    /// Of the surface.
    pub normal: DVec2,
}

impl Terrain {
    /// The seams that a geometry leaves within `area`.
    pub fn seams_in(&self, area: Rect, geometry: Geometry) -> Vec<Seam> {
        let mut seams = Vec::new();
        if geometry == Geometry::Outline {
            let is_join = |seam: &Seam| {
                let beside =
                    |side: f64| Rect::new(seam.at + (seam.normal.perp() * side - seam.normal) * BEYOND, DVec2::ZERO);
                !std::ptr::eq(self.room_of(beside(-1.0)), self.room_of(beside(1.0)))
            };
            seams.extend(
                self.has_rooms().then(|| self.seams_in(area, Geometry::Merged)).into_iter().flatten().filter(is_join),
            );
            return seams;
        }
        let mut colliders = Vec::new();
        let mut neighbours = Vec::new();
        self.colliders_in(area, geometry, &mut colliders);
        for collider in colliders.iter().filter(|collider| !collider.one_way) {
            collider.for_each_face(|face| {
                // Only the end of each face is looked at, so that a seam is not counted from both sides.
                let along = face.normal.perp();
                let open = |offset: f64| !self.solid_at(face.b + along * offset + face.normal * NOTICEABLE);
                if face.a == face.b || !area.contains(face.b) || !open(-BEYOND) || !open(BEYOND) {
                    return;
                }
                let next = face.b + along * BEYOND;
                self.colliders_in(Rect::new(next, DVec2::ZERO).grown(NOTICEABLE), geometry, &mut neighbours);
                let mut goes_on = false;
                for neighbour in neighbours.iter().filter(|neighbour| !neighbour.one_way) {
                    neighbour.for_each_face(|other| {
                        goes_on |= other.normal.distance(face.normal) < PARALLEL
                            && other.nearest_to(next).distance(next) < NOTICEABLE;
                    });
                }
                seams.extend(goes_on.then_some(Seam { at: face.b, normal: face.normal }));
            });
        }
        seams
    }
}
