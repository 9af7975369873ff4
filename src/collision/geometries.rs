//! The colliders that a terrain has under each geometry.

use glam::{DVec2, IVec2};

use super::merge::{merge_pieces, runs_of};
use super::overlaps::without_overlaps;
use super::pieces::PieceIndex;
use super::{Collider, Geometry, Material, Piece, Terrain};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{CellRect, Rect, cell_rect};

impl Terrain {
    /// Replaces `found` with the colliders whose bounds touch `area`, in reading order. `outline` has the colliders of
    /// `tiles`: it differs in which of their faces are live.
    pub fn colliders_in(&self, area: Rect, geometry: Geometry, found: &mut Vec<Collider>) {
        found.clear();
        if self.has_rooms() && geometry == Geometry::Merged {
            return self.merged_by_room(area, found);
        }
        let covered = CellRect::covering(area.grown(TOUCH), self.tile());
        let cells = covered.intersection(&self.cells());
        if geometry == Geometry::Merged {
            self.merged_cells_in(cells, found);
        } else {
            for y in cells.min.y..cells.max.y {
                let row = self.row(y);
                for x in cells.min.x..cells.max.x {
                    if let Some(material) = Material::collider_in(row[(x - self.cells().min.x) as usize]) {
                        found.push(Collider::rect(cell_rect(IVec2::new(x, y), self.tile()), material));
                    }
                }
            }
        }
        if self.has_pieces() {
            let pieces = if geometry == Geometry::Merged { self.merged_pieces() } else { self.piece_index() };
            pieces.visit_over(covered, area, |piece| {
                if piece.material.collides() {
                    found.push(piece.collider.clone());
                }
            });
        }
        if found.len() > 1 && (self.has_pieces() || geometry == Geometry::Merged) {
            found.sort_by(Collider::reading_order);
        }
    }

    /// Every collider, in reading order.
    pub fn colliders(&self, geometry: Geometry) -> Vec<Collider> {
        let mut all = Vec::new();
        self.colliders_in(self.bounds(), geometry, &mut all);
        all
    }

    fn merged_by_room(&self, area: Rect, found: &mut Vec<Collider>) {
        let mut own = Vec::new();
        for room in self.rooms_in(area.grown(TOUCH)) {
            room.colliders_in(area, Geometry::Merged, &mut own);
            found.append(&mut own);
        }
        found.sort_by(Collider::reading_order);
    }

    fn merged_cells_in(&self, cells: CellRect, found: &mut Vec<Collider>) {
        for y in cells.min.y..cells.max.y {
            let runs = self.runs(y);
            let first = runs.partition_point(|run| run.end <= cells.min.x);
            for run in runs[first..].iter().take_while(|run| run.start < cells.max.x) {
                let stacks = |&row: &i32| {
                    let runs = self.runs(row);
                    !run.one_way && runs.get(runs.partition_point(|other| other.start < run.start)) == Some(run)
                };
                if y > cells.min.y && stacks(&(y - 1)) {
                    continue;
                }
                let top = (self.cells().min.y..y).rev().take_while(stacks).last().unwrap_or(y);
                let bottom = (y + 1..self.cells().max.y).take_while(stacks).last().unwrap_or(y);
                let block = CellRect { min: IVec2::new(run.start, top), max: IVec2::new(run.end, bottom + 1) };
                found.push(Collider { one_way: run.one_way, ..Collider::solid(block.pixels(self.tile())) });
            }
        }
    }

    fn merged_pieces(&self) -> &PieceIndex {
        self.known_merged_pieces().get_or_init(|| {
            let mut all = Vec::new();
            self.pieces_in(self.bounds(), |piece| all.push(piece.clone()));
            let (solids, others): (Vec<_>, Vec<_>) = merge_pieces(all).into_iter().partition(Piece::fills);
            let solids = without_overlaps(solids, self.layout(), |bounds| self.solid_runs_in(bounds));
            let mut index = PieceIndex::new(self.tile(), self.cells());
            solids.into_iter().chain(others).for_each(|piece| index.insert(piece));
            index
        })
    }

    /// The outline of each row's runs of solid cells, as far as they share area with `bounds`.
    fn solid_runs_in(&self, bounds: Rect) -> Vec<Vec<DVec2>> {
        let cells = self.cells_in(bounds.grown(-TOUCH));
        let mut outlines = Vec::new();
        for y in (cells.min.y..cells.max.y).filter(|_| !cells.is_empty()) {
            let columns = (cells.min.x - self.cells().min.x) as usize..(cells.max.x - self.cells().min.x) as usize;
            for run in runs_of(&self.row(y)[columns], cells.min.x).into_iter().filter(|run| !run.one_way) {
                let run = CellRect { min: IVec2::new(run.start, y), max: IVec2::new(run.end, y + 1) };
                outlines.push(run.pixels(self.tile()).corners().to_vec());
            }
        }
        outlines
    }
}
