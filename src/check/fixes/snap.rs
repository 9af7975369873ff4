//! Moving the vertices at a lip or a crack onto their neighbours.

use glam::DVec2;

use super::snap_side::{FARTHEST, SideSnap};
use crate::check::Finding;
use crate::collision::{Material, Piece, Terrain};
use crate::geometry::tolerance::NOTICEABLE;
use crate::geometry::{Rect, cell_rect};
use crate::referee::ABOUT_A_PIXEL;

/// The most of each way that are tried for one finding, since each bakes the level again.
const MOST_TRIED: usize = 4;

/// A move of a few vertices.
#[derive(Clone, Debug, PartialEq)]
pub struct Snap {
    pub(super) way: Way,
    /// Holds the pieces that it changes, and the cells whose tiles they belong to.
    pub(in crate::check) extent: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Way {
    Side(SideSnap),
    /// Where each of some corners is, and where it goes, for a flaw that no one side is to blame for.
    Corners(Vec<[DVec2; 2]>),
}

impl Snap {
    /// The ways of closing what is at a finding, from the one that moves least.
    pub(in crate::check) fn candidates(terrain: &Terrain, finding: &Finding) -> Vec<Self> {
        let flaw = finding.face.nearest_to(finding.at);
        let mut corners = vec![Way::Corners(corners_together(terrain, flaw))];
        terrain.pieces_in(Rect::new(flaw, DVec2::ZERO).grown(FARTHEST), |piece| {
            corners.push(Way::Corners(corners_to_grid(terrain, piece)));
        });
        let sides = SideSnap::candidates(terrain, finding).into_iter().map(Way::Side).collect();
        let tried = |ways: Vec<Way>| ways.into_iter().filter_map(|way| Self::new(way, terrain)).take(MOST_TRIED);
        [sides, corners].into_iter().flat_map(tried).collect()
    }

    /// `None` if it changes nothing.
    fn new(way: Way, terrain: &Terrain) -> Option<Self> {
        let near = match &way {
            Way::Side(snap) => snap.side.bounds(),
            Way::Corners(moves) => Rect::around(moves.iter().map(|&[from, _]| from)),
        };
        let snap = Self { way, extent: near };
        let mut changed = Vec::new();
        terrain.pieces_in(near.grown(NOTICEABLE), |piece| {
            if snap.moved_piece(piece).is_some() {
                changed.push(piece.bounds().grown(FARTHEST));
                changed.extend(piece.cell.map(|cell| cell_rect(cell, terrain.tile())));
            }
        });
        Some(Self { extent: changed.into_iter().reduce(|all, one| all.union(&one))?, ..snap })
    }

    fn moved_piece(&self, piece: &Piece) -> Option<Vec<DVec2>> {
        piece.collider.with_points(|points| self.moved(points)).filter(|_| piece.material.collides())
    }

    /// A shape's vertices afterwards, in the same order, if any moves.
    pub(in crate::check) fn moved(&self, points: &[DVec2]) -> Option<Vec<DVec2>> {
        let destination = |(index, &point): (usize, &DVec2)| match &self.way {
            Way::Side(snap) => snap.moved([points.len() - 1, 0, 1].map(|step| points[(index + step) % points.len()])),
            Way::Corners(moves) => {
                moves.iter().find(|[from, _]| from.distance(point) < NOTICEABLE).map_or(point, |&[_, to]| to)
            }
        };
        Some(points.iter().enumerate().map(destination).collect()).filter(|moved: &Vec<_>| moved != points)
    }

    /// For a terrain that no level stands behind.
    pub(super) fn made_to(&self, terrain: &Terrain) -> Terrain {
        let mut snapped = terrain.without_pieces();
        terrain.pieces_in(terrain.bounds(), |piece| {
            let cut = if piece.collider.is_line() { Piece::of_polyline } else { Piece::of_polygon };
            for part in self.moved_piece(piece).map_or(vec![piece.clone()], |points| cut(&points, piece.material)) {
                match piece.cell {
                    Some(cell) => snapped.add_to_cell(cell, part),
                    None => snapped.add(part),
                }
            }
        });
        snapped
    }
}

/// The point, moved onto any line between cells that it just misses. Those are where tiles meet.
fn onto_grid(terrain: &Terrain, point: DVec2) -> DVec2 {
    let lines = (point / terrain.tile()).round() * terrain.tile();
    DVec2::select((lines - point).abs().cmple(DVec2::splat(ABOUT_A_PIXEL)), lines, point)
}

/// The corners of all shapes at a flaw go to one point: the one among them that is nearest to whole pixels.
fn corners_together(terrain: &Terrain, flaw: DVec2) -> Vec<[DVec2; 2]> {
    let near = Rect::new(flaw, DVec2::ZERO).grown(ABOUT_A_PIXEL);
    let mut corners = Vec::new();
    terrain.pieces_in(near, |piece| {
        let is_wanted = |corner: &&DVec2| piece.material.collides() && near.contains(**corner);
        piece.collider.with_points(|points| corners.extend(points.iter().filter(is_wanted)));
    });
    let off = |corner: &DVec2| corner.distance(corner.round());
    let meeting = corners.iter().map(|&corner| onto_grid(terrain, corner)).min_by(|a, b| off(a).total_cmp(&off(b)));
    corners
        .into_iter()
        .filter_map(|corner| Some([corner, meeting.filter(|to| to.distance(corner) > NOTICEABLE)?]))
        .collect()
}

/// Those of a piece's corners that have a neighbour and just miss the grid.
fn corners_to_grid(terrain: &Terrain, piece: &Piece) -> Vec<[DVec2; 2]> {
    let to_grid = |&corner: &DVec2| {
        let near = Rect::new(corner, DVec2::ZERO).grown(ABOUT_A_PIXEL);
        let mut has_neighbour = terrain.cells_in(near).cells().any(|cell| terrain.is(cell, Material::Solid));
        terrain.pieces_in(near, |other| has_neighbour |= other != piece && other.material.collides());
        let to = onto_grid(terrain, corner);
        (has_neighbour && to.distance(corner) > NOTICEABLE).then_some([corner, to])
    };
    piece.collider.with_points(|points| points.iter().filter_map(to_grid).collect())
}
