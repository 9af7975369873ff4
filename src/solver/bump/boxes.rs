//! A terrain as upright boxes, which are all that bump has.

use glam::DVec2;

use crate::collision::{Piece, Terrain};
use crate::geometry::Rect;

/// Pixels. bump refuses a box with no width or no height.
const LINE_THICKNESS: f64 = 1.0;

/// Whether it stops bodies and is no upright rectangle.
pub fn is_misshapen(piece: &Piece) -> bool {
    piece.material.collides() && piece.collider.polygon.is_some()
}

/// Each slope, polygon and line becomes the box around it. That box belongs to no tile, so merging leaves it apart, as
/// an export does its polygons.
pub fn boxed(source: &Terrain) -> Terrain {
    let mut terrain = source.without_pieces();
    source.pieces_in(source.bounds(), |piece| match piece.cell {
        _ if is_misshapen(piece) => terrain.add(Piece::convex(&box_around(piece).corners(), piece.material)),
        Some(cell) => terrain.add_to_cell(cell, piece.clone()),
        None => terrain.add(piece.clone()),
    });
    terrain
}

fn box_around(piece: &Piece) -> Rect {
    let bounds = piece.bounds();
    let is_flat = bounds.size().cmpeq(DVec2::ZERO);
    Rect::new(bounds.min(), DVec2::select(is_flat, DVec2::splat(LINE_THICKNESS), bounds.size()))
}
