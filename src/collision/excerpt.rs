use super::Terrain;
use super::known_faces::Bounded;
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{Face, Rect, Surface};

/// A terrain's surface with the faces of one small area listed, for asking about that area very many times.
pub struct Excerpt<'a> {
    terrain: &'a Terrain,
    area: Rect,
    faces: Vec<Bounded>,
}

impl<'a> Excerpt<'a> {
    pub fn new(terrain: &'a Terrain, area: Rect) -> Self {
        let mut faces = Vec::new();
        terrain.faces_in(area, &mut |face| faces.push(Bounded::new(face)));
        Self { terrain, area, faces }
    }
}

impl Surface for Excerpt<'_> {
    #[inline]
    fn extent(&self) -> Rect {
        self.terrain.bounds()
    }

    #[inline]
    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        if self.area.contains(area.min()) && self.area.contains(area.max()) {
            Bounded::visit_touching(&self.faces, area.grown(TOUCH), visit);
        } else {
            self.terrain.faces_in(area, visit);
        }
    }

    #[inline]
    fn prefers(&self, later: &Face, earlier: &Face) -> bool {
        self.terrain.prefers(later, earlier)
    }
}
