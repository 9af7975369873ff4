//! The closed boundary loops of the solid area.

use glam::{DVec2, IVec2};

use super::regions::{self, Loop};
use super::{Material, Terrain};
use crate::geometry::tolerance::TOUCH;
use crate::geometry::{CellRect, Rect, polygon};
use crate::progress;

/// Outer loops run clockwise on screen and holes the other way. No three consecutive vertices are collinear, and loops
/// may touch where cells meet diagonally. Each room of a world has its own.
pub fn outlines(terrain: &Terrain) -> Vec<Loop> {
    if terrain.has_rooms() {
        return terrain.rooms_in(terrain.bounds()).flat_map(outlines).collect();
    }
    let mut loops = cell_outlines(terrain, terrain.cells());
    let whole_cells = loops.len();
    terrain.pieces_in(terrain.bounds(), |piece| {
        loops.extend(piece.fills().then(|| piece.collider.with_points(|points| with_junctions(terrain, points))));
    });
    if loops.len() == whole_cells { loops } else { regions::union(&loops) }
}

/// A piece's outline with a vertex wherever another piece has one on its side. Rounding would otherwise put that vertex
/// just off a slanting side, and leave a crack of no width between the two.
fn with_junctions(terrain: &Terrain, points: &[DVec2]) -> Loop {
    let mut outline = Vec::with_capacity(points.len());
    for (a, b) in polygon::edges(points) {
        let mut side = vec![a];
        let is_junction = |point: &DVec2| {
            polygon::nearest_on_segment(a, b, *point).distance(*point) < TOUCH
                && point.distance(a).min(point.distance(b)) > TOUCH
        };
        if a.x != b.x && a.y != b.y {
            terrain.pieces_in(Rect::between(a, b), |other| {
                other.collider.with_points(|points| side.extend(points.iter().copied().filter(is_junction)));
            });
        }
        side.sort_by(|p, q| p.distance_squared(a).total_cmp(&q.distance_squared(a)));
        side.dedup();
        outline.extend(side);
    }
    outline
}

/// The loops around the whole solid cells within `window`, as if all else were empty.
pub fn cell_outlines(terrain: &Terrain, window: CellRect) -> Vec<Loop> {
    let window = window.intersection(&terrain.cells());
    let solid = |cell: IVec2| window.contains(cell) && terrain.is(cell, Material::Solid);
    let index =
        |cell: IVec2| (cell.y - window.min.y) as usize * window.size().x as usize + (cell.x - window.min.x) as usize;
    // Every loop runs along the top of some cell, so remembering those sides is enough to trace each loop once.
    let mut top_traced = vec![false; window.count() as usize];
    let mut loops = Vec::new();
    progress::begin("tracing outlines", window.size().y as usize);
    for start in window.cells() {
        if start.x == window.min.x {
            progress::advance(1);
        }
        if !solid(start) || solid(start - IVec2::Y) || top_traced[index(start)] {
            continue;
        }
        let mut cell = start;
        let mut heading = IVec2::X;
        let mut points = Vec::new();
        loop {
            top_traced[index(cell)] |= heading == IVec2::X;
            let outward = -heading.perp();
            let corner = (cell + (heading + outward).max(IVec2::ZERO)).as_dvec2() * terrain.tile();
            if !solid(cell + heading) {
                points.push(corner);
                heading = heading.perp();
            } else if solid(cell + heading + outward) {
                points.push(corner);
                cell = cell + heading + outward;
                heading = outward;
            } else {
                cell += heading;
            }
            if (cell, heading) == (start, IVec2::X) {
                break;
            }
        }
        points.rotate_right(1);
        loops.push(points);
    }
    loops
}
