//! The `merged` geometry: each row's maximal runs, with equal solid runs stacked. One-ways are never stacked,
//! because each row of them holds a body up.

use std::collections::HashMap;

use super::{Material, Piece};
use crate::geometry::Rect;
use crate::geometry::tolerance::ON_LINE;

/// Neighbouring cells of one row that hold the same thing, as columns from the row's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    pub start: i32,
    pub end: i32,
    pub one_way: bool,
}

/// The runs among `flags`, whose first cell is at column `first`.
pub(super) fn runs_of(flags: &[u8], first: i32) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut start = first;
    for group in flags.chunk_by(|a, b| Material::collider_in(*a) == Material::collider_in(*b)) {
        let end = start + group.len() as i32;
        if let Some(material) = Material::collider_in(group[0]) {
            runs.push(Run { start, end, one_way: material == Material::OneWay });
        }
        start = end;
    }
    runs
}

/// Merges the rectangular shapes of tiles by the same rule as whole cells. Polygons and free shapes stay as they are.
pub(super) fn merge_pieces(pieces: Vec<Piece>) -> Vec<Piece> {
    let (mut boxes, mut merged): (Vec<_>, Vec<_>) =
        pieces.into_iter().partition(|piece| piece.cell.is_some() && piece.collider.polygon.is_none());
    let row = |piece: &Piece| (piece.material, piece.bounds().y.to_bits(), piece.bounds().h.to_bits());
    boxes.sort_by(|a, b| row(a).cmp(&row(b)).then(a.bounds().x.total_cmp(&b.bounds().x)));
    boxes.dedup_by(|next, run| {
        let joins = row(next) == row(run) && next.bounds().x <= run.bounds().max().x + ON_LINE;
        if joins {
            run.collider.bounds.w = run.bounds().w.max(next.bounds().max().x - run.bounds().x);
        }
        joins
    });
    boxes.sort_by(|a, b| a.collider.reading_order(&b.collider));
    let mut by_bottom_edge: HashMap<(Material, [u64; 3]), usize> = HashMap::new();
    let edge = |bounds: Rect, y: f64| [bounds.x, bounds.w, y].map(f64::to_bits);
    for run in boxes {
        let bounds = run.bounds();
        let material = run.material;
        if run.material == Material::OneWay {
            merged.push(run);
            continue;
        }
        let index = match by_bottom_edge.remove(&(material, edge(bounds, bounds.y))) {
            Some(above) => {
                merged[above].collider.bounds.h += bounds.h;
                above
            }
            None => {
                merged.push(run);
                merged.len() - 1
            }
        };
        by_bottom_edge.insert((material, edge(bounds, bounds.max().y)), index);
    }
    merged
}
