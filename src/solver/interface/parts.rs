//! The colliders of an engine that cuts a level up in its own way.

use glam::{DVec2, IVec2};

use crate::collision::{Collider, Seam, Terrain};
use crate::geometry::{Face, Rect, Surface};

/// What it makes of some area, in the level's pixels.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub colliders: Vec<Collider>,
    /// The blocks of cells that it merges, each by itself.
    pub blocks: Vec<Rect>,
    pub losses: Vec<Loss>,
}

impl Parts {
    /// Pixels by which an engine may have moved a vertex in rounding it.
    pub const ROUNDED: f64 = 0.03;

    /// Where a solid collider ends on a straight surface of the terrain that they were made of.
    pub fn seams_in(&self, terrain: &Terrain, area: Rect) -> Vec<Seam> {
        let is_exposed = |point: DVec2, normal: DVec2| {
            let mut found = false;
            terrain.faces_in(Rect::new(point, DVec2::ZERO).grown(Self::ROUNDED), &mut |face| {
                let is_in_line = face.normal.distance(normal) < Self::ROUNDED && !face.one_way;
                found |= is_in_line && face.nearest_to(point).distance(point) < Self::ROUNDED;
            });
            found
        };
        let goes_on = |face: Face| {
            let along = face.normal.perp() * (3.0 * Self::ROUNDED);
            area.grown(Self::ROUNDED).contains(face.b)
                && [-along, along].iter().all(|&by| is_exposed(face.b + by, face.normal))
        };
        let mut seams = Vec::new();
        for collider in self.colliders.iter().filter(|collider| !collider.one_way) {
            collider
                .for_each_face(|face| seams.extend(goes_on(face).then_some(Seam { at: face.b, normal: face.normal })));
        }
        seams
    }
}

/// Collision that an engine fails to build, and carries on without.
#[derive(Clone, Debug)]
pub struct Loss {
    /// The block of cells in which merging failed.
    pub block: Rect,
    /// How many tiles it leaves without any.
    pub tiles: usize,
    /// What is missing.
    pub colliders: Vec<Collider>,
    /// The cells that make it fail, as the engine numbers them and in the level's pixels.
    pub blamed: Vec<(IVec2, Rect)>,
}

impl Loss {
    /// Whether any of what is missing is in `area`.
    pub fn touches(&self, area: Rect) -> bool {
        self.block.touches(&area) && self.colliders.iter().any(|collider| collider.bounds.touches(&area))
    }
}
