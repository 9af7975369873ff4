use glam::DVec2;

use crate::collision::Material;
#[cfg(feature = "check")]
use crate::collision::Terrain;
use crate::collision::map::CollisionMap;
use crate::geometry::{Rect, Surface};

/// All that a controller may ask about a level, besides its exposed faces. In pixels with y down.
pub trait Surroundings: Surface {
    fn tile(&self) -> DVec2;

    /// Whether the point is inside a solid.
    fn is_solid_at(&self, point: DVec2) -> bool;

    /// Whether `area` shares area with the bounds of a ladder.
    fn has_ladder_in(&self, area: Rect) -> bool;

    /// Whether `area` shares area with the bounds of a hazard.
    fn has_hazard_in(&self, area: Rect) -> bool;
}

#[cfg(feature = "check")]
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
}

#[doc(hidden)]
impl Surroundings for CollisionMap {
    fn tile(&self) -> DVec2 {
        self.data().pixel_tile()
    }

    fn is_solid_at(&self, point: DVec2) -> bool {
        self.areas().solid_at(point)
    }

    fn has_ladder_in(&self, area: Rect) -> bool {
        self.areas().overlaps(area, Material::Ladder)
    }

    fn has_hazard_in(&self, area: Rect) -> bool {
        self.areas().overlaps(area, Material::Hazard)
    }
}
