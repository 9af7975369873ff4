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
    pub(super) extent: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Way {
    Side(SideSnap),
    /// Where each of a shape's corners is, and where it goes. One that is a little off all round needs them all at once.
    Corners(Vec<[DVec2; 2]>),
}

impl Snap {
    /// The ways of closing what is at a finding, from the one that moves least.
    pub(super) fn candidates(terrain: &Terrain, finding: &Finding) -> Vec<Self> {
        let mut corners = Vec::new();
        terrain.pieces_in(Rect::new(finding.face.nearest_to(finding.at), DVec2::ZERO).grown(FARTHEST), |piece| {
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
    pub(super) fn moved(&self, points: &[DVec2]) -> Option<Vec<DVec2>> {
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

/// Those of a piece's corners that have a neighbour and just miss a line between cells, which is where tiles meet.
fn corners_to_grid(terrain: &Terrain, piece: &Piece) -> Vec<[DVec2; 2]> {
    let to_grid = |&corner: &DVec2| {
        let near = Rect::new(corner, DVec2::ZERO).grown(ABOUT_A_PIXEL);
        let mut has_neighbour = terrain.cells_in(near).cells().any(|cell| terrain.is(cell, Material::Solid));
        terrain.pieces_in(near, |other| has_neighbour |= other != piece && other.material.collides());
        let lines = (corner / terrain.tile()).round() * terrain.tile();
        let to = DVec2::select((lines - corner).abs().cmple(DVec2::splat(ABOUT_A_PIXEL)), lines, corner);
        (has_neighbour && to.distance(corner) > NOTICEABLE).then_some([corner, to])
    };
    piece.collider.with_points(|points| points.iter().filter_map(to_grid).collect())
}
