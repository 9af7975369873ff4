//! How large a terrain would be, before it is made.

use glam::DVec2;

use super::stamp::{Stamp, block_stamp, cell_stamp, lined_up, object_pieces, value_stamp};
use crate::collision::Piece;
use crate::geometry::CellRect;
use crate::level::{Content, Level};

const MOST_PIECES: f64 = 4e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its shapes and cells off the grid are past the limit of {MOST_PIECES} pieces")]
pub struct TooManyPieces;

/// Refuses a level that would bake to more pieces than fit in memory, which a very small file can describe.
pub fn check_size(level: &Level) -> Result<(), TooManyPieces> {
    let mut total = 0.0;
    // It stops at the limit, since cutting shapes into pieces is itself slow.
    let mut count = |pieces: f64| {
        total += pieces;
        if total <= MOST_PIECES { Ok(()) } else { Err(TooManyPieces) }
    };
    for placed in level.placed_layers() {
        // A piece is listed once for every block of 4 by 4 cells that it reaches into.
        let weight = |size: DVec2| {
            (size.min(level.pixel_bounds().size()) / level.tile() / 4.0).max(DVec2::ONE).element_product()
        };
        let of_pieces = |pieces: &[Piece]| pieces.iter().map(|piece| weight(piece.bounds().size())).sum::<f64>();
        let is_whole = lined_up(&placed, level.tile()).is_some_and(|shift| {
            let used = placed.layer.cell_bounds();
            level.bounds.union(&CellRect::new(used.min + shift, used.size())) == level.bounds
        });
        let of_cells = |stamp: Stamp, count: u64| {
            let own = if is_whole { 0.0 } else { f64::from(stamp.flags.count_ones()) * weight(placed.cell) };
            (of_pieces(&stamp.pieces) + own) * count as f64
        };
        match &placed.layer.content {
            Content::Collision(grid) => {
                grid.census().into_iter().try_for_each(|(it, n)| count(of_cells(block_stamp(it, placed.cell), n)))
            }
            Content::Tiles(grid) => {
                grid.census().into_iter().try_for_each(|(it, n)| count(of_cells(cell_stamp(level, &placed, it), n)))
            }
            Content::Values { grid, .. } => {
                let mut census = grid.census().into_iter();
                census.try_for_each(|(it, n)| count(of_cells(value_stamp(level, &placed, it), n)))
            }
            Content::Objects(objects) => {
                let mut shapes = objects.iter().filter(|it| it.can_collide());
                shapes.try_for_each(|it| count(of_pieces(&object_pieces(level, &placed, it))))
            }
            _ => Ok(()),
        }?;
    }
    Ok(())
}
