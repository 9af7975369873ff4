//! A terrain as a Phaser game would hold it.

use std::sync::OnceLock;

use super::group::Group;
use crate::collision::{Collider, Geometry, Piece, Terrain};
use crate::geometry::cell_rect;
use crate::solver::SolverOptions;

/// `outline` is a tile layer, and the other geometries a static group. Free shapes are always static bodies.
#[derive(Debug)]
pub struct Level {
    source: Terrain,
    geometry: Geometry,
    pub(super) options: SolverOptions,
    squared: OnceLock<Terrain>,
    group: OnceLock<Option<Group>>,
}

impl Level {
    pub fn new(terrain: &Terrain, geometry: Geometry, options: SolverOptions) -> Self {
        Self { source: terrain.clone(), geometry, options, squared: OnceLock::new(), group: OnceLock::new() }
    }

    /// With nothing in it but boxes.
    #[inline]
    pub fn terrain(&self) -> &Terrain {
        if self.source.has_pieces() { self.squared.get_or_init(|| squared(&self.source)) } else { &self.source }
    }

    #[inline]
    pub(super) fn layer(&self) -> Option<&Terrain> {
        (self.geometry == Geometry::Outline).then(|| self.terrain())
    }

    #[inline]
    pub(super) fn group(&self) -> Option<&Group> {
        self.group.get_or_init(|| self.build_group()).as_ref()
    }

    fn build_group(&self) -> Option<Group> {
        let mut colliders = Vec::new();
        if let Some(layer) = self.layer() {
            let collider = |piece: &Piece| piece.material.collides().then(|| piece.collider.clone());
            layer.pieces_in(layer.bounds(), |piece| colliders.extend(collider(piece)));
            colliders.sort_by(Collider::reading_order);
        } else {
            colliders = self.terrain().colliders(self.geometry);
        }
        (!colliders.is_empty()).then(|| Group::new(&colliders, self.source.tile()))
    }
}

/// Each shaped tile as its whole cell, and each part of a free shape as the box around it.
fn squared(source: &Terrain) -> Terrain {
    let (tile, mut terrain) = (source.tile(), source.without_pieces());
    source.pieces_in(source.bounds(), |piece| match piece.cell {
        _ if !piece.material.collides() => terrain.add(piece.clone()),
        Some(cell) => terrain.add_to_cell(cell, Piece::convex(&cell_rect(cell, tile).corners(), piece.material)),
        None if piece.bounds().area() == 0.0 => terrain.add(piece.clone()),
        None => terrain.add(Piece::convex(&piece.bounds().corners(), piece.material)),
    });
    terrain
}
