//! Where two terrains differ.

use glam::IVec2;

use super::{Piece, Terrain};
use crate::geometry::{CellRect, Rect};

impl Terrain {
    /// An area that holds all that has changed since `earlier`, if anything has.
    pub fn difference(&self, earlier: &Self) -> Option<Rect> {
        if (self.cells(), self.tile()) != (earlier.cells(), earlier.tile()) {
            return Some(self.bounds().union(&earlier.bounds()));
        }
        let in_row = |y: i32| {
            let (now, then) = Some((self.row(y), earlier.row(y))).filter(|(now, then)| !std::ptr::eq(*now, *then))?;
            let mut pairs = now.iter().zip(then);
            let differs = |(a, b): (&u8, &u8)| a != b;
            let ends = [pairs.clone().position(differs)?, pairs.rposition(differs)?];
            let [first, last] = ends.map(|x| IVec2::new(self.cells().min.x + x as i32, y));
            Some(CellRect::spanning(first, last).pixels(self.tile()))
        };
        let now = pieces(self);
        let then = pieces(earlier);
        let mut now = &now[..];
        let mut then = &then[..];
        while !now.is_empty() && now.first() == then.first() {
            now = &now[1..];
            then = &then[1..];
        }
        while !now.is_empty() && now.last() == then.last() {
            now = &now[..now.len() - 1];
            then = &then[..then.len() - 1];
        }
        let rows = (self.cells().min.y..self.cells().max.y).filter_map(in_row);
        rows.chain(now.iter().chain(then).map(|piece| piece.bounds())).reduce(|all, area| all.union(&area))
    }
}

fn pieces(terrain: &Terrain) -> Vec<&Piece> {
    let mut all = Vec::new();
    terrain.pieces_in(terrain.bounds(), |piece| all.push(piece));
    all
}
