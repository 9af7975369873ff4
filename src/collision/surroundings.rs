//! What a level is to a controller, whether it is the editor's terrain or a game's map.

use glam::DVec2;

use super::{Moving, Triggers};
use crate::geometry::{Face, Rect, Surface};

/// All that a controller may ask about a level, besides its exposed faces. In pixels with y down.
pub trait Surroundings: Surface {
    fn tile(&self) -> DVec2;

    /// Whether the point is inside a solid.
    fn is_solid_at(&self, point: DVec2) -> bool;

    /// Whether `area` shares area with the bounds of a ladder.
    fn has_ladder_in(&self, area: Rect) -> bool;

    /// Whether `area` shares area with the bounds of a hazard.
    fn has_hazard_in(&self, area: Rect) -> bool;

    fn triggers(&self) -> &Triggers;
}

/// A level's own faces, with those of its platforms where they are at the end of an interval.
pub struct Among<'a, S> {
    pub fixed: &'a S,
    pub platforms: Moving<'a>,
}

impl<S> Clone for Among<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Among<'_, S> {}

impl<S: Surroundings> Surface for Among<'_, S> {
    #[inline]
    fn extent(&self) -> Rect {
        let fixed = self.fixed.extent();
        if self.platforms.is_empty() { fixed } else { fixed.union(&self.platforms.extent()) }
    }

    #[inline]
    fn faces_in(&self, area: Rect, visit: &mut impl FnMut(Face)) {
        self.fixed.faces_in(area, visit);
        if !self.platforms.is_empty() {
            self.platforms.near(area).for_each(|platform| platform.faces_in(area, visit));
        }
    }

    #[inline]
    fn few_around(&self, corners @ [low, high]: [DVec2; 2]) -> Option<&[Face]> {
        let is_clear = || self.platforms.is_empty() || self.platforms.near(Rect::new(low, high - low)).next().is_none();
        self.fixed.few_around(corners).filter(|_| is_clear())
    }

    #[inline]
    fn prefers(&self, later: &Face, earlier: &Face) -> bool {
        match self.platforms.is_empty() {
            true => self.fixed.prefers(later, earlier),
            false => later.is_listed_before(earlier, self.fixed.tile()),
        }
    }
}
