//! The faces around one body, found once for all the questions of a step.

use glam::DVec2;

use super::{Surroundings, Triggers};
use crate::geometry::{Face, Rect, Surface};

/// A body of one or two tiles seldom has more faces beside it.
const MOST_FACES: usize = 8;

const NO_FACE: Face = Face { a: DVec2::ZERO, b: DVec2::ZERO, normal: DVec2::ZERO, one_way: false };

const NOWHERE: [DVec2; 2] = [DVec2::INFINITY, DVec2::NEG_INFINITY];

/// It answers just as its level does, and within its area much sooner.
pub struct Nearby<'a, S> {
    level: &'a S,
    /// The corners of the area whose faces are all here.
    known: [DVec2; 2],
    faces: [Face; MOST_FACES],
    count: usize,
}

impl<'a, S: Surroundings> Nearby<'a, S> {
    /// It knows no area yet.
    #[inline]
    pub fn new(level: &'a S) -> Self {
        Self { level, known: NOWHERE, faces: [NO_FACE; MOST_FACES], count: 0 }
    }

    /// It stays where it is, since it is too large to be worth moving.
    #[inline]
    pub fn look_at(&mut self, area: Rect) -> &Self {
        self.known = [area.min(), area.max()];
        self.count = 0;
        self.level.faces_in(area, &mut |face| match self.faces.get_mut(self.count) {
            Some(place) => {
                *place = face;
                self.count += 1;
            }
            None => self.known = NOWHERE,
        });
        self
    }

    #[inline]
    fn knows(&self, [low, high]: [DVec2; 2]) -> bool {
        (self.known[0].cmple(low) & high.cmple(self.known[1])).all()
    }
}

impl<S: Surroundings> Surface for Nearby<'_, S> {
    #[inline]
    fn extent(&self) -> Rect {
        self.level.extent()
    }

    #[inline]
    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        match self.few_around([area.min(), area.max()]) {
            Some(faces) => faces.iter().copied().for_each(visit),
            None => self.level.faces_in(area, visit),
        }
    }

    #[inline]
    fn few_around(&self, corners: [DVec2; 2]) -> Option<&[Face]> {
        self.knows(corners).then(|| &self.faces[..self.count])
    }

    #[inline]
    fn prefers(&self, later: &Face, earlier: &Face) -> bool {
        self.level.prefers(later, earlier)
    }
}

impl<S: Surroundings> Surroundings for Nearby<'_, S> {
    fn tile(&self) -> DVec2 {
        self.level.tile()
    }

    #[inline]
    fn is_solid_at(&self, point: DVec2) -> bool {
        self.level.is_solid_at(point)
    }

    fn has_ladder_in(&self, area: Rect) -> bool {
        self.level.has_ladder_in(area)
    }

    #[inline]
    fn has_hazard_in(&self, area: Rect) -> bool {
        self.level.has_hazard_in(area)
    }

    fn triggers(&self) -> &Triggers {
        self.level.triggers()
    }
}
